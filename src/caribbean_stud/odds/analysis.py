"""The par sheet of any table."""

from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache
from math import floor, sqrt
from typing import Annotated

lazy from pydantic import PlainSerializer

from caribbean_stud.game.money import Amount, Money
from caribbean_stud.game.ranking import Category
from caribbean_stud.game.rules import RAISE_MULTIPLE, Rules, RulesSource
from caribbean_stud.game.showdown import Outcome
from caribbean_stud.odds.bonus import BonusValue, bonus_value
from caribbean_stud.odds.counting.pricing import Stakes, Tally, edge, in_money, net_cents, read_count, round_edge, total
from caribbean_stud.odds.jackpot import JackpotValue, value_as_played
from caribbean_stud.odds.strategy import OPTIMAL, STRATEGIES, Strategy, StrategySource
lazy from caribbean_stud.odds.counting.counts import whole_game

type Ratio = Annotated[Fraction, PlainSerializer(float, return_type=float)]
"""The lab sends it as a number."""


@dataclass(frozen=True)
class Ending:
    outcome: Outcome
    hand: Category | None
    """The player's hand, for a win."""


@dataclass(frozen=True)
class OutcomeRow(Ending):
    count: int
    probability: Fraction
    pays: Fraction
    """The net on ante and raise, in antes."""
    net: Money
    """The same in money."""
    contribution: Fraction
    """To the player's return, in antes. These sum to minus the house edge."""


@dataclass(frozen=True)
class StrategyResult:
    name: str
    description: str
    chosen: bool
    house_edge: Ratio
    """Per ante, on the whole round: with the jackpot bet, if that is made."""
    cost: Ratio
    """Antes a round that it loses beyond optimal play."""
    cost_of_1000_rounds: Money
    raise_rate: Ratio


@dataclass(frozen=True)
class CapEffect:
    max_payout: Money
    house_edge_at_max_ante: Fraction
    """Per ante."""
    largest_uncapped_ante: Money | None
    """Whatever the table limits. Zero if the cap cuts a win at every ante; None if the raise never wins."""


@dataclass(frozen=True)
class Analysis:
    rules: Rules
    strategy: str
    known_cards: int
    ante: Money
    with_jackpot: bool
    """The round includes the jackpot bet, so optimal play counts the prize that a fold gives up."""
    deals: int
    outcomes: tuple[OutcomeRow, ...]
    house_edge: Fraction
    """On the ante and raise, per ante; negative if the player has the edge."""
    round_house_edge: Fraction
    """The same with the jackpot bet, if the round includes it."""
    house_edge_basis: str = field(default="ante", init=False)
    house_edge_per_wagered: Fraction
    """Per unit of ante and raise together."""
    return_to_player: Fraction
    """Per unit of ante and raise together."""
    average_wager: Fraction
    """In antes."""
    standard_deviation: float
    """Of one round, in antes."""
    raise_rate: Fraction
    win_rate: Fraction
    """Rounds that the player ends ahead, at the showdown or because the dealer doesn't qualify."""
    qualify_rate: Fraction
    """Rounds in which the dealer's hand qualifies, raised against or not."""
    cap: CapEffect | None
    strategies: tuple[StrategyResult, ...]
    jackpot: JackpotValue | None
    bonus: BonusValue | None


def analyze(
    rules: RulesSource = None,
    strategy: StrategySource = "optimal",
    known_cards: int = 1,
    *,
    ante: Amount | None = None,
    jackpot: bool = False,
    meter: Amount | None = None,
) -> Analysis:
    """The exact par sheet. `ante`, by default the table minimum, matters with a cap, fractional pays or a jackpot."""
    rules, ante, _ = stakes = Stakes.read(rules, ante, jackpot, meter if jackpot else None)
    # The jackpot bet is always valued for a player who makes it.
    side_bet = Stakes.read(rules, ante, True, meter) if rules.jackpot or meter is not None else None
    strategy, known_cards = Strategy.load(strategy), read_count(known_cards, "the number of dealer cards known", 5)

    counted = strategy.tally(stakes, known_cards)
    outcomes = outcome_rows(counted, rules, ante)
    house_edge, raise_rate = edge(counted, stakes), _raise_rate(counted)
    average_wager = 1 + RAISE_MULTIPLE * raise_rate
    return Analysis(
        rules=rules,
        strategy=strategy.name,
        known_cards=known_cards,
        ante=ante,
        with_jackpot=bool(jackpot),
        deals=total(counted),
        outcomes=outcomes,
        house_edge=house_edge,
        round_house_edge=round_edge(counted, stakes),
        house_edge_per_wagered=house_edge / average_wager,
        return_to_player=1 - house_edge / average_wager,
        average_wager=average_wager,
        standard_deviation=sqrt(sum(row.contribution * row.pays for row in outcomes) - house_edge**2),
        raise_rate=raise_rate,
        win_rate=sum((row.probability for row in outcomes if row.pays > 0), Fraction()),
        qualify_rate=_qualify_rate(rules.qualifier),
        cap=_cap_effect(strategy, stakes, known_cards),
        strategies=_compare(strategy, stakes, known_cards),
        jackpot=value_as_played(strategy, side_bet, known_cards) if side_bet else None,
        bonus=bonus_value(rules.bonus_pays, ante) if rules.bonus_pays else None,
    )


@lru_cache(maxsize=4096)
def optimal_edge(rules: Rules, ante: Money, *, jackpot: bool = False, meter: Amount | None = None) -> Fraction:
    """`analyze`'s `house_edge` and nothing else: cheap enough to ask for many antes.

    With `jackpot` the play is the best for the whole round, and the edge is still that on the ante and raise.
    """
    stakes = Stakes.read(rules, ante, jackpot, meter)
    return edge(OPTIMAL.tally(stakes), stakes)


def outcome_rows(counted: Tally, rules: Rules, ante: Money) -> tuple[OutcomeRow, ...]:
    """A win for each hand from the royal down, then no qualify, push, fold and lose."""

    def row(outcome: Outcome, hand: Category | None) -> OutcomeRow:
        count = sum(getattr(deals, outcome) for deals in (counted if hand is None else [counted[hand]]))
        net = getattr(net_cents(rules, hand or Category.HIGH_CARD, ante), outcome)
        probability, pays = Fraction(count, total(counted)), Fraction(net, ante.cents)
        return OutcomeRow(outcome, hand, count, probability, pays, Money.from_cents(net), probability * pays)

    others = (Outcome.NO_QUALIFY, Outcome.PUSH, Outcome.FOLD, Outcome.LOSE)
    return (*(row(Outcome.WIN, hand) for hand in reversed(Category)), *(row(other, None) for other in others))


def _raise_rate(counted: Tally) -> Fraction:
    return 1 - Fraction(sum(deals.fold for deals in counted), total(counted))


@lru_cache
def _qualify_rate(qualifier: int) -> Fraction:
    deals = whole_game(qualifier).if_raised
    return 1 - Fraction(int(deals[..., 0].sum()), int(deals.sum()))


def _cap_effect(strategy: Strategy, stakes: Stakes, known_cards: int) -> CapEffect | None:
    rules, highest = stakes.rules, stakes._replace(ante=stakes.rules.max_ante)
    if rules.max_payout is None:
        return None
    top_win = RAISE_MULTIPLE * max(rules.raise_pays)
    return CapEffect(
        rules.max_payout,
        edge(strategy.tally(highest, known_cards), highest),
        Money.from_cents(floor(rules.max_payout.cents / top_win)) if top_win else None,
    )


def _compare(chosen: Strategy, stakes: Stakes, known_cards: int) -> tuple[StrategyResult, ...]:
    """The named strategies and the chosen one, best first."""
    best = round_edge(OPTIMAL.tally(stakes, known_cards), stakes)
    rows = []
    for strategy in dict.fromkeys([*STRATEGIES.values(), chosen]):
        counted = strategy.tally(stakes, known_cards)
        lost = round_edge(counted, stakes)
        costs = lost - best, in_money(1000 * (lost - best), stakes.ante)
        rows.append(
            StrategyResult(strategy.name, strategy.description, strategy is chosen, lost, *costs, _raise_rate(counted))
        )
    return tuple(sorted(rows, key=lambda row: row.cost))
