"""What a player has that a new one lacks, and so would lose with their session."""

from collections.abc import Iterator

from caribbean_stud.casino.players import DEFAULT_NAME, CoachMode
from caribbean_stud.casino.service import Casino


def belongings(casino: Casino, player: int) -> list[str]:
    """Each in a few words, fit for a sentence. A player who has done nothing has none."""
    with casino.db.read():
        return list(_belongings(casino, player))


def _belongings(casino: Casino, player: int) -> Iterator[str]:
    me, table = casino.players.get(player), casino.tables.find(player)
    in_play = bool(table and table.seat_in_play(player))
    rounds = casino.db.value("SELECT sum(rounds) FROM totals WHERE player_id = ?", player)
    drills = casino.db.value(
        "SELECT count(*) FROM drills WHERE player_id = ? AND (answered OR answers != '[]')", player
    )
    exams = casino.db.value("SELECT count(*) FROM exams WHERE player_id = ?", player)
    tournaments = casino.db.value("SELECT count(*) FROM entrants WHERE player_id = ?", player)
    if rounds or me.balance != casino.players.bankroll:
        yield f"a balance of {me.balance:,}"
    if rounds:
        yield f"{_counted(rounds, 'round')} of history"
    if in_play:
        yield "a bet on the table"
    if table and len(table.chairs) > 1:
        yield "a seat at a shared table"
    if drills:
        yield f"scores in {_counted(drills, 'drill')}"
    yield from (_counted(count, noun) for count, noun in ((exams, "exam"), (tournaments, "tournament")) if count)
    if me.name != DEFAULT_NAME:
        yield f"the name {me.name}"
    if not me.auto_declare or me.coach is not CoachMode.WARN:
        yield "your settings"


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"
