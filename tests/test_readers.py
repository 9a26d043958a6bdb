"""Whatever is typed or saved, a reader gives a value or an InputError: never another exception."""

import io
import json
from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st

from caribbean_stud import Card, Casino, Hand, InputError, Money, Round, Rules, from_json, to_json
from caribbean_stud.casino import history
from caribbean_stud.casino.history.exports import check_export
from caribbean_stud.game.cards import parse_cards
from caribbean_stud.game.formats.numbers import format_odds, parse_odds
from tests.tabletop import play, seat_players

PIECES = [*"0123456789", *".,$%:/- \t\n", "to", "for", "e9", "nan", "٣", "²", "\0", "\ud800", "9" * 30]
NUMBERS = st.lists(st.sampled_from(PIECES), max_size=7).map("".join)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8) | NUMBERS,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=4), inner, max_size=2),
    max_leaves=3,
)
RULES = Rules.load().with_changes(max_payout=500, bonus_pays=Rules.load("live").to_dict()["bonus_pays"])


def a_record():
    casino = Casino.practice(seed=1)
    play(casino, seat_players(casino, 1, RULES)[0], jackpot=True, bonus=5, seed="")
    return history.settled(casino.db, 1).record


RECORD = a_record()


@st.composite
def altered(draw, document):
    """The document with one value, at any depth, replaced or removed."""
    root = node = json.loads(document)
    while True:
        key = draw(st.sampled_from(list(node) if isinstance(node, dict) else range(len(node))))
        if node[key] and isinstance(node[key], dict | list) and draw(st.integers(0, 5)):
            node = node[key]
        elif draw(st.integers(0, 5)):
            node[key] = draw(VALUES)
            return root
        else:
            del node[key]
            return root


@given(st.text("23456789TJQKA10tacdhsCS♠♡ ,-\ufe0fſK", max_size=20) | st.text())
def test_cards(text):
    with suppress(InputError):
        cards = parse_cards(text)
        assert all(isinstance(card, Card) for card in cards)
        assert parse_cards(" ".join(map(str, cards))) == cards
    with suppress(InputError):
        assert Hand(text).cards == parse_cards(text)


@settings(max_examples=400)
@given(VALUES | NUMBERS)
def test_amounts_and_odds(value):
    amount = odds = None
    with suppress(InputError):
        amount = Money(value)
    with suppress(InputError):
        odds = parse_odds(value)
    assert amount is None or Money(f"{amount:,}") == Money(str(amount)) == amount
    assert odds is None or parse_odds(format_odds(odds)) == odds >= 0


@settings(max_examples=400)
@given(altered(json.dumps(RULES.to_dict())))
def test_rules_that_are_accepted_can_be_saved_and_played(settings):
    try:
        rules = Rules.from_dict(settings)
    except InputError:
        return
    assert Rules.from_toml(rules.to_toml()) == rules
    round = Round(rules).bet(1, rules.max_ante, jackpot=bool(rules.jackpot)).deal(RECORD.round.deck)
    assert round.raise_(1).declare_winners().settle().lines


@given(st.integers(0, 900), st.integers(0, 5), st.text("[]{}=\"'.,#\n\r\\ 1a\0", max_size=3))
def test_rules_files(place, cut, typed):
    text = RULES.to_toml()
    with suppress(InputError):
        assert Rules.from_toml(text[:place] + typed + text[place + cut :]).min_ante > Money(0)


@settings(max_examples=300)
@given(st.sampled_from([RECORD, RECORD.round, RECORD.round.view(4), RECORD.settlement]).map(to_json).flatmap(altered))
def test_records(document):
    text = json.dumps(document)
    with suppress(InputError):
        assert to_json(from_json(text)).startswith(f'{{"format":"{document["format"]}"')
    with suppress(InputError):
        (check,) = check_export(io.StringIO(text))
        assert check.problems or from_json(text).settlement.net() == RECORD.settlement.net()
