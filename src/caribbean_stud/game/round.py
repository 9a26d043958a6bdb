"""A round for one to seven seats. Every action returns the next round and leaves this one as it is."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from operator import attrgetter
from typing import Self, assert_never

from caribbean_stud.display import Shown
from caribbean_stud.game.bets import NO_OTHER_KEYS, OMITTED_IF_UNUSED, Bet, Seat
from caribbean_stud.game.cards import Card
from caribbean_stud.game.errors import IllegalActionError, InputError, quoted
from caribbean_stud.game.hands import Hand
from caribbean_stud.game.money import ZERO, Amount, Money
from caribbean_stud.game.moves import DECISIONS, DECLARATIONS, Action, Exchange, Move, parse_move
from caribbean_stud.game.rules import SEATS, Rules, RulesSource
from caribbean_stud.game.settlement import Settlement, Showing, outcome_of, settle
from caribbean_stud.game.showdown import Outcome
from caribbean_stud.game.shuffle import Deck
from caribbean_stud.game.view import Phase, PublicView, View
lazy from caribbean_stud.display.pages import Block
lazy from caribbean_stud.game.pictures import FaceUp, view_blocks


@dataclass(frozen=True, init=False)
class Round(Shown):
    """The house's copy: it holds the deck. Hand players a `view` instead."""

    __pydantic_config__ = NO_OTHER_KEYS

    rules: Rules
    seats: tuple[Seat, ...]
    """The seats with an ante, from the dealer's left."""
    deck: Deck | None = field(repr=False)
    discards: frozendict[int, Card] | None = field(default=None, repr=False, metadata=OMITTED_IF_UNUSED)
    """By seat, the card that it exchanged."""

    def __init__(
        self,
        rules: RulesSource = None,
        seats: tuple[Seat, ...] = (),
        deck: Deck | None = None,
        discards: frozendict[int, Card] | None = None,
    ) -> None:
        vars(self).update(rules=Rules.load(rules), seats=seats, deck=deck, discards=discards)

    @cached_property
    def phase(self) -> Phase:
        if self.deck is None:
            return Phase.BETTING
        if any(seat.decision is None for seat in self.seats):
            return Phase.DECIDING
        return Phase.DECLARING if any(map(self._owes_declaration, self.seats)) else Phase.FINISHED

    def dealt(self, seat: int) -> Hand:
        """The five cards that the seat was first dealt. Side bets are judged on these."""
        return self._deck.packet(self._place(seat))

    def hand(self, seat: int) -> Hand:
        """The seat's cards now: one that it drew is in the place of the one that it gave up."""
        dealt, discard = self.dealt(seat), self.discard(seat)
        if discard is None:
            return dealt
        drawn = self._deck.cards[5 * (len(self.seats) + 1) + self._place(seat)]
        return Hand([drawn if card == discard else card for card in dealt])

    def discard(self, seat: int) -> Card | None:
        return self.discards.get(seat) if self.discards else None

    @property
    def hands(self) -> dict[int, Hand]:
        """Every seat's hand, by seat number."""
        return {seat.number: self.hand(seat.number) for seat in self.seats}

    @cached_property
    def dealer(self) -> Hand:
        """The dealer's hand, upcard first."""
        return self._deck.packet(len(self.seats))

    @property
    def dealer_qualifies(self) -> bool:
        return self.rules.qualifies(self.dealer)

    def outcome(self, seat: int) -> Outcome:
        """How the seat's ante ends, once it has decided."""
        return outcome_of(self.rules, self.seat(seat), self.hand(seat), self.dealer)

    def seat(self, number: int) -> Seat:
        return self.seats[self._place(number)]

    def actions(self, seat: int | None, balance: Amount | None = None) -> tuple[Action, ...]:
        """What a seat may do now and, given its `balance`, can afford. This is the one test of legality."""
        for taken in self.seats:
            if taken.number == seat:
                if self.phase is Phase.DECIDING and taken.decision is None:
                    return (*DECISIONS, Action.EXCHANGE) if self._may_exchange(taken, balance) else DECISIONS
                if self.phase is Phase.DECLARING and self._owes_declaration(taken):
                    return DECLARATIONS
        return ()

    @cached_property
    def waiting_for(self) -> tuple[int, ...]:
        return tuple(seat.number for seat in self.seats if self.actions(seat.number))

    def bet(
        self,
        seat: int,
        ante: Amount,
        *,
        jackpot: bool = False,
        bonus: Amount | None = None,
        balance: Amount | None = None,
        shill: bool = False,
    ) -> Self:
        """Place a seat's bets. Given its `balance`, they are refused unless it also covers the raise."""
        if self.deck is not None:
            raise IllegalActionError("bets are closed: the cards have been dealt")
        if seat not in SEATS:
            raise IllegalActionError(f"there is no seat {quoted(seat)}: they are numbered 1 to 7")
        if any(taken.number == seat for taken in self.seats):
            raise IllegalActionError(f"seat {seat} has already bet")
        bet = Bet.at(self.rules, ante, jackpot, bonus)
        bet = replace(bet, jackpot=ZERO) if shill else bet
        needed = bet.total + bet.raise_stake
        if balance is not None and Money(balance) < needed:
            raise IllegalActionError(f"that bet needs {needed:,} with the raise, and the balance is {Money(balance):,}")
        seats = sorted((*self.seats, Seat(int(seat), bet, shill=shill)), key=attrgetter("number"))
        return type(self)(self.rules, tuple(seats))

    def with_bet_of(self, seat: Seat) -> Self:
        """Place the bets that a seat has, if this table takes them."""
        bet = seat.bet
        return self.bet(seat.number, bet.ante, jackpot=bool(bet.jackpot), bonus=bet.bonus or None, shill=seat.shill)

    def deal(self, deck: Deck | None = None) -> Self:
        """Close the bets and deal, from a freshly shuffled deck unless given one."""
        if self.deck is not None:
            raise IllegalActionError("the cards have already been dealt")
        if not self.seats:
            raise IllegalActionError("nobody has bet")
        if not isinstance(deck, Deck | None):
            raise InputError(f"{quoted(deck)} is not a deck: for a repeatable one, use Deck.shuffled(seed)")
        return replace(self, deck=deck or Deck.shuffled())

    def check(self, seat: int, move: Move, balance: Amount | None = None) -> None:
        """Refuse a move that the seat may not make now."""
        if move.action not in self.actions(seat, balance):
            raise IllegalActionError(f"seat {seat} can't {move.action}: {self._why_not(self.seat(seat), move.action)}")
        if isinstance(move, Exchange) and move.card not in self.hand(seat):
            raise IllegalActionError(f"seat {seat} can't exchange the {move.card.name}: it isn't in the hand")

    def act(self, seat: int, action: Move | str, *, balance: Amount | None = None) -> Self:
        """Make a move. Given the seat's `balance`, an exchange is refused unless that covers the fee and the raise."""
        move, before, discards = parse_move(action), self.seat(seat), self.discards
        self.check(seat, move, balance)
        number, bet, shill = before.number, before.bet, before.shill
        match move:
            case Exchange(card):
                after = Seat(number, bet, None, None, self.rules.fee(bet.ante), shill)
                discards = (discards or frozendict()) | {number: card}
            case Action.RAISE | Action.FOLD:
                after = Seat(number, bet, move, None, before.fee, shill)
            case Action.DECLARE | Action.PASS:
                after = Seat(number, bet, before.decision, move, before.fee, shill)
            case _:
                assert_never(move)
        seats = tuple([after if taken is before else taken for taken in self.seats])
        return type(self)(self.rules, seats, self.deck, discards)

    def moves(self, seat: int) -> tuple[Move, ...]:
        """What a seat has done since the deal, in order."""
        taken, discard = self.seat(seat), self.discard(seat)
        made = (discard and Exchange(discard), taken.decision, taken.declaration)
        return tuple([move for move in made if move])

    def after(self, moves: Iterable[tuple[int, Move]]) -> Self:
        """The round once these seats have made these moves, each seat's being in order."""
        round = self
        for seat, move in sorted(moves, key=lambda made: made[1] in DECLARATIONS):
            round = round.act(seat, move)
        return round

    def raise_(self, seat: int) -> Self:
        return self.act(seat, Action.RAISE)

    def fold(self, seat: int) -> Self:
        return self.act(seat, Action.FOLD)

    def exchange(self, seat: int, card: Card | str, *, balance: Amount | None = None) -> Self:
        """Pay the table's fee to give up this card for a new one."""
        return self.act(seat, Exchange(Card(card)), balance=balance)

    def declare(self, seat: int) -> Self:
        return self.act(seat, Action.DECLARE)

    def pass_(self, seat: int) -> Self:
        return self.act(seat, Action.PASS)

    def right_declaration(self, seat: int) -> Action:
        """Declare if the hand wins a jackpot prize; otherwise pass."""
        prize = self.rules.require_jackpot().pays[self.dealt(seat).category]
        return Action.PASS if prize is None else Action.DECLARE

    def declare_winners(self) -> Self:
        """Answer for every seat that is asked to declare, so that no prize is lost. Otherwise a no-op."""
        asked = self.waiting_for if self.phase is Phase.DECLARING else ()
        return self.after((seat, self.right_declaration(seat)) for seat in asked)

    @property
    def contribution(self) -> Money:
        """What this round's jackpot bets put on the meter at the deal."""
        jackpot = self.rules.jackpot
        return jackpot.to_meter * sum(bool(seat.bet.jackpot) for seat in self.seats) if jackpot else ZERO

    def settle(self, meter: Amount | None = None) -> Settlement:
        """Pay the round. `meter` is the jackpot now, this round's `contribution` included, or its seed."""
        if self.phase is Phase.BETTING:
            raise IllegalActionError("the round can't be settled: the cards have not been dealt")
        if waiting := self.waiting_for:
            choice = " or ".join(self.actions(waiting[0]))
            raise IllegalActionError(f"the round can't be settled: seat {waiting[0]} has yet to {choice}")
        jackpot = self.rules.jackpot
        hands = [Showing(seat, self.dealt(seat.number), self.hand(seat.number)) for seat in self.seats]
        return settle(self.rules, hands, self.dealer, jackpot.read_meter(meter) if jackpot else ZERO)

    def public_view(self) -> PublicView:
        if self.deck is None:
            return PublicView(self.phase, None, None, self.seats, frozendict())
        turned_up = {seat.number: self.hand(seat.number) for seat in self.seats if self._is_turned_up(seat)}
        dealer = None if self.phase is Phase.DECIDING else self.dealer
        return PublicView(self.phase, self.dealer.cards[0], dealer, self.seats, frozendict(turned_up))

    def view(self, seat: int, balance: Amount | None = None) -> View:
        """What a seat sees. Before the deal there is only the `public_view`."""
        return View(
            **vars(self.public_view()),
            seat=seat,
            hand=self.hand(seat),
            actions=self.actions(seat, balance),
            discard=self.discard(seat),
        )

    def face_up(self) -> Shown:
        """Every hand, to print or to draw. The round itself shows only its `public_view`."""
        return FaceUp(self)

    def _blocks(self) -> Iterable[Block]:
        return view_blocks(self.public_view())

    def replayed(self) -> Self:
        """This round, played again action by action: one put together by other means may be illegal."""
        round = type(self)(self.rules)
        for seat in self.seats:
            round = round.with_bet_of(seat)
        if self.deck:
            round = round.deal(self.deck)
        round = round.after((seat.number, move) for seat in self.seats for move in self.moves(seat.number))
        if round != self:
            raise IllegalActionError("its seats are out of order, or a stake or choice isn't one on offer")
        return round

    @property
    def _deck(self) -> Deck:
        if self.deck is None:
            raise IllegalActionError("the cards have not been dealt")
        return self.deck

    def _place(self, number: int) -> int:
        for place, seat in enumerate(self.seats):
            if seat.number == number:
                return place
        raise IllegalActionError(f"seat {quoted(number)} has no bet in this round")

    def _may_exchange(self, seat: Seat, balance: Amount | None) -> bool:
        if self.rules.exchange_fee is None or seat.fee is not None:
            return False
        return balance is None or Money(balance) >= self.rules.fee(seat.bet.ante) + seat.bet.raise_stake

    def _owes_declaration(self, seat: Seat) -> bool:
        jackpot = self.rules.jackpot
        asked = bool(jackpot and jackpot.must_declare and seat.bet.jackpot) and not self.dealer_qualifies
        return asked and seat.keeps_jackpot and seat.declaration is None

    def _is_turned_up(self, seat: Seat) -> bool:
        if self.phase is not Phase.FINISHED or seat.decision is not Action.RAISE:
            return False
        return self.dealer_qualifies or seat.declaration is Action.DECLARE

    def _why_not(self, seat: Seat, action: Action) -> str:
        if self.phase is Phase.BETTING:
            return "the cards have not been dealt"
        if action is Action.EXCHANGE and self.rules.exchange_fee is None:
            return f"the {self.rules.name} table has no exchange"
        if done := seat.declaration if action in DECLARATIONS else seat.decision:
            return f"it has already chosen to {done}"
        if action is Action.EXCHANGE:
            return "the balance must cover the fee and the raise" if seat.fee is None else "it has already exchanged"
        return "only a seat that raised with a jackpot bet is asked, when the dealer fails to qualify"
