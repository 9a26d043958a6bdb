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
_LOOK_ALIKES = [
    strength
    for strength, (_, ranks) in enumerate(SHAPES[: PAIRS[0]])
    if ranks[:3] in ((ACE, KING, QUEEN), (ACE, QUEEN, JACK), (KING, QUEEN, JACK)) or ranks[:2] == (ACE, _SIX)
]
"""They look better than they are: three high cards, and an ace with small cards that miss the wheel."""
_JUST_SHORT = 45
WHEEL = strengths(Category.STRAIGHT)[0]
ROUND_THE_CORNER = [Hand(cards).strength for cards in ("Kc Ad 2c 3c 4c", "Qc Kd Ac 2c 3c", "Jc Qd Kc Ac 2c")]
"""They look like straights, and are only ace-king."""


class Shoe:
    def __init__(self, random: Random, qualifier: int) -> None:
        self.random = random
        self._qualifier, self._left = qualifier, list(CARDS)

    @property
    def borderline(self) -> Sequence[int]:
        """The weakest hands that qualify: at the usual table, ace-king."""
        return range(len(SHAPES))[self._qualifier :][: len(ACE_KINGS)]

    @property
    def near_misses(self) -> Sequence[int]:
        """The best hands that don't qualify, and where high cards can, those that look as if they should."""
        just_short = range(self._qualifier)[-_JUST_SHORT:]
        look_alikes = [each for each in _LOOK_ALIKES if each < self._qualifier <= PAIRS[0]]
        return sorted({*just_short, *look_alikes})

    def qualifying(self, *kinds: Sequence[int]) -> Hand:
        """A hand of one of these kinds that qualifies. A borderline one stands in for a kind that never does."""
        return self.hand(*([each for each in kind if each >= self._qualifier] or self.borderline for kind in kinds))

    def take(self, cards: Iterable[Card]) -> list[Card]:
        taken = list(cards)
        self._left = [card for card in self._left if card not in taken]
        return taken

    def cards(self, count: int, above: int = -1) -> list[Card]:
        """Any cards, of ranks above this one."""
        return self.take(self.random.sample([card for card in self._left if card.rank > above], count))

    def hand(self, *kinds: Sequence[int]) -> Hand:
        """A hand of one of these kinds, each as likely, in no order; or any hand, if the cards left make none."""
        kinds = tuple(filter(None, kinds))
        for _ in range(_TRIES if kinds else 0):
            strength = self.random.choice(self.random.choice(kinds))
            cards = self._suit(strength)
            if len(cards) == 5 and Hand(cards).strength == strength:
                return Hand(self.take(self.random.sample(cards, 5)))
        return Hand(self.cards(5))

    def flush_draw(self) -> Hand:
        """Four of a suit. The fifth card often pairs one of them."""
        suit = self.random.randrange(4)
        four = self.take(self.random.sample([card for card in self._left if card.suit == suit], 4))
        return self._completed(four, [card for card in self._left if card.suit != suit])

    def straight_draw(self) -> Hand:
        """Four of a straight's ranks, open or not. The fifth card often pairs one of them."""
        missing, *ranks = self.random.sample(SHAPES[self.random.choice(strengths(Category.STRAIGHT))].ranks, 5)
        four = self.take([self.random.choice([card for card in self._left if card.rank == rank]) for rank in ranks])
        return self._completed(four, [card for card in self._left if card.rank != missing])

    def _completed(self, four: Sequence[Card], fifths: Sequence[Card]) -> Hand:
        pairing = [card for card in fifths if any(card.rank == held.rank for held in four)]
        return Hand([*four, *self.take([self.random.choice(self.random.choice([fifths, pairing]))])])

    def _suit(self, strength: int) -> list[Card]:
        """Cards for as many of this strength's ranks as are left."""
        category, ranks = SHAPES[strength]
        suit, cards = self.random.randrange(4), []
        for rank in dict.fromkeys(ranks):
            free = [card for card in self._left if card.rank == rank and (category not in SUITED or card.suit == suit)]
            cards += self.random.sample(free, min(len(free), ranks.count(rank)))
        return cards
