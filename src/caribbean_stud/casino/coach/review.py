"""A player's result, split exactly into the house's edge, mistakes, luck and side bets."""

from collections.abc import Callable
from dataclasses import dataclass

from caribbean_stud.casino.coach.coaching import DEALER_HANDS, Appraisal, average, lesson
from caribbean_stud.casino.players import CoachMode
from caribbean_stud.casino.storage import ledger, rounds, rulebook
from caribbean_stud.casino.storage.database import Database
from caribbean_stud.game.bets import Action
from caribbean_stud.game.cards import Card
from caribbean_stud.game.hands import Hand
from caribbean_stud.game.money import Money
from caribbean_stud.game.rules import Rules

Antes = list[tuple[Rules, Money, int]]
"""How many rounds were played at each table and ante."""

_cents = Money.from_cents
_SETTLED = "player_id = :player AND round_id >= :since AND ante_paid IS NOT NULL"
# What the better play was worth over the other, on the ante and raise, summed over the dealer's hands.
_GAP = f"(raise_total + ante * {DEALER_HANDS}) * iif(best = 'raise', 1, -1)"


@dataclass(frozen=True)
class Tally:
    rounds: int
    net: Money
    side_bets: Money
    mistakes: Money
    """What the plays made gave up on average against optimal play, on the ante and raise."""
    decisions: int
    """Those that the player made, rather than the clock."""
    right: int
    """First choices, before any warning, that were the better play."""


@dataclass(frozen=True)
class Review(Tally):
    """`edge + mistakes + luck + side_bets == net`, to the cent."""

    edge: Money
    """What optimal play nets on average at these antes."""
    luck: Money


@dataclass(frozen=True)
class Mistake:
    round: int
    hand: Hand
    upcard: Card
    ante: Money
    chosen: Action
    corrected: bool
    """Taken back after the coach's warning, so it cost nothing."""
    advice: Appraisal


def tally(db: Database, player: int, since: int = 0) -> Tally:
    """Of the player's settled rounds from number `since` on. Unlike `review`, it never waits for Numba."""
    with db.read():
        count, net, side_bets, given_up, decisions, right = db.execute(
            f"""
            SELECT count(*), sum(net), sum(jackpot_paid + bonus_paid - jackpot - bonus),
                total((decision != best) * {_GAP}), count(first_choice), sum(first_choice = best)
            FROM plays WHERE {_SETTLED}
            """,
            {"player": player, "since": since},
        ).fetchone()
    return Tally(count, _cents(net or 0), _cents(side_bets or 0), -average(int(given_up)), decisions, right or 0)


def expected_net(antes: Antes) -> Money:
    """What optimal play nets on average. This counts the whole game, so a server runs it elsewhere."""
    from caribbean_stud.odds.analysis import optimal_edge

    return _cents(-round(sum(optimal_edge(rules, ante) * ante.cents * count for rules, ante, count in antes)))


def review(db: Database, player: int, since: int = 0, price: Callable[[Antes], Money] = expected_net) -> Review:
    with db.read():
        played = tally(db, player, since)
        antes = db.execute(
            f"""
            SELECT settings, ante, count FROM rules JOIN (
                SELECT rules_id AS id, ante, count(*) AS count FROM plays CROSS JOIN rounds ON rounds.id = round_id
                WHERE {_SETTLED} GROUP BY 1, 2
            ) USING (id)
            """,
            {"player": player, "since": since},
        ).fetchall()
    edge = price([(rulebook.from_settings(rules), _cents(ante), count) for rules, ante, count in antes])
    return Review(**vars(played), edge=edge, luck=played.net - played.side_bets - played.mistakes - edge)


def costliest_mistakes(db: Database, player: int, since: int = 0, limit: int = 5) -> list[Mistake]:
    with db.read():
        found = db.execute(
            f"SELECT round_id, seat FROM plays WHERE {_SETTLED} AND first_choice != best "
            f"ORDER BY {_GAP} + forfeit * {DEALER_HANDS} DESC, round_id DESC LIMIT :limit",
            {"player": player, "since": since, "limit": limit},
        ).fetchall()
        return [_mistake(rounds.load(db, round_id), seat) for round_id, seat in found]


def _mistake(stored: rounds.StoredRound, seat: int) -> Mistake:
    round, taught = stored.round, lesson(stored, seat, CoachMode.COMMENT)
    assert taught is not None
    assert taught.first_choice
    corrected = not (taught.mistaken or stored.plays[seat]["by_clock"])
    upcard, ante = round.dealer.cards[0], round.seat(seat).bet.ante
    return Mistake(stored.id, round.hand(seat), upcard, ante, taught.first_choice, corrected, taught.advice)


def balances(db: Database, player: int, since: int = 0) -> list[int]:
    """In cents: the balance before the first round, then after each."""
    with db.read():
        found = {"player": player, "since": since}
        first = db.execute(f"SELECT balance - net FROM plays WHERE {_SETTLED} ORDER BY round_id LIMIT 1", found)
        after = db.execute(f"SELECT balance FROM plays WHERE {_SETTLED} ORDER BY round_id", found)
        return [row[0] for rows in (first, after) for row in rows] or [ledger.balance(db, player).cents]
