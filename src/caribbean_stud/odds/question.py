"""The cards of one decision, as a user gives them."""

from collections import Counter
from collections.abc import Iterable
from itertools import product
from math import gcd
from typing import NamedTuple, cast
lazy from statistics import mode

from caribbean_stud.game.cards import CARDS, RANK_NAMES, RANKS, Card, Cards, parse_cards, require_distinct
from caribbean_stud.game.errors import InputError, quoted
from caribbean_stud.game.hands import Hand, plural
from caribbean_stud.odds.counting.decision import Marks, card_bits
from caribbean_stud.odds.counting.pricing import RankSet, parse_ranks, read_ranks


class AnySuit(Card):
    """A card that was asked about by its rank alone, and is shown that way."""

    __slots__ = ()

    @property
    def name(self) -> str:
        return RANK_NAMES[self.rank]

    def __str__(self) -> str:
        return RANKS[self.rank]

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    def __repr__(self) -> str:
        return f"AnySuit({int(self)})"


class Situation(NamedTuple):
    hand: Hand
    shown: tuple[Card, ...]
    """The dealer's known cards."""
    gone: int
    """Every card out of play, as bits."""
    weight: int = 1


class Question(NamedTuple):
    situations: tuple[Situation, ...]
    """One; or, where suits were left out, one for each way that they can matter."""
    hand_by_rank: bool = False
    by_rank: bool = False
    """The suits of the hand or of the upcard were left out."""
    after_exchange: bool = False


def read_question(hand: Hand | Cards, dealer: Cards | int, seen: Cards | int, discarded: Cards | int) -> Question:
    try:
        held: Hand | tuple[Card, ...] = hand if isinstance(hand, Hand) else Hand(hand := _reusable(hand))
    except InputError, TypeError:
        held = _read(hand, "the player's hand", 5)
    shown, others, discard = (
        _read(dealer, "the dealer's cards"),
        _read(seen, "the cards seen"),
        _read(discarded, "the discard"),
    )
    if not 1 <= len(shown) <= 5:
        raise InputError(f"the dealer's cards: expected 1 to 5, got {len(shown)}")
    if len(discard) > 1:
        raise InputError(f"the discard: an exchange is of one card, not {len(discard)}")
    others += discard
    cards = (held.cards if isinstance(held, Hand) else held) + shown + others
    if AnySuit in map(type, cards):
        if others or len(shown) > 1:
            raise InputError("ranks alone will do only for a hand and the upcard: with more cards known, give suits")
        return Question(_every_suit(cards[:5], shown[0]), isinstance(cards[0], AnySuit), by_rank=True)
    gone = card_bits(cards)
    if gone.bit_count() != len(cards):
        require_distinct(cards)
    if len(others) > 42:
        raise InputError(f"{len(others)} cards seen leave too few for the dealer's hand: 42 is the most")
    return Question((Situation(cast("Hand", held), shown, gone),), after_exchange=bool(discard))


def _reusable(cards: Cards) -> Cards:
    return cards if isinstance(cards, str) else tuple(cards)


def _read(cards: Cards | int, whose: str, count: int | None = None) -> tuple[Card, ...]:
    if isinstance(cards, tuple) and not cards and not count:
        return ()
    try:
        return parse_cards((cards,) if isinstance(cards, int) and not count else cards, count)  # type: ignore[arg-type]
    except TypeError:
        raise InputError(f'{whose}: give text such as "As Kd", or a list of cards') from None
    except InputError as error:
        ranks = _ranks_alone(cards)
        if not ranks:
            raise InputError(f"{whose}: {error}") from None
    if count not in (None, len(ranks)):
        raise InputError(f"{whose}: expected {count} cards, got {len(ranks)}")
    return tuple(AnySuit(4 * rank) for rank in ranks)


def _ranks_alone(cards: object) -> tuple[int, ...]:
    if not isinstance(cards, Iterable) or not all(isinstance(each, str) for each in cards):
        return ()
    try:
        return parse_ranks(cards, "")
    except InputError:
        return ()


def _every_suit(held: tuple[Card, ...], upcard: Card) -> tuple[Situation, ...]:
    """The commonest comes first. Suits that are left out of the hand make no flush."""
    choices = [CARDS[card : card + 4] if isinstance(card, AnySuit) else [card] for card in (*held, upcard)]
    if isinstance(held[0], AnySuit):
        choices[-1] = choices[-1][:1]  # Any suit for the upcard is then as good as another.
    weights, examples = Counter[tuple[object, ...]](), dict[tuple[object, ...], tuple[list[Card], Card, int]]()
    for *five, up in product(*choices):
        gone, suits = card_bits([*five, up]), [card.suit for card in five]
        if gone.bit_count() == 6 and (len(set(suits)) > 1 or not isinstance(held[0], AnySuit)):
            kind = tuple(sorted((card.rank, card.suit == up.suit, suits.count(card.suit) > 3) for card in five))
            weights[kind] += 1
            examples[kind] = five, up, gone
    if not weights:
        raise InputError(f"a deck has only four {plural(mode(card.rank for card in held))}")
    unit = gcd(*weights.values())
    return tuple(
        Situation(Hand(examples[kind][0]), (examples[kind][1],), examples[kind][2], weight // unit)
        for kind, weight in weights.most_common()
    )


def read_marks(marked: RankSet | None, in_hole: int | None, situation: Situation) -> Marks | None:
    if marked is None and in_hole is None:
        return None
    ranks, hidden = read_ranks(marked), 5 - len(situation.shown)
    if not ranks or in_hole is None:
        raise InputError("give both the marked ranks, and how many of the dealer's hidden cards are marked")
    unseen = [card.rank in ranks for card in CARDS if not situation.gone >> card & 1]
    least, most = max(0, hidden - unseen.count(False)), min(hidden, unseen.count(True))
    if not isinstance(in_hole, int) or not least <= in_hole <= most:
        raise InputError(
            f"from {least} to {most} of the dealer's hidden cards can be marked here, not {quoted(in_hole)}"
        )
    return Marks(ranks, in_hole)
