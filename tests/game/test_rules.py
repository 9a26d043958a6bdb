import pickle
from fractions import Fraction

import pytest

from caribbean_stud import Category, InputError, Money, Rules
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


def test_a_file_saved_by_windows_and_typed_loosely_reads_the_same(tmp_path):
    loose = FRIDAY.replace("min_ante = 5", 'Min-Ante = "$5.00"').replace("= 5000", '= "5,000"')
    loose = loose.replace("flush = 6", 'FLUSH = "7 for 1"').replace("\npair", '\n"One Pair"')
    path = tmp_path / "friday.toml"
    path.write_text(loose, encoding="utf-8-sig", newline="\r\n")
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
        ("[jackpot]\ncontribution = 0.7", "percentage"),
        ('[jackpot]\ncontribution = "170%"', "0% to 100%"),
        ('[jackpot]\nmust_declare = "no"', "true or false"),
        ("jackpot = true", "table"),
        ("max_payout = 5.000", "ambiguous"),
        ('[raise_pays]\nroyal = "1.000 to 1"', "ambiguous"),
        ("[raise_pays]\nroyal flush = 200", "underscores"),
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
    (tmp_path / "wide.toml").write_text(FRIDAY, encoding="utf-16")
    (tmp_path / "bare.toml").write_text("min_ante = 5")
    for source, cause in [
        ("progresive", "did you mean 'progressive'"),
        (tmp_path / "none.toml", "No such file"),
        (tmp_path, "can't read"),
        (tmp_path / "wide.toml", "save it as UTF-8"),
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
