"""Deal the table: a dealer's procedure as steps, and what the felt shows at each."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from caribbean_stud.casino.drills.questions import Layout, Mark, Prompt, Puzzle, ShownHand, ShownSeat
from caribbean_stud.casino.drills.shoe import ROUND_THE_CORNER
from caribbean_stud.casino.drills.steps import Choice, Payment, Seats, Step
from caribbean_stud.game.bets import Seat, Wager
from caribbean_stud.game.cards import ACE, KING
from caribbean_stud.game.hands import Hand
from caribbean_stud.game.money import Money
from caribbean_stud.game.moves import Action
from caribbean_stud.game.ranking import Category
from caribbean_stud.game.settlement import Line
from caribbean_stud.game.showdown import Outcome

_WINNERS = {Outcome.WIN: "player", Outcome.LOSE: "dealer", Outcome.PUSH: "tie"}
_RAISES, _QUALIFIES, _WINNER, _ORDER, _TURN_UP = "Wrong raise", "Qualifies", "Winner", "Order", "Turn up"


def _sentence(text: str) -> str:
    return f"{text[:1].upper()}{text[1:]}."


def _ace_note(*hands: Hand) -> str:
    for hand in hands:
        if hand.category in (Category.STRAIGHT, Category.STRAIGHT_FLUSH) and hand.ranks[-1] == ACE:
            return " In A-2-3-4-5 the ace is low: it is the lowest straight."
        if hand.strength in ROUND_THE_CORNER:
            return " A straight doesn't wrap round the ace."
    return ""


def _result(line: Line) -> Money:
    return line.paid if line.paid and line.wager is Wager.JACKPOT else line.net


class Dealing:
    """The steps of one question, for a single hand or a full table."""

    def __init__(self, puzzle: Puzzle) -> None:
        round = puzzle.round
        if puzzle.posted_cap:
            round = replace(round, rules=replace(round.rules, max_payout=puzzle.posted_cap))
        self._puzzle, self._round = puzzle, round
        self._full = len(round.seats) > 1
        self._turned_up = round.public_view().turned_up if self._full else round.hands
        self._lines = [line for line in round.settle(puzzle.meter).lines if self._is_asked(line)]
        self.steps: Sequence[Step] = [*self._checks(), *map(self._payment, self._lines)]

    def _is_asked(self, line: Line) -> bool:
        """Folded seats are cleared before the showdown, and a 5+1 bonus can't be read from a hand face down."""
        raised = self._round.seat(line.seat).decision is Action.RAISE
        return raised and (line.wager is not Wager.BONUS or line.seat in self._turned_up)

    def _checks(self) -> Iterator[Step]:
        if self._full:
            yield from (self._raises(), self._qualifies(), self._order(), self._turn_up())
            return
        yield self._qualifies()
        if self._round.dealer_qualifies:
            yield self._winner()

    def _raises(self) -> Step:
        wrong = self._puzzle.wrong_raises

        def about(seat: Seat) -> str:
            if seat.decision is Action.FOLD:
                return "folded"
            return f"raised {wrong.get(seat.number, seat.bet.raise_stake):,} on an ante of {seat.bet.ante:,}"

        why = "A raise is exactly twice the ante."
        for seat in map(self._round.seat, wrong):
            why += f" Seat {seat.number} {about(seat)}, and now makes it {seat.bet.raise_stake:,}."
        others = {seat.number: about(seat) for seat in self._round.seats if seat.number not in wrong}
        prompt = Prompt("seats", "Check the raises. Which one, if any, is the wrong size?", self._numbers)
        return Seats(_RAISES, prompt, list(wrong), why, others)

    def _qualifies(self) -> Step:
        dealer = self._round.dealer
        if self._round.dealer_qualifies:
            why = _sentence(f"{dealer.name} qualifies: it takes an ace and a king, or any pair or better")
        else:
            missing = " or ".join(name for rank, name in ((ACE, "ace"), (KING, "king")) if rank not in dealer.ranks)
            why = _sentence(f"{dealer.name} has no {missing}: it takes an ace and a king, or any pair or better")
        prompt = Prompt("choice", "Does the dealer qualify?", ("yes", "no"))
        return Choice(_QUALIFIES, prompt, "yes" if self._round.dealer_qualifies else "no", why + _ace_note(dealer))

    def _winner(self) -> Step:
        round, hand = self._round, self._round.hands[1]
        outcome = round.outcome(1)
        why = _sentence(self._lines[0].reason) + " Suits never break a tie." * (outcome is Outcome.PUSH)
        prompt = Prompt("choice", "Who wins?", tuple(_WINNERS.values()))
        return Choice(_WINNER, prompt, _WINNERS[outcome], why + _ace_note(hand, round.dealer))

    def _order(self) -> Step:
        order = list(dict.fromkeys(line.seat for line in self._lines))
        about = {seat: "raised" if seat in order else "folded" for seat in self._round.hands}
        prompt = Prompt("order", "In what order do you settle the seats that raised?", self._numbers)
        return Seats(_ORDER, prompt, order, "Work from the dealer's right, the highest seat, to the left.", about)

    def _turn_up(self) -> Step:
        qualifies = self._round.dealer_qualifies

        def about(seat: Seat) -> str:
            if seat.decision is Action.FOLD:
                return "folded"
            if qualifies:
                return "raised"
            return "declared" if seat.declaration is Action.DECLARE else "didn't declare"

        why = (
            "A qualifying dealer turns up every hand that raised, and no folded one."
            if qualifies
            else "A dealer who doesn't qualify takes the hands unseen, except declared ones."
        )
        told = {seat.number: about(seat) for seat in self._round.seats}
        prompt = Prompt("seats", "Which hands, if any, do you turn up?", self._numbers)
        return Seats(_TURN_UP, prompt, list(self._turned_up), why, told)

    @property
    def _numbers(self) -> tuple[str, ...]:
        return tuple(str(seat.number) for seat in self._round.seats)

    def _payment(self, line: Line) -> Step:
        slips: dict[Money, str] = {}
        if line.paid and line.wager is Wager.JACKPOT:
            slips[line.paid + line.stake] = "the jackpot bet is never returned"
        elif line.paid:
            slips[line.paid] = "that counts the stake, which stays with the player"
        if line.row and line.wager is Wager.RAISE:
            odds = self._round.rules.raise_pays[self._round.hands[line.seat].category]
            slips[self._round.seat(line.seat).bet.ante.times(odds)] = "the odds apply to the raise, not the ante"
            slips[line.stake.times(odds)] = "that is over the posted cap"
        return Payment(line, self._reason(line), slips, self._full)

    def _reason(self, line: Line) -> str:
        round = self._round
        outcome = round.outcome(line.seat)
        if line.wager is Wager.JACKPOT and line.seat not in self._turned_up:
            return "No bonus hand was declared, so the cards stay unseen and nothing is paid."
        if line.wager is Wager.ANTE and outcome in (Outcome.WIN, Outcome.NO_QUALIFY):
            return _sentence(f"{line.reason}, so the ante wins even money")
        if line.wager is Wager.RAISE and outcome is Outcome.NO_QUALIFY:
            return "The dealer doesn't qualify, so the raise is returned, whatever the player holds."
        if line.wager is Wager.RAISE and outcome is not Outcome.WIN:
            return _sentence(f"the raise is {line.reason}{' on a tie' * (outcome is Outcome.PUSH)}")
        if line.wager is Wager.JACKPOT and line.row and outcome is Outcome.LOSE:
            return _sentence(f"{line.reason}, even though the dealer's hand is higher")
        return _sentence(line.reason)

    def layout(self, marks: Sequence[Mark]) -> Layout:
        """Whatever the trainee answered, the felt goes on as the right answer would leave it."""
        round, done = self._round, {mark.topic for mark in marks}
        settled = self._lines[: max(len(marks) - len(self.steps) + len(self._lines), 0)]
        deciding = round.hands[1].deciding_cards(round.dealer) if _WINNER in done else None
        checked = _RAISES in done or not self._full

        def show(seat: Seat) -> ShownSeat:
            results = {line.wager: _result(line) for line in settled if line.seat == seat.number}
            hand, shown = round.hands[seat.number], ShownHand(())
            if seat.number in self._turned_up and (_TURN_UP in done or not self._full):
                named = _WINNER in done or len(results) == sum(line.seat == seat.number for line in self._lines)
                shown = ShownHand(hand.cards, hand.name if named else None, deciding and deciding[0])
            placed = (None if checked else self._puzzle.wrong_raises.get(seat.number)) or seat.bet.raise_stake
            raised = placed if seat.decision is Action.RAISE else None
            # Seats declare only once they have heard that the dealer doesn't qualify.
            declaration = seat.declaration if _QUALIFIES in done else None
            return ShownSeat(seat.number, seat.bet, shown, raised, seat.decision, declaration, results)

        dealer = ShownHand(
            round.dealer.cards[: 5 if checked else 1],
            round.dealer.name if _QUALIFIES in done else None,
            deciding and deciding[1],
        )
        return Layout(round.rules, self._puzzle.meter, dealer, tuple(map(show, round.seats)))
