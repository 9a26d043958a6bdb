"""A settled round's payments as steps, each with its working and the slips that dealers make."""

from collections.abc import Collection, Iterator

from caribbean_stud.casino.drills.checks import kicker_note, numbers
from caribbean_stud.casino.drills.questions import Prompt
from caribbean_stud.casino.drills.steps import Payment, Seats, Skill, Step, sentence
from caribbean_stud.game.bets import Wager
from caribbean_stud.game.formats.numbers import format_share
from caribbean_stud.game.money import ZERO, Money
from caribbean_stud.game.moves import Action
from caribbean_stud.game.round import Round
from caribbean_stud.game.rules.jackpot import Share
from caribbean_stud.game.settlement import Line
from caribbean_stud.game.showdown import Outcome

_SKILLS = {
    Wager.ANTE: Skill.ANTE,
    Wager.RAISE: Skill.RAISE,
    Wager.JACKPOT: Skill.JACKPOT,
    Wager.ENVY: Skill.ENVY,
    Wager.BONUS: Skill.BONUS,
}


class Paying:
    def __init__(self, round: Round, meter: Money | None, face_up: Collection[int]) -> None:
        self._round, self._face_up, self._is_full = round, face_up, len(round.seats) > 1
        settlement = round.settle(meter)
        self.lines, self._meter = settlement.lines, settlement.meter.before if settlement.meter else ZERO

    def steps(self) -> Iterator[Step]:
        """The seats that raised, then the side bets that outlive a fold, then envy."""
        lines = sorted(filter(self._is_asked, self.lines), key=self._has_folded)
        yield from map(self._payment, lines)
        if self._is_full and self._round.rules.jackpot and self._round.rules.jackpot.envy:
            envy = [line for line in self.lines if line.wager is Wager.ENVY]
            yield self._envied(envy)
            yield from map(self._payment, envy)

    def _has_folded(self, line: Line) -> bool:
        return self._round.seat(line.seat).decision is Action.FOLD

    def _is_asked(self, line: Line) -> bool:
        """What a fold gives up is cleared before the showdown."""
        match line.wager:
            case Wager.BONUS:
                return line.seat in self._face_up
            case Wager.JACKPOT if self._has_folded(line):
                return line.seat in self._face_up and self._round.rules.require_jackpot().survives_fold
        return line.wager not in (Wager.EXCHANGE, Wager.ENVY) and not self._has_folded(line)

    def _won(self, wager: Wager) -> list[Line]:
        return [line for line in self.lines if line.wager is wager and line.row]

    def _envied(self, envy: list[Line]) -> Step:
        paid = [line.seat for line in envy]
        about = {
            seat.number: "had no other seat's prize to envy" if seat.bet.jackpot else "made no jackpot bet"
            for seat in self._round.seats
        } | dict.fromkeys(paid, "made the jackpot bet")
        why = "When a seat is paid for a hand that brings envy, so is every other jackpot bet, folded or not."
        prompt = Prompt("seats", "Which seats, if any, are paid envy?", numbers(self._round))
        return Seats(Skill.ENVY, "Envy", prompt, paid, why, about)

    def _payment(self, line: Line) -> Step:
        skill, slips, why = _SKILLS[line.wager], {}, self._reason(line)
        if line.paid and line.wager is Wager.JACKPOT:
            slips[line.paid + line.stake] = "the jackpot bet is never returned"
            why += self._share_working(line)
        elif line.paid and line.stake:
            slips[line.paid] = "that counts the stake, which stays with the player"
        if line.row and line.wager is Wager.RAISE:
            rules, ante = self._round.rules, self._round.seat(line.seat).bet.ante
            odds = rules.raise_pays[self._round.hand(line.seat).category]
            slips[ante.times(odds)] = "the odds apply to the raise, not the ante"
            slips[self._before_round_cap(line)] = "that leaves out the round's cap"
            if rules.max_payout and line.stake.times(odds) > rules.max_payout:
                slips[line.stake.times(odds)] = "that is over the posted cap"
            if line.net < line.stake.times(odds):
                skill, why = Skill.CAP, why + self._cap_working(line)
        return Payment(skill, line, why, slips, self._is_full)

    def _reason(self, line: Line) -> str:
        round = self._round
        outcome, has_exchanged = round.outcome(line.seat), round.seat(line.seat).fee is not None
        if line.wager is Wager.ENVY:
            return f"The house pays {line.reason}."
        if line.wager is Wager.JACKPOT and has_exchanged and not round.rules.require_jackpot().survives_fold:
            return "An exchange gives up the jackpot bet, whatever the hand becomes."
        if line.wager is Wager.JACKPOT and line.seat not in self._face_up:
            return "No jackpot hand was declared, so the cards stay unseen and nothing is paid."
        if line.wager is Wager.JACKPOT and line.row and outcome is Outcome.LOSE:
            return sentence(f"{line.reason}, even though the dealer's hand is higher")
        if line.wager.is_side_bet:
            first_dealt = " It is judged on the cards first dealt." * has_exchanged
            return sentence(line.reason) + first_dealt + " It stands, fold or not." * self._has_folded(line)
        if line.wager is Wager.ANTE:
            wins = ", so the ante wins even money" * (outcome in (Outcome.WIN, Outcome.NO_QUALIFY))
            kicker = kicker_note(round.hand(line.seat), round.dealer) if round.dealer_qualifies else ""
            return sentence(line.reason + wins) + kicker
        if outcome is Outcome.NO_QUALIFY:
            return "The dealer doesn't qualify, so the raise is returned, whatever the player holds."
        if outcome is Outcome.WIN:
            return sentence(line.reason)
        verdict = next(each.reason for each in self.lines if each.seat == line.seat)
        return sentence(f"{verdict}, so the raise is {line.reason}")

    def _before_round_cap(self, line: Line) -> Money:
        rules = self._round.rules
        win = line.stake.times(rules.raise_pays[self._round.hand(line.seat).category])
        return min(win, rules.max_payout or win)

    def _cap_working(self, line: Line) -> str:
        win, winners = self._before_round_cap(line), self._won(Wager.RAISE)
        if win == line.net or len(winners) == 1:
            return ""
        total, cap = sum(map(self._before_round_cap, winners), ZERO), self._round.rules.max_round_payout
        return f" They come to {total:,}, so this one gets {win:,} times {cap:,} over {total:,}, rounded up."

    def _share_working(self, line: Line) -> str:
        jackpot, hand = self._round.rules.require_jackpot(), self._round.dealt(line.seat).category
        if not isinstance(share := jackpot.pays[hand], Share):
            return ""
        hands = [self._round.dealt(each.seat).category for each in self._won(Wager.JACKPOT)]
        lower, winners = [each for each in hands if each < hand], hands.count(hand)
        _, meter, top_up = jackpot.award(lower, self._meter)
        working = ""
        if any(map(jackpot.comes_off_meter, lower)):
            working = f" Lower prizes come off first, leaving {meter:,}{' once it is topped up' * bool(top_up)}."
        part, unbounded = format_share(share.of_meter), Share(share.of_meter).each(meter, winners)
        if winners == 1:
            working += f" {part} of {meter:,} is {unbounded:,}"
        else:
            working += f" The {winners} winners take {part} of {meter:,} in turn, and split it: {unbounded:,} each"
        if unbounded != line.paid:
            working += f", {'held to the most' if unbounded > line.paid else 'made up to the least'} that it pays"
        return f"{working}."
