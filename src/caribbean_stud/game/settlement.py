"""Settles a finished round: one line a wager, with its reason."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from caribbean_stud.game.bets import Action, Seat, Wager
from caribbean_stud.game.cards import RANK_NAMES
from caribbean_stud.game.errors import IllegalActionError, quoted
from caribbean_stud.game.formats.numbers import format_odds
from caribbean_stud.game.hands import Hand
from caribbean_stud.game.money import ZERO, Money
from caribbean_stud.game.ranking import Category
from caribbean_stud.game.rules import Rules
from caribbean_stud.game.rules.jackpot import Jackpot, Share
from caribbean_stud.game.showdown import Outcome, showdown, winnings


@dataclass(frozen=True, slots=True)
class Line:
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
class Settlement:
    lines: tuple[Line, ...]
    """In the dealer's order: the highest seat first."""
    meter: Meter | None

    def for_seat(self, seat: int) -> tuple[Line, ...]:
        if lines := tuple([line for line in self.lines if line.seat == seat]):
            return lines
        raise IllegalActionError(f"seat {quoted(seat)} had no bet in this round")

    def net(self, seat: int | None = None) -> Money:
        """What one seat, or all of them, won over all wagers."""
        return sum((line.net for line in (self.lines if seat is None else self.for_seat(seat))), ZERO)


def outcome_of(rules: Rules, seat: Seat, hand: Hand, dealer: Hand) -> Outcome:
    return Outcome.FOLD if seat.decision is Action.FOLD else showdown(hand.strength, dealer.strength, rules.qualifier)


def settle(rules: Rules, hands: Sequence[tuple[Seat, Hand]], dealer: Hand, meter: Money) -> Settlement:
    jackpot = rules.jackpot
    prizes: Mapping[Category, Money] = {}
    metered = None
    if jackpot:
        winners = [hand.category for seat, hand in hands if seat.bet.jackpot and not _no_prize(jackpot, seat, hand)]
        prizes, after, top_up = jackpot.award(winners, meter)
        metered = Meter(meter, top_up, after)
    lines: list[Line] = []
    for seat, hand in reversed(hands):
        lines += _main_lines(rules, seat, hand, dealer)
        if jackpot and seat.bet.jackpot:
            lines.append(_jackpot_line(jackpot, seat, hand, prizes))
        if rules.bonus_pays and seat.bet.bonus:
            lines.append(_bonus_line(rules.bonus_pays, seat, Hand.best_of((*hand, dealer.cards[0]))))
    return Settlement(tuple(lines), metered)


def _main_lines(rules: Rules, seat: Seat, hand: Hand, dealer: Hand) -> Iterator[Line]:
    outcome, bet = outcome_of(rules, seat, hand, dealer), seat.bet
    on_ante, on_raise = winnings(rules, outcome, hand.category, bet.ante)
    yield Line(seat.number, Wager.ANTE, bet.ante, bet.ante + on_ante, _verdict(outcome, hand, dealer))
    if outcome is Outcome.FOLD:
        return
    row, reason = None, "lost with the ante" if outcome is Outcome.LOSE else "returned"
    if outcome is Outcome.WIN:
        odds = rules.raise_pays[hand.category]
        row, reason = hand.category.key, f"{hand.category.label} pays {format_odds(odds)}"
        if on_raise < bet.raise_stake.times(odds):
            reason += f", capped at {on_raise:,}"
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
    if jackpot.pays[hand.category] is None:
        return f"no prize for {hand.category.label}"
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
        reason += f" from the meter (a {prize} prize)"
    return Line(seat.number, Wager.JACKPOT, seat.bet.jackpot, paid, reason, hand.category.key)


def _bonus_line(pays: Sequence[Fraction | None], seat: Seat, best: Hand) -> Line:
    stake, odds, named = seat.bet.bonus, pays[best.category], f"{best.name}, with the upcard"
    if odds is None:
        return Line(seat.number, Wager.BONUS, stake, ZERO, f"{named}: no bonus")
    reason = f"{named}: pays {format_odds(odds)}"
    return Line(seat.number, Wager.BONUS, stake, stake + stake.times(odds), reason, best.category.key)
