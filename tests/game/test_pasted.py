"""Cards, amounts and names as people paste them, and as notebooks pass them."""

import itertools
import unicodedata
from dataclasses import fields
from fractions import Fraction

import numpy as np
import pytest

from caribbean_stud import Action, Card, Deck, Hand, InputError, Money, Round, Rules, advise
from caribbean_stud.game.cards import CARDS, parse_cards
from caribbean_stud.game.errors import unknown
from caribbean_stud.game.rules.files import built_in_names

HAND = Hand("As Kd Jh 8c 3s")
PAIRS = [["A", "s"], ["K", "d"], ["J", "♥"], [8, "clubs"], ["3", "S"]]


@pytest.mark.parametrize(
    "typed",
    [
        *("[As Kd Jh 8c 3s]", "['As', 'Kd', 'Jh', '8c', '3s']", '("As","Kd","Jh","8c","3s")', "“As Kd Jh 8c 3s”"),
        *("[A♠] [K♦] [J♥] [8♣] [3♠]", "As|Kd|Jh|8c|3s", "As\u00a0Kd\u200b Jh\n8c 3s.", "A ♠ K ♦ J ❤\ufe0f 8 ♣ 3 ♠"),
        *("SA DK HJ C8 S3", "SADKHJC8S3", "♠A ♦K ♥J ♣8 ♠3", "🂡 🃎 🂻 🃘 🂣", "🂡🃎🂻🃘🂣", "Ａｓ Ｋｄ Ｊｈ ８ｃ ３ｓ"),
        "Ace of spades, king of diamonds, jack of hearts, eight of clubs and the three of spades",
        "ace_of_spades KING-OF-DIAMONDS J hearts 8 of clubs spade 3",
        *(repr(HAND), repr(HAND.cards), str(np.array(str(HAND).split()))),
        [" As", "K♦\ufe0f", "Jh ", "eight of clubs", "🂣"],
        *(PAIRS, np.array(PAIRS), np.array(HAND.cards), np.array(str(HAND).split())),
    ],
    ids=ascii,
)
def test_a_hand_is_read_as_it_is_pasted(typed):
    assert Hand(typed).cards == parse_cards(typed) == HAND.cards


def test_every_card_reads_back_from_every_way_that_it_is_printed():
    for card in CARDS:
        assert {Card(text) for text in (card.name, repr(card), f"{card:symbols}", str(card)[::-1])} == {card}
    deck = Deck.shuffled(1)
    assert Deck.parse(f"{deck:symbols}") == deck


def test_every_playing_card_character_is_the_card_of_its_name():
    for card in CARDS:
        assert Card(unicodedata.lookup(f"playing card {card.name}")) == card


def test_cards_are_formatted_with_symbols():
    assert f"{Hand('As Td Jh 8c 3s'):symbols}" == "A♠ 10♦ J♥ 8♣ 3♠"
    assert (f"{Card('Td'):>4symbols}", f"{Card('Td'):>4}") == (" 10♦", "  Td")


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("As Kd Jh 8\u0441 3s", "cyrillic small letter es"),
        ("\u0391s Kd Jh 8c 3s", "greek capital letter alpha"),
        ("A-K-8-5-2", "'A' is not a card: it has no suit"),
        ("aces Kd Jh 8c 3s", "'aces' is not a card"),
        ("ace of spoons", "'ace' is not a card"),
        ("11h Kd Jh 8c 3s", "'11h' is not a card"),
        ("🂬 Kd Jh 8c 3s", "is not a card"),
        ("🃟 Kd Jh 8c 3s", "no jokers"),
        ("🂡 SA Jh 8c 3s", "appears twice"),
        ("[As] " * 1000, "too long"),
        (np.arange(10).reshape(2, 5), "one hand at a time"),
        (np.arange(10).reshape(5, 2), "one hand at a time"),
        ([{}, "Kd", "Jh", "8c", "3s"], "not a card"),
        (None, "not a card"),
        (41, "expected 5 cards, got 1"),
        (itertools.count(), "more cards here than a deck"),
    ],
    ids=lambda value: ascii(value)[:20],
)
def test_what_is_not_a_hand_is_refused_with_the_cause(typed, cause):
    with pytest.raises(InputError, match=cause):
        Hand(typed)


@pytest.mark.parametrize(
    ("typed", "amount"),
    [
        *[("£300", 300), ("10 €", 10), ("¥500", 500), ("₹ 1,000", 1000), ("-€5", -5), ("NZ$20", 20), ("10 EUR", 10)],
        *[("5k", 5000), ("$2.5K", 2500), ("1 million", 10**6), ("2e3", 2000), ("1.5E+2", 150), (1e16, 10**16)],
        *[("10\u202f000 €", 10000), ("1'000", 1000), ("50¢", Fraction(1, 2))],
        *[(np.float32(2.5), 2.5), (np.float32(0.1), Fraction(1, 10)), (np.int8(100), 100)],
    ],
)
def test_an_amount_is_read_as_it_is_pasted(typed, amount):
    assert Money(typed) == amount


@pytest.mark.parametrize(
    "typed", ["£5€", "10,50 €", "€1.000", "1,5k", "5%", "#5", "k", "1e99", "1e-3", "1e999", "70p", "10²"]
)
def test_an_amount_that_could_be_misread_is_refused(typed):
    with pytest.raises(InputError):
        Money(typed)


def test_numpy_numbers_and_capitals_are_accepted():
    assert advise(HAND, dealer=np.int64(41)).raise_ev == advise(HAND, "Qd").raise_ev
    assert Round().bet(1, np.float32(2.5)).deal().act(1, "Raise").seat(1).decision is Action.RAISE


@pytest.mark.parametrize("arguments", [(42,), (42, {}), (bytes(32), 42), (bytes(32), {1: 42}), (bytes(32), [1])])
def test_a_fair_deck_says_what_it_needs(arguments):
    with pytest.raises(InputError, match="seed"):
        Deck.fair(*arguments)


@pytest.mark.parametrize("name", built_in_names())
def test_another_tables_settings_can_be_borrowed(name):
    other = Rules.load(name)
    borrowed = {field.name: getattr(other, field.name) for field in fields(other)} | {"qualifier": other.qualifier_name}
    assert Rules.load("pennsylvania").with_changes(**borrowed) == other


@pytest.mark.parametrize(
    ("typed", "nearest"),
    [
        *[("max_antee", "max_ante"), ("Payout", "max_payout"), ("qualifer", "qualifier"), ("prog", "progressive")],
        *[("Straigt Flush", "straight_flush"), ("fullhose", "full_house"), ("lvie", "live")],
        *[(typed, None) for typed in ("max_raise", "max_seats", "five of a kind", "poker", "minimum", "a", "", "time")],
    ],
)
def test_only_a_slip_gets_a_suggestion(typed, nearest):
    known = "max_ante min_ante max_payout qualifier progressive live name straight straight_flush full_house"
    known += " four_of_a_kind"
    assert (f"did you mean {nearest!r}" if nearest else "use one of") in str(unknown("word", typed, known.split()))
