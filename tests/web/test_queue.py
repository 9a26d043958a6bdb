"""Actions that arrive together, and so share a commit."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest

from caribbean_stud import Casino, IllegalActionError
from caribbean_stud.casino.storage.audit import audit
from caribbean_stud.casino.table import playing
from caribbean_stud.web.runtime.queue import CasinoQueue


@pytest.fixture
def room(tmp_path):
    with Casino.open(tmp_path / "casino.db") as casino, ThreadPoolExecutor(1) as thread:
        players = [casino.players.register()[0] for _ in range(3)]
        table = casino.sit(players[0]).table
        for player in players[1:]:
            casino.join(player, table.id)

        def bet(player, commitment=table.commitment):
            return player, partial(playing.bet, casino.db, casino.tables, player, commitment, 10, False, None, None)

        yield CasinoQueue(casino, thread), players, bet


def together(queue, *actions):
    async def watched():
        with queue.watch(actions[0][0]), queue.watch(actions[-1][0]):
            return await asyncio.gather(*(queue.act(*action) for action in actions), return_exceptions=True)

    with ThreadPoolExecutor(1) as apart:  # A browser test may have left a loop running in this thread.
        return apart.submit(asyncio.run, watched()).result()


def test_each_is_answered_with_its_own_seat_and_a_watcher_with_the_deal(room):
    queue, players, bet = room
    scenes = together(queue, *map(bet, players))
    assert [scene.you.seat for scene in scenes] == [4, 3, 5]
    assert [scene.table.phase for scene in scenes] == ["deciding", "betting", "deciding"]
    assert scenes[0].you.play == queue.casino.look(players[0]).you.play != scenes[2].you.play


def test_a_refusal_leaves_nothing_behind_and_the_others_stand(room):
    queue, players, bet = room
    refused, placed = together(queue, bet(players[0], "another deck"), bet(players[1]))
    assert isinstance(refused, IllegalActionError)
    assert [chair.bet is not None for chair in placed.table.chairs] == [True, False, False]
    assert queue.casino.db.value("SELECT count(*) FROM rounds") == 1
    assert audit(queue.casino.db).problems == []


def test_a_bet_is_answered_from_its_own_table_though_its_player_has_moved_on(room):
    queue, players, bet = room
    first = queue.casino.look(players[1]).table.id
    placed, moved = together(queue, bet(players[1]), (players[1], partial(queue.casino.sit, players[1], "online")))
    assert (placed.table.id, placed.you.bet.ante) == (first, 10)
    assert (moved.table.rules, moved.you.balance) == ("online", 1000)
