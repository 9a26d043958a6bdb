"""What one seat can see. No field here can hold a deck or a face-down card."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import StrEnum

from caribbean_stud.display import Shown
from caribbean_stud.game.bets import OMITTED_IF_UNUSED, Seat
from caribbean_stud.game.cards import Card
from caribbean_stud.game.hands import EqualByCards, Hand
from caribbean_stud.game.moves import Action
lazy from caribbean_stud.display.pages import Block
lazy from caribbean_stud.game.pictures import view_blocks


class Phase(StrEnum):
    BETTING = "betting"
    DECIDING = "deciding"
    DECLARING = "declaring"
    FINISHED = "finished"


@dataclass(frozen=True, eq=False)
class PublicView(EqualByCards, Shown):
    """What everyone at the table sees."""

    phase: Phase
    upcard: Card | None
    dealer: Hand | None
    """The dealer's hand, once it is turned."""
    seats: tuple[Seat, ...]
    turned_up: frozendict[int, Hand]
    """The hands that the dealer has turned up, by seat."""

    def _blocks(self) -> Iterator[Block]:
        return view_blocks(self)


@dataclass(frozen=True, eq=False)
class View(PublicView):
    """What one seat sees, once the cards are dealt."""

    upcard: Card
    seat: int
    hand: Hand
    actions: tuple[Action, ...]
    """What this seat may do now."""
    discard: Card | None = field(default=None, metadata=OMITTED_IF_UNUSED)
    """The card that it gave up in an exchange."""
