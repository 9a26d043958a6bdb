import random
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from itertools import combinations

import pytest

from caribbean_stud import Action, Card, Deck, Hand, InputError, Money, Round, Rules, advise, strength_of
from caribbean_stud.game.cards import CARDS
from caribbean_stud.game.showdown import showdown
from caribbean_stud.odds.counting.decision import HoleCounter, card_bits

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


@pytest.mark.parametrize("compiled", [False, True])
def test_the_counts_agree_with_plain_enumeration_with_dead_cards_and_any_qualifier(compiled):
    draw, counter = random.Random(3), HoleCounter()
    if compiled:
        counter.compile()
    for case in range(150):
        # Decks crowded into a suit or a few ranks make flushes, ties and full houses common.
        crowd = (lambda card: 0, lambda card: card.suit, lambda card: card.rank / 3)[case % 3]
        deck = sorted(CARDS, key=lambda card, crowd=crowd: crowd(card) + 2 * draw.random())
        live = draw.sample(deck[: (size := draw.randint(10, 26))], size)
        known = 5 + draw.randint(1, 5)
        hand, shown, unseen = live[:5], live[5:known], live[known:]
        qualifier = draw.choice([Rules.load().qualifier, draw.randrange(7462), draw.randrange(5800, 7462)])
        expected = Counter(
            showdown(strength_of(hand), strength_of([*shown, *hole]), qualifier)
            for hole in combinations(unseen, 10 - known)
        )
        counts = counter.count(strength_of(hand), qualifier, shown, card_bits([*live[:known], *deck[size:]]))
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
        ({"ante": 501}, "from 1.00 to 500.00"),
        ({"meter": 5}, "only with a jackpot bet"),
        ({"jackpot": True, "rules": "online"}, "no jackpot bet"),
    ],
)
def test_bad_input_is_refused_with_its_cause(changes, cause):
    with pytest.raises(InputError, match=cause):
        advise(**{"hand": FLUSH, "dealer": "5c", **changes})


def test_answers_stay_the_same_while_the_kernel_compiles_itself_under_many_threads():
    counter, hand, upcard = HoleCounter(calls_before_compiling=5), Hand(FLUSH), Card("Ah")
    question = hand.strength, Rules.load().qualifier, [upcard], card_bits([*hand, upcard])
    with ThreadPoolExecutor(4) as pool:
        answers = set(pool.map(lambda _: counter.count(*question), range(100)))
    counter._loading.join()
    assert counter._compiled
    assert answers == {counter.count(*question)}
