"""Plays the kernel's cards again, one round at a time, at the table in `game`."""

import numpy as np

from caribbean_stud import Deck, Strategy
from caribbean_stud.game.bets import Bet
from caribbean_stud.game.round import Round
from caribbean_stud.odds.counting.pricing import Stakes
from caribbean_stud.odds.simulation.batches import Batch, play_batch
from caribbean_stud.odds.simulation.kernels.play import Workspace
from caribbean_stud.odds.simulation.plan import Plan, pack


def blocks_of(seed, seats, rounds, first=0, rules=None, ante=1, share_cards=False, jackpot=False):
    """The kernel's workspace after each block of 64 rounds."""
    stakes, work = Stakes.read(rules, ante, jackpot), Workspace.new()
    plan = Plan(stakes, Bet.at(stakes.rules, ante), seats, share_cards, seed, pack(Strategy.load("optimal"), stakes))
    for start in range(first - first % 64, first + rounds, 64):
        play_batch(plan, Batch(start, 64), work)
        yield work


def cards_of(seed, seats, rounds, first=0):
    """A row for each round: the seats' packets, then the dealer's."""
    cards = [work.cards[: 5 * seats + 5].T.copy() for work in blocks_of(seed, seats, rounds, first)]
    return np.concatenate(cards)[first % 64 :][:rounds]


def finished_rounds(rules, seed, seats, rounds, strategy, ante, meter, **side_bets):
    staked = Round(rules)
    for seat in range(1, seats + 1):
        staked = staked.bet(seat, ante, **side_bets)
    for packets in cards_of(seed, seats, rounds).reshape(rounds, -1, 5).tolist():
        played = staked.deal(Deck.stacked(*packets))
        for seat, hand in played.hands.items():
            action = Strategy.load(strategy).decide(hand, packets[-1][0], rules, ante, jackpot=True, meter=meter)
            played = played.act(seat, action)
        yield played.declare_winners()
