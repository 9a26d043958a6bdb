"""Hands and short cuts for tests that play at the casino."""

from caribbean_stud import Deck

FLUSH, JUNK, ROYAL, PAIR = "2h 6h 9h Jh Kh", "7c 5d 4s 3h 2c", "Td Jd Qd Kd Ad", "6c 6d Js 5h 3d"
NO_QUALIFY, QUALIFIES = "Ac Qs Ts 8c 4d", "9c 9d Ts 8c 4d"


class Stack:
    """A source of decks that deals those stacked by calling it, and then fair ones."""

    def __init__(self):
        self.waiting, self.puzzles = [], {}

    def __call__(self, *packets, draws=()):
        self.waiting.append(Deck.stacked(*packets, draws=draws))

    def deal(self, secret, seeds):
        return self.waiting.pop(0) if self.waiting else Deck.fair(secret, seeds)


class Clock:
    """Seconds that pass as `source` says, and by `advance`."""

    def __init__(self, source=lambda: 1e9):
        self.source, self.skipped = source, 0

    def __call__(self):
        return self.source() + self.skipped

    def advance(self, seconds):
        self.skipped += seconds


def seat_players(casino, count, rules=None):
    """Browser players at one table, in the order of their seats."""
    players = [casino.players.register(f"P{number}")[0] for number in range(count)]
    table = casino.sit(players[0], rules).table.id
    return sorted(players, key=lambda player: casino.join(player, table).you.seat)


def bet(casino, player, ante=10, **side_bets):
    return casino.bet(player, casino.look(player).table.commitment, ante, **side_bets)


def act(casino, player, action, **options):
    return casino.act(player, casino.look(player).table.round.id, action, **options)


def play(casino, player, action="raise", ante=10, **side_bets):
    bet(casino, player, ante, **side_bets)
    return act(casino, player, action)
