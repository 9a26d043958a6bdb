"""Raise, fold or exchange: setting a decision, and marking it against a strategy."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from math import inf
from random import Random

from caribbean_stud.casino.coach.coaching import Appraisal, appraise, cost_of
from caribbean_stud.casino.drills.questions import Layout, Mark, Prompt, Puzzle, ShownHand, ShownSeat, Source, Swap
from caribbean_stud.casino.drills.shoe import ACE_KINGS, PAIRS, SMALL_PAIRS, Shoe, strengths
from caribbean_stud.casino.drills.steps import Step, read_choice, word_in
from caribbean_stud.game.cards import Card, format_cards, parse_cards
from caribbean_stud.game.errors import InputError, quoted
from caribbean_stud.game.hands import Hand
from caribbean_stud.game.money import ZERO, Money
from caribbean_stud.game.moves import Action, Exchange, Move
from caribbean_stud.game.ranking import SHAPES, Category
from caribbean_stud.game.round import Round
from caribbean_stud.game.rules import Rules, placard
from caribbean_stud.game.shuffle import Deck
from caribbean_stud.odds.strategy import Strategy

_PLAYS = (Action.FOLD.value, Action.RAISE.value)
_EXCHANGE_VERB = re.compile(r"^\s*(exchange|swap|[ex](?![a-z]{3}))\s*(the )?", re.IGNORECASE)
_MIX = {"borderline": 55, "small pair": 15, "tempting fold": 15, "closest": 15}
_AFTER_AN_EXCHANGE = 0.3
_FINEST_GAP = 0.003
_RIVALS, _EXCHANGE_RIVALS = 24, 6
"""How many hands the closest is picked from. An exchange takes far longer to value."""
_STRAIGHTS = [{*SHAPES[strength].ranks} for strength in strengths(Category.STRAIGHT)]


def fresh_decision(rules: Rules, random: Random) -> Puzzle:
    has_exchange = rules.exchange_fee is not None
    if has_exchange and random.random() >= _AFTER_AN_EXCHANGE:
        return min((_exchange_or_not(rules, random) for _ in range(_EXCHANGE_RIVALS)), key=_gap)
    [kind] = random.choices(list(_MIX), list(_MIX.values()))
    # Under some qualifiers a kind's play is obvious: more than an ante turns on it.
    if kind != "closest" and _gap(puzzle := _raise_or_fold(rules, random, kind)) <= 1:
        return puzzle
    return min((_raise_or_fold(rules, random, "closest") for _ in range(_RIVALS)), key=_gap)


def _gap(puzzle: Puzzle) -> float:
    """Between the two best plays, in antes. One too fine for anybody to judge counts as the widest."""
    gap = _appraise(puzzle.round)[0].cost.cents / puzzle.round.seat(1).bet.ante.cents
    return gap if gap >= _FINEST_GAP else inf


def _raise_or_fold(rules: Rules, random: Random, kind: str) -> Puzzle:
    shoe = Shoe(random, rules.qualifier)
    kinds = {"borderline": [shoe.borderline], "small pair": [SMALL_PAIRS], "tempting fold": [shoe.near_misses]}
    # Wherever a table's rules put the line between raising and folding, the closest of many hands is near it.
    hand = shoe.hand(*kinds.get(kind, [range(PAIRS[0]), ACE_KINGS, SMALL_PAIRS, PAIRS]))
    # A small pair is most tempting to fold against a higher card.
    upcard = shoe.cards(1, above=hand.ranks[0] if kind == "small pair" else -1)
    discard = [] if rules.exchange_fee is None else [card for card in shoe.cards(20) if card.rank not in hand.ranks]
    return decision(rules, [*hand, *upcard, *sorted(discard[:3])[:1]])


def _exchange_or_not(rules: Rules, random: Random) -> Puzzle:
    shoe = Shoe(random, rules.qualifier)
    draw = random.choice([shoe.flush_draw, shoe.straight_draw])
    hand = draw() if random.random() < 0.8 else shoe.hand(shoe.borderline, shoe.near_misses, SMALL_PAIRS)
    return decision(rules, [*hand, *shoe.cards(1)])


def decision(rules: Rules, cards: Sequence[Card], again: Source | None = None) -> Puzzle:
    """`cards` are the hand, the upcard, then any card given up for one of the hand. The dealer's others aren't used."""
    shoe = Shoe(Random(0), rules.qualifier)
    shoe.take(cards)
    held, discard = Hand(cards[:5]).arranged, cards[6:]
    drawn, kept = held[: len(discard)], held[len(discard) :]
    deck = Deck.stacked([*kept, *discard], [cards[5], *shoe.cards(4)], draws=drawn)
    round = Round(rules).bet(1, rules.nearest_ante()).deal(deck)
    return Puzzle(round.exchange(1, discard[0]) if discard else round, again=again)


def _meter(round: Round) -> Money | None:
    """Only a compulsory jackpot bet is ever made here."""
    return round.rules.require_jackpot().seed if round.seat(1).bet.jackpot else None


def _appraise(round: Round) -> tuple[Appraisal, Mapping[Move, float]]:
    hand, seat, meter, forfeit = round.hand(1), round.seat(1), _meter(round), ZERO
    if meter is not None and seat.keeps_jackpot:
        forfeit = round.rules.require_jackpot().forfeit(hand.category, meter)
    return appraise(round.rules, hand.cards, round.dealer.cards[0], seat.bet.ante, forfeit, round.discard(1))


@dataclass(frozen=True)
class Deciding:
    """The one step of a player's question."""

    puzzle: Puzzle
    strategy: Strategy

    @property
    def steps(self) -> Sequence[Step]:
        return [self]

    @property
    def _hand(self) -> Hand:
        return self.puzzle.round.hand(1)

    @property
    def _may_exchange(self) -> bool:
        return Action.EXCHANGE in self.puzzle.round.actions(1)

    @property
    def skill(self) -> str:
        hand = self._hand
        if self.puzzle.round.discards:
            return "After an exchange"
        if self._may_exchange and 4 in Counter(card.suit for card in hand).values():
            return "Four to a flush"
        if self._may_exchange and any(len(straight.intersection(hand.ranks)) == 4 for straight in _STRAIGHTS):
            return "Four to a straight"
        if hand.category:
            return "A pair or better"
        return "Ace-king" if hand.strength in ACE_KINGS else "Less than ace-king"

    @property
    def prompt(self) -> Prompt:
        round = self.puzzle.round
        if self._may_exchange:
            asked = f"Fold, raise, or exchange a card for {round.rules.fee(round.seat(1).bet.ante):,}?"
            return Prompt("choice", asked, (*_PLAYS, *(str(Exchange(card)) for card in self._hand.arranged)))
        return Prompt("choice", "You have exchanged. " * bool(round.discards) + "Fold or raise?", _PLAYS)

    def layout(self, marks: Sequence[Mark]) -> Layout:
        round, hand = self.puzzle.round, self._hand
        seat, swap = round.seat(1), Swap.at(round, 1)
        raised = seat.bet.raise_stake if marks and marks[0].given == Action.RAISE else None
        face = ShownHand(hand.arranged, hand.name)
        shown = ShownSeat(1, seat.bet, face, raised, exchanged=bool(swap), fee=seat.fee, swap=swap)
        notices = tuple(placard.for_players(round.rules))
        return Layout(round.rules, _meter(round), ShownHand(round.dealer.cards[:1]), (shown,), notices)

    def mark(self, answer: str) -> Mark:
        given, round, strategy = self._read(answer), self.puzzle.round, self.strategy
        advice, costs = _appraise(round)
        expected: Move
        if strategy.is_optimal:
            expected = advice.best if costs[given] else given
            why = "" if costs[given] or advice.cost else "Another play is worth exactly the same."
        else:
            expected = strategy.decide(self._hand, round.dealer.cards[0], round.rules)
            why = f"The {strategy.name} strategy says {expected}."
            if given != expected:
                why += f" {strategy.description}"
            if costs[expected]:
                why += f" This is a hand where it gives up {cost_of(expected, advice, costs):,} against optimal play."
        # Leaving a strategy for a play that is really better is a miss, but loses no money.
        lost = cost_of(given, advice, costs) if given != expected and costs[given] > 0 else ZERO
        return Mark("Your play", str(given), str(expected), given == expected, why, lost, advice)

    def _read(self, answer: str) -> Move:
        if not self._may_exchange or word_in(answer, _PLAYS):
            return Action(read_choice(answer, _PLAYS))
        with suppress(InputError):
            if (card := parse_cards(_EXCHANGE_VERB.sub("", answer), 1)[0]) in self._hand:
                return Exchange(card)
        held = self._hand.arranged
        example = f"such as e {held[-1]}, not {quoted(answer)}"
        raise InputError(f"answer fold, raise, or exchange and one card of {format_cards(held)}, {example}")
