"""Strategies: each is defined once, here, for analysis, coaching and simulation."""

import os
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, SupportsIndex

lazy import numpy as np
lazy from numpy.typing import NDArray

from caribbean_stud.game.cards import ACE, JACK, KING, QUEEN, RANKS, Card, Cards, require_distinct
from caribbean_stud.game.errors import InputError, quoted, unknown
from caribbean_stud.game.formats.hand_names import parse_category
from caribbean_stud.game.hands import Hand
from caribbean_stud.game.money import Amount
from caribbean_stud.game.moves import Action
from caribbean_stud.game.ranking import ACE_KING, PLAIN_BY_KEY, RANK_KEYS, SHAPES, WEAKEST, Category
from caribbean_stud.game.rules import RulesSource
from caribbean_stud.odds.counting.pricing import Progress, RankSet, Stakes, Tally, read_ranks
lazy from caribbean_stud.odds.advice import advise
lazy from caribbean_stud.odds.counting.counts import advantages, fixed_tally, marked_tally, optimal_tally
lazy from caribbean_stud.odds.counting.exchange.play import ExchangePlay, exchange_play, exchange_tally
lazy from caribbean_stud.odds.counting.whole_game import ALWAYS, fixed_raises, optimal_table

Rule = Callable[[tuple[int, ...], Category, int], bool | Action]
"""Whether to raise, given the ranks in tie-break order (deuce 0, ace 12), the category and the upcard's rank."""

_ANSWERS: dict[object, bool] = {True: True, False: False, Action.RAISE: True, Action.FOLD: False}


@dataclass(frozen=True)
class Strategy:
    """Raises from one strength up, and asks its `rule` about the weaker hands down to another."""

    name: str
    description: str
    raise_from: int = len(SHAPES)
    rule: Rule | None = field(default=None, compare=False)
    rule_from: int = 0
    is_optimal: bool = False
    """Plays by the exact counts for the table, suits included, instead."""
    edition: bytes = field(init=False, repr=False)
    """Stands for the rule in comparisons. Results are cached by strategy, and a function may change its mind."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "edition", os.urandom(16) if self.rule else b"")

    @staticmethod
    def load(source: StrategySource) -> Strategy:
        """A strategy by name, a threshold ("AKQ92", "two pair" or a hand), or a function. Never runs text."""
        if isinstance(source, Strategy):
            return source
        if isinstance(source, Hand):
            return _threshold(source.strength)
        if isinstance(source, Category):
            return Strategy(source.key, f"Raise {source.label} or better.", WEAKEST[source])
        if callable(source):
            return Strategy(getattr(source, "__name__", "custom"), "Your own function.", rule=source)
        if not isinstance(source, str):
            raise InputError(f"a strategy is a name, a hand or a function, not {quoted(source)}")
        return STRATEGIES.get(re.sub(r"[\s_]+", "-", source.strip().lower())) or _read_threshold(source)

    def decide(
        self,
        hand: Hand | Cards,
        upcard: Card | str,
        rules: RulesSource = None,
        ante: Amount | None = None,
        *,
        jackpot: bool = False,
        meter: Amount | None = None,
    ) -> Action:
        """This strategy's play for one hand. If it is an exchange, `advise` says of which card."""
        hand, upcard = Hand(hand), Card(upcard)
        require_distinct(hand, [upcard])
        if self.is_optimal:
            return advise(hand, upcard, rules=rules, ante=ante, jackpot=jackpot, meter=meter).action
        return Action.RAISE if self.raises(hand.strength, upcard.rank) else Action.FOLD

    def table(
        self,
        rules: RulesSource = None,
        ante: Amount | None = None,
        *,
        jackpot: bool = False,
        meter: Amount | None = None,
    ) -> NDArray[np.uint32]:
        """Every decision, for a kernel: raise if `table[strength, upcard rank] >> pattern & 1`.

        Bit i of `pattern` says that the hand holds its i-th lowest distinct rank in the upcard's suit.
        Where suits don't matter an entry is all zeros or all ones, so a kernel can skip the pattern.
        Where there is an exchange, this is the play of a hand that stands pat: see `exchange_play`.
        """
        stakes = Stakes.read(rules, ante, jackpot, meter)
        if self.is_optimal:
            return optimal_table(stakes.rules.qualifier, advantages(stakes))
        return fixed_raises(self.raise_from, _ruled(self)) * ALWAYS

    def exchange_play(self, stakes: Stakes, progress: Progress | None = None) -> ExchangePlay | None:
        """What a kernel needs besides `table` where there is an exchange; None if this strategy never takes one."""
        return exchange_play(stakes, progress) if self.is_optimal and stakes.rules.exchange_fee is not None else None

    def tally(
        self, stakes: Stakes, known_cards: int = 1, *, marked: RankSet | None = None, progress: Progress | None = None
    ) -> Tally:
        """How all the deals end: see `counting.pricing`.

        Only optimal play exchanges, or makes use of known cards beyond the upcard, or of `marked` ranks ("A K").
        `progress` hears from the one count that takes long, that of an exchange.
        """
        ranks, has_exchange = read_ranks(marked), stakes.rules.exchange_fee is not None
        if has_exchange and (ranks or known_cards > 1):
            extra = "marked cards" if ranks else "more dealer cards known than the upcard"
            raise InputError(f"a table with an exchange can't be priced with {extra}")
        if ranks and known_cards > 1:
            raise InputError("marked cards can't be priced with more dealer cards known than the upcard")
        if not self.is_optimal:
            return _tally(self, stakes.rules.qualifier)
        if has_exchange:
            return exchange_tally(stakes, progress)
        return marked_tally(stakes, ranks) if ranks else optimal_tally(stakes, known_cards)

    def raises(self, strength: int, upcard_rank: int) -> bool:
        """The play of any strategy but the optimal one."""
        if strength >= self.raise_from or self.rule is None or strength < self.rule_from:
            return strength >= self.raise_from
        category, ranks = SHAPES[strength]
        try:
            answer = self.rule(ranks, category, upcard_rank)
        except Exception as error:
            raise self._fault(f"raised {type(error).__name__}: {error}", strength, upcard_rank) from error
        try:
            return _ANSWERS[answer]
        except KeyError, TypeError:
            fault = f"returned {quoted(answer)}, not True (raise) or False (fold)"
            raise self._fault(fault, strength, upcard_rank) from None

    def __reduce_ex__(self, protocol: SupportsIndex) -> Any:
        """A named strategy comes back from a pickle as itself."""
        return (Strategy.load, (self.name,)) if STRATEGIES.get(self.name) is self else super().__reduce_ex__(protocol)

    def _fault(self, fault: str, strength: int, upcard_rank: int) -> InputError:
        situation = f"{spell(SHAPES[strength].ranks)} against {RANKS[upcard_rank]}"
        return InputError(f"with {situation}, the strategy {quoted(self.name)} {fault}")


StrategySource = Strategy | str | Hand | Category | Rule


@lru_cache(maxsize=32)
def _ruled(strategy: Strategy) -> bytes:
    """The answers of its rule, by strength and upcard rank."""
    asked = range(strategy.rule_from, strategy.raise_from) if strategy.rule else ()
    return bytes([strategy.raises(strength, upcard) for strength in asked for upcard in range(13)])


@lru_cache(maxsize=256)
def _tally(strategy: Strategy, qualifier: int) -> Tally:
    return fixed_tally(qualifier, strategy.raise_from, _ruled(strategy))


def spell(ranks: tuple[int, ...]) -> str:
    return "-".join(RANKS[rank] for rank in ranks)


def _threshold(strength: int) -> Strategy:
    category, ranks = SHAPES[strength]
    hand = f"{spell(ranks)} ({category.label})" if category else spell(ranks)
    return Strategy(f"{hand} or better", f"Raise {hand} or better.", strength)


def _read_threshold(text: str) -> Strategy:
    ranks = re.sub(r"[\s,-]", "", text.upper()).replace("10", "T")
    if re.fullmatch(f"[{RANKS}]+", ranks):
        if len(ranks) != 5 or len(set(ranks)) == 1:
            raise InputError(f"{quoted(text)} is not a hand: a threshold is five ranks, such as AKJ83")
        return _threshold(PLAIN_BY_KEY[sum(RANK_KEYS[RANKS.index(rank)] for rank in ranks)])
    if re.match(f"([{RANKS}][CDHS♠-♧]\ufe0f?){{2}}", ranks):
        return _threshold(Hand(text).strength)
    try:
        return Strategy.load(parse_category(text))
    except InputError:
        raise InputError(f"{unknown('strategy', text, STRATEGIES)} (or give a hand, such as AKQ92)") from None


def _upcard_matches(ranks: tuple[int, ...], category: Category, upcard: int) -> bool:
    return upcard in ranks


def _three_rules(ranks: tuple[int, ...], category: Category, upcard: int) -> bool:
    if upcard in (ACE, KING):
        return QUEEN in ranks or JACK in ranks
    return upcard in ranks or (QUEEN in ranks and upcard < ranks[3])


_PAIR = WEAKEST[Category.PAIR]
OPTIMAL = Strategy("optimal", "The better play for every hand and upcard, suits included.", is_optimal=True)
STRATEGIES = {
    strategy.name: strategy
    for strategy in (
        OPTIMAL,
        Strategy(
            "three-rules",
            "Raise a pair or better. Raise ace-king if the upcard is a queen or lower and matches a rank "
            "held; or is an ace or king and a queen or jack is held; or matches nothing, is below the "
            "fourth-highest card and a queen is held.",
            _PAIR,
            _three_rules,
            ACE_KING,
        ),
        Strategy("akj83", "Raise A-K-J-8-3 or better.", _read_threshold("AKJ83").raise_from),
        Strategy(
            "match-upcard",
            "Raise a pair or better, and ace-king when the upcard matches a rank held.",
            _PAIR,
            _upcard_matches,
            ACE_KING,
        ),
        Strategy("pair", "Raise a pair or better.", _PAIR),
        Strategy("ace-king", "Raise ace-king or better.", ACE_KING),
        Strategy("always-raise", "Raise every hand.", 0),
    )
}
