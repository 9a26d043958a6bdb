"""Rounds and settlements, laid out for `str` and for a notebook."""

from collections.abc import Iterator, Mapping

from caribbean_stud.display import Shown
from caribbean_stud.display.pages import Block, CardRow, Title
from caribbean_stud.display.sheets import Sheet
from caribbean_stud.game.bets import Seat
from caribbean_stud.game.hands import Hand
from caribbean_stud.game.view import PublicView, View
lazy from caribbean_stud.game.round import Round
lazy from caribbean_stud.game.settlement import Settlement

_FACE_DOWN = (None,) * 5


def view_blocks(view: PublicView) -> Iterator[Block]:
    """It is given only a view, so it can't show a card that is face down."""
    own = {view.seat: view.hand} if isinstance(view, View) else {}
    return _table(view, view.dealer, {**view.turned_up, **own})


class FaceUp(Shown):
    """A round with every hand turned over."""

    def __init__(self, round: Round) -> None:
        self._table = round.public_view(), round.dealer, round.hands

    def _blocks(self) -> Iterator[Block]:
        return _table(*self._table)


def _table(view: PublicView, dealer: Hand | None, hands: Mapping[int, Hand]) -> Iterator[Block]:
    yield Title(view.phase.capitalize())
    if view.upcard:
        yield CardRow("Dealer", dealer.cards, dealer.name) if dealer else CardRow("Dealer", (view.upcard, *[None] * 4))
    for seat in view.seats:
        if hand := hands.get(seat.number):
            yield CardRow(f"Seat {seat.number}", hand.cards, f"{hand.name}; {_stakes(seat)}")
        else:
            yield CardRow(f"Seat {seat.number}", _FACE_DOWN if view.upcard else (), _stakes(seat))


def _stakes(seat: Seat) -> str:
    stakes = [f"{wager} {stake:,}" for wager, stake in seat.stakes.items()]
    return ", ".join([*stakes, *(move for move in (seat.decision, seat.declaration) if move and move != "raise")])


def settlement_blocks(settlement: Settlement) -> Iterator[Block]:
    for seat in dict.fromkeys(line.seat for line in settlement.lines):
        lines = settlement.for_seat(seat)
        rows = [(line.wager.capitalize(), f"{line.stake:,}", f"{line.net:+,}", line.reason) for line in lines]
        total = ("Net", "", f"{settlement.net(seat):+,}")
        yield Sheet.of(f"Seat {seat}", ("Wager", ">Stake", ">Result", "Why"), rows, total)
    if (meter := settlement.meter) and (meter.top_up or meter.after != meter.before):
        top_up = f", with {meter.top_up:,} from the house" * bool(meter.top_up)
        yield f"The meter goes from {meter.before:,} to {meter.after:,}{top_up}."
