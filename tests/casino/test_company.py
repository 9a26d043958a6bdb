import json
import re
from functools import partial
from random import Random

import pytest

from benchmarks.bench_tournament import RULES, deals, flat, win_rate
from caribbean_stud import Casino, IllegalActionError, InputError, Money, Rules, jsonable
from caribbean_stud.casino import history, upkeep
from caribbean_stud.casino.belongings import belongings
from caribbean_stud.casino.coach.review import tally
from caribbean_stud.casino.company import hosting, results
from caribbean_stud.casino.company.computers import COMPUTERS
from caribbean_stud.casino.errors import NotFoundError
from caribbean_stud.casino.storage.audit import audit
from tests.tabletop import FLUSH, JUNK, PAIR, QUALIFIES, ROYAL, act, bet, play, seat_players


def checks_out(casino):
    rounds = list(history.settled_rounds(casino.db))
    return rounds and not audit(casino.db).problems and not any(history.check(casino.db, n).problems for n in rounds)


def play_hand(casino, players, antes=(10,) * 7, action="fold"):
    for player, ante in zip(players, antes, strict=False):
        bet(casino, player, ante)
    return [act(casino, player, action) for player in players][-1]


@pytest.mark.parametrize("rules", [Rules.load().with_changes(jackpot={"compulsory": True}), "oasis"])
def test_computers_fill_the_table_keep_nobody_waiting_and_move_no_money_but_the_houses(casino, rules):
    (me,) = seat_players(casino, 1, rules)
    table = hosting.seat_computers(casino, me).table
    assert (table.computer_seats, table.waiting_for) == ((1, 2, 3, 5, 6, 7), (4,))
    assert len({chair.computer.strategy for chair in table.chairs if chair.computer}) == 6
    for _ in range(5):
        dealt = bet(casino, me)
        assert (len(dealt.table.round.seats), dealt.table.waiting_for, dealt.seconds_left) == (7, (4,), None)
        scene = act(casino, me, "fold")
    proof, found = history.replay(casino.db, 5, me).proof, audit(casino.db)
    assert (list(proof.seeds), proof.unseeded) == ([4], table.computer_seats)
    assert (found.players, found.balances["player"], scene.meter) in ((1, 945, Money("10003.50")), (1, 950, None))
    assert {entry.player for entry in history.entries(casino.db, None)} == {"P0"}
    assert checks_out(casino)
    assert len(hosting.seat_computers(casino, me, 0).table.chairs) == 1


def test_a_computer_bets_by_its_habit_and_its_plate_shows_what_that_has_cost(casino, stack):
    (me,) = seat_players(casino, 1)
    hosting.seat_computers(casino, me, 2)
    antes = []
    for _ in range(3):
        stack(PAIR, FLUSH, JUNK, QUALIFIES)
        table = play(casino, me).table
        antes.append(table.round.seats[2].bet.ante)
    assert (table.chairs[2].name, antes, table.chairs[2].computer.net) == ("Barracuda", [10, 20, 40], -210)


def test_a_computers_win_takes_no_part_of_a_rounds_cap(casino, stack):
    (me,) = seat_players(casino, 1, Rules.load("online").with_changes(max_round_payout=120))
    hosting.seat_computers(casino, me, 1)
    stack(ROYAL, FLUSH, QUALIFIES)
    assert play(casino, me).you.play.net == 130
    assert audit(casino.db).problems == []


def test_a_friend_takes_a_computers_seat_but_never_changes_a_deal_that_has_been_bet_on(casino):
    host, guest = sorted(seat_players(casino, 2))
    table = hosting.seat_computers(casino, host).table
    bet(casino, host)
    with pytest.raises(IllegalActionError, match="fixed until the deal"):
        hosting.seat_computers(casino, host, 0)
    friend = casino.players.register("Friend")[0]
    scene = casino.join(friend, table.id)
    assert (len(scene.table.chairs), scene.you.may_bet, scene.table.computer_seats) == (7, False, table.computer_seats)
    assert len(bet(casino, guest).table.round.seats) == 7
    act(casino, host, "fold")
    scene = act(casino, guest, "fold")
    assert (len(scene.table.computer_seats), len(scene.table.waiting_for), checks_out(casino)) == (4, 3, True)


def test_a_bet_made_before_the_computers_seats_changed_is_refused(casino):
    host, guest = sorted(seat_players(casino, 2))
    seen = casino.look(guest).table
    for change in (
        lambda: hosting.seat_computers(casino, host),
        lambda: casino.join(casino.players.profile(), seen.id),
    ):
        commitment = casino.look(guest).table.commitment
        change()
        with pytest.raises(IllegalActionError, match="another deck's hash"):
            casino.bet(guest, commitment, 10)


def test_taking_back_the_only_bet_takes_the_computers_bets_with_it(casino):
    host, _ = sorted(seat_players(casino, 2))
    hosting.seat_computers(casino, host)
    bet(casino, host)
    assert not any(chair.bet for chair in casino.take_back(host).table.chairs)
    found = audit(casino.db)
    assert (found.balances["stakes"], found.problems) == (0, [])


@pytest.mark.parametrize("move_on", [hosting.rematch, hosting.end_tournament])
def test_a_move_sent_again_is_still_a_repeat_once_a_tournament_has_begun_or_ended(casino, move_on):
    host, guest = players = sorted(seat_players(casino, 2))
    before = play_hand(casino, players).table.round.id
    assert hosting.start_tournament(casino, host, 10).table is casino.act(guest, before, "fold").table
    last = [play_hand(casino, players) for _ in range(10)][-1].table.round.id
    assert move_on(casino, host).table is casino.act(guest, last, "fold").table
    with pytest.raises(IllegalActionError, match="not being played"):
        casino.act(guest, last, "raise")


def test_a_tournament_runs_on_chips_of_its_own_to_a_result_and_a_rematch(casino, stack):
    players = seat_players(casino, 2)
    host = min(players)
    scene = hosting.start_tournament(casino, host, 10, computers=2)
    assert (scene.meter, scene.you.balance, len(scene.table.tournament.standings)) == (None, 1000, 4)
    with pytest.raises(InputError, match="no jackpot bet"):
        bet(casino, host, jackpot=True)
    for hand in range(10):
        assert scene.table.tournament.secret_antes == (hand == 9)
        scene = play_hand(casino, players)
    assert (scene.table.tournament.is_over, scene.you.balance, scene.you.may_bet) == (True, 900, False)
    assert (casino.players.get(host).balance, tally(casino.db, host).rounds, checks_out(casino)) == (1000, 0, True)

    (summary,) = results.past(casino.db, host)
    result = results.result(casino.db, summary.id, host)
    places = {standing.seat: standing.place for standing in result.standings}
    assert places[3] == places[4]
    assert result.stacks[4] == tuple(range(1000, 899, -10))
    for standing in result.standings:
        split = result.reviews[standing.seat]
        assert split.edge + split.mistakes + split.luck == standing.stack - Money(1000)
    assert history.replay(casino.db, result.rounds[0].round, host).play.net == -10
    with pytest.raises(NotFoundError):
        results.result(casino.db, summary.id, casino.players.register()[0])

    again = hosting.rematch(casino, host).table.tournament
    assert (again.played, {standing.stack for standing in again.standings}, len(again.standings)) == (0, {1000}, 4)


def test_a_secret_last_ante_is_in_no_other_scene_before_the_deal(casino):
    first, second = seat_players(casino, 2)
    hosting.start_tournament(casino, second, 10, computers=1)
    for _ in range(9):
        play_hand(casino, [first, second])
    assert bet(casino, first, "123.45").you.bet.ante == Money("123.45")
    shown = casino.look(second)
    assert not re.search(r"123\.45|786\.55", json.dumps(jsonable(shown)))
    assert not any(chair.bet for chair in shown.table.chairs)
    assert Money("123.45") in [seat.bet.ante for seat in bet(casino, second).table.round.seats]


def test_a_tournament_goes_on_from_the_same_cards_after_a_restart_or_a_long_wait(casino, db, clock):
    (me,) = seat_players(casino, 1)
    hosting.start_tournament(casino, me, 10, computers=3)
    play_hand(casino, [me])
    for _ in range(100):
        clock.advance(10)
        upkeep.tick(casino, ())
    upkeep.free_idle_seats(casino)
    before = bet(casino, me)
    with Casino.open(db) as restarted:
        assert jsonable(restarted.resume(me, "online")) == jsonable(before)
    act(casino, me, "fold")
    with pytest.raises(IllegalActionError, match="in a tournament"):
        casino.sit(me, "online")


def test_a_seat_that_does_not_bet_in_time_antes_the_minimum(casino, clock):
    first, second = seat_players(casino, 2)
    hosting.start_tournament(casino, second, 10)
    bet(casino, first)
    for _ in range(2):
        clock.advance(30)
        upkeep.run_clocks(casino, ())
    assert [seat.bet.ante for seat in casino.look(first).table.round.seats] == [10, 1]
    assert checks_out(casino)


def test_those_who_go_out_rank_by_how_long_they_lasted_and_the_last_one_in_wins(casino, stack):
    players = seat_players(casino, 3, Rules.load("online").with_changes(min_ante=10))
    hosting.start_tournament(casino, min(players), 10)
    stack(JUNK, PAIR, FLUSH, QUALIFIES)
    standings = play_hand(casino, players, (330, 10, 10), "raise").table.tournament.standings
    assert [(each.seat, each.is_out, each.to_lead) for each in standings] == [
        (5, False, None),
        (4, False, Money("160.01")),
        (3, True, None),
    ]
    stack(JUNK, FLUSH, QUALIFIES)
    ended = play_hand(casino, players[1:], (320, 10), "raise").table.tournament
    assert (ended.is_over, [(each.seat, each.place) for each in ended.standings]) == (True, [(5, 1), (4, 2), (3, 3)])
    scene = hosting.end_tournament(casino, players[0])
    assert (scene.table.tournament, scene.you.balance, scene.you.may_bet) == (None, 1000, True)


def test_a_late_arrival_watches_and_joins_the_next_and_computers_play_out_a_tournament_left_to_them(casino, stack):
    (host,) = seat_players(casino, 1)
    table = hosting.start_tournament(casino, host, 10, computers=6).table
    late = casino.players.register("Late")[0]
    scene = casino.join(late, table.id)
    assert (scene.you.watching, scene.table.tournament.watching, len(scene.table.chairs)) == (True, ("Late",), 7)
    with pytest.raises(IllegalActionError, match="not in this tournament"):
        bet(casino, late)
    play_hand(casino, [host])
    scene = hosting.concede(casino, host)
    ended = scene.table.tournament
    assert (ended.is_over, ended.played, ended.standings[-1].name, scene.you.play.net) == (True, 10, "P0", -10)
    assert results.result(casino.db, ended.id, late).seat is None
    again = hosting.rematch(casino, host).table.tournament.standings
    assert ([each.is_computer for each in again].count(False), len(again), checks_out(casino)) == (2, 7, True)


@pytest.mark.parametrize(
    ("terms", "cause"),
    [
        ({"hands": 15}, "10, 20 or 30"),
        ({"computers": 7}, "from 0 to 6"),
        ({}, "takes two"),
        ({"computers": 1, "rules": Rules.load().with_changes(min_ante=400)}, "doesn't cover"),
    ],
)
def test_a_tournament_that_cannot_be_played_is_refused(casino, terms, cause):
    (me,) = seat_players(casino, 1)
    with pytest.raises((InputError, IllegalActionError), match=cause):
        hosting.start_tournament(casino, me, **terms)
    assert casino.look(me).table.tournament is None


def test_the_computers_tournament_bets_beat_flat_betting():
    random = Random(1)
    dealt = deals(300, random)
    tournaments = [random.choices(dealt, k=10) for _ in range(150)]
    for computer in COMPUTERS.values():
        assert win_rate([partial(computer.tournament_ante, RULES), *[flat(10)] * 3], tournaments) > 0.4


def test_the_terminal_plays_beside_computers_and_through_a_tournament_that_outlives_it(run):
    out = run("play", "--computers", 2, "--coach", "off", typed="\nf\n#\n").out
    assert re.search(r"(?s)Computer .*Barracuda +always-raise, doubles after a loss +10\.00 +raised", out)
    assert len(re.findall(r"Next deck [0-9a-f]{12}\b", out)) == 2
    assert len(re.findall(r"\b[0-9a-f]{64}\b", out)) == 1
    assert "Hand 5 of 10" in run("play", "--tournament", 10, typed="\nf\n" * 4).out
    out = run("play", typed="\nf\n" * 6 + "y\n").out
    for shown in (
        "goes on first",
        "Hand 5 of 10",
        "antes stay secret",
        "To lead",
        "Luck",
        "with 900.00",
        "Hand 1 of 10",
    ):
        assert shown in out
    assert "You leave with 990.00" in run("play", typed="leave\ny\nn\n").out
    assert run("play", "--tournament", 11)[::2] == (2, "Error: hands: a tournament has 10, 20 or 30, not 11\n")


def test_a_tournament_counts_among_what_a_link_would_leave_behind(casino):
    player = casino.players.register()[0]
    casino.sit(player)
    hosting.start_tournament(casino, player, computers=1)
    assert belongings(casino, player) == ["1 tournament"]
