"""Optimal play where one card may be exchanged: how all the deals end, and every decision as arrays.

`Strategy.tally(stakes, progress=...)` gives the `ExchangeTally`, which `counting.pricing` reads.
`Strategy.exchange_play(stakes)` gives the `ExchangePlay`, and `Strategy.table` the play of a hand that stands pat.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from caribbean_stud.game.ranking import SHAPES, Category
from caribbean_stud.odds.counting.classes import CATEGORIES, Integers, classes
from caribbean_stud.odds.counting.exchange.hands import Suit, exchanges
from caribbean_stud.odds.counting.exchange.values import (
    AFTER,
    DEALS,
    PAT,
    Gains,
    dealer_counts,
    gain,
    gains_of,
    second_gains,
    values,
)
from caribbean_stud.odds.counting.pricing import ByOutcome, ExchangeTally, Line, Progress, Stakes
from caribbean_stud.odds.counting.upcard import unpack

STAND = -1
_BEYOND_ANY_VALUE = 1 << 61


class ExchangePlay(NamedTuple):
    """A `pattern` has bit i set if the hand holds its i-th lowest distinct rank in the upcard's suit."""

    discard: NDArray[np.int8]
    """`discard[odd, strength, upcard rank, pattern]` is `STAND`, or the card to give up as 3 * rank + kind.

    `odd` is 0 unless exactly four cards share a suit that isn't the upcard's. Then it is 1 + i, where the fifth
    card has the hand's i-th lowest distinct rank. The kind is 0 for the upcard's suit, 1 for another suit that four
    or five of the cards share, and 2 for any other; where two cards fit, either will do.
    """
    after: NDArray[np.uint32]
    """Raise the new hand if `after[strength, upcard rank, 2 * rank + in_suit] >> pattern & 1`.

    `rank` is the discard's, and `in_suit` is 1 if it has the upcard's suit.
    """


def exchange_play(stakes: Stakes, progress: Progress | None = None) -> ExchangePlay:
    qualifier, (gains, _), kinds, (dealt, _) = stakes.rules.qualifier, gains_of(stakes), classes(), exchanges()
    exchanged, _ = _choose(stakes, progress)
    discard = np.full((6, len(SHAPES), 13, 32), STAND, np.int8)
    chosen = np.where(exchanged, values(qualifier, gains).discard, STAND)
    discard[dealt.odd, kinds.strength[dealt.held], :, kinds.pattern[dealt.held]] = chosen.T
    bits = (1 << kinds.pattern[:, None]).astype(np.uint32)
    after = [
        np.bitwise_or.reduceat((second_gains(qualifier, gains, upcard) >= 0) * bits, kinds.starts[:-1])
        for upcard in range(13)
    ]
    return ExchangePlay(discard, np.stack(after, 1))


def exchange_tally(stakes: Stakes, progress: Progress | None = None) -> ExchangeTally:
    choices = np.packbits(_choose(stakes, progress))
    return _tally(stakes.rules.qualifier, gains_of(stakes)[0], choices.tobytes())


def _choose(stakes: Stakes, progress: Progress | None) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
    """By upcard rank and `Dealt` hand: whether to exchange, and whether to raise if not."""
    gains, unit = gains_of(stakes)
    worth = values(stakes.rules.qualifier, gains, progress)
    hands = CATEGORIES[classes().strength[exchanges()[0].held]]
    fee, forfeits = stakes.rules.fee(stakes.ante).cents, [stakes.forfeit(hand).cents for hand in Category]

    def whole(cents: int) -> int:
        """Rounding down changes no comparison below, since values are whole."""
        return min(cents * DEALS // unit, _BEYOND_ANY_VALUE)

    kept = np.array([whole(prize) for prize in forfeits])[hands]
    saved = np.array([whole(prize + fee) for prize in forfeits])[hands]
    return worth.exchanging > np.maximum(worth.raising + saved, whole(fee)), worth.raising + kept >= 0


@lru_cache(maxsize=16)
def _tally(qualifier: int, gains: Gains, choices: bytes) -> ExchangeTally:
    """Cached by the choices, which most changes of the meter leave alone."""
    (dealt, draws), dealer, hands = exchanges(), dealer_counts(qualifier), CATEGORIES[classes().strength]
    bits = np.unpackbits(np.frombuffer(choices, np.uint8), count=2 * 13 * len(dealt.held))
    exchanged, raised = bits.view(np.bool_).reshape(2, 13, -1)
    discards = values(qualifier, gains).discard
    deals = np.zeros((5, 2, len(Category) ** 2), np.int64)
    for upcard in range(13):
        weights = dealt.weights(upcard)
        counts = unpack(dealer.against(upcard)[dealt.held], PAT)
        pat = DEALS // PAT * weights * ~exchanged[upcard]
        _enter(deals[:, 0], hands[dealt.held], hands[dealt.held], pat, counts, raised[upcard])

        hand = np.flatnonzero(exchanged[upcard] & (weights > 0))
        discard = discards[upcard, hand].astype(np.int64)
        kept = dealt.kept[hand, (dealt.cards[hand] == discard[:, None]).argmax(1)]
        # Neither the upcard nor the discard can be drawn: the discard is what would give back the same class.
        ways = draws.ways[kept] - (draws.made[kept] == dealt.held[hand, None]) * (draws.ways[kept] > 0)
        ways[:, 3 * upcard + Suit.UPCARDS] = 0
        which, card = np.nonzero(ways)
        hand, discard, made = hand[which], discard[which], draws.made[kept[which], card]
        counts = unpack(dealer.after(upcard, made, discard // 3, discard % 3 == Suit.UPCARDS), AFTER)
        raises = gain(gains, made, counts) >= 0
        _enter(deals[:, 1], hands[dealt.held[hand]], hands[made], weights[hand] * ways[which, card], counts, raises)

    rows = deals.transpose(1, 2, 0).reshape(2, len(Category), len(Category), 5).tolist()
    return ExchangeTally.of(
        [
            Line(first, exchange, last, ByOutcome(*rows[exchange][first][last]))
            for exchange in (False, True)
            for first in Category
            for last in Category
            if any(rows[exchange][first][last]) or (first is last and not exchange)
        ]
    )


def _enter(
    deals: Integers,
    dealt: Integers,
    final: Integers,
    weights: Integers,
    counts: tuple[Integers, ...],
    raises: NDArray[np.bool_],
) -> None:
    line, raised = dealt * len(Category) + final, weights * raises
    for outcome, count in enumerate(counts):
        np.add.at(deals[outcome], line, raised * count)
    np.add.at(deals[-1], line, (weights - raised) * sum(counts))
