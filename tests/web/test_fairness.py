"""One client starves nobody, and a class behind one address has room. Addresses come as from a local proxy."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from contextvars import copy_context

import httpx
import pytest
from websockets.exceptions import ConnectionClosed

from caribbean_stud.casino.errors import LimitError
from caribbean_stud.web import limits
from caribbean_stud.web.runtime.fairness import CALLER, Caller, Gate, Share, Turns, network_of
from caribbean_stud.web.runtime.lobby import Lobby
from caribbean_stud.web.runtime.rehearsals import Rehearsals
from tests.web.sockets import live


@pytest.fixture
def visitor(server):
    def arrive(address):
        headers = {"x-forwarded-for": address}
        client = httpx.Client(base_url=f"{server.url}/api", headers=headers, trust_env=False, timeout=60, verify=False)
        clients.enter_context(client).post("/session").raise_for_status()
        return client

    with ExitStack() as clients:
        yield arrive


def calling(network, player=None):
    context = copy_context()
    context.run(CALLER.set, Caller(network, player))
    return context


def test_a_network_is_an_ipv4_address_or_an_ipv6_site():
    assert network_of("2001:db8:1:2::1") == network_of("2001:db8:1:ffff::9%eth0") != network_of("2001:db8:2::1")
    assert network_of("::ffff:192.0.2.1") == network_of("192.0.2.1") != network_of("::ffff:192.0.2.2")


def test_each_greedy_network_gets_a_quarter_of_what_is_left():
    share, taken = Share(2000, "tables"), []

    def grab():
        taken.append(0)
        while not share.refusal():
            share.take(object())
            taken[-1] += 1

    for network in range(30):
        calling(str(network)).run(grab)
    assert (taken[:3], taken[19] > 0, sum(taken)) == ([500, 375, 282], True, 2000)


def test_networks_take_turns_and_so_do_their_players():
    turns = Turns()
    for item in ("a11", "a12", "a13", "a21", "b31", "b32"):
        calling(item[0], int(item[1])).run(turns.add, item)
    assert [turns.pop() for _ in range(len(turns))] == ["a11", "b31", "a21", "b32", "a12", "a13"]


def test_a_gate_passes_a_newcomer_ahead_of_a_flood_and_survives_cancelling():
    async def crowd():
        gate, ran = Gate(1, "jobs"), []

        async def job(name):
            async with gate.turn():
                ran.append(name)
                await asyncio.sleep(0)

        flood = [asyncio.create_task(job("flood"), context=calling("a", 1)) for _ in range(20)]
        newcomer = asyncio.create_task(job("newcomer"), context=calling("b"))
        await asyncio.sleep(0)
        flood[0].cancel(), flood[5].cancel()
        ends = await asyncio.gather(*flood, newcomer, return_exceptions=True)
        return ran.index("newcomer"), len(ran), sum(isinstance(end, LimitError) for end in ends)

    assert asyncio.run(crowd()) == (2, 16, 4)


@pytest.mark.parametrize("addresses", [["192.0.2.1"] * 4, [f"2001:db8:1:{subnet}::1" for subnet in range(4)]])
def test_one_network_cannot_take_every_table(server, visitor, addresses):
    server.app.state.server.lobby = Lobby([], tables=8)
    first, second, third, fourth = map(visitor, addresses)
    opened = [each.post("/table") for each in (first, second, third)]
    assert [response.status_code for response in opened] == [200, 200, 429]
    third.post("/table/join", json={"table": opened[0].json()["table"]["id"]}).raise_for_status()
    assert first.post("/table", json={"rules": "online"}).status_code == 429  # The old table would stay open.
    assert second.post("/table", json={"rules": "online"}).status_code == 200
    assert fourth.post("/table").status_code == 429
    second.delete("/table").raise_for_status()
    assert fourth.post("/table").status_code == visitor("192.0.2.9").post("/table").status_code == 200


def test_only_an_abandoned_rehearsal_gives_way(server, visitor):
    now = 0
    with ThreadPoolExecutor(1) as thread:
        server.app.state.server.rehearsals = Rehearsals(thread, total=8, now=lambda: now)
        other, *crowd = map(visitor, ["192.0.2.9", *["192.0.2.1"] * 3])
        assert [
            each.post("/rehearsal", json={"rules": {"extends": "online"}}).status_code for each in (other, *crowd)
        ] == [200] * 3 + [429]
        now = limits.REHEARSAL_IDLE_SECONDS
        other.get("/table?practice=true").raise_for_status()
        crowd[2].post("/rehearsal", json={"rules": {"extends": "online"}}).raise_for_status()
        assert [each.get("/table?practice=true").status_code for each in (other, *crowd)] == [200, 404, 200, 200]


def test_sockets_are_shared_and_given_back(server, bot):
    server.app.state.server.sockets = Share(4, "connections")
    me = bot()
    with live(server, me) as first:
        first.recv(10)
        with live(server, me) as second, pytest.raises(ConnectionClosed, match="LimitError"):
            second.recv(10)
        with live(server, bot(), **{"x-forwarded-for": "192.0.2.9"}) as stranger:
            stranger.recv(10)
    with live(server, me) as again:
        again.recv(10)


@pytest.mark.parametrize("tabs", [["hand"], pytest.param(["hand", "sheet", "strategies"], marks=pytest.mark.slow)])
def test_a_class_behind_one_address_does_everything_together(visitor, tabs):
    requests = [
        ("POST", "/table", None),
        ("POST", "/drills/question", {"drill": "decide"}),
        ("POST", "/rehearsal", {"rules": {"extends": "online"}}),
        *(("POST", f"/lab/{tab}", {}) for tab in tabs),
        ("GET", "/review", None),
        ("GET", "/export/csv", None),
    ]
    students = [visitor("192.0.2.1") for _ in range(30)]
    with ThreadPoolExecutor(len(students) * len(requests)) as threads:
        sent = [
            threads.submit(each.request, verb, path, json=body) for verb, path, body in requests for each in students
        ]
    assert {response.result().status_code for response in sent} == {200}
