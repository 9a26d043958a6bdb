"""What a seat stakes, and the choices that it makes."""

from collections.abc import Mapping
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


type Move = Action
"""Anything that a seat does after the deal. `str` writes one, and `parse_move` reads it back."""

DECISIONS = (Action.RAISE, Action.FOLD)
DECLARATIONS = (Action.DECLARE, Action.PASS)


def parse_move(move: Move | str) -> Move:
    try:
        return Action(move.strip().lower())
    except ValueError, AttributeError:
        raise unknown("action", move, Action) from None


class Wager(StrEnum):
    ANTE = "ante"
    RAISE = "raise"
    JACKPOT = "jackpot"
    BONUS = "bonus"

    @property
    def is_side_bet(self) -> bool:
        return self in (Wager.JACKPOT, Wager.BONUS)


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

    @property
    def stakes(self) -> dict[Wager, Money]:
        """All that the seat has put down so far."""
        return self.bet.stakes | ({Wager.RAISE: self.bet.raise_stake} if self.decision is Action.RAISE else {})

    @property
    def staked(self) -> Money:
        return sum(self.stakes.values(), ZERO)
