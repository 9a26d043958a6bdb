"""A round as it is stored, and reading one back."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from caribbean_stud.casino.errors import NotFoundError
from caribbean_stud.casino.storage import rulebook
from caribbean_stud.casino.storage.database import Database
from caribbean_stud.game.bets import Bet, Seat, Wager
from caribbean_stud.game.money import Money
from caribbean_stud.game.moves import Move, parse_move
from caribbean_stud.game.round import Round
from caribbean_stud.game.settlement import Line, Meter, Settlement
from caribbean_stud.game.shuffle import Deck
lazy from caribbean_stud.game.record import Proof, Record

_PLAYS = """
    SELECT seat, player_id, seed, kind = 'computer' FROM plays CROSS JOIN players ON id = player_id WHERE round_id = ?
"""
_MOVES = "SELECT * FROM moves WHERE round_id = ? ORDER BY seat, step"
_cents = Money.from_cents


class Step(NamedTuple):
    """A row of `moves`, which says what each field means. Amounts are cents."""

    move: Move | None = None
    by_clock: bool = False
    advice_shown: str | None = None
    first_choice: Move | None = None
    best: Move | None = None
    may_exchange: bool = False
    raise_value: int = 0
    forfeit: int = 0
    choice_cost: float = 0
    move_cost: float = 0


class Play(NamedTuple):
    player: int
    seed: str | None
    steps: tuple[Step, ...] = ()

    @property
    def made(self) -> tuple[Step, ...]:
        return self.steps if self.steps and self.steps[-1].move else self.steps[:-1]

    @property
    def pending(self) -> Step:
        """What is on record about the move that is still to be made."""
        return Step() if self.steps == self.made else self.steps[-1]

    @property
    def by_clock(self) -> bool:
        return any(step.by_clock for step in self.steps)


@dataclass(frozen=True, eq=False)
class StoredRound:
    id: int
    rules_id: int
    meter_id: int | None
    secret: bytes
    commitment: str
    round: Round
    plays: frozendict[int, Play]
    """By seat."""
    settlement: Settlement | None = None

    def seat_of(self, player: int) -> int | None:
        return self._seats.get(player)

    @cached_property
    def _seats(self) -> dict[int, int]:
        return {play.player: seat for seat, play in self.plays.items()}

    @property
    def proof(self) -> Proof:
        plays = sorted(self.plays.items())
        seeds = frozendict({seat: play.seed for seat, play in plays if play.seed is not None})
        unseeded = tuple([seat for seat, _ in plays if seat not in seeds])
        return Proof(self.commitment, self.secret.hex(), seeds, unseeded=unseeded)

    @property
    def record(self) -> Record:
        assert self.settlement
        return Record.of(self.id, self.round, self.proof, self.settlement)


def load(db: Database, round_id: int) -> StoredRound:
    key = (round_id if abs(round_id) < 2**63 else 0,)
    row = db.execute(
        "SELECT rounds.*, settings, meter_id FROM rounds JOIN rules ON rules.id = rules_id WHERE rounds.id = ?", key
    ).fetchone()
    if row is None:
        raise NotFoundError(f"there is no round {round_id}")
    stakes: dict[int, dict[Wager, Money]] = defaultdict(dict)
    paid = {}
    for seat, wager, stake, cents in db.execute("SELECT seat, wager, stake, paid FROM wagers WHERE round_id = ?", key):
        stakes[seat][Wager(wager)], paid[seat, Wager(wager)] = _cents(stake), (stake, cents)
    steps = defaultdict(list)
    for _, seat, _, move, by_clock, shown, first, best, *rest in db.execute(_MOVES, key):
        steps[seat].append(Step(_move(move), bool(by_clock), shown, _move(first), _move(best), *rest))
    seated = db.execute(_PLAYS, key).fetchall()
    plays = frozendict({seat: Play(player, seed, tuple(steps[seat])) for seat, player, seed, _ in seated})
    seats = tuple([Seat(seat, Bet.of(stakes[seat]), shill=bool(shill)) for seat, _, _, shill in seated])
    round = Round(rulebook.from_settings(row["settings"]), seats, row["deck"] and Deck(tuple(row["deck"])))
    round = round.after((seat, step.move) for seat, play in plays.items() for step in play.steps if step.move)
    settlement = None
    if row["settled_at"] is not None:
        amounts = [row["meter_before"], row["meter_top_up"], row["meter_after"]]
        meter = None if amounts[0] is None else Meter(*map(_cents, amounts))
        settlement = Settlement(tuple(_as_paid(round.settle(meter.before if meter else None), paid)), meter)
    secret, commitment = row["secret"], row["commitment"].hex()
    return StoredRound(round_id, row["rules_id"], row["meter_id"], secret, commitment, round, plays, settlement)


def _move(text: str | None) -> Move | None:
    return None if text is None else parse_move(text)


def _as_paid(due: Settlement, paid: dict[tuple[int, Wager], tuple[int, int]]) -> Iterator[Line]:
    """The amounts are the stored ones, right or wrong; only the reasons are worked out again."""
    for line in due.lines:
        stake, cents = paid.pop((line.seat, line.wager), (0, 0))
        is_right = (stake, cents) == (line.stake.cents, line.paid.cents)
        yield line if is_right else replace(line, stake=_cents(stake), paid=_cents(cents))
    for (seat, wager), (stake, cents) in paid.items():
        yield Line(seat, wager, _cents(stake), _cents(cents), "not in the rules")
