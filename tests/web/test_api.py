import json
import re
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from caribbean_stud.casino.storage.audit import audit
from caribbean_stud.web import limits
from tests.serving import until
from tests.tabletop import FLUSH, JUNK, NO_QUALIFY, PAIR, QUALIFIES
from tests.web.sockets import hear, live


def test_the_cookie_is_http_only_same_site_and_needed(server):
    response = httpx.post(f"{server.url}/api/session", trust_env=False)
    assert re.search(r"=[\w-]{43}; HttpOnly;.*SameSite=strict", response.headers["set-cookie"])
    assert "default-src 'none'" in response.headers["content-security-policy"]
    forged = {"cookie": f"{next(iter(response.cookies))}=guess"}
    assert httpx.get(f"{server.url}/api/me", headers=forged, trust_env=False).status_code == 401
    with live(server, None) as line, pytest.raises(ConnectionClosed, match="1008"):
        line.recv(10)


@pytest.mark.parametrize("header", [{"host": "other.test"}, {"origin": "http://other.test"}, {"origin": "null"}])
def test_another_host_or_origin_is_refused(server, bot, header):
    player = bot()
    assert player.post("/table", headers=header).status_code == 403
    with pytest.raises(InvalidStatus):
        live(server, player, origin=header.get("origin", "http://127.0.0.1:1"))


def test_no_response_or_message_holds_a_hidden_card_or_a_live_secret(server, bot, stack):
    me = bot()
    other = bot(table=me.table)
    stack(JUNK, PAIR, QUALIFIES)
    secret = server.casino.db.value("SELECT hex(secret) FROM tables").lower()
    with live(server, me) as line:
        seen = [me.bet(), other.bet() and None, me.ok("/table/hint"), me.act("raise")]
        seen += hear(
            line, lambda message: message.get("table", {}).get("waiting_for") == [3] and message["you"]["play"]
        )
    paths = ("/table", "/me", "/history", "/history/1", "/export/json", "/export/csv", "/table/rules")
    text = str(seen) + "".join(me.get(path).text for path in paths)
    assert set(re.findall(r"\b[2-9TJQKA][cdhs]\b", text)) == {*PAIR.split(), "9c"}
    assert secret not in text
    assert JUNK not in str(other.act("fold")["table"])
    proof = me.get("/history/1").json()["proof"]
    assert proof["secret"] == secret


def test_nobody_acts_for_another_seat_or_reads_anothers_history(bot):
    me, stranger = bot(), bot()
    round = me.bet()["table"]["round"]["id"]
    assert stranger.post("/table/act", json={"round": round, "action": "fold"}).status_code == 409
    stranger.ok("/table/join", table=me.table)
    assert stranger.post("/table/act", json={"round": round, "action": "fold"}).status_code == 409
    me.act("fold")
    assert stranger.get(f"/history/{round}").status_code == 404
    assert stranger.get("/history").json() == stranger.get("/export/json").json() == []


def test_the_same_action_sent_many_times_at_once_is_applied_once(server, bot):
    me = bot()
    bet = {"commitment": me.look()["table"]["commitment"], "ante": 10}
    with ThreadPoolExecutor(8) as threads:
        balances = set(threads.map(lambda _: me.ok("/table/bet", **bet)["you"]["balance"], range(16)))
    assert (balances, audit(server.casino.db).problems) == ({"990.00"}, [])


def test_the_socket_carries_the_meter_and_play_from_another_process(server, bot, run):
    with live(server, bot()) as line:
        assert json.loads(line.recv(10))["meter"] == "10000.00"
        run("play", typed="10\ny\n")
        assert json.loads(line.recv(10)) == {"type": "meter", "meter": "10000.70"}


def test_the_servers_clock_deals_and_decides(server, bot, stack):
    me = bot()
    bot(table=me.table)
    stack(FLUSH, QUALIFIES)
    me.bet()
    server.run_out_the_clock()
    until(lambda: me.look()["you"]["play"])
    server.run_out_the_clock()
    (entry,) = until(lambda: me.get("/history").json())
    assert (entry["by_clock"], entry["net"]) == (True, "110.00")


def test_a_rehearsal_is_apart_from_the_real_bankroll_and_meter(bot):
    me = bot()
    assert me.get("/table?practice=true").status_code == 404
    scene = me.ok("/rehearsal", rules={"extends": "progressive", "raise_pays": {"flush": 9}}, bankroll=50, meter=77777)
    me.ok("/table/bet?practice=true", commitment=scene["table"]["commitment"], ante=10, jackpot=True)
    scene = me.ok("/table/act?practice=true", round=1, action="fold")
    assert (scene["you"]["balance"], scene["meter"]) == ("39.00", "77777.70")
    assert (me.look()["you"]["balance"], me.look()["meter"], me.get("/history").json()) == ("1000.00", "10000.00", [])


def test_names_stay_text_in_the_export(bot):
    me = bot('=1+1;@x,"y"')
    me.bet()
    me.act("fold")
    assert '''"'=1+1;'@x,""y"""''' in me.get("/export/csv").text


def test_each_limit_is_refused_clearly(server, bot):
    me = bot()
    assert me.patch("/me", json={"name": "x" * 25}).json()["message"].startswith("a name needs 1 to 24")
    assert me.patch("/me", json={"name": "x" * 70_000}).status_code == 413
    with live(server, me) as line:
        line.send("x" * 2000)
        with pytest.raises(ConnectionClosed, match="1009"):
            hear(line, lambda _: False)
    state = server.app.state.server
    state.new_players, state.requests = limits.Rate(1, 0, "new players"), limits.Rate(0.001, 3, "requests")
    assert "too many new players" in httpx.post(f"{server.url}/api/session", trust_env=False).text
    assert [me.get("/me").status_code for _ in range(4)] == [200, 200, 200, 429]
    assert me.get("/me").headers["retry-after"] == "1"


def test_a_port_in_use_gets_a_clear_message(run):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        ran = run("serve", "--no-browser", "--port", taken.getsockname()[1])
    assert (ran.code, "is in use" in ran.err) == (2, True)


def test_an_open_but_silent_socket_does_not_cost_a_prize(server, bot, stack):
    me = bot()
    me.patch("/me", json={"auto_declare": False})
    stack(FLUSH, NO_QUALIFY)
    me.bet(jackpot=True)
    me.act("raise")
    with live(server, me):
        bot(table=me.table)
        server.run_out_the_clock()
        assert until(lambda: me.get("/history").json())[0]["net"] == "59.00"


@pytest.mark.parametrize("bet", [{}, {"seed": "mine"}])
def test_a_rehearsal_with_a_seed_repeats_its_cards(bot, bet):
    me = bot()

    def hand(seed):
        commitment = me.ok("/rehearsal", rules={"extends": "online"}, seed=seed)["table"]["commitment"]
        return me.ok("/table/bet?practice=true", commitment=commitment, ante=10, **bet)["you"]["play"]["hand"]["cards"]

    assert hand(0) == hand(0) != hand(1)


def test_play_waits_for_no_import_once_the_server_has_answered(db):
    play = f"""
import pathlib, sys, httpx
from tests.serving import Bot, Server
server = Server(pathlib.Path({str(db)!r}))
httpx.get(server.url + "/api/me", headers={{"cookie": server.app.state.server.cookie + "=x"}}, trust_env=False)
before = set(sys.modules)
me = Bot(server.url)
me.get("/table/invitation", headers={{"host": "192.0.2.1"}}).raise_for_status()
for _ in range(3):
    me.bet(jackpot=True), me.ok("/table/hint"), me.act("raise"), me.get("/history").raise_for_status()
for drill in ("decide", "deal", "table"):
    me.ok("/drills/question", drill=drill)
print("numba" in sys.modules, sorted(set(sys.modules) - before))
server.stop()
"""
    assert subprocess.check_output([sys.executable, "-c", play], text=True).strip() == "False []"
