"""A question is a dealt round and a run of steps, each asked and marked before the next is shown."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Literal

from caribbean_stud.casino.coach.coaching import Appraisal
from caribbean_stud.game.bets import Bet, Wager
from caribbean_stud.game.cards import Card
from caribbean_stud.game.money import ZERO, Money
from caribbean_stud.game.moves import Action
from caribbean_stud.game.round import Round
from caribbean_stud.game.rules import Rules

Source = Literal["table", "drill"]


class Drill(StrEnum):
    DECIDE = "decide"
    DEAL = "deal"
    TABLE = "table"

    @property
    def label(self) -> str:
        return {"decide": "Raise or fold", "deal": "Deal one hand", "table": "Deal a full table"}[self]


@dataclass(frozen=True)
class Puzzle:
    """The house's copy of a question: it holds every card."""

    round: Round
    posted_cap: Money | None = None
    """A cap put up for this question only, at a table that has none."""
    meter: Money | None = None
    wrong_raises: dict[int, Money] = field(default_factory=dict)
    """What a seat put down in place of its raise."""
    again: Source | None = None
    """Where this decision was got wrong before."""
    wrong_bets: dict[int, Bet] = field(default_factory=dict)
    """What a seat first put down, which the table doesn't take."""
    shown: tuple[int, ...] = ()
    """Seats whose cards aren't turned up at the showdown, but must be read for a side bet."""
    only_step: int | None = None
    """An exam asks one step of a round, so that no later step can give its answer away."""


@dataclass(frozen=True)
class Prompt:
    kind: Literal["choice", "seats", "order", "payment", "fee"]
    """How to answer: one of `choices`; seat numbers in any order, "all" or "none"; seat numbers in order;
    an amount, or one of `choices`; an amount."""
    text: str
    choices: tuple[str, ...]
    seat: int | None = None
    wager: Wager | None = None


@dataclass(frozen=True)
class Mark:
    topic: str
    given: str
    expected: str
    correct: bool
    why: str
    lost: Money = ZERO
    """What a wrong play gives up on average, or how far out a wrong payment is."""
    advice: Appraisal | None = None


@dataclass(frozen=True)
class ShownHand:
    cards: tuple[Card, ...]
    """Those that are face up."""
    name: str | None = None
    """Withheld while reading the hand is part of the question."""
    deciding: Card | None = None


@dataclass(frozen=True)
class Swap:
    discard: Card
    drawn: Card

    @classmethod
    def at(cls, round: Round, seat: int) -> Swap | None:
        if (discard := round.discard(seat)) is None:
            return None
        return cls(discard, round.hand(seat).cards[round.dealt(seat).cards.index(discard)])


@dataclass(frozen=True)
class ShownSeat:
    number: int
    bet: Bet
    hand: ShownHand
    raised: Money | None = None
    decision: Action | None = None
    declaration: Action | None = None
    results: dict[Wager, Money] = field(default_factory=dict)
    """What each settled wager won or lost. For a jackpot win, the whole prize."""
    exchanged: bool = False
    fee: Money | None = None
    """Withheld until it has been asked for."""
    swap: Swap | None = None
    """Given with the cards."""


@dataclass(frozen=True)
class Layout:
    """What is on the felt at this step."""

    rules: Rules
    meter: Money | None
    dealer: ShownHand
    seats: tuple[ShownSeat, ...]
    notices: tuple[str, ...]
    """The table's rules that bear on an answer, beyond its paytable, meter and `max_payout`."""


@dataclass(frozen=True)
class Progress:
    drill: Drill
    strategy: str | None
    answered: int
    correct: int
    """Questions with every step right."""
    lost: Money
    streak: int
    best_streak: int
    recent: tuple[bool, ...]
    """The latest results, oldest first."""
    to_retry: int
    """Past mistakes that are lined up to come back."""
    pace: float | None
    """The median of the seconds that the latest questions took."""


@dataclass(frozen=True)
class Question:
    """All that the trainee may see. It holds nothing of a step that is still to be answered."""

    number: int
    again: Source | None
    layout: Layout
    marks: tuple[Mark, ...]
    """One for each step answered, so their count is the number of the step now asked."""
    prompt: Prompt | None
    """None once the question is over."""
    progress: Progress
    seconds: float
    """Spent on the steps answered."""

    @property
    def correct(self) -> bool:
        return all(mark.correct for mark in self.marks)

    @property
    def lost(self) -> Money:
        return sum((mark.lost for mark in self.marks), ZERO)
