"""A settled round with all that it takes to check it, trusting nobody."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import NamedTuple

from caribbean_stud.game.bets import OMITTED_IF_UNUSED
from caribbean_stud.game.errors import StudError
from caribbean_stud.game.round import Round
from caribbean_stud.game.rules import Rules
from caribbean_stud.game.settlement import Line, Settlement
from caribbean_stud.game.shuffle import ALGORITHM, Deck, commit


@dataclass(frozen=True)
class Proof:
    commitment: str
    """The SHA-256 of the secret, shown before any bet."""
    secret: str
    """In hexadecimal."""
    seeds: frozendict[int, str]
    """Each betting player's seed, by seat."""
    algorithm: str = ALGORITHM
    unseeded: tuple[int, ...] = field(default=(), metadata=OMITTED_IF_UNUSED)
    """The seats that added no seed: computer players, and those that a tournament's clock anted for."""


class Check(NamedTuple):
    round: int
    problems: list[str]
    rules: Rules | None = None
    """What the payouts were checked against: the record's own word for them."""


@dataclass(frozen=True)
class Record:
    id: int
    round: Round
    proof: Proof
    settlement: Settlement
    hands: frozendict[int, str]
    """The cards that each seat was dealt, for the reader; the dealer's are under 0."""

    @classmethod
    def of(cls, id: int, round: Round, proof: Proof, settlement: Settlement) -> Record:
        return cls(id, round, proof, settlement, _dealt(round))

    def problems(self) -> list[str]:
        """Everything that doesn't check out: the commitment, the deck and the payouts."""
        try:
            meter = self.settlement.meter
            due = self.round.replayed().settle(meter.before if meter else None)
            misdealt = ["the hands are not the ones that the deck deals"] * (self.hands != _dealt(self.round))
            return [*deck_problems(self.proof, self.round), *misdealt, *payout_problems(self.settlement, due)]
        except StudError as error:
            return [f"the round could not have been played so: {error}"]


def deck_problems(proof: Proof, round: Round) -> Iterator[str]:
    if proof.algorithm != ALGORITHM:
        yield f"the shuffle {proof.algorithm!r} is not one that this release knows"
        return
    try:
        secret = bytes.fromhex(proof.secret)
    except ValueError:
        yield "the secret is not hexadecimal"
        return
    if commit(secret) != proof.commitment:
        yield "the secret does not match the hash that was shown before the bets"
    if sorted((*proof.seeds, *proof.unseeded)) != [seat.number for seat in round.seats]:
        yield "the seeds are not those of the seats that bet"
    elif Deck.fair(secret, proof.seeds) != round.deck:
        yield "the deck is not the one that the secret and seeds give"


def payout_problems(paid: Settlement, due: Settlement) -> Iterator[str]:
    if paid.lines != due.lines:
        for stored, right in zip_longest(map(_amounts, paid.lines), map(_amounts, due.lines), fillvalue="nothing"):
            if stored != right:  # A reason's wording may change.
                yield f"the record has {stored}, where the rules give {right}"
    if paid.meter != due.meter:
        yield "the meter after the round is not what the prizes leave"


def _dealt(round: Round) -> frozendict[int, str]:
    return frozendict({0: str(round.dealer)}) | {seat.number: str(round.dealt(seat.number)) for seat in round.seats}


def _amounts(line: Line) -> str:
    return f"seat {line.seat}'s {line.wager} of {line.stake:,} paid {line.paid:,}"
