"""Settled rounds, read a page at a time."""

import sqlite3
import time
from collections.abc import Iterator
from dataclasses import dataclass

from caribbean_stud.casino.coach.coaching import average
from caribbean_stud.casino.errors import NotFoundError
from caribbean_stud.casino.players import CoachMode
from caribbean_stud.casino.storage import rounds, rulebook
from caribbean_stud.casino.storage.database import Database
from caribbean_stud.casino.storage.rounds import StoredRound
from caribbean_stud.casino.table.viewing import play_view, round_view
from caribbean_stud.casino.table.views import PlayView, RoundView
from caribbean_stud.game.bets import Action
from caribbean_stud.game.errors import IllegalActionError
from caribbean_stud.game.hands import Hand
from caribbean_stud.game.money import Money
from caribbean_stud.game.record import Check, Proof
from caribbean_stud.game.rules import Rules
from caribbean_stud.game.showdown import Outcome, showdown

_PAGE = 500
_NO_LIMIT = 2**63 - 1
_ENTRIES = """
    SELECT plays.*, settled_at, deck, name, settings,
        (SELECT count(*) FROM plays AS other WHERE other.round_id = plays.round_id) AS packets,
        (SELECT count(*) FROM plays AS other WHERE other.round_id = plays.round_id AND other.seat < plays.seat)
            AS packet
    FROM plays CROSS JOIN rounds ON rounds.id = round_id
    CROSS JOIN players ON players.id = player_id CROSS JOIN rules ON rules.id = rules_id
    WHERE settled_at IS NOT NULL
"""
_cents = Money.from_cents


@dataclass(frozen=True)
class Entry:
    """One player's part in a settled round. These are also the columns of the CSV export."""

    round: int
    time: str
    player: str
    rules: str
    seat: int
    hand: Hand
    hand_name: str
    dealer: Hand
    dealer_name: str
    ante: Money
    jackpot: Money
    bonus: Money
    decision: str
    declaration: str | None
    outcome: Outcome
    net: Money
    by_clock: bool
    advice_shown: str | None
    first_choice: str | None
    best_play: str
    raise_value: Money
    fold_value: Money


@dataclass(frozen=True)
class Replay:
    """A settled round as its player saw it, and what it takes to check the deck."""

    round: RoundView
    play: PlayView
    rules: Rules
    meter: Money | None
    """The jackpot that the round was paid from."""
    proof: Proof
    deck: str


def entries(db: Database, player: int | None, limit: int | None = None, before: int | None = None) -> Iterator[Entry]:
    """A player's settled rounds, or everyone's, newest first. `limit` counts hands; `before` is a round number."""
    left, edge = limit or _NO_LIMIT, (before or _NO_LIMIT, 0)
    page = "player_id = :player AND round_id < :round ORDER BY round_id DESC"
    if player is None:
        page = "(round_id, seat) < (:round, :seat) ORDER BY round_id DESC, seat DESC"
    while left:
        with db.read():
            found = {"player": player, "round": edge[0], "seat": edge[1], "limit": min(left, _PAGE)}
            rows = db.execute(f"{_ENTRIES} AND {page} LIMIT :limit", found).fetchall()
        yield from map(_entry, rows)
        if len(rows) < _PAGE:
            return
        left, edge = left - len(rows), (rows[-1]["round_id"], rows[-1]["seat"])


def _entry(row: sqlite3.Row) -> Entry:
    hand, dealer = (Hand(row["deck"][5 * packet : 5 * packet + 5]) for packet in (row["packet"], row["packets"]))
    rules = rulebook.from_settings(row["settings"])
    return Entry(
        round=row["round_id"],
        time=time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(row["settled_at"])),
        player=row["name"],
        rules=rules.name,
        seat=row["seat"],
        hand=hand,
        hand_name=hand.name,
        dealer=dealer,
        dealer_name=dealer.name,
        ante=_cents(row["ante"]),
        jackpot=_cents(row["jackpot"]),
        bonus=_cents(row["bonus"]),
        decision=row["decision"],
        declaration=row["declaration"],
        outcome=Outcome.FOLD
        if row["decision"] == Action.FOLD
        else showdown(hand.strength, dealer.strength, rules.qualifier),
        net=_cents(row["net"]),
        by_clock=bool(row["by_clock"]),
        advice_shown=row["advice_shown"],
        first_choice=row["first_choice"],
        best_play=row["best"],
        raise_value=average(int(row["raise_total"])),
        fold_value=_cents(-row["ante"] - row["forfeit"]),
    )


def settled_rounds(db: Database, limit: int | None = None) -> Iterator[int]:
    """The numbers of settled rounds, newest first."""
    with db.read():
        query = "SELECT id FROM rounds WHERE settled_at IS NOT NULL ORDER BY id DESC LIMIT ?"
        yield from (row[0] for row in db.execute(query, (limit or -1,)))


def check(db: Database, round_id: int) -> Check:
    try:
        stored = settled(db, round_id)
        stray = [seat for seat, play in stored.plays.items() if play["net"] != stored.settlement.net(seat).cents]
        problems = stored.record.problems() + [f"seat {seat} was paid on no wager" for seat in stray]
        return Check(round_id, problems, stored.round.rules)
    except (IllegalActionError, ValueError, TypeError, IndexError) as error:  # The stored row was altered.
        return Check(round_id, [f"it is not a possible round: {error}"])


def settled(db: Database, round_id: int, player: int | None = None) -> StoredRound:
    """A settled round; given a player, only one of theirs. An open one would give away its secret."""
    with db.read():
        stored = rounds.load(db, round_id)
    if player is not None and stored.seat_of(player) is None:
        raise NotFoundError(f"there is no round {round_id}")
    if not stored.is_settled:
        raise NotFoundError(f"round {round_id} is still being played")
    return stored


def replay(db: Database, round_id: int, player: int) -> Replay:
    stored = settled(db, round_id, player)
    play = play_view(stored, stored.seat_of(player) or 0, CoachMode.COMMENT)
    meter = stored.settlement.meter.before if stored.settlement.meter else None
    return Replay(round_view(stored), play, stored.round.rules, meter, stored.proof, str(stored.round.deck))


def restarts(db: Database, player: int | None) -> int:
    with db.read():
        count: int = db.value("SELECT count(*) FROM restarts WHERE player_id = coalesce(?, player_id)", player)
    return count
