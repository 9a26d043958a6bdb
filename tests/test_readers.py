"""Whatever is typed or saved, a reader gives a value or an InputError: never another exception."""

import io
import json
from contextlib import suppress
from fractions import Fraction

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from caribbean_stud import Card, Casino, Deck, Hand, InputError, Money, Round, Rules, from_json, to_json
from caribbean_stud.casino import history
from caribbean_stud.casino.history.exports import check_export
from caribbean_stud.cli.terminal.drawing import paytable
from caribbean_stud.game.cards import parse_cards
from caribbean_stud.game.formats.numbers import format_odds, parse_odds
from caribbean_stud.game.rules.jackpot import Multiple, Share
from caribbean_stud.game.rules.prizes import parse_prize
from tests.tabletop import play, seat_players

PIECES = [*"0123456789", *".,$%:/- \t\n", "to", "for", "e9", "nan", "٣", "²", "\0", "\ud800", "9" * 30]
PIECES += [*"£€¢kx–'", "e-", "even", "usd"]
PRIZE_WORDS = [
    "10%",
    "100%",
    "1,000",
    "5k",
    "of the meter",
    "jackpot",
    "or",
    "and",
    ",",
    "(",
    ")",
    "max",
    "min",
    "up to",
]
PRIZE_WORDS += ["at least", "whichever is greater", "the lesser of", "for 1", "x", "the bet"]
HAND_WORDS = ["pair", "flush", "straight", "AK", "ace", "king", "high", "/", "or", "and", "or less", "or better", "+"]
HAND_WORDS += ["all other", "of", "two", "8s", ",", "royal"]
CARD_PIECES = [*"23TJKA10tacdhsCS♠♡ ,-[]'\ufe0fſK\u0131\u0441🂡🂬🃏", "ace", "of", "spades", "ten ", "Card(", "\ud800"]
NUMBERS = st.lists(st.sampled_from(PIECES), max_size=7).map("".join)
PRIZES, HANDS = (st.lists(st.sampled_from(words), max_size=6).map(" ".join) for words in (PRIZE_WORDS, HAND_WORDS))
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8) | NUMBERS | PRIZES | HANDS,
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


CARD_TEXTS = st.lists(st.sampled_from(CARD_PIECES), max_size=12).map("".join)
ARRAYS = st.sampled_from([(), (1,), (5,), (5, 2), (0, 2), (1, 2, 2)]).map(lambda shape: np.ones(shape, int))


@settings(max_examples=300)
@given(CARD_TEXTS | st.text() | VALUES | ARRAYS | st.lists(CARD_TEXTS | VALUES | ARRAYS, max_size=5))
def test_cards(text):
    with suppress(InputError):
        cards = parse_cards(text)
        assert all(isinstance(card, Card) for card in cards)
        assert parse_cards(" ".join(map(str, cards))) == cards
    with suppress(InputError):
        assert Hand(text).cards == parse_cards(text)


@settings(max_examples=400)
@given(VALUES | NUMBERS | ARRAYS | st.fractions() | st.decimals())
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
    assert all(rules.warnings)
    round = Round(rules).bet(1, rules.max_ante, jackpot=bool(rules.jackpot)).deal(RECORD.round.deck)
    assert round.raise_(1).declare_winners().settle().lines


@settings(max_examples=300)
@given(PRIZES)
def test_prizes(text):
    try:
        prize = parse_prize(text)
    except InputError:
        return
    assert parse_prize(str(prize)) == prize
    for typed, amount in {"1,000": 1000, "5k": 5000}.items():
        if typed in text and isinstance(prize, Share):  # No amount is passed over.
            assert amount in (prize.least, prize.most)


@settings(max_examples=300)
@given(st.sampled_from(["raise_pays", "bonus_pays"]), st.lists(HANDS, min_size=1, max_size=3), HANDS | st.just("AK"))
def test_paytable_lines(wager, names, qualifier):
    with suppress(InputError):
        rules = RULES.with_changes(**{wager: dict.fromkeys(names, 77)}, qualifier=qualifier)
        assert 77 in getattr(rules, wager)
        assert Rules.from_toml(rules.to_toml()) == rules


AMOUNTS = st.integers(1, 10**11).map(Money.from_cents)
ODDS = st.fractions(0, 10**6, max_denominator=10**6)
SHARES = st.builds(
    lambda share, bounds, has: Share(
        share, *(bound if kept else None for bound, kept in zip(sorted(bounds), has, strict=True))
    ),
    st.integers(1, 10**8).map(lambda parts: Fraction(parts, 10**8)),
    st.tuples(AMOUNTS, AMOUNTS),
    st.tuples(st.booleans(), st.booleans()),
)


@given(ODDS, AMOUNTS | SHARES | ODDS.map(lambda odds: Multiple(odds + 1)), AMOUNTS, st.booleans())
def test_a_printed_paytable_reads_back(odds, prize, envy, compact):
    jackpot = {"pays": {"royal": prize}, "envy": {"royal": envy}}
    rules = RULES.with_changes(raise_pays={"flush": odds}, bonus_pays={"flush": odds}, jackpot=jackpot)
    hands, *columns = (list(column.cells) for column in paytable(rules, compact=compact).columns)
    raised, prizes, envied, bonus = (
        {hand: cell or False for hand, cell in zip(hands, cells, strict=True)} for cells in columns
    )
    assert RULES.with_changes(raise_pays=raised, bonus_pays=bonus, jackpot={"pays": prizes, "envy": envied}) == rules
    assert rules.jackpot.pays[-1] == prize


@given(VALUES | ARRAYS | st.just(5000).map(lambda digits: 10**digits))
def test_anything_at_all(value):
    for read in (Card, Deck, Deck.shuffled, Rules.from_dict, Rules.from_toml, from_json, parse_prize):
        with suppress(InputError):
            assert read(value)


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
