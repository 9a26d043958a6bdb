"""What a seat can do after the deal."""

from dataclasses import dataclass
from enum import StrEnum
from typing import ClassVar, Final, Literal, Self

from caribbean_stud.game.cards import Card
from caribbean_stud.game.errors import InputError, unknown
from caribbean_stud.game.formats.text_value import TextValue


class Action(StrEnum):
    """A kind of move. All but `EXCHANGE`, which needs a card, are moves themselves."""

    RAISE = "raise"
    FOLD = "fold"
    EXCHANGE = "exchange"
    DECLARE = "declare"
    PASS = "pass"

    @property
    def action(self) -> Self:
        return self


@dataclass(frozen=True, slots=True)
class Exchange(TextValue):
    card: Card
    """The one given up."""
    action: ClassVar = Action.EXCHANGE

    @classmethod
    def parse(cls, text: str) -> Self:
        return cls(Card(text.removeprefix(Action.EXCHANGE)))

    def __str__(self) -> str:
        return f"{Action.EXCHANGE} {self.card}"


type Plain = Literal[Action.RAISE, Action.FOLD, Action.DECLARE, Action.PASS]
type Move = Action | Exchange
"""`str` writes one, `parse_move` reads it back, and `.action` is its kind."""

DECISIONS: Final = (Action.RAISE, Action.FOLD)
DECLARATIONS: Final = (Action.DECLARE, Action.PASS)
_BY_NAME: dict[str, Plain] = {action: action for action in (*DECISIONS, *DECLARATIONS)}


def parse_move(move: Move | str) -> Exchange | Plain:
    if isinstance(move, Exchange):
        return move
    text = str(move).strip().lower()
    if text in _BY_NAME:
        return _BY_NAME[text]
    if text == Action.EXCHANGE:
        raise InputError('say which card to exchange: "exchange 3s"')
    if text.startswith(Action.EXCHANGE):
        return Exchange.parse(text)
    raise unknown("action", move, map(str, Action))
