import re
from collections import Counter
from pathlib import Path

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
    decks = 26_000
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


def test_a_card_cannot_be_stacked_in_two_hands():
    with pytest.raises(InputError, match="ace of spades"):
        Deck.stacked("As Kd Jh 8c 3s", "As 2d 3h 4c 9s")
