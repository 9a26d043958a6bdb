"""A player's result, split exactly into the house's edge, mistakes, luck and side bets."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, fields
from itertools import accumulate

from caribbean_stud.casino.coach.coaching import Appraisal, appraise_step, cost_of, seen_at
from caribbean_stud.casino.storage import ledger, rulebook
from caribbean_stud.casino.storage.database import Database
from caribbean_stud.casino.storage.stored_round import StoredRound, load
from caribbean_stud.display import Result
from caribbean_stud.game.cards import Card
from caribbean_stud.game.hands import EqualByCards, Hand
from caribbean_stud.game.money import Money
from caribbean_stud.game.moves import Move
from caribbean_stud.game.rules import Rules
lazy from caribbean_stud.casino.coach.review_sheets import review_blocks
lazy from caribbean_stud.display.pages import Block
lazy from caribbean_stud.odds.analysis import optimal_edge

type Antes = list[tuple[Rules, Money, bool, int]]
"""How many rounds were played at each table and ante, with and without the jackpot bet."""

_cents = Money.from_cents
_THEIRS = "player_id = ? AND round_id >= ?"
_DRAWN_WHOLE = 50_000
"""Rounds. A longer course is drawn from its stretches."""


@dataclass(frozen=True)
class Tally:
    rounds: int
    net: Money
    side_bets: Money
    """Their net, apart from a prize that a mistake gave up: that is in `mistakes`."""
    mistakes: Money
    """What the plays made gave up on average against optimal play. Never a gain."""
    decisions: int
    """Those that the player made, rather than the clock."""
    right: int
    """First choices, before any warning, that were the better play."""
    restarts: int
    granted: Money
    """By starting again. It is no part of `net`."""


@dataclass(frozen=True)
class Review(Tally, Result):
    """`edge + mistakes + luck + side_bets == net`, to the cent."""

    edge: Money
    """What optimal play nets on average at these antes."""
    luck: Money

    def _blocks(self) -> Iterator[Block]:
        return review_blocks(self)

    def _rows(self) -> list[object]:
        return [{field.name: getattr(self, field.name) for field in fields(Review)}]


@dataclass(frozen=True, eq=False)
class Mistake(EqualByCards):
    round: int
    hand: Hand
    upcard: Card
    ante: Money
    chosen: Move
    corrected: bool
    """Taken back after the coach's warning, so it cost nothing."""
    advice: Appraisal
    cost: Money
    discard: Card | None
    """The card that had been exchanged before this decision."""
    fee: Money | None
    """For an exchange, if one was on offer."""


@dataclass(frozen=True)
class Course:
    cents: list[int]
    """The balance before the first round, then after each, less all that starting again has granted meanwhile.

    For a long history, it is the lowest and highest of each stretch of rounds instead, and then the last.
    """
    rounds: int
    restarts: list[int]
    """How many rounds had been played at each fresh start."""


def _sums(since: int) -> str:
    """A table of sums for `_THEIRS` to pick from: the running totals if all count, or else a row a round."""
    return "(SELECT *, 1 AS rounds FROM results)" if since else "(SELECT *, 0 AS round_id FROM totals)"


def tally(db: Database, player: int, since: int = 0) -> Tally:
    """Of the player's settled rounds from number `since` on. Unlike `review`, it never waits for Numba."""
    with db.read():
        sums = "sum(rounds), sum(net), sum(side_bets), sum(move_cost), sum(choices), sum(wrong_choices)"
        played = db.execute(f"SELECT {sums} FROM {_sums(since)} WHERE {_THEIRS}", (player, since)).fetchone()
        again = db.execute(f"SELECT count(*), sum(granted) FROM restarts WHERE {_THEIRS}", (player, since)).fetchone()
    count, net, side_bets, cost, choices, wrong, restarts, granted = (round(sum or 0) for sum in (*played, *again))
    return Tally(
        count, _cents(net), _cents(side_bets), _cents(-cost), choices, choices - wrong, restarts, _cents(granted)
    )


def expected_net(antes: Antes) -> Money:
    """What optimal play nets on average. This counts the whole game, so a server runs it elsewhere."""
    lost = (optimal_edge(rules, ante, jackpot=jackpot) * ante.cents * count for rules, ante, jackpot, count in antes)
    return _cents(-round(sum(lost)))


def review(db: Database, player: int, since: int = 0, price: Callable[[Antes], Money] = expected_net) -> Review:
    with db.read():
        played = tally(db, player, since)
        antes = db.execute(
            f"""
            SELECT settings, ante, with_jackpot, count FROM rules JOIN (
                SELECT rules_id AS id, ante, with_jackpot, sum(rounds) AS count FROM {_sums(since)}
                WHERE {_THEIRS} GROUP BY 1, 2, 3
            ) USING (id)
            """,
            (player, since),
        ).fetchall()
    edge = price([(rulebook.from_settings(rules), _cents(ante), bool(side), n) for rules, ante, side, n in antes])
    return Review(**vars(played), edge=edge, luck=played.net - played.side_bets - played.mistakes - edge)


def costliest_mistakes(db: Database, player: int, since: int = 0, limit: int = 5) -> list[Mistake]:
    index = "mistakes_by_player" if since else "mistakes_by_cost"
    with db.read():
        found = db.execute(
            f"SELECT round_id FROM results INDEXED BY {index} WHERE {_THEIRS} AND wrong_choices > 0 "
            "ORDER BY worst_choice DESC, round_id DESC LIMIT ?",
            (player, since, limit),
        ).fetchall()
        return [_mistake(load(db, round_id), player) for (round_id,) in found]


def _mistake(stored: StoredRound, player: int) -> Mistake:
    round, seat = stored.round, stored.seat_of(player) or 0
    number, step = max(enumerate(stored.plays[seat].steps), key=lambda numbered: numbered[1].choice_cost)
    assert step.first_choice
    (hand, discard), (advice, costs) = seen_at(round, seat, number), appraise_step(round, seat, number, step)
    asked = (stored.id, hand, round.dealer.cards[0], round.seat(seat).bet.ante, step.first_choice)
    fee = round.rules.fee(round.seat(seat).bet.ante) if step.may_exchange else None
    corrected = not (step.move_cost or step.by_clock)
    return Mistake(*asked, corrected, advice, cost_of(step.first_choice, advice, costs), discard, fee)


def course(db: Database, player: int, since: int = 0) -> Course:
    theirs = (player, since)
    with db.read():
        start = db.value(f"SELECT balance - net FROM results WHERE {_THEIRS} ORDER BY round_id LIMIT 1", *theirs)
        opening = ledger.balance(db, player).cents if start is None else start
        ever = db.value("SELECT sum(rounds) FROM totals WHERE player_id = ?", player) or 0
        if since or ever <= _DRAWN_WHOLE:
            nets = [net for (net,) in db.execute(f"SELECT net FROM results WHERE {_THEIRS} ORDER BY round_id", theirs)]
            cents, rounds = list(accumulate(nets, initial=opening)), len(nets)
        else:
            cents, rounds = list(_outline(db, player, opening)), ever
        restarts = db.execute(f"SELECT played FROM restarts WHERE {_THEIRS} ORDER BY round_id", theirs)
        return Course(cents, rounds, [played - (ever - rounds) for (played,) in restarts])


def _outline(db: Database, player: int, cents: int) -> Iterator[int]:
    yield cents
    for net, low, high in db.execute(
        "SELECT net, low, high FROM stretches WHERE player_id = ? ORDER BY played", (player,)
    ):
        yield from (cents + low, cents + high) if net >= 0 else (cents + high, cents + low)
        cents += net
    yield cents
