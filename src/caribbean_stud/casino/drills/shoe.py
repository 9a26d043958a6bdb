"""Draws hands to order from one deck, so that the hard cases come up far more often than chance."""

from collections.abc import Iterable, Sequence
from functools import cache
from random import Random

from caribbean_stud.game.cards import ACE, CARDS, JACK, KING, QUEEN, RANKS, Card
from caribbean_stud.game.hands import Hand
from caribbean_stud.game.ranking import ACE_KING, SHAPES, SUITED, Category

_TRIES = 200
_SIX = RANKS.index("6")


@cache
def strengths(category: Category) -> Sequence[int]:
    return [strength for strength, shape in enumerate(SHAPES) if shape.category is category]


PAIRS = strengths(Category.PAIR)
SMALL_PAIRS = PAIRS[: len(PAIRS) * 5 // 13]
"""Twos to sixes."""
ACE_KINGS = range(ACE_KING, PAIRS[0])
NEAR_MISSES = [
    strength
    for strength, (_, ranks) in enumerate(SHAPES[:ACE_KING])
    if ranks[:3] in ((ACE, QUEEN, JACK), (KING, QUEEN, JACK)) or ranks[:2] == (ACE, _SIX)
]
"""They look as if they should qualify: A-Q-J, K-Q-J, and an ace with small cards that miss the wheel."""
WHEEL = strengths(Category.STRAIGHT)[0]
ROUND_THE_CORNER = [Hand(cards).strength for cards in ("Kc Ad 2c 3c 4c", "Qc Kd Ac 2c 3c", "Jc Qd Kc Ac 2c")]
"""They look like straights, and are only ace-king."""


class Shoe:
    def __init__(self, random: Random) -> None:
        self.random = random
        self._left = list(CARDS)

    def take(self, cards: Iterable[Card]) -> list[Card]:
        taken = list(cards)
        self._left = [card for card in self._left if card not in taken]
        return taken

    def cards(self, count: int, above: int = -1) -> list[Card]:
        """Any cards, of ranks above this one."""
        return self.take(self.random.sample([card for card in self._left if card.rank > above], count))

    def hand(self, *kinds: Sequence[int]) -> Hand:
        """A hand of one of these kinds, each as likely, in no order; or any hand, if the cards left make none."""
        for _ in range(_TRIES if kinds else 0):
            strength = self.random.choice(self.random.choice(kinds))
            cards = self._suit(strength)
            if len(cards) == 5 and Hand(cards).strength == strength:
                return Hand(self.take(self.random.sample(cards, 5)))
        return Hand(self.cards(5))

    def _suit(self, strength: int) -> list[Card]:
        """Cards for as many of this strength's ranks as are left."""
        category, ranks = SHAPES[strength]
        suit, cards = self.random.randrange(4), []
        for rank in dict.fromkeys(ranks):
            free = [card for card in self._left if card.rank == rank and (category not in SUITED or card.suit == suit)]
            cards += self.random.sample(free, min(len(free), ranks.count(rank)))
        return cards
