"""What a seat stakes."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from caribbean_stud.game.errors import InputError, quoted
from caribbean_stud.game.money import ZERO, Amount, Money
from caribbean_stud.game.moves import Action
from caribbean_stud.game.rules import RAISE_MULTIPLE, Rules

NO_OTHER_KEYS = {"extra": "forbid"}
"""In JSON. A misspelt key must not quietly undo a decision."""
OMITTED_IF_UNUSED = {"exclude_if": lambda value: value is None or value is False or value == ()}
"""From JSON, so that a document gains a key only at a table that needs it."""


class Wager(StrEnum):
    ANTE = "ante"
    EXCHANGE = "exchange"
    """The fee."""
    RAISE = "raise"
    JACKPOT = "jackpot"
    ENVY = "envy"
    """Comes with the jackpot bet, so it has no stake of its own."""
    BONUS = "bonus"

    @property
    def label(self) -> str:
        """The name in a sentence."""
        longer = {"exchange": "exchange fee", "jackpot": "jackpot bet", "envy": "envy bonus", "bonus": "5+1 bonus"}
        return longer.get(self, self.value)

    @property
    def is_side_bet(self) -> bool:
        return self in (Wager.JACKPOT, Wager.ENVY, Wager.BONUS)


@dataclass(frozen=True, slots=True)
class Bet:
    """The stakes that go down before the deal. A side bet that wasn't made is zero."""

    __pydantic_config__ = NO_OTHER_KEYS

    ante: Money
    jackpot: Money = ZERO
    bonus: Money = ZERO

    @classmethod
    def at(cls, rules: Rules, ante: Amount, jackpot: bool = False, bonus: Amount | None = None) -> Bet:
        """A bet that this table offers, within its limits. A compulsory jackpot bet is added."""
        if jackpot not in (True, False):
            raise InputError(f"jackpot is True or False, not {quoted(jackpot)}: the table sets the stake")
        bet = cls(
            Money.positive(ante, "the ante"),
            rules.require_jackpot().bet if jackpot or (rules.jackpot and rules.jackpot.compulsory) else ZERO,
            ZERO if bonus is None else Money.positive(bonus, "the 5+1 bonus"),
        )
        rules.require_within_limits(bet.ante)
        if bet.bonus:
            rules.require_bonus(bet.bonus)
        return bet

    @classmethod
    def of(cls, stakes: Mapping[Wager, Money]) -> Bet:
        return cls(stakes[Wager.ANTE], stakes.get(Wager.JACKPOT, ZERO), stakes.get(Wager.BONUS, ZERO))

    @property
    def stakes(self) -> dict[Wager, Money]:
        offered = {Wager.ANTE: self.ante, Wager.JACKPOT: self.jackpot, Wager.BONUS: self.bonus}
        return {wager: stake for wager, stake in offered.items() if stake}

    @property
    def total(self) -> Money:
        return self.ante + self.jackpot + self.bonus

    @property
    def raise_stake(self) -> Money:
        return self.ante * RAISE_MULTIPLE


@dataclass(frozen=True, slots=True)
class Seat:
    """A seat's part in a round, as everyone at the table sees it."""

    __pydantic_config__ = NO_OTHER_KEYS

    number: int
    bet: Bet
    decision: Action | None = None
    """Raise or fold, once made."""
    declaration: Action | None = None
    """Declare or pass, if the seat was asked and has answered."""
    fee: Money | None = field(default=None, metadata=OMITTED_IF_UNUSED)
    """What it paid to exchange a card, if it did. Which card is its secret."""
    shill: bool = field(default=False, metadata=OMITTED_IF_UNUSED)
    """It plays the house's own money, for company. So it makes no jackpot bet, and takes no part of a round's cap."""

    @property
    def keeps_jackpot(self) -> bool:
        """A fold or an exchange gives the bet up, unless the table lets it survive."""
        return self.decision is not Action.FOLD and self.fee is None

    @property
    def stakes(self) -> dict[Wager, Money]:
        """All that the seat has put down so far."""
        stakes = self.bet.stakes
        if self.fee is not None:
            stakes[Wager.EXCHANGE] = self.fee
        if self.decision is Action.RAISE:
            stakes[Wager.RAISE] = self.bet.raise_stake
        return stakes

    @property
    def staked(self) -> Money:
        return sum(self.stakes.values(), ZERO)
