"""Settled rounds, read a page at a time."""

import sqlite3
import time
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import batched, chain

from caribbean_stud.casino.errors import NotFoundError
from caribbean_stud.casino.history.workers import in_parts
from caribbean_stud.casino.players import CoachMode
from caribbean_stud.casino.storage import rounds, rulebook
from caribbean_stud.casino.storage.database import Database
from caribbean_stud.casino.storage.stored_round import (
    WAGERS,
    Rows,
    StoredRound,
    bet_of,
    fetch,
    load,
    played_again,
    read_wagers,
)
from caribbean_stud.casino.table.views import PlayView, RoundView
from caribbean_stud.game.bets import Bet, Wager
from caribbean_stud.game.cards import Card
from caribbean_stud.game.errors import StudError
from caribbean_stud.game.hands import EqualByCards, Hand
from caribbean_stud.game.money import Money
from caribbean_stud.game.moves import DECISIONS, DECLARATIONS, Action, Exchange, parse_move
from caribbean_stud.game.record import Check, Proof, deck_problems, payout_problems
from caribbean_stud.game.rules import Rules
from caribbean_stud.game.showdown import Outcome, showdown
lazy from caribbean_stud.casino.table.viewing import play_view, round_view

_NO_LIMIT = 2**63 - 1
PAGE = 500
_ISO = "%Y-%m-%dT%H:%M:%SZ"
_ITS = "WHERE round_id = results.round_id AND seat = results.seat"
_ENTRIES = f"""
    SELECT round_id, seat, strftime('{_ISO}', CAST(settled_at AS INTEGER), 'unixepoch'), name, settings,
        hand, dealer, net, ({WAGERS} {_ITS}),
        (SELECT group_concat(by_clock || move) FROM moves {_ITS}),
        advice_shown, first_choice, best, raise_value, forfeit,
        (SELECT sum(granted) FROM restarts WHERE player_id = results.player_id AND round_id = results.round_id)
    FROM {{source}} CROSS JOIN moves AS decision USING (round_id, seat) CROSS JOIN rounds ON rounds.id = round_id
    CROSS JOIN players ON players.id = player_id CROSS JOIN rules ON rules.id = results.rules_id
    WHERE decision.move IN ('raise', 'fold') AND round_id >= :since AND {{page}} LIMIT :limit
"""
_ONE_PLAYERS = _ENTRIES.format(
    source="results", page="player_id = :player AND round_id < :round ORDER BY round_id DESC"
)
_EVERYONES = _ENTRIES.format(
    source="plays CROSS JOIN results USING (player_id, round_id, seat)",
    page="kind IN ('terminal', 'browser') AND (round_id, seat) < (:round, :seat) ORDER BY round_id DESC, seat DESC",
)
_cents = Money.from_cents


@dataclass(slots=True, eq=False)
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
    computers: frozendict[int, str]
    """The computer players' names, by seat."""


def entries(
    db: Database,
    player: int | None,
    limit: int | None = None,
    before: int | None = None,
    page: int = PAGE,
    since: int = 0,
) -> Iterator[Entry]:
    """A player's settled rounds, or everyone's, newest first. `limit` counts hands; `before` and `since` are rounds."""
    left, edge = limit or _NO_LIMIT, (before or _NO_LIMIT, 0)
    while left:
        with db.read():
            found = {"player": player, "round": edge[0], "seat": edge[1], "since": since, "limit": min(left, page)}
            rows = db.execute(_EVERYONES if player is None else _ONE_PLAYERS, found).fetchall()
        yield from map(_entry, rows)
        if len(rows) < page:
            return
        left, edge = left - len(rows), rows[-1][:2]


def iso_time(unix_time: float) -> str:
    return time.strftime(_ISO, time.gmtime(unix_time))


def _entry(row: sqlite3.Row) -> Entry:
    round, seat, at, name, settings, held, dealers, net, wagers, moves, shown, first, best, worth, forfeit, given = row
    rules, hand, dealer = rulebook.from_settings(settings), Hand(tuple(held)), Hand(tuple(dealers))
    (bet, nets), (discard, decision, declaration, by_clock) = _wagers(wagers), _moves(moves)
    return Entry(
        round=round,
        time=at,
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
        by_clock=by_clock,
        advice_shown=shown,
        first_choice=first,
        best_play=best,
        raise_value=_cents(worth),
        fold_value=_cents(-bet.ante.cents - forfeit),
        started_again=None if given is None else _cents(given),
        discard=discard,
        results=nets,
    )


@lru_cache(maxsize=4096)
def _wagers(listed: str) -> tuple[Bet, frozendict[Wager, Money]]:
    paid = read_wagers(listed)
    nets = {wager: _cents(paid[wager][1] - paid[wager][0]) for wager in Wager if wager in paid}
    return bet_of(paid), frozendict(nets)


@lru_cache(maxsize=512)
def _moves(listed: str) -> tuple[Card | None, str, str | None, bool]:
    """Each is listed after a 1 if the clock made it, and otherwise a 0."""
    made = {parse_move(move[1:]): move[0] == "1" for move in listed.split(",")}
    discard = next((move.card for move in made if isinstance(move, Exchange)), None)
    declaration = next((str(move) for move in made if move in DECLARATIONS), None)
    return discard, next(str(move) for move in made if move in DECISIONS), declaration, any(made.values())


def settled_rounds(db: Database, limit: int | None = None, among: range = range(_NO_LIMIT)) -> Iterator[int]:
    """The numbers of settled rounds, newest first."""
    with db.read():
        query = "SELECT id FROM rounds WHERE settled_at IS NOT NULL AND id >= ? AND id < ? ORDER BY id DESC LIMIT ?"
        yield from (row[0] for row in db.execute(query, (among.start, among.stop, limit or -1)))


def check(db: Database, round_id: int) -> Check:
    return next(checks(db, [round_id]))


def checks(db: Database, round_ids: Iterable[int]) -> Iterator[Check]:
    for page in batched(round_ids, PAGE, strict=False):
        with db.read():
            found = fetch(db, page)
        for round_id in page:
            yield _check(round_id, found.get(round_id))


def check_all(db: Database) -> Iterator[Check]:
    """Every settled round, newest first. For a long history this starts worker processes."""
    return chain.from_iterable(in_parts(db, _check_part))


def _check_part(db: Database, part: range) -> list[Check]:
    return list(checks(db, settled_rounds(db, among=part)))


def _check(round_id: int, rows: Rows | None) -> Check:
    try:
        stored = rows and played_again(rows)
        if stored and stored.settlement and stored.due:
            problems = [*deck_problems(stored.proof, stored.round), *payout_problems(stored.settlement, stored.due)]
            return Check(round_id, problems, stored.round.rules)
    except (StudError, ValueError, TypeError, LookupError) as error:  # The stored row was altered.
        return Check(round_id, [f"it is not a possible round: {error}"])
    raise _unsettled(round_id, is_open=bool(rows and rows.plays))


def _unsettled(round_id: int, is_open: bool) -> NotFoundError:
    return NotFoundError(f"round {round_id} is still being played" if is_open else f"there is no round {round_id}")


def settled(db: Database, round_id: int, player: int | None = None) -> StoredRound:
    """A settled round; given a player, only one of theirs. An open one would give away its secret."""
    with db.read():
        stored = load(db, round_id)
    is_theirs = bool(stored.plays) and (player is None or rounds.seat_of(db, round_id, player) is not None)
    if not (is_theirs and stored.settlement):
        raise _unsettled(round_id, is_open=is_theirs)
    return stored


def replay(db: Database, round_id: int, player: int) -> Replay:
    stored = settled(db, round_id, player)
    play = play_view(stored, rounds.seat_of(db, round_id, player) or 0, CoachMode.COMMENT)
    meter = stored.settlement.meter.before if stored.settlement and stored.settlement.meter else None
    query = """
        SELECT plays.seat, name FROM plays JOIN players ON players.id = plays.player_id LEFT JOIN entrants USING (id)
        WHERE round_id = ? AND kind IN ('computer', 'entrant') AND entrants.player_id IS NULL
    """
    with db.read():
        computers = frozendict[int, str](db.execute(query, (round_id,)).fetchall())
    return Replay(round_view(stored), play, stored.round.rules, meter, stored.proof, str(stored.round.deck), computers)


def restarts(db: Database, player: int | None) -> int:
    with db.read():
        count: int = db.value("SELECT count(*) FROM restarts WHERE player_id = coalesce(?, player_id)", player)
    return count
