"""What release 1.0 stored must open whole for ever. Never regenerate these fixtures."""

import json
import shutil
from pathlib import Path

from caribbean_stud import Casino, Rules, from_json
from caribbean_stud.casino import history
from caribbean_stud.casino.drills.questions import Drill
from caribbean_stud.casino.drills.service import Trainer, progress
from caribbean_stud.casino.storage.audit import audit
from caribbean_stud.odds.strategy import OPTIMAL
from tests.tabletop import act, bet

FIXTURES = Path(__file__).parents[1] / "fixtures"
STORED = json.loads((FIXTURES / "format-1.json").read_text())


def test_a_format_1_database_opens_whole_and_plays_on(db):
    shutil.copy(FIXTURES / "format-1.db", db)
    with Casino.open(db) as casino:
        ann, zoe = casino.players.find_profile("ann"), casino.players.identify(STORED["token"])
        assert (zoe, casino.players.get(zoe).auto_declare) == (STORED["browser_player"], False)
        assert {id: str(casino.players.get(int(id)).balance) for id in STORED["balances"]} == STORED["balances"]
        assert {str(id): str(casino.look(id).you.play.hand.cards) for id in (ann, zoe)} == STORED["open_hands"]
        past = history.entries(casino.db, None)
        assert [[e.round, e.player, str(e.hand), e.decision, str(e.net)] for e in past] == STORED["history"]
        assert history.restarts(casino.db, ann) == 1
        assert str(casino.sit(casino.players.profile("New")).meter) == STORED["meter"]
        assert all(Trainer(casino.db, ann, drill, OPTIMAL).ask(Rules.load()).prompt for drill in Drill)
        assert sum(score.answered for score in progress(casino.db, ann)) == 1

        assert act(casino, ann, "raise").you.play.lines
        assert act(casino, zoe, "declare").you.play.lines
        waiting = sorted(set(map(int, STORED["balances"])) - {ann, zoe}, key=lambda id: casino.look(id).you.seat)
        for player in waiting[1:]:
            bet(casino, player)
        for player in waiting:
            act(casino, player, "fold")
        assert not any(history.check(casino.db, round).problems for round in history.settled_rounds(casino.db))
        found = audit(casino.db)
        assert (found.problems, found.balances["stakes"].cents) == ([], 0)


def test_version_1_documents_are_read():
    record, round, view, settlement = map(from_json, STORED["documents"])
    assert record.problems() == []
    assert (record.round, round.view(1), record.settlement) == (round, view, settlement)
