"""A table as it stands."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from caribbean_stud.casino.company.tournament import Tournament
from caribbean_stud.casino.players import Player
from caribbean_stud.casino.storage.stored_round import StoredRound
from caribbean_stud.casino.table.views import You
from caribbean_stud.game.money import Money
from caribbean_stud.game.rules import Rules
from caribbean_stud.game.shuffle import commit
from caribbean_stud.game.view import Phase

_commit = lru_cache(maxsize=4096)(commit)  # Each version of a table asks again.


@dataclass(frozen=True, slots=True)
class Chair:
    seat: int
    player: Player
    sitting_out: bool
    plays_as: int
    """The id that its bets go under: the player's own, or that of their entry in the table's tournament."""
    balance: Money
    """Of that account."""


class SeatedComputer(NamedTuple):
    id: int
    name: str
    balance: Money


@dataclass(frozen=True, eq=False)
class Table:
    """The house's copy, with hidden cards and the secret. Players get a `TableView`."""

    id: str
    version: int
    rules_id: int
    rules: Rules
    meter_id: int | None
    host_id: int
    clock_seconds: int
    secret: bytes
    chairs: dict[int, Chair]
    """By player id."""
    computers: dict[int, SeatedComputer]
    """By seat. In a tournament, those that are still in it."""
    tournament: Tournament | None
    open: StoredRound | None
    last: StoredRound | None
    views: dict[int, tuple[object, You]]
    """Each seat's latest view and what it was built from. Later versions of the table inherit this."""

    @cached_property
    def commitment(self) -> str:
        return _commit(self.secret)

    @cached_property
    def phase(self) -> Phase:
        return self.open.round.phase if self.open else Phase.BETTING

    def seat_in_play(self, player: int) -> int | None:
        """The player's seat, if they have a stake in the open round."""
        return self.open.seat_of(self.chairs[player].plays_as) if self.open else None

    def is_competing(self, player: int) -> bool:
        entrant = self.tournament and not self.tournament.is_over and self.tournament.entrant(player)
        return bool(entrant and entrant.is_in)

    def may_bet(self, player: int) -> bool:
        """A seat just taken from a computer player may still hold its bet."""
        is_free = not (self.open and self.chairs[player].seat in self.open.plays)
        return self.phase is Phase.BETTING and is_free and (self.tournament is None or self.is_competing(player))

    @cached_property
    def waiting_for(self) -> tuple[int, ...]:
        if self.open and self.phase is not Phase.BETTING:
            return self.open.round.waiting_for
        return tuple(
            chair.seat for player, chair in self.chairs.items() if self.may_bet(player) and not chair.sitting_out
        )

    @property
    def clock_key(self) -> tuple[int, Phase] | None:
        """What the clock is running for. There is none alone, or before the first bet."""
        return (self.open.id, self.phase) if self.open and len(self.chairs) > 1 else None
