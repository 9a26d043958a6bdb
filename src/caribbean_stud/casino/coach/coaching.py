"""What each decision was worth. The coach sees what the player sees: their hand and the upcard."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from caribbean_stud.casino.players import CoachMode
from caribbean_stud.casino.storage import ledger
from caribbean_stud.casino.storage.database import Database
from caribbean_stud.casino.storage.stored_round import Step, StoredRound
from caribbean_stud.game.bets import Action, Move
from caribbean_stud.game.cards import Card
from caribbean_stud.game.hands import Hand
from caribbean_stud.game.money import Money
from caribbean_stud.game.round import Round
from caribbean_stud.game.rules import Rules
from caribbean_stud.odds.advice import advise
from caribbean_stud.odds.explain import explain


@dataclass(frozen=True, slots=True)
class Appraisal:
    """Values are the average net of the ante and raise; a fold's also counts a jackpot prize given up."""

    best: Move
    raise_value: Money
    fold_value: Money
    cost: Money
    """Of the next best play. A cent at least, unless the two are worth exactly the same."""
    no_qualify: float
    win: float
    push: float
    lose: float
    why: str
    values: frozendict[Move, Money]
    """Of each legal move."""


@dataclass(frozen=True, slots=True)
class Lesson:
    advice: Appraisal
    shown: str | None
    """"hint" or "warning", if the advice was shown before the decision."""
    first_choice: Move | None
    """What the player chose before any warning."""
    mistaken: bool
    """The play that was made is not the better one."""


@lru_cache(maxsize=4096)
def appraise(
    rules: Rules, cards: tuple[Card, ...], upcard: Card, ante: Money, forfeit: Money
) -> tuple[Appraisal, Mapping[Move, float]]:
    """The advice, and what each legal move gives up against the best, in cents."""
    hand = Hand(cards)
    advice = advise(hand, upcard, rules=rules, ante=ante)
    exact = {Action.RAISE: advice.raise_ev * ante.cents, Action.FOLD: Fraction(-(ante + forfeit).cents)}
    best, next_best, *_ = sorted(exact, key=exact.__getitem__, reverse=True)
    values = frozendict({move: Money.from_cents(round(value)) for move, value in exact.items()})
    appraisal = Appraisal(
        *(best, values[Action.RAISE], values[Action.FOLD]),
        max(values[best] - values[next_best], Money.from_cents(exact[best] != exact[next_best])),
        *(float(advice.no_qualify), float(advice.win), float(advice.push), float(advice.lose)),
        why=explain(hand, upcard, advice, forfeit),
        values=values,
    )
    return appraisal, {move: float(exact[best] - value) for move, value in exact.items()}


def _appraise_seat(round: Round, seat: int, forfeit: int) -> tuple[Appraisal, Mapping[Move, float]]:
    cards, upcard = round.hand(seat).cards, round.dealer.cards[0]
    return appraise(round.rules, cards, upcard, round.seat(seat).bet.ante, Money.from_cents(forfeit))


def judged(db: Database, stored: StoredRound, seat: int, choice: Move | None = None) -> Step:
    """The seat's open decision with its values, and with the player's `choice` as its move."""
    round, forfeit, step = stored.round, 0, stored.plays[seat].pending
    if round.rules.jackpot and stored.meter_id and round.seat(seat).bet.jackpot:
        forfeit = round.rules.jackpot.forfeit(round.hand(seat).category, ledger.balance(db, stored.meter_id)).cents
    advice, costs = _appraise_seat(round, seat, forfeit)
    first = step.first_choice or choice
    return step._replace(
        move=choice,
        first_choice=first,
        best=choice if choice and not costs[choice] else advice.best,  # An exact tie is no mistake.
        raise_value=advice.raise_value.cents,
        forfeit=forfeit,
        choice_cost=costs[first] if first else 0,
        move_cost=costs[choice] if choice else 0,
    )


def played_for(db: Database, stored: StoredRound, seat: int) -> Step:
    """The best move, made without the player."""
    step = judged(db, stored, seat)
    return step._replace(move=step.best)


def shown(step: Step, how: str) -> Step:
    """The step with its advice shown, and its move held back."""
    return step._replace(move=None, move_cost=0, advice_shown=step.advice_shown or how)


def lesson(stored: StoredRound, seat: int, mode: CoachMode) -> Lesson | None:
    """The advice, if the player has been shown it or has decided with the coach on."""
    step = next((step for step in reversed(stored.plays[seat].steps) if step.best), None)
    if not (step and (step.advice_shown or mode is not CoachMode.OFF)):
        return None
    advice, _ = _appraise_seat(stored.round, seat, step.forfeit)
    return Lesson(advice, step.advice_shown, step.first_choice, bool(step.move_cost) and mode is not CoachMode.OFF)
