"""What a worker needs to play any range of rounds, and the kernel's tables that it builds from that."""

import hashlib
import zlib
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from caribbean_stud.game.bets import Bet
from caribbean_stud.game.money import ZERO, Money
from caribbean_stud.game.ranking import RANK_KEYS, SHAPES, WEAKEST, Category
from caribbean_stud.game.rules.jackpot import Jackpot
from caribbean_stud.odds.counting.counts import advantages
from caribbean_stud.odds.counting.keys import strength_table
from caribbean_stud.odds.counting.pricing import Stakes
from caribbean_stud.odds.counting.whole_game import ALWAYS
from caribbean_stud.odds.simulation.hand_tables import keys_by_number, strengths_by_slot
from caribbean_stud.odds.simulation.kernels import judging, multisets, sharing
from caribbean_stud.odds.simulation.kernels.play import Settings, aligned
from caribbean_stud.odds.strategy import Strategy


@dataclass(frozen=True)
class Plan:
    """Plain data. A user's strategy travels as its decisions, so no worker runs it."""

    stakes: Stakes
    bet: Bet
    seats: int
    share_cards: bool
    seed: int
    decisions: bytes
    """From `pack`."""
    exchanges: tuple[bytes, ...] = ()
    """From `pack_exchanges`."""

    @property
    def jackpot(self) -> Jackpot | None:
        return self.stakes.rules.jackpot if self.bet.jackpot else None

    @property
    def fee(self) -> Money:
        rules = self.stakes.rules
        return ZERO if rules.exchange_fee is None else rules.fee(self.stakes.ante)


def pack(strategy: Strategy, stakes: Stakes) -> bytes:
    rules, ante, meter = stakes
    return zlib.compress(strategy.table(rules, ante, jackpot=meter is not None, meter=meter).tobytes(), 1)


@lru_cache(maxsize=4)
def pack_exchanges(strategy: Strategy, stakes: Stakes) -> tuple[bytes, ...]:
    """Nothing, if no seat ever exchanges."""
    return tuple(zlib.compress(np.ascontiguousarray(table).data, 1) for table in strategy.exchange_play(stakes) or ())


@lru_cache(maxsize=8)
def kernel_inputs(plan: Plan) -> tuple[Settings, tuple[NDArray[Any], ...]]:
    jackpot = plan.jackpot
    prized = [WEAKEST[hand] for hand in Category if jackpot and jackpot.pays[hand] is not None]
    settings = Settings(
        key=np.frombuffer(hashlib.sha256(str(plan.seed).encode()).digest(), "<u8")[0],
        seats=plan.seats,
        qualifier=plan.stakes.rules.qualifier,
        share_cards=plan.share_cards,
        exchanges=bool(plan.exchanges),
        bonus=bool(plan.bet.bonus),
        weakest_prize=min(prized, default=-1),
        survives_fold=int(bool(jackpot and jackpot.survives_fold)),
    )
    decisions = np.frombuffer(zlib.decompress(plan.decisions), np.uint32).reshape(len(SHAPES), 13)
    choices, after = [*map(zlib.decompress, plan.exchanges)] or [b"", b""]
    return settings, (
        _hands(decisions),
        decisions,
        multisets.terms(judging.ENDINGS, plan.seats),
        multisets.terms(13, 4),
        sharing.weighing_steps(),
        _dealer_hands(),
        np.array(advantages(plan.stakes), np.int64),
        np.frombuffer(choices, np.int8).reshape(-1, len(SHAPES), 13, 32),
        np.frombuffer(after, np.uint32).reshape(-1, 13, 26),
    )


def _hands(decisions: NDArray[np.uint32]) -> NDArray[np.uint32]:
    """The table of hands that `judging` describes."""
    strengths = np.arange(len(SHAPES))
    entries = (
        (decisions != 0) @ (1 << np.arange(13))
        | ((decisions != 0) & (decisions != ALWAYS)).any(1) << judging.SUITS_MATTER
        | np.searchsorted(WEAKEST, strengths, side="right") - 1 << judging.CATEGORY
        | strengths << judging.STRENGTH
    )
    return entries.astype(np.uint32)[strengths_by_slot()]  # type: ignore[no-any-return]


@cache
def _dealer_hands() -> NDArray[np.int16]:
    """Strengths in mixed suits, by upcard rank and hole ranks."""
    strengths = aligned((13, sharing.HOLES), np.int16)
    strengths[:] = sharing.NO_HAND
    strengths[:, : len(keys_by_number(4))] = strength_table()[0, np.add.outer(RANK_KEYS, keys_by_number(4))]
    return strengths
