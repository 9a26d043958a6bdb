"""A round with every side bet that the table offers, and what the house makes of such rounds in an hour."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from caribbean_stud.game.bets import Wager
from caribbean_stud.game.money import Money
from caribbean_stud.game.rules import RAISE_MULTIPLE
from caribbean_stud.odds.bonus import BonusValue
from caribbean_stud.odds.counting.pricing import Stakes, Tally, edge, exchange_rate, given_up, lines, read_count, total
from caribbean_stud.odds.jackpot import JackpotValue


@dataclass(frozen=True)
class WagerPart:
    wager: Wager
    """The ante stands for the main game: ante, raise and any fee."""
    stake: Money
    wagered: Fraction
    """On average, in antes."""
    house_edge: Fraction
    """Per ante."""
    win_per_hour: Money


@dataclass(frozen=True)
class WholeRound:
    """Played the best way for one who makes the side bets, with the meter held as given."""

    wagers: tuple[WagerPart, ...]
    average_wager: Fraction
    """In antes."""
    house_edge: Fraction
    """Per ante."""
    return_to_player: Fraction
    """Per unit wagered."""
    hit_frequency: Fraction
    """Rounds in which the ante wins, or the hand is paid a jackpot prize. The 5+1 bonus has its own `hit_rate`."""
    win_per_hour: Money
    """The house's, from all the seats."""


def raise_rate(counted: Tally) -> Fraction:
    return 1 - Fraction(sum(deals.fold for deals in counted), total(counted))


def average_wager(counted: Tally, stakes: Stakes) -> Fraction:
    """The ante, the raise and any fee, in antes."""
    rules, ante = stakes.rules, stakes.ante
    fees = 0 if rules.exchange_fee is None else exchange_rate(counted) * rules.fee(ante).cents / ante.cents
    return 1 + RAISE_MULTIPLE * raise_rate(counted) + fees


def read_pace(pace: object) -> int:
    return read_count(pace, "the rounds an hour", 10_000)


def whole_round(
    counted: Tally,
    stakes: Stakes,
    jackpot: JackpotValue | None,
    bonus: BonusValue | None,
    hands_an_hour: int,
) -> WholeRound:
    def parts() -> Iterator[tuple[Wager, Money, Fraction, Fraction]]:
        yield Wager.ANTE, stakes.ante, average_wager(counted, stakes), edge(counted, stakes)
        for wager, stake, value in (
            (Wager.JACKPOT, jackpot and jackpot.bet, jackpot),
            (Wager.BONUS, bonus and bonus.stake, bonus),
        ):
            if stake and value:
                antes = Fraction(stake.cents, stakes.ante.cents)
                yield wager, stake, antes, antes * value.house_edge

    def hourly(house_edge: Fraction) -> Money:
        return Money.from_cents(round(house_edge * stakes.ante.cents * hands_an_hour))

    wagers = tuple(WagerPart(*part, hourly(part[-1])) for part in parts())
    wagered = sum((part.wagered for part in wagers), Fraction())
    lost = sum((part.house_edge for part in wagers), Fraction())
    return WholeRound(wagers, wagered, lost, 1 - lost / wagered, _hit_frequency(counted, stakes), hourly(lost))


def _hit_frequency(counted: Tally, stakes: Stakes) -> Fraction:
    jackpot, hits = stakes.rules.jackpot, 0
    for line in lines(counted):
        wins = line.deals.no_qualify + line.deals.win
        if jackpot and jackpot.pays[line.dealt] is not None:
            wins = max(wins, sum(line.deals) - (0 if jackpot.survives_fold else given_up(line)))
        hits += wins
    return Fraction(hits, total(counted))
