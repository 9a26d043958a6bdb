"""Builds views from the game's own. An action changes little, so what it leaves alone is not built again."""

from collections.abc import Callable, Iterator
from functools import lru_cache, wraps
from operator import attrgetter

from caribbean_stud.casino.coach import coaching
from caribbean_stud.casino.company.computers import COMPUTERS
from caribbean_stud.casino.company.tournament import CHIPS
from caribbean_stud.casino.players import CoachMode
from caribbean_stud.casino.storage.stored_round import StoredRound
from caribbean_stud.casino.table.state import Chair, Table
from caribbean_stud.casino.table.views import (
    ChairView,
    ComputerView,
    LineView,
    NamedHand,
    PlayView,
    RoundView,
    SeatView,
    TableView,
    TournamentView,
    You,
)
from caribbean_stud.game.bets import Bet, Seat
from caribbean_stud.game.cards import Card, format_cards
from caribbean_stud.game.hands import Hand
from caribbean_stud.game.money import Money
from caribbean_stud.game.showdown import Outcome
from caribbean_stud.game.view import Phase


def once_each[K, V](build: Callable[[K], V]) -> Callable[[K], V]:
    """Remember a function's result on its argument, as `cached_property` would."""

    name = f"{build.__module__}.{build.__name__}"

    @wraps(build)
    def recall(key: K) -> V:
        kept = key.__dict__
        result: V = kept[name] if name in kept else kept.setdefault(name, build(key))
        return result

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
            SeatView(
                *(each.seat, each.bet, each.raise_stake, each.decision, each.declaration, each.fee),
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


def _in_round(stored: StoredRound | None, player: int, seat: int) -> bool:
    return stored is not None and stored.seat_of(player) == seat


def _undealt_bet(table: Table, player: int, seat: int) -> Bet | None:
    undealt = table.open if table.phase is Phase.BETTING else None
    return undealt.round.seat(seat).bet if undealt and _in_round(undealt, player, seat) else None


def _is_watching(table: Table, chair: Chair) -> bool:
    entrant = table.tournament and table.tournament.entrant(chair.player.id)
    return table.tournament is not None and not (entrant and entrant.seat == chair.seat)


_chair_view = lru_cache(maxsize=8192)(ChairView)


def _chairs(table: Table, are_bets_secret: bool) -> Iterator[ChairView]:
    stored, are_bets_shown = _on_the_felt(table), table.phase is Phase.BETTING and not are_bets_secret

    def view(seat: int, player: int, name: str, out: bool = False, computer: ComputerView | None = None) -> ChairView:
        bet = _undealt_bet(table, player, seat) if are_bets_shown else None
        return _chair_view(seat, name, out, _in_round(stored, player, seat), bet, computer)

    for chair in table.chairs.values():
        if not (table.tournament and _is_watching(table, chair)):
            yield view(chair.seat, chair.plays_as, chair.player.name, chair.sitting_out)
    for seat, (id, name, balance) in table.computers.items():
        net = balance - CHIPS if table.tournament else balance
        yield view(seat, id, name, computer=ComputerView(COMPUTERS[name].strategy, COMPUTERS[name].habit, net))


def _tournament(table: Table) -> TournamentView | None:
    if (played := table.tournament) is None:
        return None
    is_secret = played.is_last_hand and table.phase is Phase.BETTING and not played.is_over
    watching = tuple(chair.player.name for chair in table.chairs.values() if _is_watching(table, chair))
    return TournamentView(played.id, played.hands, played.played, played.is_over, is_secret, played.standings, watching)


@once_each
def table_view(table: Table) -> TableView:
    stored, tournament = _on_the_felt(table), _tournament(table)
    has_bets = table.open and stored is not table.open
    return TableView(
        id=table.id,
        version=table.version,
        rules=table.rules.name,
        rules_id=table.rules_id,
        phase=table.phase,
        commitment=table.commitment,
        host=table.chairs[table.host_id].seat,
        clock_seconds=table.clock_seconds,
        waiting_for=table.waiting_for,
        chairs=tuple(sorted(_chairs(table, bool(tournament and tournament.secret_antes)), key=attrgetter("seat"))),
        computer_seats=table.open.proof.unseeded if table.open and has_bets else tuple(sorted(table.computers)),
        tournament=tournament,
        round=round_view(stored) if stored else None,
    )


def your_view(table: Table, player: int, may_restart: bool) -> You:
    chair, stored = table.chairs[player], _on_the_felt(table)
    seat = chair.seat if _in_round(stored, chair.plays_as, chair.seat) else None
    betting = (table.may_bet(player), _undealt_bet(table, chair.plays_as, chair.seat), _is_watching(table, chair))
    source = (chair, may_restart, betting, stored and seat and (stored.id, stored.plays[seat], stored.round.phase))
    built_from, you = table.views.get(chair.seat, (None, None))
    if you is None or built_from != source:
        me = chair.player
        play = play_view(stored, seat, me.coach, chair.balance) if stored and seat else None
        covered = chair.balance >= table.rules.least_balance
        you = You(chair.seat, me.name, chair.balance, me.auto_declare, me.coach, covered, may_restart, *betting, play)
        table.views[chair.seat] = (source, you)
    return you
