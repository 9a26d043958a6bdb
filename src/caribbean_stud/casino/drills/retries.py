"""The queue of a player's mistakes, from the table and from drills. Its work doesn't grow with their history."""

from caribbean_stud.casino.coach.coaching import seen_at
from caribbean_stud.casino.drills.questions import Source
from caribbean_stud.casino.storage.database import Database
from caribbean_stud.casino.storage.stored_round import load
from caribbean_stud.game.cards import Card, format_cards, parse_cards
from caribbean_stud.game.round import Round
from caribbean_stud.game.rules import Rules
from caribbean_stud.odds.strategy import Strategy

QUESTIONS_BETWEEN = 2
"""Before a missed decision comes back, so that it isn't answered from memory of the last screen."""
BATCH = 20
_EXCHANGE = " exchange"
_AT_SUCH_A_TABLE = f"drill_id = ? AND (cards LIKE '%{_EXCHANGE}') = ?"
"""A decision that turned on an exchange comes back only where there is one, and the others only where there isn't."""


def _key(round: Round, seat: int, number: int, is_exchange: bool) -> str:
    """The hand, the upcard, and any card that had been given up."""
    hand, discard = seen_at(round, seat, number)
    cards = [*sorted(hand), round.dealer.cards[0], *([] if discard is None else [discard])]
    return format_cards(cards) + _EXCHANGE * is_exchange


def _has_exchange(rules: Rules) -> bool:
    return rules.exchange_fee is not None


def count(db: Database, drill_id: int) -> int:
    waiting: int = db.value("SELECT count(*) FROM retries WHERE drill_id = ?", drill_id)
    return waiting


def queue_table_mistakes(db: Database, drill_id: int, player: int, strategy: Strategy, rules: Rules) -> None:
    """Top the queue up from real play, oldest first. An open hand is left out: its answer would be a hint."""
    waiting = db.value(f"SELECT count(*) FROM retries WHERE {_AT_SUCH_A_TABLE}", drill_id, _has_exchange(rules))
    mistakes = db.execute(
        "SELECT round_id, seat FROM results INDEXED BY mistakes_by_player "
        "WHERE player_id = ? AND round_id > (SELECT queued_round FROM drills WHERE id = ?) "
        "AND wrong_choices > 0 ORDER BY round_id LIMIT ?",
        (player, drill_id, max(BATCH - waiting, 0)),
    ).fetchall()
    for round_id, seat in mistakes:
        stored = load(db, round_id)
        round = stored.round
        for number, step in enumerate(stored.plays[seat].steps):
            hand, discard = seen_at(round, seat, number)
            # A simpler strategy may itself make that play, and then it is no mistake in this drill.
            if step.choice_cost and (
                strategy.is_optimal or strategy.decide(hand, round.dealer.cards[0], round.rules) != step.first_choice
            ):
                db.execute(
                    "INSERT OR IGNORE INTO retries SELECT id, ?, 'table', question FROM drills WHERE id = ?",
                    (_key(round, seat, number, bool(step.may_exchange) or discard is not None), drill_id),
                )
        db.execute("UPDATE drills SET queued_round = ? WHERE id = ?", (round_id, drill_id))


def due(db: Database, drill_id: int, question: int, rules: Rules) -> tuple[tuple[Card, ...], Source] | None:
    """The cards that have waited longest, and where they were got wrong."""
    query = f"SELECT cards, source FROM retries WHERE {_AT_SUCH_A_TABLE} AND due <= ? ORDER BY due LIMIT 1"
    row = db.execute(query, (drill_id, _has_exchange(rules), question)).fetchone()
    return (parse_cards(row["cards"].removesuffix(_EXCHANGE)), row["source"]) if row else None


def record(db: Database, drill_id: int, question: int, round: Round, correct: bool) -> None:
    key = _key(round, 1, len(round.moves(1)), _has_exchange(round.rules))
    if correct:
        db.execute("DELETE FROM retries WHERE drill_id = ? AND cards = ?", (drill_id, key))
    else:
        db.execute(
            "INSERT INTO retries VALUES (?, ?, 'drill', ?) ON CONFLICT DO UPDATE SET due = excluded.due",
            (drill_id, key, question + QUESTIONS_BETWEEN + 1),
        )
