import copy
import json
import pickle
import random
from fractions import Fraction

import pytest

from caribbean_stud import Action, Category, Hand, InputError, Rules, Strategy, advise
from caribbean_stud.game.cards import CARDS
from caribbean_stud.odds.ace_king import ace_king_chart, close_decisions
from caribbean_stud.odds.counting.exchange.play import STAND
from caribbean_stud.odds.counting.pricing import Stakes, edge, exchange_rate, given_up, lines, round_edge, total
from caribbean_stud.odds.exchange_card import exchange_card
from caribbean_stud.odds.explain import explain
from caribbean_stud.odds.strategy import OPTIMAL

DEALS = 19_933_230_517_200
WITH_JACKPOT = Rules.load().with_changes(exchange_fee=1)


def at(rules, **changes):
    return Stakes.read(Rules.load(rules).with_changes(**changes), None)


@pytest.mark.parametrize(
    ("preset", "fee", "house_edge"),
    [
        ("oasis", 1, "723583636439/69766306810200"),
        ("oasis", 0.5, "-6013914833869/69766306810200"),
        ("online", 1, "-1305867511853/209298920430600"),
    ],
)
def test_each_exchange_table_has_its_exact_edge(preset, fee, house_edge):
    stakes = at(preset, exchange_fee=fee)
    counted = OPTIMAL.tally(stakes)
    assert (edge(counted, stakes), total(counted)) == (Fraction(house_edge), 42 * DEALS)


def test_the_lines_add_up_to_the_hands_dealt_and_only_optimal_play_exchanges():
    stakes, steps = Stakes.read("oasis", 7), []
    counted = OPTIMAL.tally(stakes, progress=lambda *step: steps.append(step))
    assert exchange_rate(counted) == Fraction(1399, 16660)
    assert steps == [(done, 13) for done in range(1, 14)]
    simple = Strategy.load("pair").tally(stakes)
    assert exchange_rate(simple) == 0
    for hand in Category:
        assert sum(sum(line.deals) for line in lines(counted) if line.dealt is hand) == 42 * sum(simple[hand])


@pytest.mark.slow
def test_a_jackpot_prize_stops_a_flush_being_broken():
    def flushes_given_up(stakes):
        return sum(given_up(line) for line in lines(OPTIMAL.tally(stakes)) if line.dealt is Category.FLUSH)

    rules = WITH_JACKPOT.with_changes(raise_pays={"royal_flush": 800})
    bet, no_bet = Stakes.read(rules, 1, True), Stakes.read(rules, 1)
    assert flushes_given_up(bet) == 0 < flushes_given_up(no_bet)
    assert round_edge(OPTIMAL.tally(bet), bet) < round_edge(OPTIMAL.tally(no_bet), bet)


@pytest.mark.parametrize(
    ("changes", "ante"),
    [({}, 1), ({"qualifier": "pair", "exchange_fee": 0.25, "max_payout": 5000}, "333.33")],
)
def test_the_arrays_and_the_hint_agree_on_both_decisions(changes, ante):
    rules, draw = WITH_JACKPOT.with_changes(**changes), random.Random(1)
    play, exchanges = OPTIMAL.exchange_play(Stakes.read(rules, ante, True)), 0

    def pattern(hand, upcard):
        ranks = sorted({card.rank for card in hand})
        return sum(1 << ranks.index(card.rank) for card in hand if card.suit == upcard.suit)

    for case in range(120):
        crowd = (lambda card: 0, lambda card: card.suit / 2, lambda card: card.rank / 12)[case % 3]
        hand = Hand(sorted(CARDS, key=lambda card, crowd=crowd: crowd(card) + 2 * draw.random())[:5])
        upcard, drawn = draw.sample([card for card in CARDS if card not in hand.cards], 2)
        suits, ranks = [card.suit for card in hand], sorted({card.rank for card in hand})
        kinds = {card: 0 if card.suit == upcard.suit else 1 if suits.count(card.suit) > 3 else 2 for card in hand}
        others = [card for card in hand if kinds[card] != 1]
        odd = 1 + ranks.index(others[0].rank) if len(others) == 1 else 0
        code = play.discard[odd, hand.strength, upcard.rank, pattern(hand, upcard)]
        advice = advise(hand, upcard, rules=rules, ante=ante, jackpot=True)
        assert advice.why == explain(hand, upcard, advise(hand, upcard, rules=rules, ante=ante), advice.forfeit)
        if (gone := advice.discard) is None:
            assert code == STAND
            continue
        exchanges += 1
        assert code == 3 * gone.rank + kinds[gone]
        new = Hand([drawn, *(card for card in hand if card != gone)])
        raises = play.after[new.strength, upcard.rank, 2 * gone.rank + (kinds[gone] == 0)] >> pattern(new, upcard) & 1
        assert raises == (advise(new, upcard, discarded=gone, rules=rules, ante=ante).action is Action.RAISE)
    assert exchanges > 10


def test_marked_aces_and_kings_have_their_exact_edge_and_marking_everything_tells_nothing():
    stakes = at("progressive")
    assert edge(OPTIMAL.tally(stakes, marked="A K"), stakes) == Fraction(-353825916457, 4983307629300)
    assert OPTIMAL.tally(stakes, marked=range(13)) == OPTIMAL.tally(stakes)


@pytest.mark.parametrize(
    ("rules", "known", "marked", "cause"),
    [
        ("oasis", 2, None, "exchange can't be priced with more dealer cards"),
        ("oasis", 1, "A", "exchange can't be priced with marked"),
        ("online", 2, "A", "marked cards can't be priced with more"),
        ("online", 1, "A X", "'X' is not a rank"),
    ],
)
def test_what_cannot_be_counted_is_refused(rules, known, marked, cause):
    with pytest.raises(InputError, match=cause):
        OPTIMAL.tally(at(rules), known, marked=marked)


def test_the_card_falls_between_optimal_play_and_never_exchanging(run):
    card = exchange_card("oasis")
    assert (
        card.optimal_house_edge < card.house_edge < card.house_edge_never_exchanging == Fraction(142031221, 2718662100)
    )
    rows = {(row.hand, row.draw): row for row in card.rows}
    # Four suits, five cards to lack, and 24 fifth cards that make no pair or flush; three nines make a straight.
    assert sum(
        row.rate for key, row in rows.items() if key[1] == "Four to a royal" and "air" not in key[0]
    ) == Fraction(4 * (5 * 24 - 3), 2_598_960)
    assert rows["Less than ace-king", "Four to a flush"].when == "always"
    dear = exchange_card(Rules.load("oasis").with_changes(exchange_fee=10))
    assert (dear.rows, dear.cost, dear.house_edge) == ((), 0, card.house_edge_never_exchanging)
    assert json.loads(run("strategies", "--rules=oasis", "--json").out)["exchange_card"]["cost_exact"] == str(card.cost)


def test_the_chart_shows_the_close_decisions_of_its_table():
    assert close_decisions() == ace_king_chart()
    rules = Rules.load().with_changes(qualifier="ace-queen")
    chart = close_decisions(rules)
    assert any(row.kickers.startswith("A-Q") for row in chart.rows)
    for row in chart.rows[::20]:
        for upcard, play in list(zip(chart.upcards, row.plays, strict=True))[::4]:
            advice = advise(row.kickers, upcard, rules=rules)
            assert play == ("suits" if advice.suits_matter else advice.action)


def matches(ranks, category, upcard):
    return upcard in ranks


@pytest.mark.parametrize("source", ["optimal", "three-rules", "AKQ92", "two pair", matches])
def test_a_copied_or_pickled_strategy_equals_the_original(source):
    strategy = Strategy.load(source)
    assert len({strategy, copy.copy(strategy), copy.deepcopy(strategy), pickle.loads(pickle.dumps(strategy))}) == 1
    assert strategy != Strategy.load("AKQ93")
