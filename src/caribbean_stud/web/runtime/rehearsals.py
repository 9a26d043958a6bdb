"""Casinos in memory, one for each player who is trying out rules."""

import time
from collections.abc import Callable
from concurrent.futures import Executor

from caribbean_stud.casino.errors import NotFoundError
from caribbean_stud.casino.service import Casino
from caribbean_stud.game.errors import InputError
from caribbean_stud.game.money import Amount
from caribbean_stud.game.rules import Rules
from caribbean_stud.web import limits
from caribbean_stud.web.runtime.fairness import Gate, Share
from caribbean_stud.web.runtime.queue import CasinoQueue, Visitor


class Rehearsals:
    def __init__(
        self, thread: Executor, total: int = limits.REHEARSALS, now: Callable[[], float] = time.monotonic
    ) -> None:
        self._thread, self._now = thread, now
        self._share = Share(total, "rehearsals")
        self._starting = Gate(1, "rehearsals starting")
        self._open: dict[int, tuple[Visitor, float]] = {}
        """By real player: their stand-in, and when it was last used."""

    def of(self, player: int) -> Visitor:
        if player not in self._open:
            raise NotFoundError("that rehearsal has ended: start another from the odds lab")
        stand_in, _ = self._open[player]
        self._open[player] = stand_in, self._now()
        return stand_in

    async def start(
        self, guest: Visitor, rules: Rules, bankroll: Amount, meter: Amount | None, seed: int | None
    ) -> Visitor:
        """Give a player a casino of their own, in place of any earlier one."""

        def open_casino() -> Visitor:
            casino, real = Casino.practice(rules, bankroll, meter, seed), guest.casino.players.get(guest.player)
            if (given := casino.players.bankroll) < rules.least_balance:
                cause = f"{given:,} doesn't cover this table's lowest ante and its raise: give {rules.least_balance:,}"
                raise InputError(f"{cause} or more", "bankroll")
            casino.db.limit_size(limits.REHEARSAL_BYTES)
            stand_in, _ = casino.players.register(real.name)
            casino.configure(stand_in, auto_declare=real.auto_declare, coach=real.coach)
            casino.sit(stand_in, rules)
            return Visitor(CasinoQueue(casino, self._thread), stand_in, None if seed is None else str(seed))

        async with self._starting.turn():
            stand_in = await guest.queue.read(open_casino)
        if guest.player in self._open:
            self._end(guest.player)
        else:
            self._make_room()
            self._share.take(guest.player)
        self._open[guest.player] = stand_in, self._now()
        return stand_in

    def _make_room(self) -> None:
        """Only a rehearsal that has been abandoned gives way to a new one."""
        for player, (stand_in, used) in list(self._open.items()):
            abandoned = not stand_in.queue.watchers and self._now() - used >= limits.REHEARSAL_IDLE_SECONDS
            if abandoned and self._share.refusal():
                self._end(player)
                self._share.release(player)

    def _end(self, player: int) -> None:
        stand_in, _ = self._open.pop(player)
        for watcher in stand_in.queue.watchers.get(stand_in.player, ()):
            watcher.end()
