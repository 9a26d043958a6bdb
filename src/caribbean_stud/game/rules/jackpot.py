"""The progressive jackpot: what goes on the meter, and what comes off it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from math import floor
from typing import Literal, NamedTuple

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
    """A prize of part of the meter, perhaps within bounds."""

    of_meter: Fraction
    least: Money | None = None
    most: Money | None = None

    def each(self, meter: Money, winners: int = 1) -> Money:
        """What each winner takes: an equal part of what they would take one after another, held within the bounds."""
        share = self.of_meter if winners == 1 else (1 - (1 - self.of_meter) ** winners) / winners
        prize = max(meter.times(share), self.least or ZERO)
        return min(prize, self.most or prize)

    def __str__(self) -> str:
        least = f", at least {self.least:,}".removesuffix(".00") if self.least else ""
        most = f"{',' * bool(least)} up to {self.most:,}".removesuffix(".00") if self.most else ""
        return f"{format_share(self.of_meter)}{least}{most}"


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
    compulsory: bool
    fixed_prizes_from: Literal["meter", "house"]
    envy: tuple[Money | None, ...] | None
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
            case Share() as share:
                return share.each(meter, winners)
        return ZERO

    def comes_off_meter(self, category: Category) -> bool:
        """Or else the house pays the prize."""
        return self.fixed_prizes_from == "meter" or isinstance(self.pays[category], Share)

    def envy_for(self, category: Category) -> Money:
        """What the house pays every other jackpot bet at the table when a seat is paid for this hand."""
        return (self.envy[category] if self.envy else None) or ZERO

    def forfeit(self, category: Category, meter: Money) -> Money:
        """The prize that a seat with a jackpot bet gives up by folding this hand, or by exchanging a card of it."""
        return ZERO if self.survives_fold else self.prize(category, meter)

    def award(self, winning_hands: Iterable[Category], meter: Money) -> Award:
        """Pay one round's winners, the lowest category first, keeping the meter at its seed or above."""
        hands = list(winning_hands)
        prizes, top_up = {}, ZERO
        for category in sorted(set(hands)):
            winners = hands.count(category)
            prizes[category] = self.prize(category, meter, winners)
            if not self.comes_off_meter(category):
                continue
            meter -= prizes[category] * winners
            if meter < self.seed:
                top_up += self.seed - meter
                meter = self.seed
        return Award(prizes, meter, top_up)
