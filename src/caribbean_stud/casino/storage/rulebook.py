"""The rules that rounds were dealt under, and the meter that each set of jackpot rules shares."""

import json
from functools import lru_cache

from caribbean_stud.casino.storage import ledger
from caribbean_stud.casino.storage.database import Database
from caribbean_stud.game.money import Money
from caribbean_stud.game.rules import Rules
from caribbean_stud.game.rules.jackpot import Jackpot
from caribbean_stud.game.rules.writer import meter_key


@lru_cache(maxsize=256)
def from_settings(settings: str) -> Rules:
    return Rules.from_stored(json.loads(settings))


def register(db: Database, rules: Rules, meter: Money | None = None) -> int:
    """The id of these rules. A jackpot that is new here opens at `meter`, or else its seed."""
    settings = json.dumps(rules.to_dict())
    known: int | None = db.value("SELECT id FROM rules WHERE settings = ?", settings)
    if known:
        return known
    meter_id = _meter(db, rules.jackpot, meter) if rules.jackpot else None
    return db.insert("INSERT INTO rules (settings, meter_id) VALUES (?, ?)", settings, meter_id)


def _meter(db: Database, jackpot: Jackpot, opening: Money | None) -> int:
    key = meter_key(jackpot)
    meter: int | None = db.value("SELECT id FROM meters WHERE jackpot = ?", key)
    if meter is None:
        meter = ledger.open_account(db, "meter")
        db.execute("INSERT INTO meters (id, jackpot) VALUES (?, ?)", (meter, key))
        ledger.post(db, None, (ledger.HOUSE, meter, opening or jackpot.seed, "seed"))
    return meter
