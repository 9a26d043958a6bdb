"""The par sheet of any table."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache, lru_cache, partial
from math import sqrt
from typing import Annotated

lazy from matplotlib.figure import Figure
lazy from pydantic import PlainSerializer

from caribbean_stud.display import Result, Row
from caribbean_stud.game.cards import RANKS
from caribbean_stud.game.money import ZERO, Amount, Money
from caribbean_stud.game.ranking import Category
from caribbean_stud.game.rules import SEATS, Rules, RulesSource
from caribbean_stud.game.showdown import Outcome
from caribbean_stud.odds.bonus import BonusValue, bonus_value
from caribbean_stud.odds.counting.pricing import (
    Progress,
    RankSet,
    Stakes,
    Tally,
    edge,
    exchange_rate,
    in_money,
    line_net,
    lines,
    read_count,
    read_ranks,
    round_edge,
    total,
)
from caribbean_stud.odds.jackpot import JackpotValue, read_seats, value_of_play
from caribbean_stud.odds.par import USUAL_PACE
from caribbean_stud.odds.par.exposure import LargestLoss, largest_loss
from caribbean_stud.odds.par.provenance import Provenance
from caribbean_stud.odds.par.steering import CapEffect, PayStep, antes_to_price, cap_effect, pay_steps
from caribbean_stud.odds.par.volatility import Band, bands, one_in, volatility_index
from caribbean_stud.odds.par.whole_round import WholeRound, average_wager, raise_rate, read_pace, whole_round
from caribbean_stud.odds.strategy import OPTIMAL, STRATEGIES, Strategy, StrategySource
lazy from caribbean_stud.display.pages import Block
lazy from caribbean_stud.odds import charts
lazy from caribbean_stud.odds.plotting import drawn
lazy from caribbean_stud.odds.report import par_sheet

type Ratio = Annotated[Fraction, PlainSerializer(float, return_type=float)]
"""The lab sends it as a number."""

_ENDINGS = (
    *((Outcome.WIN, hand) for hand in reversed(Category)),
    *((other, None) for other in (Outcome.NO_QUALIFY, Outcome.PUSH, Outcome.FOLD, Outcome.LOSE)),
)


@dataclass(frozen=True)
class Ending(Row):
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
    one_in: float | None
    exchanged: bool
    """If so, the hand is the new one, and the net includes the fee."""


@dataclass(frozen=True)
class StrategyResult(Row):
    name: str
    description: str
    chosen: bool
    house_edge: Ratio
    """Per ante, on the whole round: with the jackpot bet, if that is made."""
    cost: Ratio
    """Antes a round that it loses beyond optimal play."""
    cost_of_1000_rounds: Money
    raise_rate: Ratio
    exchange_rate: Ratio


@dataclass(frozen=True)
class Analysis(Result):
    rules: Rules
    strategy: str
    known_cards: int
    marked: tuple[str, ...]
    """The ranks that the player can tell from the rest by their backs."""
    ante: Money
    with_jackpot: bool
    """The round includes the jackpot bet, so optimal play counts the prize that a fold gives up."""
    seats: int
    """That play alike. They bring envy, and count in the win per hour."""
    pace: int
    """Rounds an hour."""
    deals: int
    outcomes: tuple[OutcomeRow, ...]
    house_edge: Fraction
    """On the ante, the raise and any fee, per ante; negative if the player has the edge."""
    round_house_edge: Fraction
    """The same with the jackpot bet and its envy, if the round includes it."""
    house_edge_basis: str = field(default="ante", init=False)
    house_edge_per_wagered: Fraction
    """Per unit of ante, raise and any fee together."""
    return_to_player: Fraction
    """Per unit of ante, raise and any fee together."""
    average_wager: Fraction
    """In antes."""
    standard_deviation: float
    """Of one round, in antes."""
    volatility_index: frozendict[str, float]
    """By confidence, in antes."""
    bands: tuple[Band, ...]
    raise_rate: Fraction
    exchange_rate: Fraction
    win_rate: Fraction
    """Rounds that the player ends ahead, at the showdown or because the dealer doesn't qualify."""
    qualify_rate: Fraction
    """Rounds in which the dealer's hand qualifies, raised against or not."""
    cap: CapEffect | None
    strategies: tuple[StrategyResult, ...]
    jackpot: JackpotValue | None
    bonus: BonusValue | None
    whole_round: WholeRound
    largest_losses: tuple[LargestLoss, ...]
    """For one seat, and for a full table."""
    pay_steps: tuple[PayStep, ...]
    provenance: Provenance

    def _blocks(self) -> Iterable[Block]:
        return par_sheet.blocks(self)

    def _rows(self) -> Iterable[object]:
        return self.outcomes

    def plot(self) -> Figure:
        """What each outcome adds to the player's return."""
        return drawn(charts.returns_figure(self))


def analyze(
    rules: RulesSource = None,
    strategy: StrategySource = "optimal",
    known_cards: int = 1,
    *,
    ante: Amount | None = None,
    jackpot: bool = False,
    meter: Amount | None = None,
    bonus: Amount | None = None,
    seats: int = 1,
    pace: int = USUAL_PACE,
    marked: RankSet | None = None,
    progress: Progress | None = None,
) -> Analysis:
    """The exact par sheet. `ante`, by default the table minimum, matters with a cap, fractional pays or a side bet.

    `bonus` is the stake on the 5+1 bonus: by default the ante, or the nearest that its limits allow.
    `progress` is told the steps done, and the steps in all, while a table with an exchange is counted.
    """
    rules = Rules.load(rules)
    jackpot = Stakes.read(rules, ante, jackpot).meter is not None  # The table may make the bet compulsory.
    stakes = Stakes.read(rules, ante, jackpot, meter if jackpot else None)
    ante = stakes.ante
    # The side bets are always valued, for a player who makes them.
    side_bet = Stakes.read(rules, ante, True, meter) if rules.jackpot or meter is not None else stakes
    on_bonus = nearest_bonus(rules, ante) if bonus is None else read_bonus(rules, bonus)
    strategy, known_cards = Strategy.load(strategy), read_count(known_cards, "the number of dealer cards known", 5)
    seats, pace, ranks = read_seats(seats), read_pace(pace), read_ranks(marked)
    heard = _overall(progress, antes_to_price(stakes))

    @cache
    def tally(player: Strategy, terms: Stakes) -> Tally:
        return player.tally(terms, known_cards, marked=ranks, progress=partial(heard, terms.ante))

    play = partial(tally, strategy)
    counted = play(stakes)
    outcomes = outcome_rows(counted, rules, ante)
    house_edge, wagered = edge(counted, stakes), average_wager(counted, stakes)
    deviation = sqrt(sum(row.contribution * row.pays for row in outcomes) - house_edge**2)
    jackpot_bet = value_of_play(play, side_bet, seats) if rules.jackpot else None
    bonus_bet = bonus_value(rules.bonus_pays, on_bonus) if rules.bonus_pays else None
    strategies = _compare(strategy, stakes, tally)
    whole = whole_round(play(side_bet), side_bet, jackpot_bet, bonus_bet, seats * pace)
    return Analysis(
        rules=rules,
        strategy=strategy.name,
        known_cards=known_cards,
        marked=tuple(RANKS[rank] for rank in sorted(ranks, reverse=True)),
        ante=ante,
        with_jackpot=bool(jackpot),
        seats=seats,
        pace=pace,
        deals=total(counted),
        outcomes=outcomes,
        house_edge=house_edge,
        round_house_edge=jackpot_bet.round_house_edge if jackpot and jackpot_bet else house_edge,
        house_edge_per_wagered=house_edge / wagered,
        return_to_player=1 - house_edge / wagered,
        average_wager=wagered,
        standard_deviation=deviation,
        volatility_index=volatility_index(deviation),
        bands=bands(house_edge, deviation),
        raise_rate=raise_rate(counted),
        exchange_rate=exchange_rate(counted),
        win_rate=sum((row.probability for row in outcomes if row.pays > 0), Fraction()),
        qualify_rate=_qualify_rate(stakes),
        cap=cap_effect(play, stakes),
        strategies=strategies,
        jackpot=jackpot_bet,
        bonus=bonus_bet,
        whole_round=whole,
        largest_losses=tuple(largest_loss(rules, side_bet.meter or ZERO, full) for full in (SEATS[0], SEATS[-1])),
        pay_steps=pay_steps(counted, stakes, jackpot_bet, bonus_bet),
        provenance=Provenance.of(rules),
    )


@lru_cache(maxsize=4096)
def optimal_edge(rules: Rules, ante: Money, *, jackpot: bool = False, meter: Amount | None = None) -> Fraction:
    """`analyze`'s `house_edge` and nothing else: cheap enough to ask for many antes.

    With `jackpot` the play is the best for the whole round, and the edge is still that on the ante and raise.
    """
    stakes = Stakes.read(rules, ante, jackpot, meter)
    return edge(OPTIMAL.tally(stakes), stakes)


def outcome_rows(counted: Tally, rules: Rules, ante: Money) -> tuple[OutcomeRow, ...]:
    """A win for each hand from the royal down, then no qualify, push, fold and lose; then those after an exchange."""
    deals, stakes = total(counted), Stakes(rules, ante)

    def row(exchanged: bool, outcome: Outcome, hand: Category | None) -> OutcomeRow:
        ways = [line for line in lines(counted) if line.exchanged == exchanged and hand in (None, line.hand)]
        count = sum(getattr(line.deals, outcome) for line in ways)
        net = getattr(line_net(ways[0], stakes), outcome) if ways else 0
        chance, pays = Fraction(count, deals), Fraction(net, ante.cents)
        figures = count, chance, pays, Money.from_cents(net), chance * pays, one_in(chance)
        return OutcomeRow(outcome, hand, *figures, exchanged)

    after = (row(True, *ending) for ending in _ENDINGS) if exchange_rate(counted) else ()
    return *(row(False, *ending) for ending in _ENDINGS), *(each for each in after if each.count)


def _qualify_rate(stakes: Stakes) -> Fraction:
    counted = STRATEGIES["always-raise"].tally(stakes)
    return 1 - Fraction(sum(deals.no_qualify for deals in counted), total(counted))


def _overall(progress: Progress | None, antes: list[Money]) -> Callable[[Money, int, int], None]:
    """One rising count, over the passes for all these antes."""
    furthest = 0

    def heard(ante: Money, done: int, steps: int) -> None:
        nonlocal furthest
        if progress and (reached := antes.index(ante) * steps + done) > furthest:
            progress(furthest := reached, len(antes) * steps)

    return heard


def nearest_bonus(rules: Rules, stake: Money) -> Money:
    least, most = rules.bonus_limits
    return min(max(stake, least), most)


def read_bonus(rules: Rules, stake: Amount) -> Money:
    rules.require_bonus(amount := Money.positive(stake, "the 5+1 bonus"))
    return amount


def _compare(
    chosen: Strategy, stakes: Stakes, tally: Callable[[Strategy, Stakes], Tally]
) -> tuple[StrategyResult, ...]:
    """The named strategies and the chosen one, best first."""
    best = round_edge(tally(OPTIMAL, stakes), stakes)
    rows = []
    for strategy in dict.fromkeys([*STRATEGIES.values(), chosen]):
        counted = tally(strategy, stakes)
        lost = round_edge(counted, stakes)
        costs = lost - best, in_money(1000 * (lost - best), stakes.ante)
        rates = raise_rate(counted), exchange_rate(counted)
        rows.append(StrategyResult(strategy.name, strategy.description, strategy is chosen, lost, *costs, *rates))
    return tuple(sorted(rows, key=lambda row: row.cost))
