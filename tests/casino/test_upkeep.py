import pytest

from caribbean_stud import Money
from caribbean_stud.casino import history, upkeep
from caribbean_stud.casino.company import hosting
from caribbean_stud.casino.errors import NotSeatedError
from caribbean_stud.casino.service import Casino
from caribbean_stud.casino.storage.audit import audit
from caribbean_stud.casino.storage.database import Database
from caribbean_stud.casino.table import tables
from tests.tabletop import FLUSH, JUNK, NO_QUALIFY, PAIR, QUALIFIES, ROYAL, act, bet, play, seat_players


@pytest.fixture
def wait(clock, casino):
    """Let time pass, with a server running or not."""
    upkeep.tick(casino, ())

    def wait(seconds, present=(), running=True):
        for _ in range(seconds // 10):
            clock.advance(10)
            if running:
                upkeep.run_clocks(casino, present)
                upkeep.tick(casino, present)
                upkeep.free_idle_seats(casino)

    return wait


def test_alone_there_is_no_clock(casino, wait):
    (player,) = seat_players(casino, 1)
    assert bet(casino, player, jackpot=True).seconds_left is None
    wait(2000)
    assert casino.look(player).you.play.actions


def test_a_player_who_does_not_bet_sits_out(casino, wait):
    first, _ = seat_players(casino, 2)
    assert casino.look(first).seconds_left is None
    assert bet(casino, first).seconds_left == 30
    wait(30)
    scene = casino.look(first)
    assert ([chair.sitting_out for chair in scene.table.chairs], scene.table.phase) == ([False, True], "deciding")


def test_a_latecomer_gets_time_to_bet_but_leaving_and_rejoining_cannot_stall_the_table(casino, wait):
    first, second, guest = seat_players(casino, 3)
    table, left = bet(casino, first).table.id, []
    for _ in range(3):
        wait(10)
        casino.leave(guest)
        left.append(casino.join(guest, table).seconds_left)
    wait(10)
    assert (left, casino.look(second).table.phase) == ([30, 20, 10], "deciding")


def test_the_clock_makes_the_optimal_play_only_when_it_runs_out_and_history_says_so(casino, wait, stack):
    players = seat_players(casino, 2)
    stack(PAIR, JUNK, QUALIFIES)
    for player in players:
        bet(casino, player)
    wait(20)
    assert casino.look(players[0]).you.play.actions
    wait(10)
    made = [(entry.decision, entry.by_clock, entry.first_choice) for entry in history.entries(casino.db, None)]
    assert made == [("fold", True, None), ("raise", True, None)]


@pytest.mark.parametrize(("connected", "net"), [(True, 9), (False, 59)])
def test_silence_forfeits_a_prize_but_a_disconnected_player_is_declared_for(casino, wait, stack, connected, net):
    player, other = seat_players(casino, 2)
    casino.sit_out(other)
    casino.configure(player, auto_declare=False)
    stack(FLUSH, NO_QUALIFY)
    play(casino, player, jackpot=True)
    wait(30, present=[player] * connected)
    assert casino.look(player).you.play.net == Money(net)


def test_clocks_start_afresh_after_a_restart(casino, wait, db):
    first, _ = seat_players(casino, 2)
    bet(casino, first)
    wait(20)
    with Casino(Database(db), sources=casino.tables.sources) as restarted:
        assert (casino.look(first).seconds_left, restarted.look(first).seconds_left) == (10, 30)


def test_nobody_can_sit_on_a_royal_while_others_feed_the_meter(casino, wait, stack):
    (sitter,), (feeder,) = seat_players(casino, 1), seat_players(casino, 1)
    casino.configure(sitter, auto_declare=False)
    stack(ROYAL, NO_QUALIFY)
    bet(casino, sitter, jackpot=True)
    play(casino, feeder, "fold", jackpot=True)
    wait(5000, running=False)
    wait(600)
    assert casino.look(sitter).you.play.actions
    wait(10)
    played = casino.look(sitter).you.play
    assert (played.by_clock, played.net, audit(casino.db).problems) == (True, Money("10010.40"), [])


def test_idle_seats_are_freed_but_never_an_open_round_a_watched_seat_or_a_terminals(casino, wait, monkeypatch):
    idle, playing, watching = (seat_players(casino, 1)[0] for _ in range(3))
    terminal = casino.players.profile()
    casino.sit(terminal)
    bet(casino, playing)
    wait(900, present=[watching])
    with pytest.raises(NotSeatedError):
        casino.look(idle)
    assert casino.db.value("SELECT count(*) FROM tables") == 3
    monkeypatch.setattr(tables, "MAX_TABLES", 2)
    casino.sit(idle)  # Only the watched table counts towards the limit.
    assert act(casino, playing, "fold").you.balance == Money(990)


def test_computer_players_go_with_a_table_that_was_walked_away_from(casino, wait):
    (player,) = seat_players(casino, 1)
    hosting.seat_computers(casino, player)
    wait(tables.IDLE_SECONDS + 10)
    assert [casino.db.value(f"SELECT count(*) FROM {table}") for table in ("computers", "tables")] == [0, 0]


def test_a_host_cannot_keep_a_clock_running_by_changing_its_length(casino, wait):
    guest, host = seat_players(casino, 2)
    bet(casino, host)
    play(casino, guest)
    for _ in range(3):
        assert casino.look(guest).table.phase == "deciding"
        casino.set_clock(host, 10)
        casino.set_clock(host, 600)
        wait(200, present=[guest, host])
    assert casino.look(guest).table.phase == "betting"


def test_a_tournament_ends_if_its_last_person_has_gone_while_another_waits(casino, wait):
    guest, host = seat_players(casino, 2)
    hosting.start_tournament(casino, host, computers=2)
    hosting.concede(casino, guest)
    wait(910, present=[guest])
    assert casino.look(guest).table.tournament.is_over
