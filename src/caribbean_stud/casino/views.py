"""A table as one player sees it, built only from the game's own views, so it holds no hidden card."""

from dataclasses import dataclass
from weakref import WeakKeyDictionary

from caribbean_stud.casino import coaching
from caribbean_stud.casino.coaching import Lesson
from caribbean_stud.casino.players import CoachMode
from caribbean_stud.casino.rounds import StoredRound
from caribbean_stud.casino.tables import Table
from caribbean_stud.game.bets import Action, Bet, Wager
from caribbean_stud.game.cards import Card, format_cards
from caribbean_stud.game.hands import Hand
from caribbean_stud.game.money import Money
from caribbean_stud.game.settlement import outcome_of
from caribbean_stud.game.showdown import Outcome
from caribbean_stud.game.view import Phase


@dataclass(frozen=True, slots=True)
class NamedHand:
    cards: Hand
    """In the order dealt."""
    arranged: str
    """As a dealer lays them out."""
    name: str
    category: str

    @classmethod
    def of(cls, hand: Hand) -> "NamedHand":
        return cls(hand, format_cards(hand.arranged), hand.name, hand.category.key)


@dataclass(frozen=True, slots=True)
class SeatView:
    seat: int
    bet: Bet
    raise_stake: Money
    decision: Action | None
    declaration: Action | None
    hand: NamedHand | None
    """Only once the dealer has turned it up."""
    results: dict[Wager, Money] | None
    """The net of each wager, once settled."""
    net: Money | None


@dataclass(frozen=True, slots=True)
class RoundView:
    id: int
    commitment: str
    phase: Phase
    upcard: Card | None
    dealer: NamedHand | None
    dealer_qualifies: bool | None
    seats: tuple[SeatView, ...]


@dataclass(frozen=True, slots=True)
class ChairView:
    seat: int
    name: str
    sitting_out: bool
    bet: Bet | None
    """A bet on the next deal."""


@dataclass(frozen=True, eq=False)
class TableView:
    """What everyone at the table sees."""

    id: str
    version: int
    """Goes up with every change."""
    rules: str
    phase: Phase
    commitment: str
    """The hash of the next deck's secret. A bet quotes it."""
    host: int
    clock_seconds: int
    waiting_for: tuple[int, ...]
    chairs: tuple[ChairView, ...]
    round: RoundView | None
    """The round being played or, until the next deal, the last one."""


@dataclass(frozen=True, slots=True)
class LineView:
    wager: Wager
    stake: Money
    net: Money
    reason: str
    row: str | None
    """The paytable row that paid."""


@dataclass(frozen=True, slots=True)
class PlayView:
    """One player's own part in a round."""

    seat: int
    hand: NamedHand
    actions: tuple[Action, ...]
    by_clock: bool
    """The clock ran out, and a choice was made for the player."""
    lesson: Lesson | None
    """The coach's advice, once it was asked for, given as a warning, or the decision is made."""
    outcome: Outcome | None = None
    lines: tuple[LineView, ...] = ()
    net: Money | None = None
    deciding_cards: tuple[Card, Card] | None = None
    """The player's and the dealer's card that decided a close showdown."""


@dataclass(frozen=True, slots=True)
class You:
    seat: int
    name: str
    balance: Money
    auto_declare: bool
    coach: CoachMode
    may_start_again: bool
    play: PlayView | None


@dataclass(frozen=True, slots=True)
class Scene:
    table: TableView
    you: You
    meter: Money | None
    seconds_left: float | None
    """On the clock, if one is running."""


def round_view(stored: StoredRound) -> RoundView:
    view, paid = stored.round.view(), stored.settlement if stored.is_settled else None
    seats = tuple(
        SeatView(
            seat=seat.number,
            bet=seat.bet,
            raise_stake=seat.bet.raise_stake,
            decision=seat.decision,
            declaration=seat.declaration,
            hand=NamedHand.of(view.turned_up[seat.number]) if seat.number in view.turned_up else None,
            results={line.wager: line.net for line in paid.for_seat(seat.number)} if paid else None,
            net=paid.net(seat.number) if paid else None,
        )
        for seat in view.seats
    )
    dealer, qualifies = (NamedHand.of(view.dealer), view.dealer.qualifies) if view.dealer else (None, None)
    return RoundView(stored.id, stored.row["commitment"].hex(), view.phase, view.upcard, dealer, qualifies, seats)


def play_view(stored: StoredRound, seat: int, coach: CoachMode) -> PlayView:
    round, by_clock = stored.round, bool(stored.plays[seat]["by_clock"])
    hand = round.hands[seat]
    known = (seat, NamedHand.of(hand), round.actions(seat), by_clock, coaching.lesson(stored, seat, coach))
    if not stored.is_settled:
        return PlayView(*known)
    outcome = outcome_of(round.seat(seat), hand, round.dealer)
    deciding = hand.deciding_cards(round.dealer) if outcome in (Outcome.WIN, Outcome.LOSE) else None
    lines = tuple(
        LineView(line.wager, line.stake, line.net, line.reason, line.row) for line in stored.settlement.for_seat(seat)
    )
    return PlayView(*known, outcome, lines, stored.settlement.net(seat), deciding)


_table_views: WeakKeyDictionary[Table, TableView] = WeakKeyDictionary()


def _on_the_felt(table: Table) -> StoredRound | None:
    return table.last if table.phase is Phase.BETTING else table.open


def table_view(table: Table) -> TableView:
    if view := _table_views.get(table):
        return view
    stored = _on_the_felt(table)
    bets = {seat.number: seat.bet for seat in table.open.round.seats} if table.open and stored is not table.open else {}
    view = _table_views[table] = TableView(
        *(table.id, table.version, table.rules.name, table.phase, table.commitment),
        host=table.chairs[table.host_id].seat,
        clock_seconds=table.clock_seconds,
        waiting_for=table.waiting_for,
        chairs=tuple(
            ChairView(chair.seat, chair.player.name, chair.sitting_out, bets.get(chair.seat))
            for chair in table.chairs.values()
        ),
        round=round_view(stored) if stored else None,
    )
    return view


def scene(table: Table, player: int, meter: Money | None, seconds_left: float | None, may_restart: bool) -> Scene:
    chair, stored = table.chairs[player], _on_the_felt(table)
    me, seat = chair.player, stored.seat_of(player) if stored else None
    play = play_view(stored, seat, me.coach) if stored and seat else None
    you = You(chair.seat, me.name, me.balance, me.auto_declare, me.coach, may_restart, play)
    return Scene(table_view(table), you, meter, seconds_left)
