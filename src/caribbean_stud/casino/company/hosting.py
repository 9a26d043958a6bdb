"""Bringing computer players to a table, and starting and ending its tournaments. Each is one durable transaction."""

from caribbean_stud.casino.company.computers import COMPUTERS
from caribbean_stud.casino.company.tournament import CHIPS, LENGTHS
from caribbean_stud.casino.service import Casino
from caribbean_stud.casino.storage import rulebook
from caribbean_stud.casino.table import seating
from caribbean_stud.casino.table.state import Table
from caribbean_stud.casino.table.views import Scene
from caribbean_stud.game.errors import IllegalActionError, InputError, quoted
from caribbean_stud.game.money import ZERO
from caribbean_stud.game.rules import Rules, RulesSource
from caribbean_stud.game.view import Phase


def seat_computers(casino: Casino, player: int, count: int = len(COMPUTERS)) -> Scene:
    """Have this many computer players from the next deal on, or as many as there are empty seats for."""
    with casino.db.write():
        table = casino.tables.hosted_by(player, "seat computer players")
        if table.tournament:
            raise IllegalActionError("the seats stay as they are during a tournament")
        if table.open and table.phase is Phase.BETTING:
            raise IllegalActionError("bets are down, so the seats are fixed until the deal")
        wanted = _computers_for(table, count)
        for seat, (computer, name, _) in table.computers.items():
            if wanted.get(seat) != name:
                casino.db.execute("DELETE FROM computers WHERE player_id = ?", (computer,))
        for seat in [seat for seat in wanted if seat not in table.computers]:
            computer = casino.players.on_house_chips("computer", wanted[seat], ZERO)
            casino.db.execute("INSERT INTO computers VALUES (?, ?, ?)", (computer, table.id, seat))
        if wanted.keys() != table.computers.keys():
            casino.tables.renew_secret(table)
        return casino.changed(table, player)


def _computers_for(table: Table, count: int) -> dict[int, str]:
    """By seat. Those that are already there stay where they are."""
    if count not in range(len(COMPUTERS) + 1):
        raise InputError(f"must be from 0 to {len(COMPUTERS)}, not {quoted(count)}", "computers")
    seated = {seat: computer.name for seat, computer in table.computers.items()}
    spare = (name for name in COMPUTERS if name not in seated.values())
    free = (seat for seat in seating.free_seats(table) if seat not in seated)
    return dict([*seated.items(), *zip(free, spare, strict=False)][:count])


def start_tournament(
    casino: Casino, player: int, hands: int = LENGTHS[0], computers: int = 0, rules: RulesSource = None
) -> Scene:
    """For everyone at the table and up to so many computers, at these rules or the table's, less any jackpot."""
    if hands not in LENGTHS:
        raise InputError(f"a tournament has {LENGTHS[0]}, {LENGTHS[1]} or {LENGTHS[2]}, not {quoted(hands)}", "hands")
    with casino.db.write():
        table = casino.tables.hosted_by(player, "start a tournament")
        played = _without_jackpot(table.rules if rules is None else Rules.load(rules))
        if table.tournament and not table.tournament.is_over:
            raise IllegalActionError("a tournament is already under way")
        if table.open:
            raise IllegalActionError("finish this round first")
        table, db = _put_away(casino, table), casino.db
        field: dict[int, tuple[str, int | None]] = {
            chair.seat: (chair.player.name, person) for person, chair in table.chairs.items()
        }
        field |= {seat: (name, None) for seat, name in _computers_for(table, computers).items()}
        if len(field) < 2:
            raise IllegalActionError("a tournament takes two: invite a friend, or add a computer player")
        rules_id, now = rulebook.register(db, played), casino.tables.sources.date()
        query = "INSERT INTO tournaments VALUES (NULL, ?, ?, ?, ?, ?)"
        tournament = db.insert(query, table.id, rules_id, table.rules_id, hands, now)
        for seat, (name, person) in field.items():
            entrant = casino.players.on_house_chips("entrant", name, CHIPS)
            db.execute("INSERT INTO entrants VALUES (?, ?, ?, ?, 0)", (entrant, tournament, seat, person))
        db.execute("UPDATE tables SET rules_id = ?, last_round = NULL WHERE id = ?", (rules_id, table.id))
        db.execute("UPDATE chairs SET sitting_out = 0 WHERE table_id = ?", (table.id,))
        casino.tables.renew_secret(table)
        return casino.changed(table, player)


def _without_jackpot(rules: Rules) -> Rules:
    played = rules.with_changes(jackpot=False, name=f"{rules.name[:29]} tournament") if rules.jackpot else rules
    if played.least_balance > CHIPS:
        raise InputError(f"{CHIPS:,} in chips doesn't cover this table's lowest ante and its raise", "rules")
    return played


def rematch(casino: Casino, player: int) -> Scene:
    """The tournament that has just ended, again, for everyone who is now at the table."""
    with casino.db.write():
        last = casino.tables.of(player).tournament
        if last is None:
            raise IllegalActionError("there is no tournament to play again")
        computers = sum(entrant.player is None for entrant in last.entrants)
        return start_tournament(casino, player, last.hands, computers, last.rules)


def concede(casino: Casino, player: int) -> Scene:
    """Drop out of the tournament, and stay to watch."""
    with casino.db.write():
        return casino.scene(seating.concede(casino.db, casino.tables, casino.tables.of(player), player), player)


def end_tournament(casino: Casino, player: int) -> Scene:
    """Put a finished tournament's result away, and go back to ordinary play. Anyone at the table may."""
    with casino.db.write():
        table = casino.tables.of(player)
        if table.tournament and not table.tournament.is_over:
            raise IllegalActionError("the tournament is still under way")
        return casino.scene(_put_away(casino, table), player)


def _put_away(casino: Casino, table: Table) -> Table:
    if table.tournament is None:
        return table
    query = "UPDATE tournaments SET table_id = NULL WHERE id = ? RETURNING rules_after_id"
    rules_id = casino.db.value(query, table.tournament.id)
    casino.db.execute("UPDATE tables SET rules_id = ?, last_round = NULL WHERE id = ?", (rules_id, table.id))
    return casino.tables.changed(table.id)
