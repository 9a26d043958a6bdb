"""What the odds lab may be asked. Each field is checked here, so a refusal names it and costs no worker's time."""

from contextlib import suppress
from typing import Annotated, Literal

from pydantic import (
    AfterValidator,
    Field,
    StrictBool,
    StrictInt,
    ValidationInfo,
)

from caribbean_stud.game.cards import Card, parse_cards, require_distinct
from caribbean_stud.game.errors import InputError
from caribbean_stud.game.money import Amount, Money
from caribbean_stud.game.rules import Rules
from caribbean_stud.odds.analysis import read_bonus
from caribbean_stud.odds.counting.pricing import parse_ranks, read_ante, read_count, read_ranks
from caribbean_stud.odds.jackpot import read_seats
from caribbean_stud.odds.par import USUAL_PACE
from caribbean_stud.odds.par.whole_round import read_pace
from caribbean_stud.odds.question import AnySuit
from caribbean_stud.odds.strategy import Strategy
from caribbean_stud.web.limits import LAB_ROUNDS, LAB_TEXT_LENGTH
from caribbean_stud.web.routes.requests import AmountIn, Body

_MOST_CARDS = {"hand": 5, "dealer": 5, "seen": 42, "discarded": 1}


def _check_ante(ante: Amount, info: ValidationInfo) -> Money:
    # `info.data` holds only the earlier fields that passed their own checks.
    return read_ante(info.data["rules"], ante) if "rules" in info.data else Money(ante)


def _check_meter(meter: Amount, info: ValidationInfo) -> Money:
    return info.data["rules"].require_jackpot().read_meter(meter) if "rules" in info.data else Money(meter)


def _check_bonus(stake: Amount, info: ValidationInfo) -> Money:
    return read_bonus(info.data["rules"], stake) if "rules" in info.data else Money(stake)


def _check_marked(text: str) -> str:
    read_ranks(text)
    return text


def read_cards(text: str, place: str) -> tuple[Card, ...]:
    """The hand and the upcard may be ranks alone."""
    try:
        return parse_cards(text)
    except InputError:
        if place in ("hand", "dealer"):
            with suppress(InputError):
                return tuple(AnySuit(4 * rank) for rank in parse_ranks(text, place))
        raise


def _check_cards(text: str, info: ValidationInfo) -> str:
    place = str(info.field_name)
    cards, most = read_cards(text, place), _MOST_CARDS[place]
    if len(cards) > most:
        raise InputError(f"{len(cards)} cards are too many: {most} is the most")
    earlier = [card for other in _MOST_CARDS for card in read_cards(info.data.get(other, ""), other)]
    require_distinct([card for card in (*earlier, *cards) if not isinstance(card, AnySuit)])
    return text


def _check_strategy(text: str) -> str:
    Strategy.load(text)
    return text


RulesIn = Annotated[Rules, Field(examples=[{"extends": "progressive", "raise_pays": {"flush": 6}}])]
Ante = Annotated[AmountIn, AfterValidator(_check_ante)]
Meter = Annotated[AmountIn, AfterValidator(_check_meter)]
Balance = Annotated[AmountIn, AfterValidator(lambda amount: Money.positive(amount, "a balance"))]
Rounds = Annotated[StrictInt | str, AfterValidator(lambda count: read_count(count, "the number of rounds", LAB_ROUNDS))]
CardsIn = Annotated[str, Field(max_length=LAB_TEXT_LENGTH), AfterValidator(_check_cards)]
RanksIn = Annotated[str, Field(max_length=LAB_TEXT_LENGTH), AfterValidator(_check_marked)]
StrategyIn = Annotated[str, Field(max_length=LAB_TEXT_LENGTH), AfterValidator(_check_strategy)]


class FileQuestion(Body):
    text: str = Field(examples=['extends = "online"'])
    """What a rules file holds."""


class RulesQuestion(Body):
    rules: RulesIn = Field(default_factory=Rules.load)
    """The keys of a rules file, never a path. By default, the `progressive` preset."""


class TableQuestion(RulesQuestion):
    ante: Ante | None = None
    """By default, the table minimum."""

    @property
    def takes_long(self) -> bool:
        return self.rules.exchange_fee is not None


class HandQuestion(TableQuestion):
    hand: CardsIn = Field("", examples=["As Kd Jh 8c 3s", "A-K-8-5-2"])
    dealer: CardsIn = Field("", examples=["Qd"])
    """The dealer's known cards, the upcard first."""
    seen: CardsIn = ""
    """Any other cards that are out of play."""
    discarded: CardsIn = ""
    """After an exchange, the card given up; `hand` is then the new one."""
    marked: RanksIn = ""
    marked_in_hole: StrictInt | None = None
    """How many of the dealer's hidden cards have the `marked` ranks."""
    jackpot: StrictBool = False
    """The jackpot bet was made, as it always is where that is compulsory."""
    meter: Meter | None = None
    """With a jackpot bet. By default, the seed."""


class StrategyQuestion(TableQuestion):
    strategy: StrategyIn = "optimal"
    """A strategy's name, or the lowest hand to raise, such as `AKQ92` or `two pair`."""


class RoundQuestion(StrategyQuestion):
    jackpot: StrictBool = False
    """The round includes the jackpot bet, as it always does where that is compulsory."""
    meter: Meter | None = None
    """By default, the seed."""
    bonus: Annotated[AmountIn, AfterValidator(_check_bonus)] | None = None
    """The stake on the 5+1 bonus. By default, the ante in a par sheet and none in a sitting."""


class ParQuestion(RoundQuestion):
    seats: Annotated[StrictInt | str, AfterValidator(read_seats)] = 1
    pace: Annotated[StrictInt | str, AfterValidator(read_pace)] = USUAL_PACE
    """Rounds an hour."""
    marked: RanksIn = ""
    """Ranks that the player can tell by their backs, such as `A K`."""

    @property
    def takes_long(self) -> bool:
        return super().takes_long or bool(self.marked)


class ReportQuestion(ParQuestion):
    format: Literal["html", "xlsx", "csv"] = "html"


class SheetQuestion(ParQuestion):
    compare_with: RulesIn | None = None
    """Another table, at the nearest ante that its limits allow, and at its own seed unless `meter` is given."""

    @property
    def takes_long(self) -> bool:
        return super().takes_long or bool(self.compare_with and self.compare_with.exchange_fee is not None)


class RiskQuestion(RoundQuestion):
    bankroll: Balance = Field(examples=[300])
    rounds: Rounds = Field(examples=[100])
    goal: Balance | None = None
    """A balance to stop at."""
    narrow: StrictBool = False
    """Draw the chart for a phone."""
