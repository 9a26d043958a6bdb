import json
from fractions import Fraction
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from caribbean_stud import Card, Category, Hand, Money, Rules, advise, analyze, strength_of
from caribbean_stud.casino import history
from caribbean_stud.casino.coach.review import costliest_mistakes, course, review
from caribbean_stud.casino.players import CoachMode
from caribbean_stud.casino.service import Casino
from caribbean_stud.casino.storage.audit import audit
from caribbean_stud.game.ranking import SHAPES
from caribbean_stud.odds.explain import explain
from tests.tabletop import FLUSH, JUNK, PAIR, QUALIFIES, act, bet, play, seat_players

CAPPED = Rules.load().with_changes(max_payout=60, raise_pays={"pair": "4 to 3"})


def test_a_warning_holds_the_mistake_back_and_accuracy_counts_the_first_choice(casino, stack):
    (player,) = seat_players(casino, 1)
    stack(PAIR, QUALIFIES)
    assert bet(casino, player).you.play.lesson is None
    for _ in range(2):
        warned = act(casino, player, "fold", warn=True).you.play
    assert (warned.actions, warned.lesson.shown) == (("raise", "fold"), "warning")
    act(casino, player, "raise", warn=True)
    (entry,), result = history.entries(casino.db, player), review(casino.db, player)
    assert (entry.first_choice, entry.decision, entry.advice_shown) == ("fold", "raise", "warning")
    assert (result.decisions, result.right, result.mistakes) == (1, 0, Money(0))
    assert costliest_mistakes(casino.db, player)[0].corrected


def test_with_the_coach_off_values_are_still_recorded(casino, stack):
    (player,) = seat_players(casino, 1)
    casino.configure(player, coach=CoachMode.OFF)
    stack(FLUSH, QUALIFIES)
    bet(casino, player, jackpot=True)
    assert act(casino, player, "fold", warn=True).you.play.lesson is None
    (entry,) = history.entries(casino.db, player)
    assert (entry.fold_value, entry.raise_value.cents) == (Money(-60), round(advise(FLUSH, "9c").raise_ev * 1000))


def test_a_mistake_is_never_a_gain_where_a_fold_gives_up_a_prize(casino, stack):
    prizes = {"high card": 2, "pair": 2, "two pair": 3, "trips": 5, "straight": 10}
    (player,) = seat_players(casino, 1, Rules.load().with_changes(jackpot={"pays": prizes}))
    hand, nets = "Qc 9d 7h 4s 2c", []
    for action in ("raise", "fold"):
        stack(hand, "8s 8d Ts 5c 4d")
        nets.append(play(casino, player, action, 1, jackpot=True).you.play.net)
    advice, result = advise(hand, "8s", rules=casino.rules_at(player), jackpot=True), review(casino.db, player)
    assert result.mistakes.cents == -round(advice.cost * 100) < 0
    assert (result.right, result.side_bets, result.net) == (1, 2, sum(nets))


@settings(max_examples=15)
@given(
    st.integers(0, 10**6),
    st.lists(
        st.tuples(
            st.sampled_from([CAPPED, Rules.load("live")]),
            st.sampled_from(["1", "7.77", "40"]),
            st.sampled_from(["raise", "fold"]),
        ),
        min_size=1,
        max_size=12,
    ),
)
def test_edge_mistakes_and_luck_add_up_to_the_net(seed, hands):
    casino = Casino.practice(bankroll=10_000, seed=seed)
    player = casino.players.profile()
    edge = mistakes = luck = side_bets = Fraction()
    for rules, ante, action in hands:
        casino.sit(player, rules)
        scene = play(casino, player, action, ante, seed="", **({"jackpot": True} if rules.jackpot else {"bonus": 2}))
        mine, cents = scene.you.play, Money(ante).cents
        advice = advise(mine.hand.cards, scene.table.round.upcard, rules=rules, ante=ante)
        values = {"raise": advice.raise_ev * cents, "fold": Fraction(-cents)}
        average = -analyze(rules, ante=ante).house_edge * cents
        main = sum(line.net.cents for line in mine.lines if line.wager in ("ante", "raise"))
        edge += average
        mistakes += values[action] - max(values.values())
        luck += (max(values.values()) - average) + (main - values[action])  # Of the deal, then of the reveal.
        side_bets += mine.net.cents - main
    result = review(casino.db, player)
    assert (result.edge.cents, result.mistakes.cents, result.side_bets.cents) == (
        round(edge),
        round(mistakes),
        side_bets,
    )
    assert abs(result.luck.cents - luck) <= 1
    assert result.edge + result.mistakes + result.luck + result.side_bets == scene.you.balance - Money(10_000)
    assert course(casino.db, player).cents[:: len(hands)] == [1_000_000, scene.you.balance.cents]


@pytest.mark.parametrize(
    ("hand", "upcard", "claim"),
    [
        ("As Kd Jh 8c 3s", "8d", "Your eight matches the upcard, so the dealer is less likely to pair."),
        ("As Kd 4h 3c 2s", "Ad", "Your ace matches the upcard, so the dealer is less likely to pair, but"),
        ("As Kd Jh 8c 3s", "Qd", "Nothing you hold matches the upcard, so the dealer is likelier to pair"),
        ("As Kd Qh Jc 9s", "2d", "Nothing you hold matches the upcard, but"),
        (JUNK, "9c", "loses to every hand that qualifies"),
        ("2c 2d 5h 4s 3c", "Ah", "loses money either way"),
        (FLUSH, "9c", "you lose a raise only 0.2% of the time"),
        ("Td Jd Qd Kd Ad", "9c", "No hand that the dealer can hold beats"),
    ],
)
def test_the_reason_is_the_one_that_holds(hand, upcard, claim):
    assert claim in explain(Hand(hand), Card(upcard), advise(hand, upcard))


def test_holding_the_upcards_rank_does_make_a_pair_less_likely():
    def pairs(hand, upcard):
        unseen = [card for card in range(52) if card not in (*Hand(hand), Card(upcard))]
        dealers = (strength_of((Card(upcard), *hole)) for hole in combinations(unseen, 4))
        return sum(SHAPES[strength].category > Category.HIGH_CARD for strength in dealers)

    assert pairs("As Kd Jh 8c 3s", "8d") < pairs("As Kd Jh 7c 3s", "8d")


def test_the_terminal_coach_hints_warns_comments_and_reviews(run, at_terminal, stack, tmp_path):
    for _ in range(2):
        stack(JUNK, QUALIFIES)
    out = at_terminal("\nh\nf\n\nr\nr\nv\n")
    for said in ("The better play is to fold", "Are you sure?", "Coach: it was better", "Luck", "Accuracy 50.0%"):
        assert said in out
    result = json.loads(run("review", "--json", "--plot", tmp_path / "balance.png").out)
    assert (result["net"], result["edge"], result["costliest"][0]["round"]) == ("-40.00", "-1.04", 2)
    assert (tmp_path / "balance.png").read_bytes().startswith(b"\x89PNG")


def test_running_totals_give_the_review_and_the_outline_that_each_round_gives(monkeypatch):
    with Casino.practice(bankroll=150, seed=3) as casino:
        player = casino.players.profile()
        scene, restarts = casino.sit(player), []
        for number in range(600):
            if scene.you.may_start_again:
                scene, restarts = casino.start_again(player), [*restarts, number]
            scene = casino.bet(player, scene.table.commitment, 1 + number % 7, jackpot=number % 2 == 0)
            scene = casino.act(player, scene.table.round.id, "raise" if number % 3 else "fold")
        for part in (review, costliest_mistakes, course):
            assert part(casino.db, player) == part(casino.db, player, since=1)
        whole, late = course(casino.db, player), course(casino.db, player, since=301)
        assert (whole.restarts, late.restarts) == (restarts, [played - 300 for played in restarts if played > 300])
        monkeypatch.setattr("caribbean_stud.casino.coach.review._DRAWN_WHOLE", 599)
        outline = course(casino.db, player)
        stretches = [whole.cents[start : start + 250] for start in (1, 251, 501)]
        extremes = [{min(cents), max(cents)} for cents in stretches]
        assert [set(outline.cents[start : start + 2]) for start in (1, 3, 5)] == extremes
        assert (outline.cents[::7], outline.rounds, outline.restarts) == (whole.cents[::600], 600, restarts)
        casino.db.execute("UPDATE totals SET net = net + 1")
        assert audit(casino.db).problems == [f"player {player}'s totals are not the sums of their history"]
