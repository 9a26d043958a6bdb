import json

import pytest

from caribbean_stud import Card, Casino, Exchange, IllegalActionError, advise, jsonable
from caribbean_stud.casino import history, upkeep
from caribbean_stud.casino.coach.review import costliest_mistakes, review
from caribbean_stud.casino.storage.audit import audit
from tests.tabletop import JUNK, QUALIFIES, act, bet, seat_players

FOUR_TO_A_ROYAL, SWAP = "Td Jd Qd Kd 3s", Exchange(Card("3s"))


def test_an_exchange_is_paid_once_kept_from_neighbours_and_survives_a_restart(casino, stack, db):
    me, neighbour = seat_players(casino, 2, "oasis")
    stack(FOUR_TO_A_ROYAL, JUNK, QUALIFIES, draws="Ad")
    bet(casino, me)
    bet(casino, neighbour)
    assert "Ad" not in str(jsonable(casino.hint(me)))
    for _ in range(2):
        you = act(casino, me, SWAP).you
    assert (you.balance, you.play.drawn, you.play.actions) == (980, Card("Ad"), ("raise", "fold"))
    with pytest.raises(IllegalActionError, match="already exchanged"):
        act(casino, me, "exchange Td")
    seen = casino.look(neighbour)
    assert (seen.table.round.seats[0].fee, "3s" in str(jsonable(seen))) == (10, False)
    with Casino.open(db) as restarted:
        assert jsonable(restarted.look(me).you) == jsonable(you)
        act(restarted, neighbour, "fold")
        assert act(restarted, me, "raise").you.balance == 3000
    (entry,) = history.entries(casino.db, me)
    assert (entry.hand.name, entry.discard, entry.results["exchange"]) == ("royal flush", SWAP.card, -10)
    assert audit(casino.db).problems == []


def test_a_round_with_an_exchange_verifies_from_the_file_and_from_an_export(casino, run, tmp_path):
    (me,) = seat_players(casino, 1, "oasis")
    act(casino, me, Exchange(bet(casino, me).you.play.hand.cards.cards[0]))
    act(casino, me, "raise")
    (export := tmp_path / "rounds.json").write_text(run("history", "--json").out)
    assert (run("verify").code, run("verify", export).code) == (0, 0)
    [record] = json.loads(export.read_text())
    del record["round"]["discards"]
    export.write_text(json.dumps(record))
    assert run("verify", export).code == 1


def test_the_coach_warns_at_both_decisions_and_the_review_counts_both(casino, stack):
    (me,) = seat_players(casino, 1, "oasis")
    stack(FOUR_TO_A_ROYAL, QUALIFIES, draws="3h")
    bet(casino, me)
    for wrong in ("exchange Td", "fold"):
        lesson = act(casino, me, wrong, warn=True).you.play.lesson
        assert (lesson.open, str(lesson.first_choice), lesson.cost > 0) == (True, wrong, True)
        act(casino, me, wrong)
    first, second = advise(FOUR_TO_A_ROYAL, "9c", rules="oasis"), advise("3h Jd Qd Kd 3s", "9c", seen="Td")
    given_up = first.values[SWAP] - first.values[Exchange(Card("Td"))] + second.cost
    result = review(casino.db, me)
    assert (result.decisions, result.right, result.mistakes.cents) == (2, 0, -round(given_up * 1000))
    assert result.edge + result.mistakes + result.luck + result.side_bets == result.net == -20
    assert costliest_mistakes(casino.db, me)[0].advice.best == SWAP


def test_an_exchange_that_the_balance_does_not_cover_is_neither_offered_nor_advised(casino, stack):
    (me,) = seat_players(casino, 1, "oasis")
    stack(FOUR_TO_A_ROYAL, QUALIFIES)
    assert bet(casino, me, 300).you.play.actions == ("raise", "fold")
    with pytest.raises(IllegalActionError, match="must cover the fee and the raise"):
        act(casino, me, SWAP)
    assert not act(casino, me, "fold", warn=True).you.play.lesson.mistaken


def test_the_clock_exchanges_when_that_is_best_and_then_decides(casino, stack, clock):
    players = seat_players(casino, 2, "oasis")
    stack(FOUR_TO_A_ROYAL, "Qc 8d 7h 4s 2c", QUALIFIES, draws="Kh")
    for player in players:
        bet(casino, player)
    clock.advance(30)
    upkeep.run_clocks(casino, players)
    made = [(entry.discard, entry.decision, entry.by_clock) for entry in history.entries(casino.db, None)]
    assert made == [(None, "fold", True), (SWAP.card, "raise", True)]


def test_the_terminal_takes_an_exchange_and_settle_prices_one(at_terminal, stack, run):
    stack(FOUR_TO_A_ROYAL, QUALIFIES, draws="2d")
    out = at_terminal("10\nh\ne\n4s\n3s\nr\n", "oasis")
    for shown in ("best play is to exchange 3s", "You hold", "You exchanged 3s for 2d", "net +100.00"):
        assert shown in out
    terms = ("--dealer", QUALIFIES, "--ante", 10, "--exchange", "3s 2d", "--rules", "oasis", "--json")
    assert json.loads(run("settle", FOUR_TO_A_ROYAL, *terms).out)["net"] == "100.00"
