"""Raise or fold: setting a decision, and marking it against a strategy."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from caribbean_stud.casino.coach.coaching import appraise
from caribbean_stud.casino.drills.questions import Layout, Mark, Prompt, Puzzle, ShownHand, ShownSeat, Source
from caribbean_stud.casino.drills.shoe import ACE_KINGS, NEAR_MISSES, SMALL_PAIRS, Shoe
from caribbean_stud.casino.drills.steps import Step, read_choice
from caribbean_stud.game.cards import Card
from caribbean_stud.game.hands import Hand
from caribbean_stud.game.money import ZERO
from caribbean_stud.game.moves import Action
from caribbean_stud.game.round import Round
from caribbean_stud.game.rules import Rules
from caribbean_stud.game.shuffle import Deck
from caribbean_stud.odds.strategy import Strategy

_MIX = {"ace-king": 70, "small pair": 15, "tempting fold": 15}


def fresh_decision(rules: Rules, random: Random) -> Puzzle:
    shoe = Shoe(random)
    [kind] = random.choices(list(_MIX), list(_MIX.values()))
    hand = shoe.hand({"ace-king": ACE_KINGS, "small pair": SMALL_PAIRS, "tempting fold": NEAR_MISSES}[kind])
    # A small pair is most tempting to fold against a higher card.
    return decision(rules, [*hand, *shoe.cards(1, above=hand.ranks[0] if kind == "small pair" else -1)])


def decision(rules: Rules, cards: Sequence[Card], again: Source | None = None) -> Puzzle:
    """`cards` are the hand, then the upcard. The dealer's other four are never used."""
    shoe = Shoe(Random(0))
    shoe.take(cards)
    deck = Deck.stacked(cards[:5], [cards[5], *shoe.cards(4)])
    return Puzzle(Round(rules).bet(1, rules.nearest_ante()).deal(deck), again=again)


@dataclass(frozen=True)
class Deciding:
    """The one step of a raise-or-fold question."""

    puzzle: Puzzle
    strategy: Strategy

    prompt = Prompt("choice", "Raise or fold?", (Action.RAISE.value, Action.FOLD.value))

    @property
    def steps(self) -> Sequence[Step]:
        return [self]

    @property
    def _seen(self) -> tuple[Hand, Card]:
        return self.puzzle.round.hands[1], self.puzzle.round.dealer.cards[0]

    def layout(self, marks: Sequence[Mark]) -> Layout:
        round, (hand, upcard) = self.puzzle.round, self._seen
        bet = round.seat(1).bet
        raised = bet.raise_stake if marks and marks[0].given == Action.RAISE else None
        seat = ShownSeat(1, bet, ShownHand(hand.arranged, hand.name), raised)
        return Layout(round.rules, None, ShownHand((upcard,)), (seat,))

    def mark(self, answer: str) -> Mark:
        given = Action(read_choice(answer, self.prompt.choices))
        (hand, upcard), round, strategy = self._seen, self.puzzle.round, self.strategy
        advice, _ = appraise(round.rules, hand.cards, upcard, round.seat(1).bet.ante, may_exchange=False)
        if strategy.is_optimal:
            expected = advice.best if advice.cost else given
            why = "" if advice.cost else "The two plays are worth exactly the same."
        else:
            expected = strategy.decide(hand, upcard)
            why = f"The {strategy.name} strategy says {expected}."
            if given is not expected:
                why += f" {strategy.description}"
            if expected is not advice.best and advice.cost:
                why += f" This is a hand where it gives up {advice.cost:,} against optimal play."
        # Leaving a strategy for a play that is really better is a miss, but loses no money.
        lost = advice.cost if given not in (expected, advice.best) else ZERO
        return Mark("Your play", given.value, str(expected), given is expected, why, lost, advice)
