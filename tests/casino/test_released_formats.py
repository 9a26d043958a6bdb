"""What a release stored must open whole for ever. Never regenerate these fixtures."""

import csv
import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from caribbean_stud import Casino, Money, Rules, from_json, jsonable
from caribbean_stud.casino import history
from caribbean_stud.casino.coach.review import costliest_mistakes, review
from caribbean_stud.casino.company import results
from caribbean_stud.casino.drills.exam.papers import Role
from caribbean_stud.casino.drills.exam.service import Examiner
from caribbean_stud.casino.drills.questions import Drill
from caribbean_stud.casino.drills.service import Trainer, progress
from caribbean_stud.casino.history import exports
from caribbean_stud.casino.storage.audit import audit
from caribbean_stud.game.formats.json_format import migrated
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


def test_a_migrated_file_has_the_schema_of_a_new_one(db, tmp_path):
    shutil.copy(FIXTURES / "format-1.db", db)
    schemas = []
    for path in (db, tmp_path / "new.db"):
        with Casino.open(path) as casino:
            schemas.append({tuple(row) for row in casino.db.execute("SELECT type, name, sql FROM sqlite_schema")})
    assert schemas[0] == schemas[1]


def test_the_coachs_records_come_through_as_release_1_reported_them(db):
    shutil.copy(FIXTURES / "format-1.db", db)
    reported = json.loads((FIXTURES / "format-1-reports.json").read_text())
    with Casino.open(db) as casino:
        rows = list(csv.DictReader(exports.as_csv(history.entries(casino.db, None))))
        assert [{key: row[key] for key in reported["csv"][0]} for row in rows] == reported["csv"]
        assert [row["player"] for row in rows if row["started_again"]] == ["Ann"]
        for player, old in reported["reviews"].items():
            costliest = [[each.round, str(each.advice.cost)] for each in costliest_mistakes(casino.db, int(player))]
            new = jsonable(review(casino.db, int(player))) | {"costliest": costliest}
            # A prize that was thrown away now counts as a mistake, where it was a loss on the side bet.
            assert len({Money(each.pop("mistakes")) + Money(each.pop("side_bets")) for each in (old, new)}) == 1
            assert old.items() <= new.items()


def test_a_document_goes_through_each_migration_after_its_version():
    steps = [lambda data: data | {"a": 1}, lambda data: data | {"b": 2}]
    assert [migrated({"version": version}, steps) for version in (1, 2, 3)] == [{"a": 1, "b": 2}, {"b": 2}, {}]


@pytest.mark.parametrize("name", ["\u3164", "oasis"])
def test_a_name_that_release_1_took_and_this_one_would_not_still_opens(db, run, tmp_path, name):
    shutil.copy(FIXTURES / "format-1.db", db)
    with closing(sqlite3.connect(db)) as old, old:
        old.execute("UPDATE rules SET settings = json_set(settings, '$.name', ?)", (name,))
        old.execute("UPDATE players SET name = ?1, profile = ?1 WHERE profile = 'ann'", (name,))
    assert {row["rules"] for row in csv.DictReader(run("history", "--csv", "--name", name).out.splitlines())} == {name}
    (export := tmp_path / "rounds.json").write_text(run("history", "--json").out, encoding="utf-16")
    assert [run(*command).code for command in (["audit"], ["verify", export], ["play", "--name", name])] == [0, 0, 0]


def test_a_format_2_database_opens_whole_and_plays_on(db):
    shutil.copy(FIXTURES / "format-2.db", db)
    stored = json.loads((FIXTURES / "format-2.json").read_text())
    with Casino.open(db) as casino:
        ann, zoe, bob = players = list(map(int, stored["scenes"]))
        seen = [jsonable(casino.look(player).you) for player in players]
        held = [[you["balance"], you["play"]["hand"]["cards"], you["play"]["discard"]] for you in seen]
        assert (casino.players.identify(stored["token"]), held) == (ann, list(stored["scenes"].values()))
        past = history.entries(casino.db, None)
        assert jsonable([[e.round, e.player, e.hand, e.results, e.started_again] for e in past]) == stored["history"]
        assert [jsonable(review(casino.db, player)) for player in players] == list(stored["reviews"].values())
        assert jsonable(results.past(casino.db, bob)[0].standings) == stored["standings"]
        assert (str(casino.look(ann).meter), len(casino.look(ann).table.computer_seats)) == (stored["meter"], 2)
        assert Examiner(casino.db, ann, Role.PLAYER).latest(Rules.load("oasis")).sheet
        assert Trainer(casino.db, ann, Drill.TABLE).ask(casino.rules_at(ann)).number == 1

        for player in (ann, zoe, bob):
            scene = act(casino, player, "raise")
        assert (scene.table.tournament.played, audit(casino.db).problems) == (2, [])
        assert not any(history.check(casino.db, round).problems for round in history.settled_rounds(casino.db))
    record, round, view, settlement = map(from_json, stored["documents"])
    assert (record.problems(), record.round, round.view(4), record.settlement) == ([], round, view, settlement)
