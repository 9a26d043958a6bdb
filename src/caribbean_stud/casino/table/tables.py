"""The store of tables, which reads one again only when it has changed, and their clocks."""

import json
import secrets
from collections.abc import Iterable
from typing import NamedTuple

from caribbean_stud.casino.company.tournament import Tournament
from caribbean_stud.casino.company.tournament import load as load_tournament
from caribbean_stud.casino.errors import LimitError, NotFoundError, NotSeatedError
from caribbean_stud.casino.players import CoachMode, Player
from caribbean_stud.casino.storage import ledger, rulebook
from caribbean_stud.casino.storage.database import Database
from caribbean_stud.casino.storage.stored_round import StoredRound, load
from caribbean_stud.casino.table.sources import Sources
from caribbean_stud.casino.table.state import Chair, SeatedComputer, Table
from caribbean_stud.game.errors import IllegalActionError
from caribbean_stud.game.money import Money
from caribbean_stud.game.view import Phase

CLOCK_SECONDS = 30
MIN_CLOCK_SECONDS, MAX_CLOCK_SECONDS = 10, 600
MAX_TABLES = 2000
"""In use at once. A hand that was walked away from keeps its table, but doesn't count."""
IDLE_SECONDS = 900

_IN_USE = f"SELECT DISTINCT table_id FROM chairs WHERE seen_tick > (SELECT tick FROM uptime) - {IDLE_SECONDS}"


class _Clock(NamedTuple):
    key: tuple[int, Phase]
    started: float
    seconds: int
    latest: float
    """When it runs out, however often the host changes its length."""
    restarted: bool = False


class Tables:
    """Call these inside a transaction."""

    def __init__(self, db: Database, sources: Sources) -> None:
        self._db = db
        self.sources = sources
        self._known: dict[str, Table] = {}
        # Clocks live in memory, so that they start afresh after a restart.
        self._clocks: dict[str, _Clock] = {}
        self._changed: dict[str, bool] = {}
        db.on_rollback = self._known.clear

    def create(self, rules_id: int, host: int) -> Table:
        if self._db.value(f"SELECT count(*) FROM ({_IN_USE})") >= MAX_TABLES:
            raise LimitError(f"all {MAX_TABLES:,} tables are in use: try again later")
        table_id = secrets.token_hex(12)
        self._db.execute(
            "INSERT INTO tables (id, rules_id, host_id, clock_seconds, secret) VALUES (?, ?, ?, ?, ?)",
            (table_id, rules_id, host, CLOCK_SECONDS, self.sources.secret()),
        )
        return self.get(table_id)

    def renew_secret(self, table: Table) -> None:
        """When the computers' seats change, so that a bet made on seeing the old ones is refused.

        Once a bet is down the round holds those seats, and this secret, until its deal.
        """
        if not (table.open and table.phase is Phase.BETTING):
            self._db.execute("UPDATE tables SET secret = ? WHERE id = ?", (self.sources.secret(), table.id))

    def delete(self, table_id: str) -> None:
        self._db.execute("DELETE FROM tables WHERE id = ?", (table_id,))
        self.forget(table_id)

    def forget(self, table_id: str) -> None:
        self._known.pop(table_id, None)
        self._clocks.pop(table_id, None)
        self._changed.pop(table_id, None)

    def find(self, player: int) -> Table | None:
        row = self._db.execute(
            "SELECT id, version FROM chairs JOIN tables ON id = table_id WHERE player_id = ?", (player,)
        ).fetchone()
        return self.at_version(*row) if row else None

    def of(self, player: int) -> Table:
        if table := self.find(player):
            return table
        raise NotSeatedError("you have no seat: sit down first")

    def hosted_by(self, player: int, wish: str) -> Table:
        table = self.of(player)
        if table.host_id != player:
            raise IllegalActionError(f"only the table's host can {wish}")
        return table

    def ids(self) -> set[str]:
        return {table_id for (table_id,) in self._db.execute("SELECT id FROM tables")}

    def get(self, table_id: str) -> Table:
        version = self._db.value("SELECT version FROM tables WHERE id = ?", table_id)
        if version is None:
            self.forget(table_id)
            raise NotFoundError("that table has closed")
        return self.at_version(table_id, version)

    def at_version(self, table_id: str, version: int) -> Table:
        known = self._known.get(table_id)
        return known if known and known.version == version else self._load(table_id)

    def changed(self, table_id: str) -> Table:
        """Mark a table as changed, here and for other processes, and read it back."""
        self._db.execute("UPDATE tables SET version = version + 1 WHERE id = ?", (table_id,))
        before = self._known.get(table_id)
        return self._announce(before, self._load(table_id))

    def played(self, table: Table, stored: StoredRound, only: int | None = None) -> Table:
        """As `changed`, when the open round has moved on to `stored`, and `only` one player's chair may differ."""
        open: StoredRound | None = stored
        last, tournament, computers = table.last, table.tournament, table.computers
        secret = self.sources.secret() if stored.round.deck and table.phase is Phase.BETTING else table.secret
        if stored.settlement:
            # Hands that computers play out among themselves leave the last person's on the felt.
            open, last = None, stored if stored.proof.seeds else last
            tournament = tournament and load_tournament(self._db, tournament.id)
            computers = computers and self._computers(table.id, tournament)
        chairs = table.chairs | self._chairs("player_id" if only else "table_id", only or table.id, tournament)
        self._db.execute(
            "UPDATE tables SET version = version + 1, secret = ?, open_round = ?, last_round = ? WHERE id = ?",
            (secret, open and open.id, last and last.id, table.id),
        )
        same = (table.rules_id, table.rules, table.meter_id, table.host_id, table.clock_seconds)
        after = Table(
            table.id, table.version + 1, *same, secret, chairs, computers, tournament, open, last, table.views
        )
        return self._announce(table, self._remember(after))

    def _announce(self, before: Table | None, after: Table) -> Table:
        self._changed[after.id] = self._changed.get(after.id) or before is None or before.phase is not after.phase
        return after

    def take_changed(self) -> dict[str, bool]:
        """The tables that this process has changed since it last asked, and whether each entered a new phase."""
        changed, self._changed = self._changed, {}
        return changed

    def places(self, players: Iterable[int]) -> dict[int, tuple[str, int, Money | None]]:
        """For those of these players who are seated: their table, its version and its meter."""
        rows = self._db.execute(
            "SELECT player_id, tables.id, version, balance FROM json_each(?) CROSS JOIN chairs ON player_id = value "
            "JOIN tables ON tables.id = table_id JOIN rules ON rules.id = rules_id "
            "LEFT JOIN accounts ON accounts.id = meter_id",
            (json.dumps(list(players)),),
        )
        return {
            player: (table_id, version, None if cents is None else Money.from_cents(cents))
            for player, table_id, version, cents in rows
        }

    def seconds_left(self, table: Table) -> float | None:
        clock = self._clocks.get(table.id)
        return self._left(clock) if clock and clock.key == table.clock_key else None

    def _left(self, clock: _Clock) -> float:
        return max(0.0, min(clock.started + clock.seconds, clock.latest) - self.sources.stopwatch())

    def restart_clock(self, table_id: str) -> None:
        """Once for each clock at most, so that nobody can keep a table waiting for ever."""
        if (clock := self._clocks.get(table_id)) and not clock.restarted:
            self._clocks[table_id] = clock._replace(started=self.sources.stopwatch(), restarted=True)

    def out_of_time(self) -> list[str]:
        return [table_id for table_id, clock in self._clocks.items() if not self._left(clock)]

    def forget_unused(self) -> None:
        """Drop what is remembered of tables that are idle, or that another process has closed."""
        for table_id in {*self._known, *self._clocks} - {row[0] for row in self._db.execute(_IN_USE)}:
            self.forget(table_id)

    def _load(self, table_id: str) -> Table:
        db, known = self._db, self._known.get(table_id)
        version, rules_id, settings, meter_id, host_id, clock_seconds, secret, open_id, last_id = db.execute(
            "SELECT version, rules_id, settings, meter_id, host_id, clock_seconds, secret, open_round, last_round "
            "FROM tables JOIN rules ON rules.id = rules_id WHERE tables.id = ?",
            (table_id,),
        ).fetchone()
        last = known.last if known and known.last and known.last.id == last_id else None
        tournament_id = db.value("SELECT id FROM tournaments WHERE table_id = ?", table_id)
        tournament = tournament_id and load_tournament(db, tournament_id)
        table = Table(
            id=table_id,
            version=version,
            rules_id=rules_id,
            rules=rulebook.from_settings(settings),
            meter_id=meter_id,
            host_id=host_id,
            clock_seconds=clock_seconds,
            secret=secret,
            chairs=self._chairs("table_id", table_id, tournament),
            computers=self._computers(table_id, tournament),
            tournament=tournament,
            open=open_id and load(db, open_id),
            last=last or (last_id and load(db, last_id)),
            views=known.views if known else {},
        )
        return self._remember(table)

    def _chairs(self, column: str, value: int | str, tournament: Tournament | None) -> dict[int, Chair]:
        chairs = {}
        for id, seat, out, name, cents, auto, coach in self._db.execute(
            "SELECT player_id, seat, sitting_out, name, balance, auto_declare, coach FROM chairs "
            "JOIN players ON players.id = player_id JOIN accounts ON accounts.id = player_id "
            f"WHERE {column} = ? ORDER BY seat",
            (value,),
        ):
            player = Player(id, name, Money.from_cents(cents), bool(auto), CoachMode(coach))
            entrant = tournament.entrant(id) if tournament else None
            account = (entrant.id, ledger.balance(self._db, entrant.id)) if entrant else (id, player.balance)
            chairs[id] = Chair(seat, player, bool(out), *account)
        return chairs

    def _computers(self, table_id: str, tournament: Tournament | None) -> dict[int, SeatedComputer]:
        if tournament:
            playing = (entrant for entrant in tournament.still_in if entrant.player is None)
            return {entrant.seat: SeatedComputer(entrant.id, entrant.name, entrant.stack) for entrant in playing}
        rows = self._db.execute(
            "SELECT seat, id, name, (SELECT balance FROM results WHERE player_id = id ORDER BY round_id DESC) "
            "FROM computers JOIN players ON id = player_id WHERE table_id = ? ORDER BY id",
            (table_id,),
        )
        return {seat: SeatedComputer(id, name, Money.from_cents(cents or 0)) for seat, id, name, cents in rows}

    def _remember(self, table: Table) -> Table:
        self._known[table.id] = table
        clock = self._clocks.pop(table.id, None)
        if key := table.clock_key:
            now, seconds = self.sources.stopwatch(), table.clock_seconds
            if clock is None or clock.key != key:
                clock = _Clock(key, now, seconds, now + MAX_CLOCK_SECONDS)
            elif seconds < clock.seconds:  # A shorter clock catches nobody out: it leaves up to its whole length.
                clock = clock._replace(started=now - max(0, seconds - self._left(clock)))
            self._clocks[table.id] = clock if seconds == clock.seconds else clock._replace(seconds=seconds)
        return table
