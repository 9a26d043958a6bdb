"""Deal the table: a dealer's procedure as steps, and what the felt shows at each."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from caribbean_stud.casino.drills import checks
from caribbean_stud.casino.drills.paying import Paying
from caribbean_stud.casino.drills.questions import Layout, Mark, Puzzle, ShownHand, ShownSeat, Swap
from caribbean_stud.casino.drills.steps import Fee, Payment, Skill, Step
from caribbean_stud.game.bets import Seat, Wager
from caribbean_stud.game.money import Money
from caribbean_stud.game.moves import Action
from caribbean_stud.game.rules import placard
from caribbean_stud.game.settlement import Line

_FACE_DOWN = ShownHand(())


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
        self._face_up = {*round.public_view().turned_up, *puzzle.shown} if self._full else {*round.hands}
        self._procedure = list(self._steps(Paying(round, puzzle.meter, self._face_up)))
        self._first = puzzle.only_step or 0
        self.steps: Sequence[Step] = self._procedure[self._first :][: None if puzzle.only_step is None else 1]

    def _steps(self, paying: Paying) -> Iterator[Step]:
        round, puzzle = self._round, self._puzzle
        yield from checks.bets(round, puzzle.wrong_bets)
        yield from checks.fees(round)
        if self._full:
            yield checks.raises(round, puzzle.wrong_raises)
        yield checks.qualifies(round)
        if self._full:
            yield from (checks.order(round), checks.turn_up(round, puzzle.shown))
        elif round.dealer_qualifies:
            yield checks.winner(round, paying.lines[0].reason)
        yield from paying.steps()

    def layout(self, marks: Sequence[Mark]) -> Layout:
        """Whatever the trainee answered, the felt goes on as the right answer would leave it."""
        round, puzzle, reached = self._round, self._puzzle, self._first + len(marks)
        done, to_do = self._procedure[:reached], self._procedure[reached:]
        ahead = {step.skill for step in to_do}
        is_dealt = Skill.BETS not in ahead
        is_decided = is_dealt and Skill.FEE not in ahead
        is_revealed = is_decided and Skill.RAISES not in ahead
        is_read = any(step.skill == Skill.READING for step in done)
        deciding = round.hand(1).deciding_cards(round.dealer) if is_read else None

        def show(seat: Seat) -> ShownSeat:
            number = seat.number
            if not is_dealt:
                return ShownSeat(number, puzzle.wrong_bets.get(number, seat.bet), _FACE_DOWN)
            owes_fee = any(isinstance(step, Fee) and step.prompt.seat == number for step in to_do)
            shown = ShownSeat(number, seat.bet, _FACE_DOWN, exchanged=seat.fee is not None)
            shown = replace(shown, fee=None if owes_fee else seat.fee)
            if not is_decided:
                return shown
            if number in self._face_up and Skill.TURNING_UP not in ahead:
                named = is_read or not any(step.prompt.seat == number and step.skill != Skill.ENVY for step in to_do)
                hand = round.hand(number)
                face = ShownHand(hand.cards, hand.name if named else None, deciding and deciding[0])
                shown = replace(shown, hand=face, swap=Swap.at(round, number))
            placed = (None if is_revealed else puzzle.wrong_raises.get(number)) or seat.bet.raise_stake
            settled = [step.line for step in done if isinstance(step, Payment) and step.line.seat == number]
            return replace(
                shown,
                raised=placed if seat.decision is Action.RAISE else None,
                decision=seat.decision,
                # Seats declare only once they have heard that the dealer doesn't qualify.
                declaration=None if Skill.QUALIFYING in ahead else seat.declaration,
                results={line.wager: _result(line) for line in settled},
            )

        dealer = ShownHand(
            round.dealer.cards[: 5 if is_revealed else int(is_dealt)],
            None if Skill.QUALIFYING in ahead else round.dealer.name,
            deciding and deciding[1],
        )
        notices = tuple(placard.for_dealers(round.rules))
        return Layout(round.rules, puzzle.meter, dealer, tuple(map(show, round.seats)), notices)
