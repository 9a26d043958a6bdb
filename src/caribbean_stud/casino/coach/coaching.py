"""What each decision was worth. The coach sees what the player sees: their hand and the upcard."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from math import lcm

from caribbean_stud.casino.players import CoachMode
from caribbean_stud.casino.storage import ledger
from caribbean_stud.casino.storage.database import Database
from caribbean_stud.casino.storage.stored_round import Step, StoredRound
from caribbean_stud.game.cards import Card
from caribbean_stud.game.hands import Hand
from caribbean_stud.game.money import ZERO, Money
from caribbean_stud.game.moves import Action, Move
from caribbean_stud.game.round import Round
from caribbean_stud.game.rules import Rules
lazy from caribbean_stud.odds.advice import advise
lazy from caribbean_stud.odds.explain import explain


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
    """The play that was made is not the best one."""
    cost: Money
    """What the play made gives up on average or, until one is made, the first choice."""
    open: bool
    """The decision is still to be made. A `first_choice` has then been held back by a warning."""


@lru_cache(maxsize=4096)
def appraise(
    rules: Rules,
    cards: tuple[Card, ...],
    upcard: Card,
    ante: Money,
    forfeit: Money = ZERO,
    discard: Card | None = None,
    may_exchange: bool = True,
) -> tuple[Appraisal, Mapping[Move, float]]:
    """The advice, and what each legal move gives up against the best, in cents."""
    if rules.exchange_fee is not None and (discard or not may_exchange):
        rules = replace(rules, exchange_fee=None)
    if rules.jackpot and rules.jackpot.compulsory:  # `advise` would count the bet, and `forfeit` a second time.
        rules = replace(rules, jackpot=None)
    hand = Hand(cards)
    advice = advise(hand, upcard, seen=discard or (), rules=rules, ante=ante)
    # Whole parts of a cent, over one denominator, as sums of Fractions are slow.
    scale = lcm(*[value.denominator for value in advice.values.values()])
    exact = {
        move: value.numerator * (scale // value.denominator) * ante.cents
        - forfeit.cents * scale * (move is not Action.RAISE)
        for move, value in advice.values.items()
    }
    best, next_best, *_ = sorted(exact, key=exact.__getitem__, reverse=True)
    values = frozendict({move: Money.from_cents(round(Fraction(parts, scale))) for move, parts in exact.items()})
    costs = {move: (exact[best] - parts) / scale for move, parts in exact.items()}
    appraisal = Appraisal(
        *(best, values[Action.RAISE], values[Action.FOLD], _gap(values[best], values[next_best], costs[next_best])),
        *(float(advice.no_qualify), float(advice.win), float(advice.push), float(advice.lose)),
        why=explain(hand, upcard, advice, forfeit),
        values=values,
    )
    return appraisal, costs


def cost_of(move: Move, advice: Appraisal, costs: Mapping[Move, float]) -> Money:
    return _gap(advice.values[advice.best], advice.values[move], costs[move])


def _gap(best: Money, other: Money, exactly: float) -> Money:
    """As it is shown: between the rounded values, but a cent at least if there is any."""
    return max(best - other, Money.from_cents(bool(exactly)))


def seen_at(round: Round, seat: int, number: int) -> tuple[Hand, Card | None]:
    """The hand that a seat held at its decision of this number, and the card that it had given up."""
    return (round.hand(seat), round.discard(seat)) if number else (round.dealt(seat), None)


def appraise_step(round: Round, seat: int, number: int, step: Step) -> tuple[Appraisal, Mapping[Move, float]]:
    (hand, discard), upcard, ante = seen_at(round, seat, number), round.dealer.cards[0], round.seat(seat).bet.ante
    return appraise(round.rules, hand.cards, upcard, ante, Money.from_cents(step.forfeit), discard, step.may_exchange)


def judged(db: Database, stored: StoredRound, seat: int, balance: Money | None, choice: Move | None = None) -> Step:
    """The seat's open decision with its values, and with the player's `choice` as its move."""
    round, play, forfeit = stored.round, stored.plays[seat], ZERO
    taken = round.seat(seat)
    if round.rules.jackpot and stored.meter_id and taken.bet.jackpot and taken.keeps_jackpot:
        forfeit = round.rules.jackpot.forfeit(round.dealt(seat).category, ledger.balance(db, stored.meter_id))
    step = play.pending._replace(forfeit=forfeit.cents, may_exchange=Action.EXCHANGE in round.actions(seat, balance))
    advice, costs = appraise_step(round, seat, len(play.made), step)
    first = step.first_choice or choice
    return step._replace(
        move=choice,
        first_choice=first,
        best=choice if choice and not costs[choice] else advice.best,  # An exact tie is no mistake.
        raise_value=advice.raise_value.cents,
        choice_cost=costs[first] if first else 0,
        move_cost=costs[choice] if choice else 0,
    )


def played_for(db: Database, stored: StoredRound, seat: int, balance: Money) -> Step:
    """The best move, made without the player."""
    step = judged(db, stored, seat, balance)
    return step._replace(move=step.best)


def shown(step: Step, how: str) -> Step:
    """The step with its advice shown, and its move held back."""
    return step._replace(move=None, move_cost=0, advice_shown=step.advice_shown or how)


def lesson(stored: StoredRound, seat: int, mode: CoachMode) -> Lesson | None:
    """Advice that was shown on the open decision; or else on the costliest made, if shown or with the coach on."""
    steps, is_on = stored.plays[seat].steps, mode is not CoachMode.OFF
    told = [number for number, step in enumerate(steps) if step.best and (step.advice_shown or is_on)]
    if not told:
        return None
    number = max(told, key=lambda number: (steps[number].move is None, steps[number].move_cost, number))
    step = steps[number]
    advice, costs = appraise_step(stored.round, seat, number, step)
    cost = cost_of(step.move or step.first_choice or advice.best, advice, costs)
    return Lesson(advice, step.advice_shown, step.first_choice, bool(step.move_cost) and is_on, cost, not step.move)
