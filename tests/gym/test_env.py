import copy
import subprocess
import sys
from collections import Counter

import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env
from gymnasium.vector import AutoresetMode
from gymnasium.wrappers.vector import RecordEpisodeStatistics
from scipy.stats import chisquare

from caribbean_stud import InputError, Rules
from caribbean_stud.gym import EXCHANGE, FOLD, RAISE, Observation, Suit

STUD = "caribbean_stud.gym:CaribbeanStud-v0"
PRIZES = {"pair": 2, "two_pair": 5, "three_of_a_kind": "1%", "straight": 200}
ODD = Rules.load().with_changes(
    qualifier="pair",
    exchange_fee=0.5,
    max_payout=25,
    raise_pays={"pair": "3 to 2"},
    jackpot={"compulsory": True, "pays": PRIZES},
)
TABLES = [
    {},
    {"rules": "oasis"},
    {"rules": ODD, "ante": "7.77", "meter": 12345},
    {"rules": ODD.with_changes(jackpot={"survives_fold": True})},
    {"rules": Rules.load().with_changes(max_round_payout=15, jackpot={"pays": PRIZES}), "ante": 10, "jackpot": True},
]


def net_in_antes(round, settings):
    return round.settle(settings.get("meter")).net().cents / round.seat(1).bet.ante.cents


def assert_observes(observation, view, may_exchange):
    """The observation follows from the seat's view alone."""
    seen, suits = Observation.of(observation), Counter(card.suit for card in view.hand)
    ranks = Counter(card.rank for card in view.hand)

    def suit(card):
        if card.suit == view.upcard.suit:
            return Suit.UPCARDS
        return Suit.DRAW if may_exchange and not view.discard and suits[card.suit] >= 4 else Suit.OTHER

    cards = sorted(((ranks[card.rank], card.rank, suit(card)) for card in view.hand), reverse=True)
    assert list(zip(seen.ranks, seen.suits, strict=True)) == [card[1:] for card in cards]
    assert (seen.upcard, seen.category, seen.strength) == (view.upcard.rank, view.hand.category, view.hand.strength)
    gone = (view.discard.rank, suit(view.discard)) if view.discard else (13, 0)
    assert (seen.discard, seen.discard_suit) == gone


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("settings", TABLES)
def test_it_passes_check_env(settings):
    check_env(gymnasium.make(STUD, **settings).unwrapped)


@pytest.mark.parametrize("settings", TABLES)
def test_episodes_settle_through_round_and_show_only_the_seats_view(settings):
    env = gymnasium.make(STUD, **settings)
    env.reset(seed=1)
    env.action_space.seed(1)
    for _ in range(400):
        (observation, info), won, over = env.reset(), 0, False
        while not over:
            view = env.unwrapped.round().view(1)
            assert_observes(observation, view, env.action_space.n > 2)
            assert info["action_mask"].sum() == (7 if "exchange" in view.actions else 2)
            action, before = env.action_space.sample(info["action_mask"]), Observation.of(observation)
            observation, reward, over, truncated, info = env.step(action)
            won += reward
            assert (over, truncated) == (action < EXCHANGE, False)
            assert over or Observation.of(observation).discard == before.ranks[action - EXCHANGE]
        assert won == pytest.approx(net_in_antes(env.unwrapped.round(), settings))


@pytest.mark.parametrize("settings", TABLES)
def test_vector_episodes_settle_through_round(settings):
    envs = RecordEpisodeStatistics(gymnasium.make_vec(STUD, 100, **settings))
    envs.reset(seed=2)
    envs.action_space.seed(2)
    was_over = np.zeros(100, bool)
    for _ in range(8):
        observations, rewards, over, _, info = envs.step(envs.action_space.sample())
        assert observations in envs.observation_space
        assert not rewards[was_over].any()
        assert not over[was_over].any()
        for table in range(100):
            round = envs.unwrapped.round(table)
            assert_observes(observations[table], round.view(1), envs.single_action_space.n > 2)
            assert info["action_mask"][table].sum() == (2 if round.discard(1) else envs.single_action_space.n)
            if over[table]:
                assert info["episode"]["r"][table] == pytest.approx(net_in_antes(round, settings))
        was_over = over


def test_every_card_is_as_likely_in_every_place():
    decks = gymnasium.make(STUD).unwrapped.table.deal(np.random.default_rng(3), 100_000).deck.astype(int)
    assert np.diff(np.sort(decks, 0), axis=0).all()
    for first, second in zip(decks, np.roll(decks, 1, 0), strict=True):
        _, pairs = np.unique(52 * first + second, return_counts=True)
        assert len(pairs) == 52 * 51
        assert chisquare(pairs).pvalue > 1e-4


def test_a_seed_fixes_every_later_deal():
    def deals(env, seed):
        return [env.reset(seed=None if number else seed)[0].tolist() for number in range(600)]

    for env in (gymnasium.make(STUD), gymnasium.make_vec(STUD, 2)):
        first = deals(env, 5)
        assert deals(env, 5) == first != deals(env, 6)
        assert len(set(map(str, first))) > 590
        assert deals(copy.deepcopy(env), None) == deals(env, None)


def test_a_masked_action_folds():
    env = gymnasium.make(STUD, rules="oasis")
    env.reset(seed=1)
    assert env.step(EXCHANGE)[1:3] == (-1, False)
    assert env.step(EXCHANGE + 1)[1:3] == (-1, True)


def test_same_step_autoreset_keeps_the_last_observation():
    envs = gymnasium.make_vec(STUD, 3, rules="oasis", autoreset_mode=AutoresetMode.SAME_STEP)
    assert envs.metadata["autoreset_mode"] is AutoresetMode.SAME_STEP
    before, _ = envs.reset(seed=1)
    after, rewards, over, _, info = envs.step([FOLD, EXCHANGE, RAISE])
    assert over.tolist() == info["_final_obs"].tolist() == [True, False, True]
    assert (info["final_obs"][0] == before[0]).all()
    assert (after != before).any(1).all()
    assert rewards[:2].tolist() == [-1, -1]
    assert envs.step([FOLD] * 3)[2].all()


def test_without_autoreset_only_the_masked_tables_are_dealt():
    envs = gymnasium.make_vec(STUD, 2, rules="oasis", autoreset_mode="Disabled")
    envs.reset(seed=1)
    before, _, over, *_ = envs.step([FOLD, EXCHANGE])
    with pytest.raises(ResetNeeded, match="reset_mask"):
        envs.step([FOLD, FOLD])
    after, _ = envs.reset(options={"reset_mask": over})
    assert (after != before).any(1).tolist() == over.tolist() == [True, False]
    assert envs.step([FOLD, FOLD])[2].all()


def test_the_text_hides_the_hole_cards_until_the_end():
    env = gymnasium.make(STUD, rules="oasis", render_mode="ansi")
    env.reset(seed=1)
    upcard, *holes = map(str, env.unwrapped.round().dealer)
    assert upcard in env.render()
    assert not any(card in env.render() for card in holes)
    env.step(RAISE)
    assert all(card in env.render() for card in holes)
    envs = gymnasium.make_vec(STUD, 2, rules="oasis", render_mode="ansi")
    envs.reset(seed=1)
    envs.step([FOLD, EXCHANGE])
    assert [("folded" in text, "gave up" in text) for text in envs.render()] == [(True, False), (False, True)]


@pytest.mark.parametrize("action", [-1, 2, 0.5, "raise", None])
def test_a_bad_action_is_refused(action):
    env, envs = gymnasium.make(STUD).unwrapped, gymnasium.make_vec(STUD, 2)
    env.reset()
    envs.reset()
    with pytest.raises(InputError, match="0 to fold or 1 to raise, not"):
        env.step(action)
    with pytest.raises(InputError, match="action"):
        envs.step([FOLD, action])


def test_a_round_is_played_once():
    env = gymnasium.make(STUD).unwrapped
    with pytest.raises(ResetNeeded):
        env.step(FOLD)
    env.reset()
    env.step(np.True_)
    with pytest.raises(ResetNeeded):
        env.step(FOLD)


def test_without_gymnasium_the_error_says_what_to_install():
    script = "import sys; sys.modules['gymnasium'] = None; import caribbean_stud.gym"
    ran = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert "pip install 'caribbean-stud[gym]'" in ran.stderr.splitlines()[-1]
