"""The table service under both the terminal and the browser. Each action is one durable transaction."""

from collections.abc import Iterable
from itertools import count
from pathlib import Path
from typing import Self

from caribbean_stud.casino.players import BANKROLL, RESTART_BELOW, CoachMode, Players, clean_name
from caribbean_stud.casino.storage import ledger, rulebook
from caribbean_stud.casino.storage.database import Database, default_path
from caribbean_stud.casino.table import dealer, playing, seating
from caribbean_stud.casino.table.sources import REAL, Sources
from caribbean_stud.casino.table.state import Table
from caribbean_stud.casino.table.tables import MAX_CLOCK_SECONDS, MIN_CLOCK_SECONDS, Tables
from caribbean_stud.casino.table.viewing import table_view, your_view
from caribbean_stud.casino.table.views import Scene
from caribbean_stud.game.errors import IllegalActionError, InputError, within
from caribbean_stud.game.money import Amount, Money
from caribbean_stud.game.moves import Move, parse_move
from caribbean_stud.game.rules import Rules, RulesSource
from caribbean_stud.game.shuffle import seeded_secret
from caribbean_stud.game.view import Phase

MAX_BANKROLL = Money(10**12)


def _practice_amount(given: Amount, what: str) -> Money:
    with within(what):
        amount = Money.positive(given, "it")
        if amount > MAX_BANKROLL:
            raise InputError(f"it may be {MAX_BANKROLL:,} at most")
    return amount


class Casino:
    """Every action returns the acting player's `Scene`, once it is committed."""

    def __init__(self, db: Database, bankroll: Money = BANKROLL, sources: Sources = REAL) -> None:
        self.db = db
        self.players = Players(db, bankroll, sources.date)
        self.tables = Tables(db, sources)

    @classmethod
    def open(cls, path: Path | str | None = None, create: bool = True) -> Self:
        """The casino in this file; by default, the one in the user's data folder."""
        return cls(Database(Path(path or default_path()), create))

    @classmethod
    def practice(
        cls,
        rules: RulesSource = None,
        bankroll: Amount | None = None,
        meter: Amount | None = None,
        seed: int | None = None,
    ) -> Self:
        """A casino that stores nothing. With a seed, the same bets get the same cards."""
        stake = BANKROLL if bankroll is None else _practice_amount(bankroll, "bankroll")
        opening = None if meter is None else _practice_amount(meter, "meter")
        series = (seeded_secret(seed or 0, number) for number in count())
        casino = cls(Database(None), stake, REAL if seed is None else Sources(series.__next__))
        with casino.db.write():
            rulebook.register(casino.db, Rules.load(rules), opening)
        return casino

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.db.close()

    @property
    def id(self) -> str:
        """Tells this casino's file from others."""
        with self.db.read():
            return str(self.db.value("SELECT id FROM casino"))

    def look(self, player: int) -> Scene:
        with self.db.read():
            return self.scene(self.tables.of(player), player)

    def rules_at(self, player: int) -> Rules:
        with self.db.read():
            return self.tables.of(player).rules

    def scene(self, table: Table, player: int) -> Scene:
        return self.scenes(table, [player])[0]

    def scenes(self, table: Table, players: Iterable[int]) -> list[Scene]:
        meter = ledger.balance(self.db, table.meter_id) if table.meter_id else None
        shared, seconds = table_view(table), self.tables.seconds_left(table)
        yours = (your_view(table, player, self._may_restart(table, player)) for player in players)
        return [Scene(shared, you, meter, seconds) for you in yours]

    def sit(self, player: int, rules: RulesSource = None) -> Scene:
        """Open a table of one's own. A player who is already alone at such a table stays there."""
        loaded = Rules.load(rules)
        with self.db.write():
            return self.scene(seating.open_table(self.db, self.tables, player, loaded), player)

    def resume(self, player: int, rules: RulesSource = None) -> Scene:
        """The table where the player has an open round or tournament, whatever its rules; or else as `sit`."""
        with self.db.write():
            table = self.tables.find(player)
            if table and (table.seat_in_play(player) or table.is_competing(player)):
                return self.scene(table, player)
            return self.sit(player, rules)

    def join(self, player: int, table_id: str) -> Scene:
        with self.db.write():
            return self.scene(seating.join(self.db, self.tables, player, table_id), player)

    def leave(self, player: int) -> None:
        """Give up the seat, and take back a bet that has not been dealt."""
        with self.db.write():
            seating.leave(self.db, self.tables, player)

    def free_seat(self, host: int, seat: int) -> Scene:
        """Stand up whoever is in this seat, unless they are in the middle of a hand."""
        with self.db.write():
            table = self.tables.hosted_by(host, "free a seat")
            for player, chair in table.chairs.items():
                if chair.seat == seat and player != host:
                    if table.seat_in_play(player) and table.phase is not Phase.BETTING:
                        raise IllegalActionError("that player is in the middle of a hand: free the seat after it")
                    self.leave(player)
            return self.look(host)

    def bet(
        self,
        player: int,
        commitment: str,
        ante: Amount,
        *,
        jackpot: bool = False,
        bonus: Amount | None = None,
        seed: str | None = None,
    ) -> Scene:
        """Bet on the deck with this hash. The cards are dealt once everyone at the table has bet."""
        with self.db.write():
            table = playing.bet(self.db, self.tables, player, commitment, ante, jackpot, bonus, seed)
            return self.scene(table, player)

    def take_back(self, player: int) -> Scene:
        """Take back a bet before the deal. Safe to repeat."""
        with self.db.write():
            return self.scene(seating.take_back(self.db, self.tables, self.tables.of(player), player), player)

    def act(self, player: int, round_id: int, action: Move | str, *, warn: bool = False) -> Scene:
        """Make a move. With `warn`, a coach set to warn holds a mistake back."""
        with self.db.write():
            return self.scene(playing.act(self.db, self.tables, player, round_id, parse_move(action), warn), player)

    def hint(self, player: int) -> Scene:
        """Show the coach's advice on the open decision. History records that it was shown."""
        with self.db.write():
            return self.scene(playing.hint(self.db, self.tables, player), player)

    def sit_out(self, player: int, out: bool = True) -> Scene:
        """Tell the table not to wait for this player's bet, or to wait again."""
        with self.db.write():
            table = self.tables.of(player)
            if out and table.is_competing(player):
                raise IllegalActionError("every seat in a tournament antes on every hand")
            seating.set_sitting_out(self.db, player, out)
            return self.changed(table, player)

    def set_clock(self, player: int, seconds: int) -> Scene:
        with self.db.write():
            table = self.tables.hosted_by(player, "set its clock")
            if not MIN_CLOCK_SECONDS <= seconds <= MAX_CLOCK_SECONDS:
                raise InputError(f"the clock can be set from {MIN_CLOCK_SECONDS} to {MAX_CLOCK_SECONDS} seconds")
            self.db.execute("UPDATE tables SET clock_seconds = ? WHERE id = ?", (seconds, table.id))
            return self.changed(table, player)

    def configure(
        self,
        player: int,
        *,
        name: str | None = None,
        auto_declare: bool | None = None,
        coach: CoachMode | None = None,
    ) -> None:
        """Change the settings that are given."""
        with self.db.write():
            self.db.execute(
                "UPDATE players SET name = coalesce(?, name), auto_declare = coalesce(?, auto_declare), "
                "coach = coalesce(?, coach) WHERE id = ?",
                (None if name is None else clean_name(name), auto_declare, coach, player),
            )
            if table := self.tables.find(player):
                self.changed(table, player)

    def _may_restart(self, table: Table, player: int) -> bool:
        # In practice there is no other table to go to.
        below = RESTART_BELOW if self.db.path else max(RESTART_BELOW, table.rules.least_balance)
        balance = table.chairs[player].player.balance
        is_low = balance < below and balance < self.players.bankroll
        return is_low and not (table.seat_in_play(player) or table.tournament)

    def start_again(self, player: int) -> Scene:
        """Go back to the opening bankroll. Never automatic, and always recorded."""
        with self.db.write():
            table = self.tables.of(player)
            if not self._may_restart(table, player):
                raise IllegalActionError(f"you can start again with no open round and under {RESTART_BELOW:,} left")
            left = table.chairs[player].player.balance
            granted = self.players.bankroll - left
            ledger.post(self.db, None, (ledger.HOUSE, player, granted, "start again"))
            self.db.execute(
                "INSERT INTO restarts "
                "SELECT ?1, (SELECT coalesce(max(round_id), 0) FROM results WHERE player_id = ?1), "
                "coalesce(sum(rounds), 0), ?2, ?3, ?4 FROM totals WHERE player_id = ?1",
                (player, left.cents, granted.cents, self.tables.sources.date()),
            )
            return self.changed(table, player)

    def changed(self, table: Table, player: int) -> Scene:
        """After writing to a table's seats or settings."""
        return self.scene(dealer.carry_on(self.db, self.tables, self.tables.changed(table.id)), player)
