import pickle

import pytest

from caribbean_stud import Casino
from caribbean_stud.casino import history
from caribbean_stud.casino.errors import DamagedError
from caribbean_stud.casino.history import exports, workers
from tests.tabletop import act, bet, seat_players


def play_rounds(casino, rounds):
    players = seat_players(casino, 2)
    for number in range(rounds):
        for player in players:
            bet(casino, player)
        for player in players:
            act(casino, player, "raise" if number % 2 else "fold")
    return players


@pytest.mark.parametrize("worth_workers", [1, 1000])
def test_work_in_parts_gives_what_one_pass_does(db, monkeypatch, worth_workers):
    monkeypatch.setattr(workers, "PART", 3)
    monkeypatch.setattr(workers, "WORTH_WORKERS", worth_workers)
    with Casino.open(db) as casino:
        player, _ = play_rounds(casino, 8)
        bet(casino, player)
        casino.db.execute("UPDATE wagers SET paid = paid + 1 WHERE round_id = 5")
        for parted, whole in (
            (exports.all_as_csv(casino.db, player), exports.as_csv(history.entries(casino.db, player))),
            (exports.all_as_json(casino.db, None), exports.as_json(casino.db, history.entries(casino.db, None))),
        ):
            assert "".join(parted) == "".join(whole)
        checks = list(history.check_all(casino.db))
    assert [(check.round, bool(check.problems)) for check in checks] == [(n, n == 5) for n in range(8, 0, -1)]


@pytest.mark.parametrize(
    "change",
    [
        "UPDATE wagers SET paid = paid + 1 WHERE wager = 'raise' AND {}",
        "UPDATE wagers SET stake = 1 WHERE wager = 'ante' AND {}",
        "UPDATE wagers SET wager = 'tip' WHERE wager = 'raise' AND {}",
        "INSERT INTO wagers SELECT round_id, seat, 'envy', 0, 100 FROM plays WHERE {}",
        "DELETE FROM wagers WHERE {}",
        "UPDATE moves SET move = 'fold' WHERE step = 0 AND {}",
        "UPDATE moves SET move = 'declare' WHERE step = 0 AND {}",
        "DELETE FROM moves WHERE {}",
        "UPDATE plays SET seed = 'another' WHERE {}",
        "UPDATE rounds SET secret = zeroblob(32) WHERE id = 2",
        "UPDATE rounds SET deck = (SELECT deck FROM rounds WHERE id = 1) WHERE id = 2",
        "UPDATE rounds SET deck = NULL WHERE id = 2",
        "UPDATE rounds SET meter_after = meter_after + 1 WHERE id = 2",
    ],
)
def test_a_changed_round_fails_and_its_neighbours_pass(change):
    with Casino.practice(seed=1) as casino:
        play_rounds(casino, 3)
        casino.db.execute(change.format("round_id = 2 AND seat = 4"))
        assert [check.round for check in history.check_all(casino.db) if check.problems] == [2]


def test_a_workers_trouble_with_the_file_reaches_its_parent():
    error = pickle.loads(pickle.dumps(DamagedError("casino.db", "it is damaged")))
    assert (type(error), str(error)) == (DamagedError, str(DamagedError("casino.db", "it is damaged")))
