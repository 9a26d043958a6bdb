"""Finished tournaments: places, every stack hand by hand, and how much was skill."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from caribbean_stud import display
from caribbean_stud.casino.coach.review import Antes, Review, course, expected_net, review
from caribbean_stud.casino.company.tournament import Standing, load
from caribbean_stud.casino.errors import NotFoundError
from caribbean_stud.casino.history import Entry, entries, iso_time
from caribbean_stud.casino.storage.database import Database
from caribbean_stud.game.formats.numbers import percent
from caribbean_stud.game.money import Money
lazy from caribbean_stud.display.frames import named
lazy from caribbean_stud.display.pages import Block
lazy from caribbean_stud.display.sheets import Sheet

KEY = "Skill is what mistakes cost; the house's edge is the rest. * A computer."


@dataclass(frozen=True)
class Summary:
    id: int
    time: str
    rules: str
    hands: int
    seat: int | None
    """The asker's. None if they only watched."""
    standings: tuple[Standing, ...]


@dataclass(frozen=True)
class Result(Summary, display.Result):
    stacks: frozendict[int, tuple[Money, ...]]
    """By seat: before the first hand, then after each that it played."""
    reviews: frozendict[int, Review]
    """By seat. `mistakes` is the part of its result that was down to skill."""
    rounds: tuple[Entry, ...]
    """The asker's own, newest first."""

    def _blocks(self) -> Iterator[Block]:
        rows = []
        for each in self.standings:
            split = self.reviews[each.seat]
            accuracy = percent(split.right / split.decisions, 0) if split.decisions else ""
            shares = (f"{share:+,}" for share in (split.mistakes, split.luck + split.side_bets))
            rows.append((str(each.place), each.name + "*" * each.is_computer, f"{each.stack:,}", accuracy, *shares))
        columns = (">Place", "Player", ">Stack", ">Accuracy", ">Skill", ">Luck")
        yield Sheet.of(f"{self.hands} hands of {self.rules}", columns, rows, note=KEY)

    def _rows(self) -> list[object]:
        return [{**named(each), **named(self.reviews[each.seat])} for each in self.standings]


def past(db: Database, player: int, limit: int = 20, before: int | None = None) -> list[Summary]:
    """The player's finished tournaments, newest first."""
    with db.read():
        found = db.execute(
            "SELECT tournament_id FROM entrants WHERE player_id = ?1 AND (?2 IS NULL OR tournament_id < ?2) "
            "ORDER BY tournament_id DESC LIMIT ?3",
            (player, before, limit + 1),
        ).fetchall()
        return [summary for (id,) in found if (summary := _summary(db, id, player))][:limit]


def _summary(db: Database, tournament_id: int, player: int) -> Summary | None:
    played = load(db, tournament_id)
    mine = played.entrant(player)
    summary = (played.id, iso_time(played.started_at), played.rules.name, played.hands, mine.seat if mine else None)
    return Summary(*summary, played.standings) if played.is_over else None


def result(db: Database, tournament_id: int, player: int, price: Callable[[Antes], Money] = expected_net) -> Result:
    """For those who played in it, or are at its table."""
    with db.read():
        may_see = db.value(
            "SELECT 1 FROM entrants WHERE tournament_id = ?1 AND player_id = ?2 UNION ALL "
            "SELECT 1 FROM tournaments JOIN chairs USING (table_id) WHERE id = ?1 AND player_id = ?2",
            tournament_id,
            player,
        )
        summary = _summary(db, tournament_id, player) if may_see else None
        if summary is None:
            raise NotFoundError(f"there is no finished tournament {tournament_id}")
        ids = {entrant.seat: entrant.id for entrant in load(db, tournament_id).entrants}
    return Result(
        **vars(summary),
        stacks=frozendict({seat: tuple(map(Money.from_cents, course(db, id).cents)) for seat, id in ids.items()}),
        reviews=frozendict({seat: review(db, id, price=price) for seat, id in ids.items()}),
        rounds=tuple(entries(db, ids[summary.seat])) if summary.seat else (),
    )
