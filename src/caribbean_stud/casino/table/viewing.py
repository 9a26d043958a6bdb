"""Builds views from the game's own. An action changes little, so what it leaves alone is not built again."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache, wraps
from weakref import WeakKeyDictionary

from caribbean_stud.casino.coach import coaching
from caribbean_stud.casino.players import CoachMode
from caribbean_stud.casino.storage.stored_round import StoredRound
from caribbean_stud.casino.table.tables import Chair, Table
from caribbean_stud.casino.table.views import (
    ChairView,
    LineView,
    NamedHand,
    PlayView,
    RoundView,
    SeatView,
    TableView,
    You,
)
from caribbean_stud.game.bets import Seat
from caribbean_stud.game.cards import Card, format_cards
from caribbean_stud.game.hands import Hand
from caribbean_stud.game.money import Money
from caribbean_stud.game.showdown import Outcome
from caribbean_stud.game.view import Phase


def once_each[K, V](build: Callable[[K], V]) -> Callable[[K], V]:
    """Remember a function's result for as long as its argument lives."""
    built: WeakKeyDictionary[K, V] = WeakKeyDictionary()

    @wraps(build)
    def recall(key: K) -> V:
        result = built.get(key)
        return built.setdefault(key, build(key)) if result is None else result

    return recall


@lru_cache(maxsize=2048)
def _named(cards: tuple[Card, ...]) -> NamedHand:
    hand = Hand(cards)
    return NamedHand(hand, format_cards(hand.arranged), hand.name, hand.category.key)


@lru_cache(maxsize=1024)
def _seat_in_play(seat: Seat) -> SeatView:
    return SeatView(seat.number, seat.bet, seat.bet.raise_stake, seat.decision, seat.declaration, seat.fee)


@once_each
def round_view(stored: StoredRound) -> RoundView:
    view = stored.round.public_view()
    seats = tuple(map(_seat_in_play, view.seats))
    if paid := stored.settlement:
        seats = tuple(
            replace(
                each,
                hand=_named(view.turned_up[each.seat].cards) if each.seat in view.turned_up else None,
                results=frozendict({line.wager: line.net for line in paid.for_seat(each.seat)}),
                net=paid.net(each.seat),
            )
            for each in seats
        )
    dealer, qualifies = (_named(view.dealer.cards), stored.round.dealer_qualifies) if view.dealer else (None, None)
    return RoundView(stored.id, stored.commitment, view.phase, view.upcard, dealer, qualifies, seats)


def play_view(stored: StoredRound, seat: int, coach: CoachMode, balance: Money | None = None) -> PlayView:
    round, paid = stored.round, stored.settlement
    hand, discard, lesson = round.hand(seat), round.discard(seat), coaching.lesson(stored, seat, coach)
    drawn = discard and hand.cards[round.dealt(seat).cards.index(discard)]
    known = (seat, _named(hand.cards), round.actions(seat, balance), stored.plays[seat].by_clock, lesson)
    fee = None if round.rules.exchange_fee is None else round.rules.fee(round.seat(seat).bet.ante)
    if paid is None:
        return PlayView(*known, fee, discard, drawn)
    outcome = round.outcome(seat)
    deciding = hand.deciding_cards(round.dealer) if outcome in (Outcome.WIN, Outcome.LOSE) else None
    lines = tuple(LineView(line.wager, line.stake, line.net, line.reason, line.row) for line in paid.for_seat(seat))
    return PlayView(*known, fee, discard, drawn, outcome, lines, paid.net(seat), deciding)


def _on_the_felt(table: Table) -> StoredRound | None:
    return table.last if table.phase is Phase.BETTING else table.open


def _in_round(stored: StoredRound | None, chair: Chair) -> bool:
    return stored is not None and stored.seat_of(chair.player.id) == chair.seat


@once_each
def table_view(table: Table) -> TableView:
    stored = _on_the_felt(table)
    undealt = table.open.round.seats if table.open and stored is not table.open else ()
    bets = {seat.number: seat.bet for seat in undealt}
    return TableView(
        id=table.id,
        version=table.version,
        rules=table.rules.name,
        phase=table.phase,
        commitment=table.commitment,
        host=table.chairs[table.host_id].seat,
        clock_seconds=table.clock_seconds,
        waiting_for=table.waiting_for,
        chairs=tuple(
            ChairView(chair.seat, chair.player.name, chair.sitting_out, _in_round(stored, chair), bets.get(chair.seat))
            for chair in table.chairs.values()
        ),
        round=round_view(stored) if stored else None,
    )


def your_view(table: Table, player: int, may_restart: bool) -> You:
    chair, stored = table.chairs[player], _on_the_felt(table)
    seat = chair.seat if _in_round(stored, chair) else None
    source = (chair, may_restart, stored and seat and (stored.id, stored.plays[seat], stored.round.phase))
    built_from, you = table.views.get(chair.seat, (None, None))
    if you is None or built_from != source:
        me = chair.player
        play = play_view(stored, seat, me.coach, me.balance) if stored and seat else None
        covered = me.balance >= table.rules.least_balance
        you = You(chair.seat, me.name, me.balance, me.auto_declare, me.coach, covered, may_restart, play)
        table.views[chair.seat] = (source, you)
    return you
