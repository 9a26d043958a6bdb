import pytest

from caribbean_stud import Card, Deck, Exchange, IllegalActionError, InputError, Money, Round, Rules, from_json, to_json
from tests.tabletop import FLUSH, NO_QUALIFY, QUALIFIES

FOUR_HEARTS, PAIR = "2h 6h 9h Jh 3s", "6c 6d Js 5h 3d"


def dealt(rules="oasis", hand=FOUR_HEARTS, dealer=QUALIFIES, ante=10, **side_bets):
    deck = Deck.stacked(PAIR, hand, dealer, draws="6s Qh")
    return Round(rules).bet(2, 10).bet(5, ante, **side_bets).deal(deck)


def test_each_seat_draws_its_own_card_in_whatever_order_they_act():
    one_way, other = dealt().exchange(2, "3d").exchange(5, "3s"), dealt().act(5, "Exchange 3♠").exchange(2, "3d")
    assert one_way == other
    assert [str(hand) for hand in other.hands.values()] == ["6c 6d Js 5h 6s", "2h 6h 9h Jh Qh"]


def test_the_new_hand_plays_and_the_fee_is_lost_whatever_follows():
    round = dealt().exchange(5, "3s").fold(2)
    lines = [(line.wager, line.net) for line in round.raise_(5).settle().for_seat(5)]
    assert lines == [("ante", 10), ("exchange", -10), ("raise", 100)]
    assert (round.fold(5).settle().net(5), round.seat(5).staked) == (-20, 20)
    assert round.raise_(5).moves(5) == (Exchange(Card("3s")), "raise")


def test_the_fee_is_rounded_down():
    assert dealt(Rules.load("oasis").with_changes(exchange_fee=0.5), ante="1.01").exchange(5, "3s").seat(5).fee == 0.5


def test_others_see_only_that_a_seat_exchanged():
    round = dealt().exchange(5, "3s")
    assert round.view(2) == dealt().exchange(5, "2h").view(2)
    assert (round.view(2).seats[1].fee, round.view(5).discard, round.view(5).actions) == (
        10,
        Card("3s"),
        ("raise", "fold"),
    )


@pytest.mark.parametrize(
    ("attempt", "cause"),
    [
        (lambda: dealt("online").exchange(5, "3s"), "the online table has no exchange"),
        (lambda: dealt().exchange(5, "Qh"), "isn't in the hand"),
        (lambda: dealt().exchange(5, "3s").exchange(5, "Qh"), "already exchanged"),
        (lambda: dealt().raise_(5).exchange(5, "3s"), "already chosen to raise"),
        (lambda: dealt().exchange(5, "3s", balance="29.99"), "must cover the fee and the raise"),
        (lambda: dealt().act(5, "exchange"), "say which card"),
    ],
)
def test_an_exchange_is_refused_with_the_cause(attempt, cause):
    with pytest.raises((IllegalActionError, InputError), match=cause):
        attempt()


@pytest.mark.parametrize(("survives", "prize"), [(False, 0), (True, 50)])
def test_side_bets_go_by_the_cards_first_dealt_and_an_exchange_gives_up_the_jackpot_as_a_fold_does(survives, prize):
    bonus = Rules.load("live").to_dict()["bonus_pays"]
    rules = Rules.load().with_changes(exchange_fee=1, bonus_pays=bonus, jackpot={"survives_fold": survives})
    for hand, card, due in ((FLUSH, "Kh", [prize, 16]), (FOUR_HEARTS, "3s", [0, 0])):
        round = dealt(rules, hand, NO_QUALIFY, jackpot=True, bonus=1).exchange(5, card).raise_(5).fold(2)
        assert [line.paid for line in round.settle().for_seat(5) if line.wager.is_side_bet] == due


def test_an_exchange_goes_through_json_and_cannot_be_had_for_nothing():
    round = dealt().exchange(5, "3s", balance=Money(30))
    assert (from_json(to_json(round)), from_json(to_json(round.view(5)))) == (round, round.view(5))
    assert "fee" not in to_json(dealt().view(5))
    for cheat in ((',"fee":"10.00"', ""), ('"fee":"10.00"', '"fee":"1.00"'), ('{"5":"3s"}', '{"5":"3s","7":"2d"}')):
        with pytest.raises(InputError, match="not a legal round"):
            from_json(to_json(round).replace(*cheat))
