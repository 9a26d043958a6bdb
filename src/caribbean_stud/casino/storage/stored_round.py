"""A round as it is stored, and reading one back."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from operator import itemgetter
from typing import Any, NamedTuple

from caribbean_stud.casino.errors import NotFoundError
from caribbean_stud.casino.storage import rulebook
from caribbean_stud.casino.storage.database import Database
from caribbean_stud.game.bets import Bet, Seat, Wager
from caribbean_stud.game.money import Money
from caribbean_stud.game.moves import Move, parse_move
from caribbean_stud.game.round import Round
from caribbean_stud.game.rules import Rules
from caribbean_stud.game.settlement import Line, Meter, Settlement
from caribbean_stud.game.shuffle import Deck
lazy from caribbean_stud.game.record import Proof, Record

WAGERS = "SELECT group_concat(wager || ' ' || stake || ' ' || coalesce(paid, 0)) FROM wagers"
"""A play's wagers as one text, for `read_wagers`. Plays repeat a few of them, so each is read once."""
_ROUNDS = """
    SELECT rounds.id, rules_id, settings, meter_id, secret, commitment, deck, settled_at IS NOT NULL,
        meter_before, meter_top_up, meter_after
    FROM json_each(?) CROSS JOIN rounds ON rounds.id = value CROSS JOIN rules ON rules.id = rules_id
"""
_PLAYS = f"""
    SELECT round_id, seat, player_id, seed, kind = 'computer',
        ({WAGERS} WHERE round_id = plays.round_id AND seat = plays.seat)
    FROM json_each(?) CROSS JOIN plays ON round_id = value CROSS JOIN players ON players.id = player_id
"""
_MOVES = "SELECT moves.* FROM json_each(?) CROSS JOIN moves ON round_id = value"
_SEAT, _SEAT_AND_STEP = itemgetter(1), itemgetter(1, 2)
_cents = Money.from_cents

type Paid = frozendict[Wager, tuple[int, int]]
"""A play's stake on each wager and what it was paid, in cents."""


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


_UNTOUCHED = Step()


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
        return self.steps[-1] if self.steps and not self.steps[-1].move else _UNTOUCHED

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
    """As it was paid, right or wrong."""
    due: Settlement | None = None
    """As the rules give it, for a round that was read back."""

    def moved_on(self, round: Round, seat: int, play: Play) -> StoredRound:
        plays = self.plays | {seat: play}
        return StoredRound(self.id, self.rules_id, self.meter_id, self.secret, self.commitment, round, plays)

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


class Rows(NamedTuple):
    """What the file holds of one round."""

    round: Sequence[Any]
    plays: list[Sequence[Any]]
    moves: list[Sequence[Any]]


def fetch(db: Database, round_ids: Sequence[int]) -> dict[int, Rows]:
    """Those of these rounds that exist. Many at once cost far less each."""
    wanted = (json.dumps(round_ids),)
    found = {row[0]: Rows(row, [], []) for row in db.execute(_ROUNDS, wanted)}
    wanted = (json.dumps(list(found)),)
    for row in db.execute(_PLAYS, wanted):
        found[row[0]].plays.append(row)
    for row in db.execute(_MOVES, wanted):
        found[row[0]].moves.append(row)
    return found


def load(db: Database, round_id: int) -> StoredRound:
    if rows := fetch(db, [round_id]).get(round_id):
        return played_again(rows)
    raise NotFoundError(f"there is no round {round_id}")


def played_again(rows: Rows) -> StoredRound:
    """Bet by bet and move by move, so a round that the rules don't allow is refused."""
    round_id, rules_id, settings, meter_id, secret, commitment, deck, is_settled, *amounts = rows.round
    rules, steps, moves = rulebook.from_settings(settings), defaultdict(list), []
    for _, seat, _, move, by_clock, shown, first, best, *rest in sorted(rows.moves, key=_SEAT_AND_STEP):
        steps[seat].append(step := Step(_move(move), bool(by_clock), shown, _move(first), _move(best), *rest))
        if step.move:
            moves.append((seat, step.move))
    plays, seats, paid = {}, [], {}
    for _, seat, player, seed, is_computer, wagers in sorted(rows.plays, key=_SEAT):
        plays[seat], paid[seat] = Play(player, seed, tuple(steps[seat])), read_wagers(wagers)
        seats.append(_seat(rules, seat, wagers, bool(is_computer)))
    round = Round(rules, tuple(seats), deck and Deck(tuple(deck))).after(moves)
    settlement = due = None
    if is_settled:
        meter = None if amounts[0] is None else Meter(*map(_cents, amounts))
        due = round.settle(meter.before if meter else None)
        settlement = Settlement(tuple(_as_paid(due, paid)), meter)
    return StoredRound(
        round_id, rules_id, meter_id, secret, commitment.hex(), round, frozendict(plays), settlement, due
    )


@lru_cache(maxsize=4096)
def read_wagers(listed: str | None) -> Paid:
    rows = map(str.split, listed.split(",") if listed else ())
    return frozendict({Wager(wager): (int(stake), int(paid)) for wager, stake, paid in rows})


def bet_of(wagers: Paid) -> Bet:
    return Bet.of({wager: _cents(stake) for wager, (stake, _) in wagers.items()})


@lru_cache(maxsize=4096)
def _seat(rules: Rules, number: int, wagers: str, shill: bool) -> Seat:
    return Round(rules).with_bet_of(Seat(number, bet_of(read_wagers(wagers)), shill=shill)).seat(number)


@lru_cache(maxsize=64)
def _move(text: str | None) -> Move | None:
    return None if text is None else parse_move(text)


def _as_paid(due: Settlement, paid: dict[int, Paid]) -> Iterator[Line]:
    """The amounts are the stored ones, right or wrong; only the reasons are worked out again."""
    left = {seat: dict(wagers) for seat, wagers in paid.items()}
    for line in due.lines:
        stake, cents = left[line.seat].pop(line.wager, (0, 0))
        is_right = stake == line.stake.cents and cents == line.paid.cents
        yield line if is_right else replace(line, stake=_cents(stake), paid=_cents(cents))
    for seat, wagers in left.items():
        for wager, (stake, cents) in wagers.items():
            yield Line(seat, wager, _cents(stake), _cents(cents), "not in the rules")
