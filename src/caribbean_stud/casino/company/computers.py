"""The computer players: how each bets, and how it decides."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from caribbean_stud.casino.coach.coaching import appraise
from caribbean_stud.game.money import ZERO, Money
from caribbean_stud.game.moves import Move
from caribbean_stud.game.rules import RAISE_MULTIPLE, Rules
from caribbean_stud.game.view import View
lazy from caribbean_stud.odds.strategy import Strategy


class LastHand(NamedTuple):
    ante: Money = ZERO
    net: Money = ZERO


@dataclass(frozen=True)
class Computer:
    name: str
    strategy: str
    habit: str
    stake: Callable[[Money, LastHand], Money]
    """The ante that it wants, given the table's usual one."""
    nerve: int
    """How many hands from a tournament's end it starts to chase the lead."""

    def ante(self, rules: Rules, last: LastHand) -> Money:
        return rules.nearest_ante(self.stake(rules.nearest_ante(), last))

    def tournament_ante(self, rules: Rules, stack: Money, rivals: Sequence[Money], hands_left: int) -> Money:
        """Each hand costs the house's edge, so bet little, until a win of one ante must take the lead."""
        margin = rules.nearest_ante() * hands_left
        wanted = max(rivals) + margin - stack if hands_left <= self.nerve else ZERO
        affordable = stack.cents // (1 + RAISE_MULTIPLE)
        return rules.nearest_ante(Money.from_cents(min(wanted.cents, affordable) // 100 * 100))

    def decide(self, view: View, rules: Rules) -> Move:
        strategy, upcard = Strategy.load(self.strategy), view.upcard
        if not strategy.is_optimal:
            return strategy.decide(view.hand, upcard, rules)
        ante = next(seat.bet.ante for seat in view.seats if seat.number == view.seat)
        return appraise(rules, view.hand.cards, upcard, ante, ZERO, view.discard, "exchange" in view.actions)[0].best


def _doubles(after: Callable[[Money], bool], times: int) -> Callable[[Money, LastHand], Money]:
    return lambda usual, last: last.ante * 2 if after(last.net) and last.ante < usual * 2**times else usual


def _ladder(usual: Money, last: LastHand) -> Money:
    return max(usual, last.ante + usual if last.net < ZERO and last.ante < usual * 8 else last.ante - usual)


COMPUTERS = frozendict(
    (computer.name, computer)
    for computer in (
        Computer("Pelican", "optimal", "bets flat", lambda usual, _: usual, 6),
        Computer("Barracuda", "always-raise", "doubles after a loss", _doubles(lambda net: net < ZERO, 4), 8),
        Computer("Parrot", "three-rules", "lets a win ride", _doubles(lambda net: net > ZERO, 2), 5),
        Computer("Turtle", "pair", "bets the minimum", lambda *_: ZERO, 3),
        Computer("Marlin", "ace-king", "bets big", lambda usual, _: usual * 5, 7),
        Computer("Iguana", "akj83", "steps up after a loss", _ladder, 4),
    )
)
"""By name, which is all that a file stores of one."""
