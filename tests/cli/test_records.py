import codecs
import csv
import io
import json

import pytest

from caribbean_stud import Rules
from caribbean_stud.cli.terminal.output import export
from tests.tabletop import bet, play


@pytest.fixture
def played(casino):
    player = casino.players.profile("=cmd|[bold]x")
    casino.sit(player)
    for _ in range(3):
        play(casino, player, jackpot=True)
    bet(casino, player)
    return casino.players.get(player)


def test_history_lists_settled_rounds_and_names_stay_text(run, played):
    assert run("history").out.count("=cmd|[bold]x") == 3
    rows = list(csv.DictReader(io.StringIO(run("history", "--csv", "--name", played.name).out)))
    assert [(row["round"], row["player"]) for row in rows] == [(number, "'=cmd|[bold]x") for number in "321"]
    assert round(sum(float(row["net"]) for row in rows) * 100) == played.balance.cents + 1000 - 100000


def test_history_shows_starting_again_in_its_place(run, casino):
    casino.sit(player := casino.players.profile())
    for ante in (300, 230, 150, 100, 70, 45, 30):
        play(casino, player, "fold", ante)
    casino.start_again(player)
    play(casino, player, "fold")
    after, restart, before = run("history").out.splitlines()[2:5]
    assert (after.split()[0], "started again, given 925.00" in restart, before.split()[0]) == ("8", True, "7")


def test_output_writes_what_excel_and_verify_read(run, casino, tmp_path):
    casino.sit(player := casino.players.profile("Zoë"))
    play(casino, player)
    for name in ("hands.csv", "rounds.json"):
        assert run("history", "--output", tmp_path / name)[:2] == (0, "")
    written = (tmp_path / "hands.csv").read_bytes()
    assert written == codecs.BOM_UTF8 + run("history", "--csv").out.encode()
    assert (written.count(b"\r\n"), "Zoë".encode() in written) == (2, True)
    assert run("verify", tmp_path / "rounds.json").code == 0
    assert "--csv or --json" in run("history", "--output", tmp_path / "hands").err


def test_output_writes_rules_that_load(run, tmp_path):
    assert run("rules", "live", "--toml", "--output", tmp_path / "mine.toml")[:2] == (0, "")
    assert Rules.load(tmp_path / "mine.toml") == Rules.load("live")


def test_a_failed_export_leaves_the_old_file_and_nothing_else(tmp_path):
    def lines():
        yield "half" * 10_000
        raise KeyboardInterrupt

    (path := tmp_path / "hands.csv").write_text("last week")
    with pytest.raises(KeyboardInterrupt):
        export(lines(), path)
    assert (list(tmp_path.iterdir()), path.read_text()) == ([path], "last week")


def test_output_never_replaces_a_database(run, db):
    run("play", typed="\nr\nr\n")
    assert "it is a database" in run("history", "--csv", "--output", db).err
    assert run("audit").code == 0


@pytest.mark.parametrize("command", ["history", "verify", "audit", "link"])
def test_reading_commands_create_no_file(run, db, command):
    ran = run(command)
    assert (ran.code, "nothing has been played" in ran.err, db.exists()) == (2, True, False)


def test_stored_rounds_verify_but_an_open_one_keeps_its_secret(run, played):
    assert "Round 3 checks out" in run("verify").out
    assert "All 3 rounds" in run("verify", "--all").out
    assert run("verify", 4)[::2] == (2, "Error: round 4 is still being played\n")


@pytest.mark.parametrize(
    "tampering",
    [
        "UPDATE wagers SET paid = paid + 1",
        "INSERT INTO wagers SELECT round_id, seat, 'bonus', 0, 1 FROM plays",
        "UPDATE plays SET seed = 'x'",
        "UPDATE rounds SET deck = CAST(substr(deck, 2) || substr(deck, 1, 1) AS BLOB)",
        "UPDATE rounds SET deck = zeroblob(52)",
        "UPDATE rounds SET secret = zeroblob(32)",
    ],
)
def test_a_changed_stored_round_fails(run, casino, played, tampering):
    casino.db.execute(tampering)
    assert run("verify", 2).code == 1


def swap_last_cards(record):
    *rest, one, other = record["round"]["deck"].split()
    record["round"]["deck"] = " ".join([*rest, other, one])


@pytest.mark.parametrize(
    ("change", "finding"),
    [
        (lambda record: None, None),
        (
            lambda record: (record["round"]["seats"][0].update(number=300), record["proof"].update(seeds={300: ""})),
            "seat",
        ),
        (swap_last_cards, "the deck is not"),
        (lambda record: record["round"].update(deck=record["round"]["deck"].replace("As", "Ks")), "twice"),
        (lambda record: record["hands"].update({"4": record["hands"]["0"]}), "the hands are not"),
        (lambda record: record["settlement"]["lines"][0].update(paid="20.01"), "paid 20.01"),
        (lambda record: record["settlement"]["meter"].update(after="1.00"), "the meter"),
        (lambda record: record["proof"].update(commitment="0" * 64), "does not match the hash"),
    ],
)
def test_an_export_verifies_with_no_database_unless_changed(run, played, tmp_path, change, finding):
    records = json.loads(run("history", "--json").out)
    change(records[1])
    path = tmp_path / "rounds.json"
    path.write_text(json.dumps(records, indent=4), encoding="utf-8-sig", newline="\r\n")
    ran = run("verify", path, "--db", tmp_path / "none.db")
    assert (ran.code, (finding or "All 3 rounds check out") in ran.out) == (1 if finding else 0, True)


@pytest.mark.parametrize("cut", [-3, -500, 1])
def test_an_export_that_is_cut_short_is_refused(run, played, tmp_path, cut):
    (tmp_path / "cut.json").write_text(run("history", "--json").out[:cut])
    assert run("verify", tmp_path / "cut.json").code == 2


def test_a_record_with_an_edited_paytable_does_not_pass_for_the_preset(run, played, tmp_path):
    records = json.loads(run("history", "--json").out)
    records[0]["round"]["rules"]["max_ante"] = "400"
    (tmp_path / "rounds.json").write_text(json.dumps(records))
    assert "custom (not a preset" in run("verify", tmp_path / "rounds.json").out
    assert run("verify", tmp_path / "rounds.json", "--rules", "progressive")[:2] == (
        1,
        "Round 3 FAILS: it was paid under other rules.\n1 of 3 failed.\n",
    )
