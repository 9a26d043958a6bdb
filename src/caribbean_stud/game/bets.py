"""What a seat stakes, and the choices that it makes."""

from dataclasses import dataclass
from enum import StrEnum

from caribbean_stud.game.errors import InputError, quoted, unknown
from caribbean_stud.game.money import ZERO, Amount, Money
from caribbean_stud.game.rules import RAISE_MULTIPLE, Rules

NO_OTHER_KEYS = {"extra": "forbid"}
"""In JSON. A misspelt key must not quietly undo a decision."""


class Action(StrEnum):
    RAISE = "raise"
    FOLD = "fold"
    DECLARE = "declare"
    PASS = "pass"

    @classmethod
    def parse(cls, action: str) -> Action:
        try:
            return cls(action)
        except ValueError:
            raise unknown("action", action, (known.value for known in cls)) from None


class Wager(StrEnum):
    ANTE = "ante"
    RAISE = "raise"
    JACKPOT = "jackpot"
    BONUS = "bonus"


@dataclass(frozen=True, slots=True)
class Bet:
    """The stakes that go down before the deal. A side bet that wasn't made is zero."""

    __pydantic_config__ = NO_OTHER_KEYS

    ante: Money
    jackpot: Money = ZERO
    bonus: Money = ZERO

    @classmethod
    def at(cls, rules: Rules, ante: Amount, jackpot: bool = False, bonus: Amount | None = None) -> Bet:
        """A bet that this table offers, within its limits."""
        if jackpot not in (True, False):
            raise InputError(f"jackpot is True or False, not {quoted(jackpot)}: the table sets the stake")
        bet = cls(
            Money.positive(ante, "the ante"),
            rules.require_jackpot().bet if jackpot else ZERO,
            ZERO if bonus is None else Money.positive(bonus, "the 5+1 bonus"),
        )
        rules.require_within_limits(bet.ante)
        if bet.bonus:
            if rules.bonus_pays is None:
                raise InputError(f"the {rules.name} table has no 5+1 bonus")
            rules.require_within_limits(bet.bonus, "the 5+1 bonus")
        return bet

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

    @property
    def staked(self) -> Money:
        return self.bet.total + (self.bet.raise_stake if self.decision is Action.RAISE else ZERO)
