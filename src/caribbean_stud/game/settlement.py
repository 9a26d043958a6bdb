"""Settles a finished round: one line a wager, with its reason."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from caribbean_stud.display import Result, Row
from caribbean_stud.game.bets import Seat, Wager
from caribbean_stud.game.cards import RANK_NAMES
from caribbean_stud.game.errors import IllegalActionError, quoted
from caribbean_stud.game.formats.numbers import format_odds
from caribbean_stud.game.hands import Hand
from caribbean_stud.game.money import ZERO, Money
from caribbean_stud.game.moves import Action
from caribbean_stud.game.ranking import Category
from caribbean_stud.game.rules import Rules
from caribbean_stud.game.rules.jackpot import Jackpot, Share
from caribbean_stud.game.showdown import Outcome, showdown, winnings
lazy from caribbean_stud.display.frames import named
lazy from caribbean_stud.display.pages import Block
lazy from caribbean_stud.game.pictures import settlement_blocks


@dataclass(frozen=True, slots=True)
class Line(Row):
    seat: int
    wager: Wager
    stake: Money
    paid: Money
    """All that goes back to the player, a returned stake included."""
    reason: str
    row: str | None = None
    """The paytable row that paid, such as "two_pair"."""

    @property
    def net(self) -> Money:
        return self.paid - self.stake


@dataclass(frozen=True, slots=True)
class Meter:
    """The jackpot meter that a round was paid from, and what became of it."""

    before: Money
    top_up: Money
    after: Money


@dataclass(frozen=True, slots=True)
class Settlement(Result):
    lines: tuple[Line, ...]
    """In the dealer's order: the highest seat first."""
    meter: Meter | None

    def for_seat(self, seat: int) -> tuple[Line, ...]:
        if lines := tuple([line for line in self.lines if line.seat == seat]):
            return lines
        raise IllegalActionError(f"seat {quoted(seat)} had no bet in this round")

    def net(self, seat: int | None = None) -> Money:
        """What one seat, or all of them, won over all wagers."""
        lines = self.lines if seat is None else self.for_seat(seat)
        return Money.from_cents(sum([line.paid.cents - line.stake.cents for line in lines]))

    def _blocks(self) -> Iterator[Block]:
        return settlement_blocks(self)

    def _rows(self) -> Iterator[object]:
        return ({**named(line), "net": line.net} for line in self.lines)


class Showing(NamedTuple):
    seat: Seat
    dealt: Hand
    hand: Hand
    """After any exchange."""


def outcome_of(rules: Rules, seat: Seat, hand: Hand, dealer: Hand) -> Outcome:
    return Outcome.FOLD if seat.decision is Action.FOLD else showdown(hand.strength, dealer.strength, rules.qualifier)


def settle(rules: Rules, seats: Sequence[Showing], dealer: Hand, meter: Money) -> Settlement:
    outcomes = {seat.number: outcome_of(rules, seat, hand, dealer) for seat, _, hand in seats}
    wins: dict[int, Money] = {}
    won = [(seat, hand.category) for seat, _, hand in seats if outcomes[seat.number] is Outcome.WIN]
    for shill in {seat.shill for seat, _ in won}:
        winners = {seat.number: (category, seat.bet.ante) for seat, category in won if seat.shill is shill}
        wins |= zip(winners, rules.raise_wins(winners.values()), strict=True)
    jackpot, metered = rules.jackpot, None
    if jackpot:
        paid = {seat.number: dealt.category for seat, dealt, _ in seats if not _no_prize(jackpot, seat, dealt)}
        prizes, after, top_up = jackpot.award(paid.values(), meter)
        metered = Meter(meter, top_up, after)
    lines: list[Line] = []
    for seat, dealt, hand in reversed(seats):
        lines += _main_lines(rules, seat, hand, dealer, outcomes[seat.number], wins.get(seat.number))
        if jackpot and seat.bet.jackpot:
            lines += [_jackpot_line(jackpot, seat, dealt, prizes), *_envy_lines(jackpot, seat, paid)]
        if rules.bonus_pays and seat.bet.bonus:
            lines.append(_bonus_line(rules.bonus_pays, seat, Hand.best_of((*dealt, dealer.cards[0]))))
    return Settlement(tuple(lines), metered)


def _main_lines(
    rules: Rules, seat: Seat, hand: Hand, dealer: Hand, outcome: Outcome, win: Money | None
) -> Iterator[Line]:
    """`win` is what a winning raise gets, beside the round's others."""
    bet = seat.bet
    on_ante, on_raise = winnings(rules, outcome, hand.category, bet.ante)
    yield Line(seat.number, Wager.ANTE, bet.ante, bet.ante + on_ante, _verdict(outcome, hand, dealer))
    if seat.fee is not None:
        yield Line(seat.number, Wager.EXCHANGE, seat.fee, ZERO, "the fee for a new card")
    if outcome is Outcome.FOLD:
        return
    row, reason = None, "lost with the ante" if outcome is Outcome.LOSE else "returned"
    if win is not None:
        odds = rules.raise_pays[hand.category]
        row, reason = hand.category.key, f"{hand.category.label} pays {format_odds(odds)}"
        if win < on_raise:
            reason += f", cut to {win:,} as the round's raises may win {rules.max_round_payout:,} in all"
        elif win < bet.raise_stake.times(odds):
            reason += f", capped at {win:,}"
        on_raise = win
    yield Line(seat.number, Wager.RAISE, bet.raise_stake, bet.raise_stake + on_raise, reason, row)


def _verdict(outcome: Outcome, hand: Hand, dealer: Hand) -> str:
    match outcome:
        case Outcome.FOLD:
            return "folded"
        case Outcome.NO_QUALIFY:
            return f"the dealer doesn't qualify with {dealer.name}"
        case Outcome.PUSH:
            return f"a tie with the dealer's {dealer.name}"
    verb = "beats" if outcome is Outcome.WIN else "loses to"
    verdict = f"{hand.name} {verb} the dealer's {dealer.name}"
    if hand.name == dealer.name and (cards := hand.deciding_cards(dealer)):
        verdict += f": {RANK_NAMES[cards[0].rank]} against {RANK_NAMES[cards[1].rank]}"
    return verdict


def _no_prize(jackpot: Jackpot, seat: Seat, hand: Hand) -> str | None:
    """Why a jackpot bet wins nothing, or None if it wins."""
    if seat.fee is not None and not jackpot.survives_fold:
        return "the bet was given up with the exchange"
    if not seat.bet.jackpot or jackpot.pays[hand.category] is None:
        return f"no prize for {hand.category.label}" + ", as first dealt" * (seat.fee is not None)
    if seat.decision is Action.FOLD and not jackpot.survives_fold:
        return f"the {hand.category.label} was folded, and its prize with it"
    if seat.declaration is Action.PASS:
        return f"the {hand.category.label} wasn't declared, so its prize went unclaimed"
    return None


def _jackpot_line(jackpot: Jackpot, seat: Seat, hand: Hand, prizes: Mapping[Category, Money]) -> Line:
    if reason := _no_prize(jackpot, seat, hand):
        return Line(seat.number, Wager.JACKPOT, seat.bet.jackpot, ZERO, reason)
    prize, paid = jackpot.pays[hand.category], prizes[hand.category]
    reason = f"{hand.category.label} wins {paid:,}"
    if isinstance(prize, Share):
        reason += f" from the meter ({prize})" if prize.least or prize.most else f" from the meter (a {prize} prize)"
    return Line(seat.number, Wager.JACKPOT, seat.bet.jackpot, paid, reason, hand.category.key)


def _envy_lines(jackpot: Jackpot, seat: Seat, paid: Mapping[int, Category]) -> Iterator[Line]:
    """One line, if another seat was paid for a hand that brings envy."""
    envied = {other: hand for other, hand in paid.items() if other != seat.number and jackpot.envy_for(hand)}
    if envied:
        reason = " and ".join(
            f"{jackpot.envy_for(hand):,} for seat {other}'s {hand.label}" for other, hand in envied.items()
        )
        yield Line(seat.number, Wager.ENVY, ZERO, sum(map(jackpot.envy_for, envied.values()), ZERO), reason)


def _bonus_line(pays: Sequence[Fraction | None], seat: Seat, best: Hand) -> Line:
    stake, odds, named = seat.bet.bonus, pays[best.category], f"{best.name}, with the upcard"
    if odds is None:
        return Line(seat.number, Wager.BONUS, stake, ZERO, f"{named}: no bonus")
    reason = f"{named}: pays {format_odds(odds)}"
    return Line(seat.number, Wager.BONUS, stake, stake + stake.times(odds), reason, best.category.key)
