import csv
import json
import re
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from caribbean_stud import Action, IllegalActionError, InputError, Money, Rules
from caribbean_stud.casino import history
from caribbean_stud.casino.coach.review import course, review
from caribbean_stud.casino.errors import NotFoundError, TableFullError
from caribbean_stud.casino.history import exports
from caribbean_stud.casino.service import Casino
from caribbean_stud.casino.storage.audit import audit
from caribbean_stud.game.formats.json_values import jsonable
from caribbean_stud.game.moves import DECISIONS, DECLARATIONS, Exchange
from tests.tabletop import FLUSH, JUNK, NO_QUALIFY, QUALIFIES, ROYAL, act, bet, play, seat_players


def test_stakes_leave_the_balance_when_placed_and_the_meter_grows_at_the_deal(casino, stack):
    first, second = seat_players(casino, 2)
    stack(FLUSH, JUNK, QUALIFIES)
    scene = bet(casino, first, jackpot=True)
    assert (scene.you.balance, scene.meter, scene.table.round) == (Money(989), Money(10000), None)
    assert bet(casino, second).meter == Money("10000.70")
    assert act(casino, first, "raise").you.balance == Money(969)
    assert act(casino, second, "fold").you.balance == Money(990)
    assert (casino.look(first).you.balance, casino.look(first).meter) == (Money(1159), Money(10000))
    assert audit(casino.db).problems == []


def test_a_terminal_profile_is_not_the_browser_player_of_that_name(casino):
    browser, _ = casino.players.register("Ann")
    assert casino.players.profile("Ann") == casino.players.profile(" ann ") != browser
    assert casino.players.get(browser).balance == Money(1000)


def test_a_repeated_action_is_applied_once(casino, stack):
    (player,) = seat_players(casino, 1)
    stack(FLUSH, QUALIFIES)
    commitment = casino.look(player).table.commitment
    for _ in range(2):
        round = casino.bet(player, commitment, 10).table.round.id
    for _ in range(2):
        casino.act(player, round, Action.RAISE)
    assert casino.bet(player, commitment, 10).you.balance == Money(1110)
    bet(casino, player)
    assert casino.act(player, round, Action.RAISE).you.play.actions == ("raise", "fold")


def test_a_conflicting_or_stale_action_is_refused_and_changes_nothing(casino):
    (player,) = seat_players(casino, 1)
    commitment = casino.look(player).table.commitment
    before = casino.bet(player, commitment, 10)
    for attempt in (
        lambda: casino.bet(player, commitment, 20),
        lambda: bet(casino, player),
        lambda: casino.act(player, 99, Action.FOLD),
        lambda: act(casino, player, "declare"),
        lambda: casino.leave(player),
        lambda: casino.sit(player, "online"),
        lambda: casino.start_again(player),
    ):
        with pytest.raises(IllegalActionError):
            attempt()
    assert jsonable(casino.look(player)) == jsonable(before)
    act(casino, player, "fold")
    with pytest.raises(IllegalActionError, match="another deck"):
        casino.bet(player, "0" * 64, 10)


def test_a_bet_needs_the_raise_behind_it(casino):
    (player,) = seat_players(casino, 1)
    with pytest.raises(IllegalActionError, match="needs 1,002"):
        bet(casino, player, 334)


def test_the_same_cards_and_rules_come_back_after_leaving(casino, db):
    player = casino.players.profile()
    casino.sit(player, Rules.load().with_changes(name="old", raise_pays={"pair": 9}))
    before = bet(casino, player)
    with Casino.open(db) as later:
        assert jsonable(later.resume(player, "online")) == jsonable(before)
        assert later.rules_at(player).raise_pays[1] == 9
        act(later, player, "fold")
        assert later.resume(player, "online").table.rules == "online"


def test_starting_again_is_a_recorded_choice_below_100(casino):
    (player,) = seat_players(casino, 1)
    for ante in (300, 200, 150, 100, 80, 50, 20):
        scene = play(casino, player, "fold", ante)
    assert (scene.you.balance, scene.you.may_start_again) == (Money(100), False)
    assert not bet(casino, player, 1).you.may_start_again
    assert act(casino, player, "fold").you.may_start_again
    assert casino.start_again(player).you.balance == Money(1000)
    assert (history.restarts(casino.db, player), audit(casino.db).problems) == (1, [])
    play(casino, player, "fold", 5)
    entries, looked_back = list(history.entries(casino.db, player)), review(casino.db, player)
    assert [entry.started_again for entry in entries[:3]] == [None, 901, None]
    assert (looked_back.net, looked_back.restarts, looked_back.granted) == (-906, 1, 901)
    assert (course(casino.db, player).cents[-3:], course(casino.db, player).restarts) == ([10000, 9900, 9400], [8])
    assert [row["started_again"] for row in csv.DictReader(exports.as_csv(entries))][:2] == ["", "901.00"]
    assert json.loads("".join(exports.as_json(casino.db, entries)))[1]["notes"][0]["started_again"] == "901.00"


def test_an_eighth_player_is_told_that_the_table_is_full_and_keeps_their_seat(casino):
    table = casino.look(seat_players(casino, 7)[0]).table.id
    (eighth,) = seat_players(casino, 1)
    with pytest.raises(TableFullError):
        casino.join(eighth, table)
    assert len(casino.look(eighth).table.chairs) == 1


def test_the_deal_waits_for_nobody_who_has_left_or_sits_out(casino):
    first, second, third = seat_players(casino, 3)
    bet(casino, first)
    casino.sit_out(second)
    assert casino.look(first).table.phase == "betting"
    casino.leave(third)
    assert casino.look(first).table.phase == "deciding"


def test_winners_are_declared_for_unless_they_turn_it_off(casino, stack):
    (player,) = seat_players(casino, 1)
    stack(FLUSH, NO_QUALIFY)
    assert play(casino, player, jackpot=True).you.play.net == Money(59)
    casino.configure(player, auto_declare=False)
    stack(FLUSH, NO_QUALIFY)
    assert play(casino, player, jackpot=True).you.play.actions == ("declare", "pass")
    scene = act(casino, player, "pass")
    assert (scene.you.play.net, "unclaimed" in scene.you.play.lines[-1].reason) == (Money(9), True)


def test_tables_share_a_meter_only_if_their_jackpot_rules_match(casino):
    same = Rules.load().with_changes(max_ante=50, jackpot={"pays": {"flush": "50 for 1"}})
    other = Rules.load().with_changes(jackpot={"pays": {"flush": 60}})
    players = [seat_players(casino, 1, rules)[0] for rules in (None, same, other)]
    bet(casino, players[0], jackpot=True)
    assert [str(casino.look(player).meter) for player in players] == ["10000.70", "10000.70", "10000.00"]


def test_between_tables_the_round_settled_first_is_paid_first(casino, stack):
    players = [seat_players(casino, 1)[0] for _ in range(2)]
    for player in players:
        stack(ROYAL, QUALIFIES)
        bet(casino, player, jackpot=True)
    paid = [act(casino, player, "raise").you.play.lines[-1].net + Money(1) for player in reversed(players)]
    assert paid == [Money("10001.40"), Money(10000)]
    assert history.settled(casino.db, 2).settlement.meter.before == Money("10001.40")
    assert audit(casino.db).problems == []


def test_only_the_host_changes_the_clock_and_a_shorter_one_catches_nobody_out(casino, clock):
    guest, host = seat_players(casino, 2)
    assert casino.set_clock(host, 600).table.clock_seconds == 600
    bet(casino, host)
    clock.advance(100)
    assert casino.set_clock(host, 20).seconds_left == 20
    clock.advance(15)
    assert casino.set_clock(host, 10).seconds_left == 5
    with pytest.raises(InputError):
        casino.set_clock(host, 9)
    with pytest.raises(IllegalActionError):
        casino.set_clock(guest, 90)
    casino.leave(host)
    assert casino.set_clock(guest, 90).table.clock_seconds == 90


def test_a_bet_can_be_taken_back_until_the_deal(casino):
    first, second, third = seat_players(casino, 3)
    commitment = bet(casino, first, jackpot=True).table.commitment
    for _ in range(2):
        scene = casino.take_back(first)
    assert (scene.you.balance, scene.seconds_left, scene.table.commitment) == (1000, None, commitment)
    bet(casino, third)
    bet(casino, first, 20)
    casino.leave(third)
    assert bet(casino, second).table.phase == "deciding"
    with pytest.raises(IllegalActionError, match="have been dealt"):
        casino.take_back(first)
    found = audit(casino.db)
    assert (casino.players.get(third).balance, found.rounds, found.problems) == (1000, 1, [])


def test_the_host_frees_a_seat_but_not_in_the_middle_of_its_hand(casino):
    guest, host, absent = seat_players(casino, 3)
    for player in (guest, host):
        bet(casino, player)
    with pytest.raises(IllegalActionError, match="only the table's host"):
        casino.free_seat(guest, 5)
    table = casino.free_seat(host, 5).table
    assert ([chair.seat for chair in table.chairs], table.phase) == ([3, 4], "deciding")
    with pytest.raises(IllegalActionError, match="middle of a hand"):
        casino.free_seat(host, 3)
    assert casino.tables.find(absent) is None


def test_a_link_works_once_and_tokens_are_stored_hashed(casino):
    player, token = casino.players.register()
    code = casino.players.make_link(player)
    assert casino.players.identify(code) is None
    _, second = casino.players.use_link(code)
    assert casino.players.identify(token) == casino.players.identify(second) == player
    with pytest.raises(NotFoundError):
        casino.players.use_link(code)
    assert token.encode() not in b"".join(row[0] for row in casino.db.execute("SELECT hash FROM tokens"))


def test_history_holds_back_open_rounds_and_other_peoples(casino):
    (player,), (stranger,) = seat_players(casino, 1), seat_players(casino, 1)
    play(casino, player)
    bet(casino, player)
    assert [entry.round for entry in history.entries(casino.db, player)] == [1]
    for round, asker in ((2, player), (1, stranger)):
        with pytest.raises(NotFoundError):
            history.replay(casino.db, round, asker)


def test_history_pages_through_every_hand_of_a_full_table(casino):
    players, held = seat_players(casino, 7), []
    for _ in range(2):
        for player in players:
            bet(casino, player)
        held += [str(act(casino, player, "raise").you.play.hand.cards) for player in players]
    assert [str(entry.hand) for entry in history.entries(casino.db, None, page=3)] == held[::-1]


RICH = Rules.load().with_changes(
    max_payout=40,
    max_round_payout=70,
    exchange_fee="0.5",
    raise_pays={"pair": "4 to 3"},
    jackpot={
        "seed": 20,
        "pays": {"pair": "7%", "two pair": "7%", "trips": 90, "straight": "100%"},
        "envy": {"two pair": 3},
    },
    bonus_pays=Rules.load("live").to_dict()["bonus_pays"],
)
STEPS = st.tuples(
    st.integers(0, 6),
    st.sampled_from(
        ["next"] * 12 + [*DECISIONS, *DECLARATIONS, "swap", "swap", "swap", "manual", "out", "hop", "hint"]
    ),
)


@settings(max_examples=6)
@given(st.integers(0, 10**6), st.lists(STEPS, min_size=150, max_size=200))
def test_any_actions_at_a_full_table_conserve_money_and_show_no_hidden_card(seed, steps):
    casino = Casino.practice(RICH, bankroll=150, seed=seed)
    players = seat_players(casino, 7, RICH)
    table_id = casino.look(players[0]).table.id
    for turn, (index, step) in enumerate(steps):
        waited = [player for player in players if (s := casino.look(player)).you.seat in s.table.waiting_for]
        player = waited[index % len(waited)] if step == "next" and waited else players[index]
        scene = casino.look(player)
        with suppress(IllegalActionError):
            if step == "next" and scene.table.phase == "betting":
                casino.sit_out(player) if scene.you.balance < Money(40) else None
                casino.bet(player, scene.table.commitment, "7.77", jackpot=turn % 3 > 0, bonus=2, seed="")
            elif step == "next" and scene.you.play and scene.you.play.actions:
                act(casino, player, scene.you.play.actions[turn % 4 == 0])
            elif step == "swap" and scene.you.play:
                act(casino, player, Exchange(scene.you.play.hand.cards.cards[turn % 5]))
            elif step in list(Action) and scene.table.round:
                act(casino, player, step)
            elif step == "manual":
                casino.configure(player, auto_declare=not scene.you.auto_declare)
            elif step == "out":
                casino.sit_out(player)
            elif step == "hint":
                casino.hint(player)
            elif step == "hop":
                casino.leave(player)
                casino.join(player, table_id)
        assert casino.db.value("SELECT sum(balance) FROM accounts") == 0
        assert_nothing_hidden_shows(casino, players[index])
        if turn % 20 == 19:  # What is kept in memory is what is stored.
            kept = [jsonable(casino.look(each)) | {"seconds_left": None} for each in players]
            casino.tables.forget(table_id)
            assert kept == [jsonable(casino.look(each)) | {"seconds_left": None} for each in players]
    assert audit(casino.db).problems == []
    checks = [history.check(casino.db, round) for round in history.settled_rounds(casino.db)]
    assert checks
    assert not any(check.problems for check in checks)


def assert_nothing_hidden_shows(casino, player):
    table, shown = casino.tables.of(player), str(jsonable(casino.look(player)))
    assert table.secret.hex() not in shown
    if table.open and table.open.round.deck:
        round, seat = table.open.round, table.seat_in_play(player)
        allowed = [
            *round.dealer.cards[: 1 if table.phase == "deciding" else 5],
            *round.hands.get(seat, ()),
            *(round.dealt(seat) if seat else ()),
        ]
        assert set(re.findall(r"\b[2-9TJQKA][cdhs]\b", shown)) == set(map(str, allowed))
        assert table.open.proof.secret not in shown


def test_a_newcomer_does_not_inherit_the_seats_last_hand(casino):
    leaver, stayer = seat_players(casino, 2)
    casino.sit_out(stayer)
    table = play(casino, leaver).table.id
    casino.leave(leaver)
    scene = casino.join(casino.players.register()[0], table)
    assert (scene.you.seat, scene.you.play, scene.table.chairs[0].in_round) == (
        scene.table.round.seats[0].seat,
        None,
        False,
    )


def test_practice_never_ends_with_too_little_to_bet_and_too_much_to_start_again():
    rules = Rules.load().with_changes(min_ante=50)
    casino = Casino.practice(rules, bankroll=170)
    you = play(casino, seat_players(casino, 1, rules)[0], "fold", 50).you
    assert (you.balance, you.covers_a_bet, you.may_start_again) == (Money(120), False, True)
