import pickle
import random
from collections import Counter
from fractions import Fraction
from itertools import combinations, product

import pytest

from caribbean_stud import Action, Card, Deck, Hand, InputError, Money, Round, Rules, advise, strength_of
from caribbean_stud.game.cards import CARDS
from caribbean_stud.game.formats.json_values import jsonable
from caribbean_stud.game.showdown import showdown
from caribbean_stud.odds.counting.decision import Marks, card_bits, count_holes

FLUSH, FULL_HOUSE = "2h 6h 9h Jh Kh", "5c 5d 5s 8c 8d"


@pytest.mark.parametrize(
    ("hand", "dealer", "seen", "raise_ev", "action"),
    [
        ("As Kd Jh 8c 3s", "Qd", "", "-5791/4945", "fold"),
        ("As Kd Jh 8c 3s", "8d", "", "-46876/54395", "raise"),
        ("2c 2d 5h 4s 3c", "Ah", "", "-7603/10879", "raise"),
        ("7c 7d 9s 5h 3d", "Kc Kh", "", "-3", "fold"),
        ("Qc 9d 7h 4s 2c", "8s", "8c 8d 8h Ac Ad Ah Kc Kd Ks As", "-35303/58905", "raise"),
    ],
)
def test_known_decisions_have_their_exact_worth(hand, dealer, seen, raise_ev, action):
    found = advise(hand, dealer, seen=seen)
    assert (found.raise_ev, found.fold_ev, found.action) == (Fraction(raise_ev), -1, action)
    assert found.values == {Action.RAISE: found.raise_ev, Action.FOLD: found.fold_ev}
    assert found.cost == abs(found.raise_ev + 1)
    assert found.no_qualify + found.win + found.push + found.lose == 1


@pytest.mark.parametrize("is_marked", [False, True])
def test_the_counts_agree_with_plain_enumeration_with_dead_cards_and_any_qualifier(is_marked):
    draw = random.Random(3)
    for case in range(600):
        # Decks crowded into a suit or a few ranks make flushes, ties and full houses common.
        crowd = (lambda card: 0, lambda card: card.suit, lambda card: card.rank / 3)[case % 3]
        deck = sorted(CARDS, key=lambda card, crowd=crowd: crowd(card) + 2 * draw.random())
        live = draw.sample(deck[: (size := draw.randint(10, 22))], size)
        known = 5 + draw.randint(1, 5)
        hand, shown, unseen = live[:5], live[5:known], live[known:]
        qualifier = draw.choice([Rules.load().qualifier, draw.randrange(7462), draw.randrange(5800, 7462)])
        marked = frozenset(draw.sample(range(13), draw.randint(1, 13)) if is_marked else ())
        holes = list(combinations(unseen, 10 - known))
        in_hole = sum(card.rank in marked for card in draw.choice(holes))
        expected = Counter(
            showdown(strength_of(hand), strength_of([*shown, *hole]), qualifier)
            for hole in holes
            if sum(card.rank in marked for card in hole) == in_hole
        )
        gone = card_bits([*live[:known], *deck[size:]])
        counts = count_holes(strength_of(hand), qualifier, shown, gone, Marks(marked, in_hole) if marked else None)
        assert counts == tuple(expected[name] for name in ("no_qualify", "win", "push", "lose"))


def test_a_tie_between_the_plays_goes_to_raise():
    found = advise(FLUSH, FULL_HOUSE, ante=25, jackpot=True)
    assert (found.cost, found.action) == (0, Action.RAISE)
    assert advise(FLUSH, FULL_HOUSE, ante="25.01", jackpot=True).action is Action.FOLD


@pytest.mark.parametrize("survives", [False, True])
@pytest.mark.parametrize("hand", [FLUSH, "7h 8h 9h Th Jh", "2h 3s 9h Jh Kh"])
def test_with_every_card_known_both_plays_are_worth_what_they_settle_for(hand, survives):
    rules = Rules.load().with_changes(max_payout=700, jackpot={"survives_fold": survives})
    found = advise(hand, FULL_HOUSE, rules=rules, ante=10, jackpot=True, meter=123_456)
    dealt = Round(rules).bet(1, 10, jackpot=True).deal(Deck.stacked(hand, FULL_HOUSE))
    for action, worth in ((Action.RAISE, found.raise_ev), (Action.FOLD, found.fold_ev)):
        assert dealt.act(1, action).declare_winners().settle(123_456).net() == Money(worth * 10)


def test_a_fold_forfeits_the_prize_unless_it_survives():
    assert advise(FLUSH, "5c", jackpot=True).forfeit == Money(50)
    assert not advise(FLUSH, "5c").forfeit
    rules = Rules.load().with_changes(jackpot={"survives_fold": True})
    assert not advise(FLUSH, "5c", jackpot=True, rules=rules).forfeit


def test_advice_keeps_its_reason_in_json_and_in_a_pickle():
    advice = advise(FLUSH, "5c")
    assert advice.why.startswith("With your flush")
    assert jsonable(advice)["why"] == pickle.loads(pickle.dumps(advice)).why == advice.why


def test_cards_may_be_text_or_values():
    assert advise(Hand(FLUSH), Card("2c"), seen=[Card("As")]) == advise("2♥6♥9♥J♥K♥", "2C", seen="as")


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"hand": "2h 6h"}, "player's hand: expected 5"),
        ({"dealer": ""}, "expected 1 to 5, got 0"),
        ({"dealer": FULL_HOUSE + " Ac"}, "expected 1 to 5, got 6"),
        ({"dealer": None}, "dealer's cards: give text"),
        ({"dealer": "2h"}, "appears twice"),
        ({"seen": "5c"}, "appears twice"),
        ({"seen": "1h"}, "cards seen: '1h' is not a card"),
        ({"seen": [card for card in CARDS if str(card) not in FLUSH + "5c"][:43]}, "too few"),
        ({"hand": "A-K-8-5"}, "expected 5 cards, got 4"),
        ({"hand": "AAAAA"}, "only four aces"),
        ({"hand": "5-5-5-5-2"}, "only four fives"),
        ({"hand": "A-K-8-5-2", "dealer": "Q J"}, "give suits"),
        ({"seen": "A"}, "give suits"),
        ({"marked": "A K"}, "give both"),
        ({"marked": "As", "marked_in_hole": 1}, "'As' is not a rank"),
        ({"marked": "K", "marked_in_hole": 4}, "from 0 to 3"),
        ({"marked": "A", "marked_in_hole": 1, "rules": "oasis"}, "exchange can't be priced with marked"),
        ({"seen": "As", "rules": "oasis"}, "exchange can't be priced with more cards"),
        ({"discarded": "As"}, "no exchange"),
        ({"discarded": "As Ad", "rules": "oasis"}, "one card"),
        ({"discarded": "2h", "rules": "oasis"}, "appears twice"),
        ({"ante": 501}, "from 1.00 to 500.00"),
        ({"meter": 5}, "only with a jackpot bet"),
        ({"jackpot": True, "rules": "online"}, "no jackpot bet"),
    ],
)
def test_bad_input_is_refused_with_its_cause(changes, cause):
    with pytest.raises(InputError, match=cause):
        advise(**{"hand": FLUSH, "dealer": "5c", **changes})


@pytest.mark.parametrize(
    ("ranks", "upcard", "matter"), [("AK852", "A", False), ("AKQT9", "J", True), ("99332", "9", False)]
)
def test_ranks_alone_give_the_mean_over_the_suits_that_make_no_flush(ranks, upcard, matter):
    hands = ({rank + suit for rank, suit in zip(ranks, suits, strict=True)} for suits in product("cdhs", repeat=5))
    each = [
        advise(hand, upcard + "s")
        for hand in hands
        if len(hand - {upcard + "s"}) == 5 and len({card[1] for card in hand}) > 1
    ]
    found = advise("-".join(ranks), upcard)
    assert found.raise_ev == sum(advice.raise_ev for advice in each) / len(each)
    assert found.suits_matter is matter is (len({advice.action for advice in each}) > 1)
    assert each[0].suits_matter is None


def test_an_exchange_asked_about_by_ranks_names_no_suit():
    shown = jsonable(advise("5-6-7-8-K", "2", rules="oasis"))
    assert (shown["action"], shown["discard"]) == ("exchange", "K")
    assert "exchange K" in shown["values"]


def test_an_exchange_is_worth_the_mean_of_the_second_decisions_less_the_fee():
    first = advise("2h 6h 9h Jh Ks", "Ah", rules="oasis")
    draws = [card for card in CARDS if str(card) not in "2h 6h 9h Jh Ks Ah"]
    seconds = [advise(f"2h 6h 9h Jh {card}", "Ah", discarded="Ks", rules="oasis") for card in draws]
    assert first.exchange_ev == sum(max(second.values.values()) for second in seconds) / 46 - 1
    assert (first.action, first.discard, len(first.values), len(seconds[0].values)) == ("exchange", Card("Ks"), 7, 2)


def test_the_numbers_of_marked_cards_split_the_dealers_hands():
    split = [advise("As Kd Jh 8c 3s", "Qd", marked="aces and kings", marked_in_hole=count) for count in range(5)]
    assert sum(each.counts.win for each in split) == advise("As Kd Jh 8c 3s", "Qd").counts.win
    assert {each.action for each in split} == {"raise", "fold"}


@pytest.mark.parametrize(
    ("hand", "meter", "claim"),
    [
        ("2h 6h 9h Jh Ks", None, "Exchange the king of spades: 9 of the 46 unseen cards make a flush, and"),
        ("2h 6c 9d Jh 4s", None, "costs you three antes instead of one."),
        ("2h Th Jh Qh Kh", 10_000, "A fold or an exchange would give up the jackpot prize of 50.00 for your flush."),
        ("5c 6d 7h 9s Kh", None, "; no exchange does better."),
    ],
)
def test_advice_says_why_at_a_table_with_an_exchange(hand, meter, claim):
    rules = Rules.load().with_changes(exchange_fee=1)
    assert claim in advise(hand, "Ad", rules=rules, jackpot=bool(meter), meter=meter).why
