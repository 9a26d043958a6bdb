"""Ranking a hand from Python beside treys, a whole round, and the start of the command."""

import random
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import treys

from benchmarks.measure import Row, command_seconds, duration, seconds, timed
from caribbean_stud import Deck, Hand, Money, Round, from_json, strength_of, to_json
from caribbean_stud.game.cards import CARDS, format_cards


def each(rank: Callable[[Any], object], hands: Sequence[Any]) -> float:
    return seconds(lambda: list(map(rank, hands))) / len(hands)


def beside_treys(job: str, ours: float, theirs: float) -> Row:
    return Row(job, f"{duration(ours)}, {theirs / ours:.1f} x treys", duration(theirs), ours <= theirs)


def play(seats: int) -> None:
    round = Round()
    for seat in range(1, seats + 1):
        round = round.bet(seat, 10, jackpot=True)
    round = round.deal()
    for seat in round.waiting_for:
        round = round.raise_(seat)
    round.declare_winners().settle()


def run() -> Iterator[Row]:
    draw, evaluate = random.Random(1), treys.Evaluator().evaluate
    hands = [draw.sample(CARDS, 5) for _ in range(50_000)]
    texts = [format_cards(hand) for hand in hands]
    numbers = [[treys.Card.new(card) for card in text.split()] for text in texts]
    from_numbers = each(lambda hand: evaluate(hand, []), numbers)
    from_text = each(lambda text: evaluate([treys.Card.new(card) for card in text.split()], []), texts)
    yield beside_treys("`strength_of(cards)`", each(strength_of, hands), from_numbers)
    yield timed("`Hand(cards)`, which unlike treys checks them", each(Hand, hands))
    yield beside_treys("`Hand.parse(text)`, checked", each(lambda t: Hand.parse(t).strength, texts), from_text)
    pasted = [str([f"{card:symbols}" for card in hand]) for hand in hands[:2000]]
    yield timed("`Hand.parse(text)` of a printed list with suit symbols", each(Hand.parse, pasted))
    yield timed("`Deck.fair`", each(lambda _: Deck.fair(draw.randbytes(32), {1: "seed"}), range(2000)))
    yield timed("Adding `Money`", each(Money(10).__add__, [Money(1)] * 50_000))
    rounds = [Round().bet(1, 10, jackpot=True).deal(Deck.shuffled(seed)).raise_(1) for seed in range(300)]
    yield timed("`to_json(round)`", each(to_json, rounds))
    yield timed("`from_json(text)`, which replays the round", each(from_json, list(map(to_json, rounds))))
    for seats in (1, 7):
        yield timed(f"A round of {seats}, shuffle to settlement", each(play, [seats] * 300))
    yield timed("`--help`", command_seconds("--help"), 0.3)
    yield timed("`settle`", command_seconds("settle", "8c8dKs7h4c", "--dealer=8h8sKd7c3d", "--ante=10"), 0.3)
