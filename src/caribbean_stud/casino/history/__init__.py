"""Settled rounds, read a page at a time."""

import sqlite3
import time
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from caribbean_stud.casino.errors import NotFoundError
from caribbean_stud.casino.players import CoachMode
from caribbean_stud.casino.storage import rulebook
from caribbean_stud.casino.storage.database import Database
from caribbean_stud.casino.storage.stored_round import StoredRound, load
from caribbean_stud.casino.table.viewing import play_view, round_view
from caribbean_stud.casino.table.views import PlayView, RoundView
from caribbean_stud.game.bets import Bet, Wager
from caribbean_stud.game.cards import Card
from caribbean_stud.game.errors import IllegalActionError
from caribbean_stud.game.hands import EqualByCards, Hand
from caribbean_stud.game.money import Money
from caribbean_stud.game.moves import DECISIONS, DECLARATIONS, Action, Exchange, parse_move
from caribbean_stud.game.record import Check, Proof
from caribbean_stud.game.rules import Rules
from caribbean_stud.game.showdown import Outcome, showdown

_NO_LIMIT = 2**63 - 1
_ENTRIES = """
    SELECT round_id, seat, settled_at, name, settings, hand, dealer, net,
        (SELECT group_concat(concat_ws(' ', wager, stake, paid)) FROM wagers WHERE {its}),
        (SELECT group_concat(move ORDER BY step) FROM moves WHERE {its}),
        (SELECT max(by_clock) FROM moves WHERE {its}),
        advice_shown, first_choice, best, raise_value, forfeit,
        (SELECT sum(granted) FROM restarts WHERE player_id = results.player_id AND round_id = results.round_id)
    FROM {source} CROSS JOIN moves AS decision USING (round_id, seat) CROSS JOIN rounds ON rounds.id = round_id
    CROSS JOIN players ON players.id = player_id CROSS JOIN rules ON rules.id = results.rules_id
    WHERE decision.move IN ('raise', 'fold') AND {page} LIMIT :limit
""".replace("{its}", "round_id = results.round_id AND seat = results.seat")
_ONE_PLAYERS = _ENTRIES.format(
    source="results", page="player_id = :player AND round_id < :round ORDER BY round_id DESC"
)
_EVERYONES = _ENTRIES.format(
    source="plays CROSS JOIN results USING (player_id, round_id, seat)",
    page="kind IN ('terminal', 'browser') AND (round_id, seat) < (:round, :seat) ORDER BY round_id DESC, seat DESC",
)
_cents = Money.from_cents


@dataclass(frozen=True, eq=False)
class Entry(EqualByCards):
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
    started_again: Money | None
    """What the player was granted by starting again after this round."""
    discard: Card | None
    """The card given up in an exchange. `hand` is then the new one."""
    results: frozendict[Wager, Money]
    """The net of each wager."""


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


def entries(
    db: Database, player: int | None, limit: int | None = None, before: int | None = None, page: int = 500
) -> Iterator[Entry]:
    """A player's settled rounds, or everyone's, newest first. `limit` counts hands; `before` is a round number."""
    left, edge = limit or _NO_LIMIT, (before or _NO_LIMIT, 0)
    while left:
        with db.read():
            found = {"player": player, "round": edge[0], "seat": edge[1], "limit": min(left, page)}
            rows = db.execute(_EVERYONES if player is None else _ONE_PLAYERS, found).fetchall()
        yield from map(_entry, rows)
        if len(rows) < page:
            return
        left, edge = left - len(rows), rows[-1][:2]


def iso_time(unix_time: float) -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(unix_time))


def _entry(row: sqlite3.Row) -> Entry:
    round_id, seat, settled_at, name, settings, held, dealers, net, wagers, moves, by_clock, *coached, granted = row
    shown, first_choice, best, raise_value, forfeit = coached
    rules, hand, dealer = rulebook.from_settings(settings), Hand(held), Hand(dealers)
    (bet, nets), (discard, decision, declaration) = _wagers(wagers), _moves(moves)
    return Entry(
        round=round_id,
        time=iso_time(settled_at),
        player=name,
        rules=rules.name,
        seat=seat,
        hand=hand,
        hand_name=hand.name,
        dealer=dealer,
        dealer_name=dealer.name,
        ante=bet.ante,
        jackpot=bet.jackpot,
        bonus=bet.bonus,
        decision=decision,
        declaration=declaration,
        outcome=Outcome.FOLD if decision == Action.FOLD else showdown(hand.strength, dealer.strength, rules.qualifier),
        net=_cents(net),
        by_clock=bool(by_clock),
        advice_shown=shown,
        first_choice=first_choice,
        best_play=best,
        raise_value=_cents(raise_value),
        fold_value=_cents(-bet.ante.cents - forfeit),
        started_again=None if granted is None else _cents(granted),
        discard=discard,
        results=nets,
    )


@lru_cache(maxsize=4096)
def _wagers(listed: str) -> tuple[Bet, frozendict[Wager, Money]]:
    rows = {wager: (int(stake), int(paid)) for wager, stake, paid in map(str.split, listed.split(","))}
    made = [(wager, *rows[wager]) for wager in Wager if wager in rows]
    bet = Bet.of({wager: _cents(stake) for wager, stake, _ in made})
    return bet, frozendict({wager: _cents(paid - stake) for wager, stake, paid in made})


@lru_cache(maxsize=512)
def _moves(listed: str) -> tuple[Card | None, str, str | None]:
    made = list(map(parse_move, listed.split(",")))
    discard = next((move.card for move in made if isinstance(move, Exchange)), None)
    declaration = next((str(move) for move in made if move in DECLARATIONS), None)
    return discard, next(str(move) for move in made if move in DECISIONS), declaration


def settled_rounds(db: Database, limit: int | None = None) -> Iterator[int]:
    """The numbers of settled rounds, newest first."""
    with db.read():
        query = "SELECT id FROM rounds WHERE settled_at IS NOT NULL ORDER BY id DESC LIMIT ?"
        yield from (row[0] for row in db.execute(query, (limit or -1,)))


def check(db: Database, round_id: int) -> Check:
    try:
        stored = settled(db, round_id)
        return Check(round_id, stored.record.problems(), stored.round.rules)
    except (IllegalActionError, ValueError, TypeError, LookupError) as error:  # The stored row was altered.
        return Check(round_id, [f"it is not a possible round: {error}"])


def settled(db: Database, round_id: int, player: int | None = None) -> StoredRound:
    """A settled round; given a player, only one of theirs. An open one would give away its secret."""
    with db.read():
        stored = load(db, round_id)
    if not stored.plays or (player is not None and _seat_of(db, stored, player) is None):
        raise NotFoundError(f"there is no round {round_id}")
    if stored.settlement is None:
        raise NotFoundError(f"round {round_id} is still being played")
    return stored


def _seat_of(db: Database, stored: StoredRound, player: int) -> int | None:
    """Theirs, or that of their entry in a tournament."""
    query = "SELECT e.seat FROM plays JOIN entrants AS e ON id = plays.player_id WHERE round_id = ? AND e.player_id = ?"
    with db.read():
        seat: int | None = stored.seat_of(player) or db.value(query, stored.id, player)
    return seat


def replay(db: Database, round_id: int, player: int) -> Replay:
    stored = settled(db, round_id, player)
    play = play_view(stored, _seat_of(db, stored, player) or 0, CoachMode.COMMENT)
    meter = stored.settlement.meter.before if stored.settlement and stored.settlement.meter else None
    return Replay(round_view(stored), play, stored.round.rules, meter, stored.proof, str(stored.round.deck))


def restarts(db: Database, player: int | None) -> int:
    with db.read():
        count: int = db.value("SELECT count(*) FROM restarts WHERE player_id = coalesce(?, player_id)", player)
    return count
