"""A tournament as it stands. All of it follows from its settled rounds."""

from dataclasses import dataclass
from functools import cached_property

from caribbean_stud.casino.storage import rulebook
from caribbean_stud.casino.storage.database import Database
from caribbean_stud.game.money import Money
from caribbean_stud.game.rules import Rules

CHIPS = Money(1000)
LENGTHS = (10, 20, 30)


@dataclass(frozen=True, slots=True)
class Entrant:
    id: int
    seat: int
    name: str
    player: int | None
    """None for a computer player."""
    stack: Money
    """After its last hand, so it gives away no secret ante."""
    lasted: int
    is_in: bool


@dataclass(frozen=True, slots=True)
class Standing:
    seat: int
    name: str
    is_computer: bool
    stack: Money
    place: int
    is_out: bool
    to_lead: Money | None
    """What it must gain on the leader to be first alone. None once it is, or is out, and at the end."""


@dataclass(frozen=True, eq=False)
class Tournament:
    id: int
    rules: Rules
    hands: int
    started_at: float
    entrants: tuple[Entrant, ...]

    @cached_property
    def played(self) -> int:
        return max(entrant.lasted for entrant in self.entrants)

    @cached_property
    def still_in(self) -> tuple[Entrant, ...]:
        return tuple(entrant for entrant in self.entrants if entrant.is_in)

    @property
    def is_over(self) -> bool:
        return self.played == self.hands or len(self.still_in) < 2

    @property
    def is_last_hand(self) -> bool:
        return self.played == self.hands - 1

    def entrant(self, player: int) -> Entrant | None:
        return next((entrant for entrant in self.entrants if entrant.player == player), None)

    @cached_property
    def standings(self) -> tuple[Standing, ...]:
        """The leader first. Equal stacks share a place, and those who went out rank by how long they lasted."""

        def rank(entrant: Entrant) -> tuple[int, int]:
            return (self.hands + 1, entrant.stack.cents) if entrant.is_in else (entrant.lasted, 0)

        def standing(entrant: Entrant) -> Standing:
            place = 1 + sum(rank(other) > rank(entrant) for other in self.entrants)
            gap = max((other.stack - entrant.stack for other in self.still_in if other is not entrant), default=None)
            is_chasing = entrant.is_in and not self.is_over and gap is not None and gap >= 0
            to_lead = gap + Money.from_cents(1) if is_chasing and gap is not None else None
            known = (entrant.seat, entrant.name, entrant.player is None, entrant.stack)
            return Standing(*known, place, not entrant.is_in, to_lead)

        return tuple(map(standing, sorted(self.entrants, key=rank, reverse=True)))


def load(db: Database, tournament_id: int) -> Tournament:
    settings, hands, started_at = db.execute(
        "SELECT settings, hands, started_at FROM tournaments JOIN rules ON rules.id = rules_id "
        "WHERE tournaments.id = ?",
        (tournament_id,),
    ).fetchone()
    rules, entrants = rulebook.from_settings(settings), []
    for id, seat, name, player, conceded, net, lasted in db.execute(
        """
        SELECT id, entrants.seat, name, entrants.player_id, conceded, coalesce(sum(net), 0), count(net)
        FROM entrants JOIN players USING (id) LEFT JOIN results ON results.player_id = id
        WHERE tournament_id = ? GROUP BY entrants.seat
        """,
        (tournament_id,),
    ):
        stack = CHIPS + Money.from_cents(net)
        is_in = not conceded and (stack >= rules.least_balance or lasted == hands)
        entrants.append(Entrant(id, seat, name, player, stack, lasted, is_in))
    return Tournament(tournament_id, rules, hands, started_at, tuple(entrants))
