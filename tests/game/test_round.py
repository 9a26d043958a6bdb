import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from caribbean_stud import (
    Action,
    Deck,
    IllegalActionError,
    InputError,
    Money,
    Phase,
    Round,
    Rules,
    View,
    from_json,
    to_json,
)

FLUSH, JUNK, NO_QUALIFY, QUALIFIES = "2h 6h 9h Jh Kh", "7c 5d 4s 3h 2c", "Ac Qd Ts 8c 4d", "9c 9d Ts 8c 4d"
ROYALS = "Td Jd Qd Kd Ad", "Th Jh Qh Kh Ah"
STRAIGHT_FLUSHES = "5s 6s 7s 8s 9s", "5h 6h 7h 8h 9h"
BOTH_SIDE_BETS = Rules.load().with_changes(bonus_pays=Rules.load("live").to_dict()["bonus_pays"])


def dealt(*hands, rules=None, ante=10, jackpot=True):
    round = Round(rules)
    for seat in range(1, len(hands)):
        round = round.bet(seat, ante, jackpot=jackpot)
    return round.deal(Deck.stacked(*hands))


def raised(*hands, **table):
    round = dealt(*hands, **table)
    for seat in round.waiting_for:
        round = round.raise_(seat)
    return round


def prizes(settlement):
    return {line.seat: str(line.paid) for line in settlement.lines if line.wager == "jackpot"}


def test_packets_go_left_to_right_and_settlement_right_to_left():
    round = Round().bet(6, 10).bet(2, 10).deal(Deck.stacked(FLUSH, JUNK, QUALIFIES))
    assert (str(round.view(2).hand), str(round.view(6).hand), str(round.public_view().upcard)) == (FLUSH, JUNK, "9c")
    lines = round.fold(6).raise_(2).settle().lines
    assert [(line.seat, line.wager, str(line.net)) for line in lines] == [
        (6, "ante", "-10.00"),
        (2, "ante", "10.00"),
        (2, "raise", "100.00"),
    ]


@pytest.mark.parametrize(
    ("attempt", "cause"),
    [
        (lambda round: round.raise_(1), "already chosen to raise"),
        (lambda round: round.fold(1), "already chosen to raise"),
        (lambda round: round.bet(3, 10), "bets are closed"),
        (lambda round: round.raise_(5), "seat 5 has no bet"),
        (lambda round: round.declare(1), "only a seat that raised"),
        (lambda round: round.deal(), "already been dealt"),
        (lambda round: round.settle(), "seat 2 has yet to raise or fold"),
        (lambda _: Round().deal(), "nobody has bet"),
        (lambda _: Round().bet(8, 10), "no seat 8"),
        (lambda _: Round().bet(1, 10).bet(1, 10), "already bet"),
        (lambda _: Round().bet(1, 10).raise_(1), "not been dealt"),
        (lambda _: Round().bet(1, 10, jackpot=True, balance="30.99"), "needs 31.00"),
    ],
)
def test_an_illegal_action_is_a_typed_error(attempt, cause):
    round = dealt(FLUSH, JUNK, QUALIFIES).raise_(1)
    with pytest.raises(IllegalActionError, match=cause):
        attempt(round)
    assert round == dealt(FLUSH, JUNK, QUALIFIES).raise_(1)


@pytest.mark.parametrize(
    ("rules", "bet", "cause"),
    [
        ("online", {"ante": 0}, "above zero"),
        ("online", {"ante": 501}, "1.00 to 500.00"),
        ("online", {"ante": 5, "jackpot": True}, "no jackpot"),
        ("online", {"ante": 5, "bonus": 5}, "no 5\\+1"),
        ("live", {"ante": 5, "bonus": 501}, "bonus must be from"),
    ],
)
def test_a_bet_that_the_table_does_not_take_is_refused(rules, bet, cause):
    with pytest.raises(InputError, match=cause):
        Round(rules).bet(1, **bet)


def test_the_round_waits_for_winners_and_losers_alike_to_declare():
    round = raised(FLUSH, JUNK, NO_QUALIFY)
    assert (round.phase, round.waiting_for) == (Phase.DECLARING, (1, 2))
    assert prizes(round.declare(1).declare(2).settle()) == {1: "50.00", 2: "0.00"}
    assert set(round.declare_winners().public_view().turned_up) == {1}


def test_without_must_declare_nobody_is_asked():
    rules = Rules.load().with_changes(jackpot={"must_declare": False})
    assert prizes(raised(FLUSH, NO_QUALIFY, rules=rules).settle()) == {1: "50.00"}


def test_a_folded_winner_is_paid_unasked_where_the_prize_survives():
    round = dealt(FLUSH, NO_QUALIFY, rules=Rules.load().with_changes(jackpot={"survives_fold": True})).fold(1)
    assert (prizes(round.settle()), round.public_view().turned_up) == ({1: "50.00"}, {})


def test_two_royals_take_half_each_and_the_house_reseeds():
    settlement = raised(*ROYALS, "2c 2d 3s 4h 9c").settle(meter="50000.01")
    assert prizes(settlement) == {1: "25000.01", 2: "25000.01"}
    assert (settlement.meter.top_up, settlement.meter.after) == (Money("10000.01"), Money(10000))


def test_two_straight_flushes_take_nine_and_a_half_percent_each():
    settlement = raised(*STRAIGHT_FLUSHES, "2c 2d 3s 4h 9c").settle(meter=100_000)
    assert (prizes(settlement), settlement.meter.after) == ({1: "9500.00", 2: "9500.00"}, Money(81000))


@pytest.mark.parametrize(("meter", "paid"), [(100_050, ["90000.00", "10000.00"]), (10_000, ["10000.00", "1000.00"])])
def test_the_lowest_category_is_paid_first_with_a_top_up_after_each(meter, paid):
    settlement = raised(ROYALS[0], STRAIGHT_FLUSHES[0], FLUSH, "2c 2d 3s 4h 9c").settle(meter)
    assert prizes(settlement) == {1: paid[0], 2: paid[1], 3: "50.00"}


def test_the_cap_holds_only_the_raises_win():
    rules = Rules.load().with_changes(max_payout=5000)
    lines = raised(ROYALS[1], QUALIFIES, rules=rules, ante=100).settle().lines
    assert [str(line.net) for line in lines] == ["100.00", "5000.00", "9999.00"]
    assert "capped" in lines[1].reason


def test_a_fraction_of_a_cent_goes_to_the_player():
    rules = Rules.load().with_changes(raise_pays={"flush": "10 to 3"})
    assert raised(FLUSH, QUALIFIES, rules=rules, ante=1).settle().lines[1].net == Money("6.67")


def cards_in(view):
    return set(re.findall(r"\b[2-9TJQKA][cdhs]\b", to_json(view)))


@given(st.integers(), st.data())
def test_no_view_shows_a_hidden_card_and_every_state_survives_json(seed, data):
    round = Round(BOTH_SIDE_BETS)
    for seat in range(1, 8):
        round = round.bet(seat, 10, jackpot=data.draw(st.booleans()), bonus=5)
    round = round.deal(Deck.shuffled(seed))
    dealer = str(round.dealer).split()
    while True:
        public = set(dealer if all(seat.decision for seat in round.seats) else dealer[:1])
        for seat in () if round.waiting_for else round.seats:
            if seat.decision == "raise" and (round.dealer_qualifies or seat.declaration == "declare"):
                public |= set(str(round.hands[seat.number]).split())
        assert cards_in(round.public_view()) == public
        for seat, hand in round.hands.items():
            assert cards_in(round.view(seat)) == public | set(str(hand).split())
        assert from_json(to_json(round)) == round
        assert to_json(from_json(to_json(round.view(3)), View)) == to_json(round.view(3))
        if not round.waiting_for:
            break
        seat = data.draw(st.sampled_from(round.waiting_for))
        round = round.act(seat, data.draw(st.sampled_from(round.actions(seat))))
    assert from_json(to_json(round.settle())) == round.settle()


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda data: data.update(version=2), "reads up to version 1 .*, not 2"),
        (lambda data: data["seats"][0].update(decison=data["seats"][0].pop("decision")), "decison"),
        (lambda data: data.update(format="other"), "expected a JSON object"),
        (lambda data: data.update(deck="As Kd"), "expected 52 cards"),
        (lambda data: data.update(deck=None), "not a legal round"),
        (lambda data: data["seats"][0]["bet"].update(jackpot="7.00"), "not a legal round"),
        (lambda data: data["seats"][0].update(declaration=Action.DECLARE), "not a legal round"),
    ],
)
def test_json_that_is_not_a_legal_round_is_refused(change, cause):
    data = json.loads(to_json(raised(FLUSH, QUALIFIES)))
    change(data)
    with pytest.raises(InputError, match=cause):
        from_json(json.dumps(data), Round)
