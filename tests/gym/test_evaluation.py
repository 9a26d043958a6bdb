import re
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import gymnasium
import numpy as np
import pytest

from caribbean_stud import Category, InputError, Rules, analyze
from caribbean_stud.gym import EXCHANGE, RAISE, Observation, Suit, evaluate, policy_of

STUD = "caribbean_stud.gym:CaribbeanStud-v0"
DEALS = 19933230517200
ANTES_LOST = {
    "optimal": 1041372912372,
    "three-rules": 1041417758724,
    "akj83": 1059715400580,
    "match-upcard": 1063176931284,
    "pair": 1090272101460,
    "ace-king": 1132600203540,
    "always-raise": 3310360338060,
}
slow = pytest.mark.slow


@pytest.mark.parametrize(
    "name", [name if name in ("optimal", "three-rules") else pytest.param(name, marks=slow) for name in ANTES_LOST]
)
def test_the_named_strategies_have_their_published_edges(name):
    score = evaluate(policy_of(name))
    assert score.house_edge == Fraction(ANTES_LOST[name], DEALS)
    assert score.regret == Fraction(ANTES_LOST[name] - ANTES_LOST["optimal"], DEALS)


@pytest.mark.slow
def test_optimal_play_of_an_exchange_has_no_regret():
    score = evaluate(policy_of(rules="oasis"), gymnasium.make(STUD, rules="oasis"))
    assert score.house_edge == Fraction(723583636439, 69766306810200)
    assert (score.regret, score.exchange_rate) == (0, Fraction(1399, 16660))


def test_a_compulsory_jackpot_bet_a_cap_and_a_qualifier_all_count():
    rules = Rules.load().with_changes(qualifier="ace-queen", max_payout=100, jackpot={"compulsory": True})
    score = evaluate(policy_of("optimal", rules, 10, meter=50_000), rules, 10, meter=50_000)
    par = analyze(rules, ante=10, jackpot=True, meter=50_000)
    assert (score.house_edge, score.raise_rate, score.regret) == (par.round_house_edge, par.raise_rate, 0)


def test_a_random_policy_is_worth_the_mean_of_its_parts():
    score = evaluate(lambda seen: np.tile(np.float32([0.25, 0.75]), (len(seen), 1)))
    assert score.house_edge == Fraction(1, 4) + Fraction(3, 4) * Fraction(ANTES_LOST["always-raise"], DEALS)


@slow
def test_a_policy_may_take_one_observation_at_a_time():
    score = evaluate(lambda seen: seen[11] >= Category.PAIR, batched=False)
    assert score.house_edge == Fraction(ANTES_LOST["pair"], DEALS)


@slow
def test_a_blind_exchange_changes_nothing_but_the_fee():
    def policy(observations):
        seen = Observation.of(observations)
        # No observation is impossible: the hand, the upcard and the discard never need a card twice.
        ranks = np.column_stack([seen.ranks, seen.discard, seen.upcard])
        in_suit = np.column_stack([seen.suits, seen.discard_suit, np.ones_like(seen.upcard)]) == Suit.UPCARDS
        assert ((ranks == ranks[:, 5:6]) & (in_suit == in_suit[:, 5:6])).sum(1).max() <= 3
        assert ((ranks == ranks[:, 5:6]) & in_suit).sum(1).max() <= 1
        return np.where(seen.exchanged[:, None], np.eye(7)[RAISE], [0, 0, *[0.2] * 5])

    expected = 1 + ANTES_LOST["always-raise"] / DEALS
    assert evaluate(policy, "oasis").house_edge == pytest.approx(expected, abs=1e-12)


def quirky(observations):
    """Random, and swayed by every part of the observation. It sometimes tries a second exchange."""
    seen = Observation.of(observations)
    weights = np.zeros((len(observations), 7))
    weights[:, 0] = (seen.category == 0) * (1 + seen.discard % 3) + 0.1
    weights[:, 1] = 9 * seen.category + seen.discard_suit + (seen.ranks[:, 0] > seen.upcard)
    weights[:, EXCHANGE:] = (seen.ranks < 1) * (1 + seen.suits) / 3
    return weights / weights.sum(1, keepdims=True)


@slow
def test_sampling_in_the_environment_agrees():
    rules = Rules.load().with_changes(exchange_fee=0.5, max_payout=200)
    envs = gymnasium.make_vec(STUD, 20_000, rules=rules, ante=10, jackpot=True, meter=100)
    random, returns = np.random.default_rng(1), []
    envs.reset(seed=1)
    for _ in range(200):
        (observations, _), won, playing = envs.reset(), 0, True
        for _ in range(2):
            actions = (quirky(observations).cumsum(1) > random.random((20_000, 1))).argmax(1)
            observations, rewards, over, *_ = envs.step(actions)
            won, playing = won + playing * rewards, ~over
        returns.append(won.mean())
    assert abs(np.mean(returns) + evaluate(quirky, envs).house_edge) < 4 * np.std(returns) / len(returns) ** 0.5


@pytest.mark.parametrize(
    ("policy", "cause"),
    [
        ("optimal", "see policy_of"),
        (lambda seen: np.random.default_rng().integers(2, size=len(seen)), "must return its probabilities"),
        (lambda seen: 1, "batched=False"),
        (lambda seen: np.full(len(seen), 2), "0 to fold or 1 to raise, not 2"),
        (lambda seen: np.full(len(seen), 0.5), "whole numbers"),
        (lambda seen: np.ones((len(seen), 2)), "sum to 1"),
        (lambda seen: np.full((len(seen), 2), np.nan), "sum to 1"),
        (lambda seen: np.tile([-1, 2], (len(seen), 1)), "negative"),
    ],
)
def test_what_cant_be_scored_is_refused(policy, cause):
    with pytest.raises(InputError, match=cause):
        evaluate(policy)


@slow
def test_the_example_learns(tmp_path):
    example = Path(__file__).parents[2] / "examples" / "train_agent.py"
    printed = subprocess.check_output([sys.executable, example], cwd=tmp_path, text=True)
    regrets = [float(regret) for regret in re.findall(r"regret of (\S+)", printed)]
    assert regrets[0] > 10 * regrets[-1]
    assert regrets[-1] < (ANTES_LOST["pair"] - ANTES_LOST["optimal"]) / DEALS
    assert (tmp_path / "regret.png").read_bytes().startswith(b"\x89PNG")
