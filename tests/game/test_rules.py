import pickle
from fractions import Fraction

import pytest

from caribbean_stud import Category, Hand, InputError, Money, Rules
from caribbean_stud.game.formats.hand_names import format_qualifier, parse_qualifier
from caribbean_stud.game.ranking import WEAKEST
from caribbean_stud.game.rules import PRESETS
from caribbean_stud.game.rules.jackpot import Multiple, Share

FRIDAY = """\
extends = "progressive"
name = "Friday \\"night\\" ♠🂡"
min_ante = 5
max_ante = 100
max_payout = 5000

[raise_pays]
flush = 6
full_house = "8 to 1"
pair = "3 to 2"

[jackpot]
contribution = "62.5%"

[jackpot.pays]
flush = 75
full_house = "100 for 1"
"""


@pytest.mark.parametrize(
    ("name", "pays"),
    [
        ("progressive", [1, 1, 2, 3, 4, 5, 7, 20, 50, 100]),
        ("online", [1, 1, 2, 3, 4, 6, 9, 25, 50, 250]),
        ("live", [1, 1, 2, 3, 5, 7, 10, 25, 50, 100]),
    ],
)
def test_presets(name, pays):
    rules = Rules.load(name)
    assert list(rules.raise_pays) == pays
    assert (rules.min_ante, rules.max_ante, rules.max_payout) == (Money(1), Money(500), None)
    assert (bool(rules.jackpot), bool(rules.bonus_pays)) == (name == "progressive", name == "live")
    assert rules.warnings == ()


def test_extends_replaces_key_by_key():
    rules = Rules.from_toml(FRIDAY)
    assert list(rules.raise_pays) == [1, Fraction(3, 2), 2, 3, 4, 6, 8, 20, 50, 100]
    assert rules.jackpot.pays[5:9] == (Money(75), Multiple(100), Money(500), Share(Fraction(1, 10)))
    assert (rules.jackpot.seed, rules.jackpot.to_meter) == (Money(10000), Money("0.62"))


def test_false_removes_a_side_bet_and_the_changed_table_loses_the_presets_name():
    rules = Rules.from_toml('extends = "live"\nbonus_pays = false')
    assert (rules.bonus_pays, rules.name) == (None, "custom")


@pytest.mark.parametrize("rules", [*map(Rules.load, PRESETS), Rules.from_toml(FRIDAY)], ids=lambda r: r.name[:6])
def test_rules_come_back_from_every_form(rules):
    assert rules.to_toml().isascii()
    copies = [Rules.from_toml(rules.to_toml()), eval(repr(rules)), pickle.loads(pickle.dumps(rules))]
    assert {rules} == set(copies)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_by_windows_and_typed_loosely_reads_the_same(tmp_path, encoding):
    loose = FRIDAY.replace("min_ante = 5", 'Min-Ante = "$5.00"').replace("= 5000", '= "5,000"')
    loose = loose.replace("flush = 6", 'FLUSH = "7 for 1"').replace("\npair", '\n"One Pair"')
    path = tmp_path / "friday.toml"
    path.write_text(loose, encoding=encoding, newline="\r\n")
    assert Rules.load(path) == Rules.from_toml(FRIDAY)


@pytest.mark.parametrize(
    ("posted", "category"),
    [("Nothing", 0), ("One Pair", 1), ("Two Pairs", 2), ("Three-of-a-kind", 3), ("ROYAL_FLUSH", 9)],
)
def test_hands_are_read_as_casinos_post_them(posted, category):
    assert Rules.load().with_changes(raise_pays={posted: 77}).raise_pays[Category(category)] == 77


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("max_antee = 5", "did you mean 'max_ante'"),
        ("[raise_pays]\nflsh = 5", "did you mean 'flush'"),
        ('[raise_pays]\npair = 1\n"One Pair" = 2', "pair is named twice"),
        ("[raise_pays]\npair = 1\npair = 2", "second time"),
        ("[raise_pays]\nflush = -5", "raise_pays: flush: -5 is negative"),
        ("[raise_pays]\nflush = 6 to 1", "plain quotes"),
        ("[raise_pays]\nflush = 6\nmax_ante = 5", "top of the file"),
        ("[raise_pays]\nflush = false", "every hand needs odds"),
        ("[jackpot.pays]\nthree_of_a_kind = 5", "gap: three_of_a_kind pays, but not straight"),
        ("[bonus_pays]\nflush = 5", "gap"),
        ('[jackpot.pays]\n"Ace-King" = 2', "can't pay 'Ace-King' alone"),
        ("[bonus_pays]\nAK = 2", "can't pay 'AK' alone"),
        *[(f'qualifier = "{name}"', "qualifier: .* is not a hand") for name in ("six high", "AAAAA", "good", "")],
        ("[jackpot]\ncontribution = 0.7", "percentage"),
        ('[jackpot]\ncontribution = "170%"', "0% to 100%"),
        ('[jackpot]\nmust_declare = "no"', "true or false"),
        ("jackpot = true", "table"),
        ("max_payout = 5.000", "ambiguous"),
        ('[raise_pays]\nroyal = "1.000 to 1"', "ambiguous"),
        ("[raise_pays]\nroyal flush = 200", "underscores"),
        ("[raise_pays]\nAce/King = 1", "put the key in quotes"),
        ("max_ante =\u00a05", "the no-break space"),
        ("name = “Friday”", "left double quotation mark"),
        ("min_ante = 5\rmax_ante = 9", "carriage return alone"),
        ("```\n", "take out the ``` lines"),
        ("flush = 6", "belongs under .raise_pays"),
        ("min_ante = 0", "min_ante: must be from 0.01"),
        ("min_ante = 600", "above max_ante"),
        ("max_payout = nan", "not an amount"),
        ('name = "\\u001b[2J"', "control character"),
        ("x = " + "[" * 5000, "not valid TOML"),
        ("#" * 70000, "64 kB"),
    ],
    ids=lambda value: value[:30],
)
def test_bad_files_are_refused_with_the_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        Rules.from_toml(f'extends = "progressive"\n{text}')


def test_what_cannot_be_loaded_is_named(tmp_path):
    (tmp_path / "old.toml").write_text('name = "Zoë"', encoding="cp1252")
    (tmp_path / "bare.toml").write_text("min_ante = 5")
    for source, cause in [
        ("progresive", "did you mean 'progressive'"),
        (tmp_path / "none.toml", "No such file"),
        (tmp_path, "can't read"),
        (tmp_path / "old.toml", "save it as UTF-8"),
        (tmp_path / "bare.toml", "missing max_ante, raise_pays"),
    ]:
        with pytest.raises(InputError, match=cause):
            Rules.load(source)


def test_a_better_hand_that_pays_less_is_pointed_out():
    rules = Rules.load().with_changes(raise_pays={"flush": 8}, jackpot={"pays": {"full house": 40}})
    assert [warning.split(", ")[-1] for warning in rules.warnings] == ["full house pays less than flush"] * 2


@pytest.mark.parametrize(("stem", "name"), [("online", "custom"), ("My  table", "My table"), ("a\u200eb", "custom")])
def test_an_edited_preset_takes_its_files_name_if_that_is_safe(tmp_path, stem, name):
    path = tmp_path / f"{stem}.toml"
    path.write_text(Rules.load().to_toml().replace("max_ante = 500", "max_ante = 99.50"))
    assert Rules.load(path).name == name


@pytest.mark.parametrize(
    ("names", "lowest"),
    [
        (["ace-king", "AK", "Ace/King or better", "an ace and a king", "K-A high"], "Ac Kd 4s 3h 2c"),
        (["ace-queen", "A-Q"], "Ac Qd 4s 3h 2c"),
        (["pair", "a pair", "One Pair", "any pair", "pair of deuces"], "2c 2d 5s 4h 3c"),
        (["pair of eights", "88", "8s or better", "a pair of 8's"], "8c 8d 4s 3h 2c"),
        (["AKJ83", "a-k-j-8-3", "A K J 8 3"], "Ac Kd Js 8h 3c"),
        (["any", "any hand", "high card"], "7c 5d 4s 3h 2c"),
        (["ace high"], "Ac 6d 4s 3h 2c"),
    ],
)
def test_a_qualifier_is_the_lowest_hand_of_its_name(names, lowest):
    assert {Rules.load().with_changes(qualifier=name).qualifier for name in names} == {Hand(lowest).strength}


def test_a_qualifier_is_written_as_it_is_read():
    for name in ("ace-six", "king-seven", "eight-seven"):
        assert parse_qualifier(name) == parse_qualifier(format_qualifier(parse_qualifier(name)))
    assert parse_qualifier("ace-six") == Hand("Ac 6d 4s 3h 2c").strength
    for strength in [*range(0, WEAKEST[Category.FLUSH], 97), *WEAKEST]:
        assert parse_qualifier(format_qualifier(strength)) == strength


def test_a_refusal_has_the_path_to_its_key_even_from_another_process():
    with pytest.raises(InputError) as refusal:
        Rules.load().with_changes(jackpot={"pays": {"Full House": "lots"}})
    copy = pickle.loads(pickle.dumps(refusal.value))
    assert (copy.path, str(copy)) == (("jackpot", "pays", "full_house"), f"jackpot: pays: full_house: {copy.cause}")


@pytest.mark.parametrize(
    "name", ["Zoë", "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f", "👩\u200d🚀", "❤\ufe0f"]
)
def test_a_name_may_be_any_that_can_be_seen(name):
    assert Rules.load().with_changes(name=name).name == name


@pytest.mark.parametrize(
    "name", ["\u3164", "\u115f\u1160", "\u2800 \uffa0", "\u200d\ufe0f", "\u0301", "a\U000e0067\U000e007f", " "]
)
def test_an_invisible_name_or_hidden_text_is_refused(name):
    with pytest.raises(InputError, match=r"can be seen|1 to 40|control character"):
        Rules.load().with_changes(name=name)
