"""A table as one player sees it. No field here is for a deck, a live secret or a face-down card."""

from dataclasses import dataclass

from caribbean_stud.casino.coach.coaching import Lesson
from caribbean_stud.casino.company.tournament import Standing
from caribbean_stud.casino.players import CoachMode
from caribbean_stud.game.bets import Bet, Wager
from caribbean_stud.game.cards import Card
from caribbean_stud.game.hands import EqualByCards, Hand
from caribbean_stud.game.money import Money
from caribbean_stud.game.moves import Action
from caribbean_stud.game.showdown import Outcome
from caribbean_stud.game.view import Phase


@dataclass(frozen=True, slots=True, eq=False)
class NamedHand(EqualByCards):
    cards: Hand
    """In the order dealt."""
    arranged: str
    """As a dealer lays them out."""
    name: str
    category: str


@dataclass(frozen=True)
class SeatView:
    seat: int
    bet: Bet
    raise_stake: Money
    decision: Action | None
    declaration: Action | None
    fee: Money | None
    """What the seat paid to exchange a card, if it did."""
    hand: NamedHand | None = None
    """Only once the dealer has turned it up."""
    results: frozendict[Wager, Money] | None = None
    """The net of each wager, once settled."""
    net: Money | None = None


@dataclass(frozen=True, eq=False)
class RoundView:
    id: int
    commitment: str
    phase: Phase
    upcard: Card | None
    dealer: NamedHand | None
    dealer_qualifies: bool | None
    seats: tuple[SeatView, ...]


@dataclass(frozen=True, slots=True)
class ComputerView:
    strategy: str
    habit: str
    net: Money
    """Since it sat down, or since the tournament began."""


@dataclass(frozen=True, slots=True)
class TournamentView:
    id: int
    hands: int
    played: int
    is_over: bool
    secret_antes: bool
    """The next deal is the last, so its bets are shown only once it is dealt."""
    standings: tuple[Standing, ...]
    watching: tuple[str, ...]
    """The names of those who came late."""


@dataclass(frozen=True)
class ChairView:
    seat: int
    name: str
    sitting_out: bool
    in_round: bool
    """This player, not an earlier one in their seat, was dealt into `round`."""
    bet: Bet | None
    """A bet on the next deal."""
    computer: ComputerView | None = None


@dataclass(frozen=True, eq=False)
class TableView:
    """What everyone at the table sees."""

    id: str
    version: int
    """Goes up with every change."""
    rules: str
    rules_id: int
    """Changes when the rules do, as for a tournament."""
    phase: Phase
    commitment: str
    """The hash of the next deck's secret. A bet quotes it."""
    host: int
    clock_seconds: int
    waiting_for: tuple[int, ...]
    chairs: tuple[ChairView, ...]
    computer_seats: tuple[int, ...]
    """Those in which a computer player, which adds no seed, will get cards at the next deal."""
    tournament: TournamentView | None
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
    exchange_fee: Money | None
    """What an exchange costs on this ante, at a table that has one."""
    discard: Card | None
    drawn: Card | None
    outcome: Outcome | None = None
    lines: tuple[LineView, ...] = ()
    net: Money | None = None
    deciding_cards: tuple[Card, Card] | None = None
    """The player's and the dealer's card that decided a close showdown."""


@dataclass(frozen=True, eq=False)
class You:
    seat: int
    name: str
    balance: Money
    """In a tournament that you have entered, your chips."""
    auto_declare: bool
    coach: CoachMode
    covers_a_bet: bool
    """The balance is enough for the lowest ante and its raise."""
    may_start_again: bool
    may_bet: bool
    bet: Bet | None
    """Yours on the next deal."""
    watching: bool
    """You came late to a tournament, so you are not among the `chairs`."""
    play: PlayView | None


@dataclass(frozen=True, slots=True)
class Scene:
    table: TableView
    you: You
    meter: Money | None
    seconds_left: float | None
    """On the clock, if one is running."""
