"""The queue of a player's mistakes, from the table and from drills. Its work doesn't grow with their history."""

from caribbean_stud.casino.drills.questions import Source
from caribbean_stud.casino.storage.database import Database
from caribbean_stud.casino.storage.stored_round import load
from caribbean_stud.game.cards import Card, format_cards, parse_cards
from caribbean_stud.game.round import Round
from caribbean_stud.odds.strategy import Strategy

QUESTIONS_BETWEEN = 2
"""Before a missed decision comes back, so that it isn't answered from memory of the last screen."""
BATCH = 20


def _key(round: Round, seat: int) -> str:
    return format_cards([*sorted(round.dealt(seat)), round.dealer.cards[0]])


def count(db: Database, drill_id: int) -> int:
    waiting: int = db.value("SELECT count(*) FROM retries WHERE drill_id = ?", drill_id)
    return waiting


def queue_table_mistakes(db: Database, drill_id: int, player: int, strategy: Strategy) -> None:
    """Top the queue up from real play, oldest first. An open hand is left out: its answer would be a hint."""
    mistakes = db.execute(
        "SELECT round_id, seat FROM results INDEXED BY mistakes_by_player "
        "WHERE player_id = ? AND round_id > (SELECT queued_round FROM drills WHERE id = ?) "
        "AND wrong_choices > 0 ORDER BY round_id LIMIT ?",
        (player, drill_id, max(BATCH - count(db, drill_id), 0)),
    ).fetchall()
    for round_id, seat in mistakes:
        stored = load(db, round_id)
        round, chosen = stored.round, stored.plays[seat].steps[0].first_choice
        # A simpler strategy may itself make that play, and then it is no mistake in this drill.
        if strategy.is_optimal or strategy.decide(round.dealt(seat), round.dealer.cards[0]) != chosen:
            db.execute(
                "INSERT OR IGNORE INTO retries SELECT id, ?, 'table', question FROM drills WHERE id = ?",
                (_key(round, seat), drill_id),
            )
        db.execute("UPDATE drills SET queued_round = ? WHERE id = ?", (round_id, drill_id))


def due(db: Database, drill_id: int, question: int) -> tuple[tuple[Card, ...], Source] | None:
    """The hand and upcard that have waited longest, and where they were got wrong."""
    query = "SELECT cards, source FROM retries WHERE drill_id = ? AND due <= ? ORDER BY due LIMIT 1"
    row = db.execute(query, (drill_id, question)).fetchone()
    return (parse_cards(row["cards"]), row["source"]) if row else None


def record(db: Database, drill_id: int, question: int, round: Round, correct: bool) -> None:
    if correct:
        db.execute("DELETE FROM retries WHERE drill_id = ? AND cards = ?", (drill_id, _key(round, 1)))
    else:
        db.execute(
            "INSERT INTO retries VALUES (?, ?, 'drill', ?) ON CONFLICT DO UPDATE SET due = excluded.due",
            (drill_id, _key(round, 1), question + QUESTIONS_BETWEEN + 1),
        )
