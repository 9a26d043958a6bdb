from decimal import Decimal
from fractions import Fraction

import pytest

from caribbean_stud import InputError, Money
from caribbean_stud.game.formats.numbers import parse_odds


@pytest.mark.parametrize(
    ("typed", "cents"),
    [
        *[(10, 1000), ("10.5", 1050), (10.5, 1050), ("$10.50", 1050), (" $ 10 ", 1000), ("1,000", 100000)],
        *[(".5", 50), ("-$3", -300), (Decimal("0.10"), 10), (1.1, 110), ("1,234,567.89", 123456789)],
    ],
)
def test_amounts_are_read_as_people_type_them(typed, cents):
    assert Money(typed).cents == cents


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        *[("nan", "not an amount"), (float("inf"), "not an amount"), ("", "not an amount"), (True, "not an")],
        *[
            ("0.005", "fraction of a cent"),
            ("10,50", "ambiguous"),
            ("1.000", "ambiguous"),
            ("0,500", "ambig"),
        ],
        *[("9" * 30, "too large"), ("9" * 5000, "too long")],
    ],
)
def test_bad_amounts_are_refused_with_the_cause(typed, cause):
    with pytest.raises(InputError, match=cause):
        Money(typed)


def test_money_prints_to_the_cent_and_rounds_wins_up():
    assert (str(Money("-0.05")), f"{Money(1010):+,}") == ("-0.05", "+1,010.00")
    assert Money("0.01").times(Fraction(3, 2)) == Money("0.02")


@pytest.mark.parametrize(
    "typed", [6, 6.0, "6", "6 to 1", "6:1", "6/1", "12 TO 2", "7 for 1", "6 -to- 1", "6-to-1", "6to1"]
)
def test_odds_are_read_as_people_type_them(typed):
    assert parse_odds(typed) == 6


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        (-1, "negative"),
        ("-6 to 1", "negative"),
        ("1 for 2", "negative"),
        ("6 to -1", "above zero"),
        ("x", "odds"),
    ],
)
def test_bad_odds_are_refused_with_the_cause(typed, cause):
    with pytest.raises(InputError, match=cause):
        parse_odds(typed)


@pytest.mark.parametrize("number", [10, 10.5, Decimal("0.10"), Fraction(-1, 4), 0, 10**15 + 1])
def test_money_compares_and_hashes_as_the_number_that_it_is(number):
    money = Money(number)
    assert money == number == money
    assert {number: "found"}[money] == "found"
    assert number - 1 < money <= number <= money < number + 1
    assert money not in (number + 1, str(number), None, float("nan"))
    assert (money < float("nan"), money >= float("nan")) == (False, False)
