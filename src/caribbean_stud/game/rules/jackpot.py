"""The progressive jackpot: what goes on the meter, and what comes off it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from math import floor
from typing import NamedTuple

from caribbean_stud.game.errors import InputError
from caribbean_stud.game.formats.numbers import format_odds, format_share
from caribbean_stud.game.money import ZERO, Amount, Money
from caribbean_stud.game.ranking import Category


@dataclass(frozen=True)
class Multiple:
    """A prize of so many times the bet, "for 1"."""

    times: Fraction

    def __str__(self) -> str:
        return format_odds(self.times, "for")


@dataclass(frozen=True)
class Share:
    """A prize of part of the meter."""

    of_meter: Fraction

    def __str__(self) -> str:
        return format_share(self.of_meter)


Prize = Money | Multiple | Share


class Award(NamedTuple):
    prizes: Mapping[Category, Money]
    """What each winner of a category is paid."""
    meter: Money
    top_up: Money


@dataclass(frozen=True)
class Jackpot:
    bet: Money
    seed: Money
    contribution: Fraction
    must_declare: bool
    survives_fold: bool
    pays: tuple[Prize | None, ...]
    """Indexed by `Category`."""

    @property
    def to_meter(self) -> Money:
        """The part of one bet that goes on the meter, rounded down."""
        return Money.from_cents(floor(self.bet.cents * self.contribution))

    def read_meter(self, meter: Amount | None) -> Money:
        """A meter as a user gives it; the seed if they give none."""
        amount = self.seed if meter is None else Money(meter)
        if amount < ZERO:
            raise InputError(f"the meter can't be negative: {amount}")
        return amount

    def prize(self, category: Category, meter: Money, winners: int = 1) -> Money:
        """What each of `winners` seats with this hand takes from `meter`."""
        match self.pays[category]:
            case Money() as amount:
                return amount
            case Multiple(times):
                return self.bet.times(times)
            case Share(share):
                return meter.times(share if winners == 1 else (1 - (1 - share) ** winners) / winners)
        return ZERO

    def forfeit(self, category: Category, meter: Money) -> Money:
        """The prize that a seat with a jackpot bet gives up by folding this hand."""
        return ZERO if self.survives_fold else self.prize(category, meter)

    def award(self, winning_hands: Iterable[Category], meter: Money) -> Award:
        """Pay one round's winners, the lowest category first, keeping the meter at its seed or above."""
        hands = list(winning_hands)
        prizes, top_up = {}, ZERO
        for category in sorted(set(hands)):
            winners = hands.count(category)
            prizes[category] = self.prize(category, meter, winners)
            meter -= prizes[category] * winners
            if meter < self.seed:
                top_up += self.seed - meter
                meter = self.seed
        return Award(prizes, meter, top_up)
