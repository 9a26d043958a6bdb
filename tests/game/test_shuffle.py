import random
import re
from collections import Counter
from pathlib import Path

import numpy as np
import pytest
from scipy.stats import chi2

from caribbean_stud import Deck, InputError
from caribbean_stud.game.shuffle import commit

DOC = (Path(__file__).parents[2] / "docs/fairness.md").read_text(encoding="utf-8")
VECTORS = re.findall(r"secret +(\w+)\nhash +(\w+)\nseeds +(.*)\ndeck +([\w\s]+?)\n(?:\n|```)", DOC)


def test_the_documented_vectors():
    assert len(VECTORS) == 3
    for secret, digest, seeds, deck in VECTORS:
        by_seat = {int(seat): seed for seat, seed in re.findall(r'(\d): "(.*?)"', seeds)}
        assert commit(bytes.fromhex(secret)) == digest
        assert Deck.fair(bytes.fromhex(secret), by_seat) == Deck.parse(deck)


def test_every_card_is_as_likely_at_every_position():
    decks = 10_400
    seen = Counter(pair for seed in range(decks) for pair in enumerate(Deck.shuffled(seed).cards))
    statistic = sum((count - decks / 52) ** 2 for count in seen.values()) / (decks / 52) * 51 / 52
    assert len(seen) == 52 * 52
    assert 0.001 < chi2.sf(statistic, 51 * 51) < 0.999


def test_seeds_cannot_be_traded_between_seats():
    ways = [{1: "ab", 2: "c"}, {1: "a", 2: "bc"}, {1: "c", 2: "ab"}, {1: "ab", 3: "c"}, {1: "abc"}]
    assert len({Deck.fair(bytes(32), seeds) for seeds in ways}) == len(ways)


def test_only_a_seeded_deck_repeats():
    assert Deck.shuffled(1) == Deck.shuffled(1)
    assert Deck.shuffled() != Deck.shuffled()


@pytest.mark.parametrize("generator", [random.Random, np.random.default_rng, np.random.RandomState])
def test_a_generator_deals_a_new_deck_each_time_and_the_same_series_from_the_same_seed(generator):
    first, second = ([Deck.shuffled(rng) for _ in range(50)] for rng in (generator(1), generator(1)))
    assert first == second
    assert len(set(first)) == 50


@pytest.mark.parametrize("seed", [1.5, [1], object(), b"seed", np.random.SeedSequence(1), np.array([1, 2])])
def test_any_other_seed_is_refused(seed):
    with pytest.raises(InputError, match="a seed is a whole number, text or a random generator"):
        Deck.shuffled(seed)


def test_a_card_cannot_be_stacked_in_two_hands():
    with pytest.raises(InputError, match="ace of spades"):
        Deck.stacked("As Kd Jh 8c 3s", "As 2d 3h 4c 9s")
