"""What a designer steers by: the cost of each pay, and of a cap."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from math import ceil, floor

from caribbean_stud.game.bets import Wager
from caribbean_stud.game.money import ZERO, Money
from caribbean_stud.game.ranking import Category
from caribbean_stud.game.rules import RAISE_MULTIPLE, Rules
from caribbean_stud.game.rules.jackpot import Share
from caribbean_stud.odds.bonus import BonusValue
from caribbean_stud.odds.counting.pricing import Stakes, Tally, edge, total
from caribbean_stud.odds.jackpot import JackpotValue

_ROUND_ANTES = [units * 10**power for power in range(16) for units in (100, 250, 500) if (units, power) != (250, 0)]
_MOST_ANTES = 6


@dataclass(frozen=True)
class PayStep:
    """One more unit on a pay: 1 to 1 on odds, one bet on a fixed prize, or one point of the meter on a share."""

    wager: Wager
    hand: Category
    cost: Fraction
    """What comes off that wager's house edge, with the play held fixed."""


@dataclass(frozen=True)
class EdgeAtAnte:
    ante: Money
    house_edge: Fraction


@dataclass(frozen=True)
class CapEffect:
    """For a lone seat. Winners who share a round's cap get less."""

    max_payout: Money
    """The lower of the table's two caps."""
    house_edge_at_max_ante: Fraction
    """Per ante."""
    largest_uncapped_ante: Money | None
    """Whatever the table limits. Zero if the cap cuts a win at every ante; None if the raise never wins."""
    edges: tuple[EdgeAtAnte, ...]
    """At the table's limits, the ante asked about, and round antes that the cap touches."""


def pay_steps(
    counted: Tally, stakes: Stakes, jackpot: JackpotValue | None, bonus: BonusValue | None
) -> tuple[PayStep, ...]:
    on_jackpot, on_bonus = _jackpot_steps(jackpot, stakes) if jackpot else (), _bonus_steps(bonus) if bonus else ()
    return *_raise_steps(counted, stakes), *on_jackpot, *on_bonus


def _raise_steps(counted: Tally, stakes: Stakes) -> Iterator[PayStep]:
    rules, ante = stakes.rules, stakes.ante
    richer = replace(rules, raise_pays=tuple(odds + 1 for odds in rules.raise_pays))
    for hand in reversed(Category):
        more = richer.raise_win(hand, ante) - rules.raise_win(hand, ante)
        yield PayStep(Wager.RAISE, hand, Fraction(counted[hand].win * more.cents, total(counted) * ante.cents))


def _jackpot_steps(value: JackpotValue, stakes: Stakes) -> Iterator[PayStep]:
    for row in value.prizes:
        more, prize = value.bet, stakes.rules.require_jackpot().pays[row.hand]
        if isinstance(prize, Share):
            more = replace(prize, of_meter=min(prize.of_meter + Fraction(1, 100), Fraction(1))).each(value.meter)
            more -= row.prize
        yield PayStep(Wager.JACKPOT, row.hand, row.probability * more.cents / value.bet.cents)


def _bonus_steps(value: BonusValue) -> Iterator[PayStep]:
    return (PayStep(Wager.BONUS, row.hand, row.probability) for row in value.outcomes if row.hand is not None)


def cap_effect(play: Callable[[Stakes], Tally], stakes: Stakes) -> CapEffect | None:
    if not (cap := _cap(stakes.rules)):
        return None
    ladder = (stakes._replace(ante=ante) for ante in antes_to_price(stakes))
    edges = sorted((EdgeAtAnte(terms.ante, edge(play(terms), terms)) for terms in ladder), key=lambda row: row.ante)
    return CapEffect(cap, edges[-1].house_edge, _largest_uncapped(stakes.rules), tuple(edges))


def antes_to_price(stakes: Stakes) -> list[Money]:
    """The one asked about comes first."""
    rules = stakes.rules
    if not _cap(rules):
        return [stakes.ante]
    touched = max(_largest_uncapped(rules) or ZERO, rules.min_ante)
    between = [Money.from_cents(cents) for cents in _ROUND_ANTES if touched.cents < cents < rules.max_ante.cents]
    thinned = between[:: ceil(len(between) / _MOST_ANTES) or 1]
    return list(dict.fromkeys([stakes.ante, rules.min_ante, *thinned, rules.max_ante]))


def _cap(rules: Rules) -> Money | None:
    return min(filter(None, (rules.max_payout, rules.max_round_payout)), default=None)


def _largest_uncapped(rules: Rules) -> Money | None:
    cap, top_win = _cap(rules), RAISE_MULTIPLE * max(rules.raise_pays)
    return Money.from_cents(floor(cap.cents / top_win)) if cap and top_win else None
