"""Paytables and prizes as casinos post them, and the warnings about what they would come to."""

import itertools
from fractions import Fraction

import pytest

from caribbean_stud import InputError, Money, Rules
from caribbean_stud.game.formats.numbers import parse_odds
from caribbean_stud.game.rules.jackpot import Multiple, Share
from caribbean_stud.game.rules.prizes import parse_prize

STANDARD = [1, 1, 2, 3, 4, 5, 7, 20, 50, 100]
TOP = dict(
    zip(
        ["Two Pairs", "3 of a Kind", "Straight", "Flush", "Full House", "Quads", "Straight Flush", "Royal"],
        STANDARD[2:],
        strict=True,
    )
)
TENTH = Fraction(1, 10)


def changed(**settings):
    return Rules.load().with_changes(**settings)


@pytest.mark.parametrize(
    ("posted", "odds"),
    [
        *[("5-1", 5), ("5 - 1", 5), ("5–1", 5), ("1,000-1", 1000), ("3-2", 1.5), ("Pays 5 to one", 5), ("6-for-1", 5)],
        *[("Even Money", 1), ("evens", 1), ("pays even money", 1), ("Push", 0)],
    ],
)
def test_odds(posted, odds):
    assert parse_odds(posted) == odds


@pytest.mark.parametrize("posted", ["6x", "6 X", "x6", "6×", "6 times"])
def test_a_multiplier_is_ambiguous(posted):
    for read in (parse_odds, parse_prize):
        with pytest.raises(InputError, match="ambiguous"):
            read(posted)


@pytest.mark.parametrize(
    "last",
    [
        *("Pair or less", "1 Pair or Lower", "pair_or_less", "One pair & below", "AK or pair", "Pair or Ace/King"),
        *("Pair / A-K", "High card, pair", "Ace and King or a pair", "Ace-King or better", "Nothing+"),
        *("All Other", "All other hands", "Any other winning hand", "Others", "Everything else"),
    ],
)
def test_a_placards_last_line_covers_what_is_left_in_any_order(last):
    for pays in (TOP | {last: "Even money"}, {last: "1-1"} | TOP):
        assert list(Rules.from_dict({"min_ante": 1, "max_ante": 5, "raise_pays": pays}).raise_pays) == STANDARD


@pytest.mark.parametrize(
    ("lines", "pays"),
    [
        ({"Pair or less": 0}, [0, 0, *STANDARD[2:]]),
        ({"Straight/Flush": 6}, [1, 1, 2, 3, 6, 6, 7, 20, 50, 100]),
        ({"Flush or better": 9, "Royal": 99}, [1, 1, 2, 3, 4, 9, 9, 9, 9, 99]),
        ({"Trips or better": 3, "Quads or better": 30, "All other": 2}, [2, 2, 2, 3, 3, 3, 3, 30, 30, 30]),
        ({"Royal": 99, "All other": 2}, [2] * 9 + [99]),
    ],
)
def test_a_line_replaces_what_is_inherited_and_yields_to_a_narrower_one(lines, pays):
    for order in itertools.permutations(lines.items()):
        assert list(changed(raise_pays=dict(order)).raise_pays) == pays


def test_a_side_bets_lines_cover_several_hands_too():
    rules = changed(
        bonus_pays={"Flush or better": "15-1", "All other": "Lose"},
        jackpot={"envy": {"Straight flush or better": "$300"}},
    )
    assert (rules.bonus_pays, rules.jackpot.envy) == ((None,) * 5 + (15,) * 5, (None,) * 8 + (300, 300))


@pytest.mark.parametrize(
    ("qualifier", "name", "whole"),
    [
        *[("ace-king", "Ace/King", True), ("AKJ83", "A-K high", True), ("pair", "Ace-Queen", True)],
        *[("ace-queen", "Ace high", True), ("ace-queen", "Ace-Queen or better", True), ("any", "AK or less", True)],
        *[("ace-queen", "Ace/King", False), ("ace-queen", "Ace-Queen", False), ("ace-king", "King high", False)],
        *[("any", "AK or pair", False), ("ace-queen", "AK or better", False), ("AQJT9", "AK", True)],
    ],
)
def test_a_high_cards_name_must_cover_every_one_that_can_win(qualifier, name, whole):
    if whole:
        assert changed(raise_pays={name: 2}, qualifier=qualifier).raise_pays[0] == 2
    else:
        with pytest.raises(InputError, match=r"raise_pays: .* leaves out other high cards"):
            changed(raise_pays={name: 2}, qualifier=qualifier)


@pytest.mark.parametrize(
    ("settings", "path", "cause"),
    [
        ({"raise_pays": {"Pair or less": 1, "pair": 2}}, ("raise_pays",), "pair is named twice"),
        ({"raise_pays": {"Pair or better": 1, "Flush or less": 2}}, ("raise_pays",), "two pair is named twice"),
        ({"raise_pays": {"All other": 1, "Others": 2}}, ("raise_pays",), "named twice"),
        ({"raise_pays": {"Pair of jacks or better": 1}}, ("raise_pays",), "not a whole kind of hand"),
        ({"raise_pays": {"Pair or flsh": 1}}, ("raise_pays",), "did you mean 'flush'"),
        ({"raise_pays": {"Pair or less": "2x"}}, ("raise_pays", "Pair or less"), "ambiguous"),
        ({"jackpot": {"pays": {"AK or better": 2}}}, ("jackpot", "pays"), "can't pay"),
        ({"jackpot": {"pays": {"royal": "10% or 1,000"}}}, ("jackpot", "pays", "royal_flush"), "whichever"),
        ({"jackpot": {"pays": {"royal": "10% of the ante"}}}, ("jackpot", "pays", "royal_flush"), "not a prize"),
        ({"jackpot": {"pays": {"royal": "10% plus 50"}}}, ("jackpot", "pays", "royal_flush"), "not a prize"),
        ({"qualifier": 88}, ("qualifier",), "in quotes"),
    ],
)
def test_a_bad_line_is_named(settings, path, cause):
    with pytest.raises(InputError, match=cause) as refusal:
        changed(**settings)
    assert refusal.value.path == path


@pytest.mark.parametrize(
    ("prize", "wordings"),
    [
        (Share(TENTH), ["10% of meter", "10 % of the Meter", "10 percent of the progressive jackpot", "10% Jackpot"]),
        (Share(Fraction(1)), ["100% of jackpot", "Jackpot", "the entire jackpot", "100% of the prize pool."]),
        (
            Share(TENTH, least=Money(1000)),
            [
                *("10% or 1,000, whichever is greater", "$1,000 or 10% of the meter (whichever is larger)"),
                *("the greater of $1,000 and 10% of the jackpot", "10% (min. £1,000)", "10%, 1k minimum"),
                *("10% of the pool, but not less than 1000", "10% with a minimum of 1,000 €"),
            ],
        ),
        (
            Share(TENTH, most=Money(5000)),
            [
                *("10% or 5,000, whichever is less", "Lesser of 10% or $5,000", "10% max 5000", "10% ($5,000 max)"),
                *("10% of the jackpot, up to a maximum of $5,000", "10% capped at 5k", "10%, not to exceed 5,000."),
            ],
        ),
        (
            Share(TENTH, Money(1000), Money(5000)),
            [
                *("10% (min 1,000, max 5,000)", "10% min 1,000 max 5,000", "10% up to 5,000 and at least 1,000"),
                "10% or 1,000, whichever is greater, up to 5,000",
            ],
        ),
        (Multiple(Fraction(100)), ["100 for 1", "99-1", "100x the bet", "100 times your stake"]),
        (Money(500), ["$500", "500 €", "0.5k"]),
    ],
    ids=str,
)
def test_prizes(prize, wordings):
    assert {wording: parse_prize(wording) for wording in wordings} == dict.fromkeys(wordings, prize)


@pytest.mark.parametrize(
    ("settings", "warning"),
    [
        ({"min_ante": 10, "max_payout": 19}, "max_payout (19.00) is below the lowest win (20.00)"),
        ({"min_ante": 10, "max_round_payout": 19}, "max_round_payout (19.00) is below the lowest win"),
        ({"min_ante": 25, "max_payout": 2000}, "cuts the pay for straight flush or royal flush even at the lowest"),
        ({"max_payout": 999}, "cuts every win at the highest ante"),
        ({"max_payout": 5000, "max_round_payout": 4000}, "max_round_payout (4,000.00) is below max_payout"),
        ({"qualifier": "two pair"}, "the raise's pay for high card or pair can never be won"),
        ({"raise_pays": {"AK": "push"}}, "wins with high card is only returned"),
        ({"raise_pays": {"All other": 1}}, "every hand pays the same"),
        ({"min_ante": "0.01", "exchange_fee": 0.5}, "exchange_fee rounds down to nothing"),
        ({"jackpot": {"pays": {"straight flush": "10% up to 900"}}}, "always applies, so the prize is a fixed 900.00"),
        ({"jackpot": {"pays": {"straight flush": "1% up to 400"}}}, "never pays more than four of a kind"),
        ({"jackpot": {"bet": 60}}, "prize for flush can be less than the bet"),
        ({"jackpot": {"contribution": "0.5%"}}, "the meter never grows"),
        ({"jackpot": {"pays": {"straight flush or better": 5000}}}, "no prize is a share of the meter"),
        ({"jackpot": {"envy": {"quads": 5, "royal": 9}}}, "paid for four of a kind, but not for straight flush"),
        ({"jackpot": {"envy": {"straight flush": 9, "royal": 5}}}, "on envy, royal flush pays less"),
        ({"jackpot": {"envy": {"royal": 20000}}}, "more than the hand's own prize"),
    ],
)
def test_what_is_worse_than_it_looks_gets_one_warning(settings, warning):
    (given,) = changed(**settings).warnings
    assert warning in given


def test_the_rules_command_words_every_key(run, tmp_path):
    rules = Rules.load("evolution").with_changes(
        qualifier="pair of eights",
        max_payout=5000,
        max_round_payout=15000,
        max_bonus=25,
        exchange_fee=2,
        jackpot={"compulsory": True, "fixed_prizes_from": "house", "envy": {"royal": 750}},
    )
    (path := tmp_path / "mine.toml").write_text(rules.to_toml())
    ran = run("rules", str(path))
    for words in (
        *("a pair of eights or better", "5,000.00 at most", "15,000.00 at most", "1.00 to 25.00", "2 times the ante"),
        *("Every ante carries", "The house pays the fixed prizes", "survives a fold or an exchange", "750"),
    ):
        assert words in ran.out
    assert ("ace-king" in ran.out, "can never be won" in ran.err) == (False, True)
