"""What each decision was worth. The coach sees what the player sees: their hand and the upcard."""

import sqlite3
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from math import comb

from caribbean_stud.casino.players import CoachMode
from caribbean_stud.casino.storage import ledger
from caribbean_stud.casino.storage.database import Database
from caribbean_stud.casino.storage.rounds import StoredRound
from caribbean_stud.game.bets import Action
from caribbean_stud.game.cards import Card
from caribbean_stud.game.hands import Hand
from caribbean_stud.game.money import ZERO, Money
from caribbean_stud.game.rules import Rules
from caribbean_stud.odds.advice import advise
from caribbean_stud.odds.explain import explain

DEALER_HANDS = comb(46, 4)


@dataclass(frozen=True, slots=True)
class Appraisal:
    """Values are the average net of the ante and raise; a fold's also counts a jackpot prize given up."""

    best: Action
    raise_value: Money
    fold_value: Money
    cost: Money
    """Of the other play. A cent at least, unless the two are worth exactly the same."""
    no_qualify: float
    win: float
    push: float
    lose: float
    why: str


@dataclass(frozen=True, slots=True)
class Lesson:
    advice: Appraisal
    shown: str | None
    """"hint" or "warning", if the advice was shown before the decision."""
    first_choice: Action | None
    """What the player chose before any warning."""
    mistaken: bool
    """The play that was made is not the better one."""


@lru_cache(maxsize=4096)
def appraise(rules: Rules, cards: tuple[Card, ...], upcard: Card, ante: Money, forfeit: Money) -> tuple[Appraisal, int]:
    """The advice, and the net of raising in cents, summed over every dealer hand."""
    hand = Hand(cards)
    advice = advise(hand, upcard, rules=rules, ante=ante)
    total = int(advice.raise_ev * (ante.cents * DEALER_HANDS))
    gain = total + (ante + forfeit).cents * DEALER_HANDS
    appraisal = Appraisal(
        Action.RAISE if gain >= 0 else Action.FOLD,
        average(total),
        -ante - forfeit,
        Money.from_cents(max(bool(gain), abs((average(total) + ante + forfeit).cents))),
        *(float(advice.no_qualify), float(advice.win), float(advice.push), float(advice.lose)),
        why=explain(hand, upcard, advice, forfeit),
    )
    return appraisal, total


def average(total: int) -> Money:
    return Money.from_cents(round(Fraction(total, DEALER_HANDS)))


def _appraise_seat(stored: StoredRound, seat: int, forfeit: Money) -> tuple[Appraisal, int]:
    round = stored.round
    return appraise(round.rules, round.hand(seat).cards, round.dealer.cards[0], round.seat(seat).bet.ante, forfeit)


def record(db: Database, stored: StoredRound, seat: int, choice: Action | None = None) -> Action:
    """Store the decision's values, and the player's choice if it is their first. Returns the better play."""
    round, forfeit = stored.round, ZERO
    jackpot = round.rules.jackpot
    if jackpot and round.seat(seat).bet.jackpot:
        forfeit = jackpot.forfeit(round.hand(seat).category, ledger.balance(db, stored.row["meter_id"]))
    appraisal, total = _appraise_seat(stored, seat, forfeit)
    best = choice if choice and not appraisal.cost else appraisal.best  # An exact tie is no mistake.
    db.execute(
        "UPDATE plays SET best = ?, raise_total = ?, forfeit = ?, first_choice = coalesce(first_choice, ?) "
        "WHERE round_id = ? AND seat = ?",
        (best, float(total), forfeit.cents, choice, stored.id, seat),
    )
    return best


def record_shown(db: Database, stored: StoredRound, seat: int, how: str) -> None:
    query = "UPDATE plays SET advice_shown = coalesce(advice_shown, ?) WHERE round_id = ? AND seat = ?"
    db.execute(query, (how, stored.id, seat))


def lesson(stored: StoredRound, seat: int, mode: CoachMode) -> Lesson | None:
    """The advice, if the player has been shown it or has decided with the coach on."""
    play: sqlite3.Row = stored.plays[seat]
    if not (play["advice_shown"] or (play["decision"] and mode is not CoachMode.OFF)):
        return None
    advice, _ = _appraise_seat(stored, seat, Money.from_cents(play["forfeit"]))
    mistaken = play["decision"] not in (None, play["best"]) and mode is not CoachMode.OFF
    return Lesson(advice, play["advice_shown"], play["first_choice"] and Action(play["first_choice"]), mistaken)
