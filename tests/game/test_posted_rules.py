"""The keys that casinos post beyond the standard game, as rounds settle under them."""

import json

import pytest

from caribbean_stud import Deck, InputError, Money, Round, Rules, from_json, to_json
from caribbean_stud.game.rules.writer import meter_key
from tests.tabletop import FLUSH, JUNK, NO_QUALIFY, PAIR, QUALIFIES, ROYAL

STRAIGHT_FLUSHES = ("3c 4c 5c 6c 7c", "5s 6s 7s 8s 9s")
EVERYTHING = (
    Rules.load("live")
    .with_changes(
        qualifier="pair of eights",
        max_round_payout=15000,
        min_bonus=2,
        max_bonus=25,
        exchange_fee="1.1250",
        jackpot=Rules.load().to_dict()["jackpot"] | {"compulsory": True, "fixed_prizes_from": "house"},
    )
    .with_changes(jackpot={"pays": {"straight flush": "10%, at least 1,000, up to 5,000.50"}, "envy": {"royal": 1000}})
)


def settled(rules, hands, dealer, antes=(10,) * 7, folds=(), jackpot=range(1, 8), meter=None):
    round = Round(rules)
    for seat, ante in zip(range(1, len(hands) + 1), antes, strict=False):
        round = round.bet(seat, ante, jackpot=seat in jackpot)
    round = round.deal(Deck.stacked(*hands, dealer))
    return (
        round.after((seat, "fold" if seat in folds else "raise") for seat in round.hands)
        .declare_winners()
        .settle(meter)
    )


def paid(settlement, wager):
    return {line.seat: line.paid for line in settlement.lines if line.wager == wager}


def test_every_key_comes_back_from_a_file_and_from_json():
    assert Rules.from_toml(EVERYTHING.to_toml()) == Rules.from_dict(EVERYTHING.to_dict()) == EVERYTHING


def test_a_key_at_its_default_changes_neither_the_json_nor_the_meter():
    stored = (
        '{"bet": "1.00", "seed": "10000.00", "contribution": "70%", "must_declare": true, "survives_fold": false, '
        '"pays": {"flush": "50.00", "full_house": "100.00", "four_of_a_kind": "500.00", "straight_flush": "10%", '
        '"royal_flush": "100%"}}'
    )
    assert meter_key(Rules.load().jackpot) == json.dumps(Rules.load().to_dict()["jackpot"]) == stored
    assert meter_key(Rules.load().with_changes(jackpot={"compulsory": True, "envy": {"royal": 5}}).jackpot) == stored
    assert meter_key(Rules.load().with_changes(jackpot={"fixed_prizes_from": "house"}).jackpot) != stored


def test_the_qualifier_decides_the_showdown():
    ace_queen = Rules.load().with_changes(qualifier="ace-queen")
    assert [settled(rules, [JUNK], NO_QUALIFY, jackpot=()).net() for rules in (None, ace_queen)] == [10, -30]


def test_wins_are_held_to_the_hands_cap_and_then_scaled_to_the_rounds():
    rules = Rules.load().with_changes(max_payout=1000, max_round_payout=1000)
    settlement = settled(rules, [ROYAL, FLUSH, PAIR], QUALIFIES, antes=(10, 20, 500))
    assert paid(settlement, "raise") == {1: Money(20) + Money("833.34"), 2: Money(40) + Money("166.67"), 3: 0}
    assert "cut to 833.34" in settlement.for_seat(1)[1].reason


@pytest.mark.parametrize(
    ("prize", "meter", "each", "after"),
    [
        ("10% up to 5,000", 100_000, 5000, 90_000),
        ("10% up to 5,000", 40_000, 3800, 32_400),
        ("10%, at least 6,000", 11_000, 6000, 10_000),
    ],
)
def test_winners_split_a_share_and_each_is_then_held_within_its_bounds(prize, meter, each, after):
    rules = Rules.load().with_changes(jackpot={"pays": {"straight flush": prize}})
    settlement = settled(rules, STRAIGHT_FLUSHES, QUALIFIES, meter=meter)
    assert (paid(settlement, "jackpot"), settlement.meter.after) == ({1: each, 2: each}, after)


def test_fixed_prizes_from_the_house_leave_the_meter_alone():
    rules = Rules.load().with_changes(jackpot={"fixed_prizes_from": "house"})
    settlement = settled(rules, [FLUSH, STRAIGHT_FLUSHES[1]], QUALIFIES, meter=20_000)
    assert (paid(settlement, "jackpot"), settlement.meter.after) == ({1: 50, 2: 2000}, 18_000)


def test_envy_goes_to_every_other_jackpot_bet_once_for_each_hand_that_is_paid():
    rules = Rules.load().with_changes(jackpot={"envy": {"straight flush": 300, "royal": 1000}})
    hands = [ROYAL, STRAIGHT_FLUSHES[1], FLUSH, PAIR.replace("6c", "2d")]
    assert paid(settled(rules, hands, QUALIFIES, folds=[3], jackpot=[1, 2, 3]), "envy") == {1: 300, 2: 1000, 3: 1300}
    assert paid(settled(rules, hands, QUALIFIES, folds=[1], jackpot=[1, 3]), "envy") == {}
    assert paid(settled(rules, [FLUSH, JUNK], ROYAL), "envy") == {}


def test_a_compulsory_jackpot_bet_goes_with_every_ante_and_the_bonus_has_its_own_limits():
    round = Round(EVERYTHING).bet(1, 100, bonus=2)
    assert (round.seat(1).bet.jackpot, EVERYTHING.least_balance) == (1, 4)
    with pytest.raises(InputError, match=r"bonus must be from 2\.00 to 25\.00"):
        round.bet(2, 100, bonus=26)
    with pytest.raises(InputError, match="not a legal round"):
        from_json(to_json(round).replace('"jackpot":"1.00"', '"jackpot":"0.00"'))


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"max_bonus": 5}, "max_bonus: the table has no 5.1 bonus"),
        ({"extends": "live", "min_bonus": 600}, "min_bonus: 600.00 is above max_ante"),
        ({"exchange_fee": -1}, "exchange_fee: must be from 0"),
        ({"jackpot": {"fixed_prizes_from": "pool"}}, 'fixed_prizes_from: must be "meter" or "house"'),
        ({"jackpot": {"envy": {"pair": 5}}}, "envy: pair: it would never be paid"),
        ({"jackpot": {"pays": {"royal": "10%, at least 9, up to 5"}}}, "royal_flush: the bounds .* contradict"),
    ],
)
def test_a_bad_or_contradictory_key_is_named(settings, cause):
    with pytest.raises(InputError, match=cause):
        Rules.load().with_changes(**settings)


@pytest.mark.parametrize("typed", [0.5, "1/2", "50%", "half an ante", "0.5 times the ante", "50% of the ante"])
def test_the_fee_is_read_as_people_word_it(typed):
    assert Rules.load().with_changes(exchange_fee=typed).exchange_fee == 0.5
