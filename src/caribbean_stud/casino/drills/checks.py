"""What a dealer checks and decides before paying, each as a step."""

from collections.abc import Iterator, Mapping

from caribbean_stud.casino.drills.questions import Prompt
from caribbean_stud.casino.drills.shoe import ROUND_THE_CORNER
from caribbean_stud.casino.drills.steps import Choice, Fee, Seats, Skill, Step, sentence
from caribbean_stud.game.bets import Bet, Seat, Wager
from caribbean_stud.game.cards import ACE, KING
from caribbean_stud.game.hands import Hand
from caribbean_stud.game.money import Money
from caribbean_stud.game.moves import Action
from caribbean_stud.game.ranking import WEAKEST, Category
from caribbean_stud.game.round import Round
from caribbean_stud.game.rules import placard
from caribbean_stud.game.showdown import Outcome
from caribbean_stud.odds.strategy import spell

_WINNERS = {Outcome.WIN: "player", Outcome.LOSE: "dealer", Outcome.PUSH: "tie"}
_YES_OR_NO = ("yes", "no")
_ORDINALS = ("first", "second", "third", "fourth")


def numbers(round: Round) -> tuple[str, ...]:
    return tuple(str(seat.number) for seat in round.seats)


def bets(round: Round, wrong: Mapping[int, Bet]) -> Iterator[Step]:
    if not (terms := list(placard.on_bets(round.rules))):
        return

    def fault(seat: int) -> str:
        right, placed = round.seat(seat).bet, wrong[seat]
        did = "left out the jackpot bet" if right.jackpot != placed.jackpot else f"put {placed.bonus:,} on the 5+1"
        return f"Seat {seat} {did}, and now puts that right."

    why = " ".join([*terms, *map(fault, wrong)])
    if len(round.seats) == 1:
        prompt = Prompt("choice", "Check the bets. Can you deal to them as they stand?", _YES_OR_NO)
        yield Choice(Skill.BETS, "Good bets", prompt, "no" if wrong else "yes", why.replace("Seat 1", "The player"))
    else:
        prompt = Prompt("seats", "Check the bets. Which seat, if any, must change its bet?", numbers(round))
        others = {seat.number: "bet within the rules" for seat in round.seats if seat.number not in wrong}
        yield Seats(Skill.BETS, "Wrong bet", prompt, list(wrong), why, others)


def fees(round: Round) -> Iterator[Step]:
    antes = round.rules.exchange_fee
    for seat in round.seats:
        if antes is not None and seat.fee is not None:
            who = f"Seat {seat.number}" if len(round.seats) > 1 else "The player"
            asked = f"{who} exchanges a card, on an ante of {seat.bet.ante:,}. What fee do you take?"
            rounded = ", rounded down" * (seat.fee != seat.bet.ante.times(antes))
            why = f"The fee is {placard.fee(antes)}{rounded}. The house keeps it whatever follows."
            yield Fee(Prompt("fee", asked, (), seat.number, Wager.EXCHANGE), seat.fee, why)


def raises(round: Round, wrong: Mapping[int, Money]) -> Step:
    def about(seat: Seat) -> str:
        if seat.decision is Action.FOLD:
            return "folded"
        return f"raised {wrong.get(seat.number, seat.bet.raise_stake):,} on an ante of {seat.bet.ante:,}"

    why = "A raise is exactly twice the ante."
    for seat in map(round.seat, wrong):
        why += f" Seat {seat.number} {about(seat)}, and now makes it {seat.bet.raise_stake:,}."
    others = {seat.number: about(seat) for seat in round.seats if seat.number not in wrong}
    prompt = Prompt("seats", "Check the raises. Which one, if any, is the wrong size?", numbers(round))
    return Seats(Skill.RAISES, "Wrong raise", prompt, list(wrong), why, others)


def qualifies(round: Round) -> Step:
    dealer, rules = round.dealer, round.rules
    verdict = "qualifies" if round.dealer_qualifies else "doesn't qualify"
    why = sentence(f"{dealer.name} ({spell(dealer.ranks)}) {verdict}: this table takes {placard.qualifier(rules)}")
    why += " Any pair is better." * (0 < rules.qualifier < WEAKEST[Category.PAIR] and dealer.category is Category.PAIR)
    prompt = Prompt("choice", "Does the dealer qualify?", _YES_OR_NO)
    expected = "yes" if round.dealer_qualifies else "no"
    return Choice(Skill.QUALIFYING, "Qualifies", prompt, expected, why + _ace_note(dealer))


def winner(round: Round, verdict: str) -> Step:
    hand, dealer, outcome = round.hand(1), round.dealer, round.outcome(1)
    why = sentence(verdict) + " Suits never break a tie: it is a push." * (outcome is Outcome.PUSH)
    prompt = Prompt("choice", "Who wins?", tuple(_WINNERS.values()))
    why += kicker_note(hand, dealer) + _ace_note(hand, dealer)
    return Choice(Skill.READING, "Winner", prompt, _WINNERS[outcome], why)


def order(round: Round) -> Step:
    raised = [seat.number for seat in reversed(round.seats) if seat.decision is Action.RAISE]
    about = {seat: "raised" if seat in raised else "folded" for seat in round.hands}
    prompt = Prompt("order", "In what order do you settle the seats that raised?", numbers(round))
    why = "Work from the dealer's right, the highest seat, to the left."
    return Seats(Skill.ORDER, "Order", prompt, raised, why, about)


def turn_up(round: Round, shown: tuple[int, ...]) -> Step:
    def about(seat: Seat) -> str:
        if seat.decision is Action.FOLD:
            return "folded"
        if round.dealer_qualifies:
            return "raised"
        return "declared" if seat.declaration is Action.DECLARE else "didn't declare"

    why = (
        "A qualifying dealer turns up every hand that raised, and no folded one."
        if round.dealer_qualifies
        else "A dealer who doesn't qualify takes the hands unseen, except declared ones."
    ) + " Any other hand is read only to settle its side bet." * bool(shown)
    asked = "Which hands, if any, do you turn up?" + " Leave out any read only for a side bet." * bool(shown)
    told = {seat.number: about(seat) for seat in round.seats}
    turned = list(round.public_view().turned_up)
    return Seats(Skill.TURNING_UP, "Turn up", Prompt("seats", asked, numbers(round)), turned, why, told)


def kicker_note(hand: Hand, dealer: Hand) -> str:
    """Which card decides, between hands that are called alike."""
    if hand.name != dealer.name or not (cards := hand.deciding_cards(dealer)):
        return ""
    place = hand.arranged.index(cards[0])
    if hand.category is Category.FLUSH:
        return " Flushes are compared card by card, from the top."
    if hand.category is Category.TWO_PAIR:
        return " The kicker plays."
    called = 2 if hand.ranks[:2] == (ACE, KING) else hand.ranks.count(hand.ranks[0])
    return f" The {_ORDINALS[place - called]} kicker plays."


def _ace_note(*hands: Hand) -> str:
    for hand in hands:
        if hand.category in (Category.STRAIGHT, Category.STRAIGHT_FLUSH) and hand.ranks[-1] == ACE:
            return " In the wheel, A-2-3-4-5, the ace is low: it is the lowest straight."
        if hand.strength in ROUND_THE_CORNER:
            return " A straight doesn't wrap round the ace."
    return ""
