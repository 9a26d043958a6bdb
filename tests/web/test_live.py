import json

import pytest
from websockets.exceptions import ConnectionClosed

from caribbean_stud.casino.storage.audit import audit
from caribbean_stud.web import limits
from caribbean_stud.web.routes.actions import ACTIONS
from tests.tabletop import PAIR, QUALIFIES
from tests.web.sockets import call, hear, live


def test_a_round_is_played_on_the_socket_and_repeats_change_nothing(server, bot, stack):
    me = bot()
    stack(PAIR, QUALIFIES)
    bet = {"commitment": me.look()["table"]["commitment"], "ante": "10"}
    with live(server, me) as line:
        dealt = call(line, "/table/bet", **bet)
        assert dealt == call(line, "/table/bet", **bet)
        assert dealt == {"type": "reply", "id": 7, "status": 200, "body": me.ok("/table/bet", **bet)}
        assert call(line, "/table/hint")["body"]["you"]["play"]["lesson"]["shown"] == "hint"
        settled = [call(line, "/table/act", round=1, action="raise")["body"] for _ in range(2)]
    assert settled == [me.look()] * 2
    assert (len(me.get("/history").json()), audit(server.casino.db).problems) == (1, [])


def test_a_reply_is_not_sent_again_as_news_but_other_tabs_hear_it(server, bot):
    me = bot()
    with live(server, me) as line, live(server, me) as other_tab:
        commitment = json.loads(line.recv(10))["table"]["commitment"]
        line.send(json.dumps({"id": 1, "path": "/table/bet", "body": {"commitment": commitment, "ante": 10}}))
        line.send(json.dumps({"id": 2, "path": "/table/hint"}))
        heard = hear(line, lambda message: message.get("id") == 2)
        assert [json.loads(message)["type"] for message in heard] == ["reply", "reply"]
        hear(other_tab, lambda message: message["you"]["play"])


def test_the_socket_refuses_as_the_routes_do(server, bot):
    me = bot()
    commitment = me.look()["table"]["commitment"]
    refused = [
        ("/table/bet", {"commitment": commitment}),
        ("/table/bet", {"commitment": commitment, "ante": "-1"}),
        ("/table/bet", {"commitment": commitment, "ante": True}),
        ("/table/bet", {"commitment": commitment, "ante": 10, "extra": 1}),
        ("/table/bet", {"commitment": "another", "ante": 10}),
        ("/table/act", {"round": "1", "action": "raise"}),
        ("/table/act", {"round": 1, "action": "raise"}),
        ("/table/join", {"table": "abc"}),
        ("/table/clock", {"seconds": 0}),
        ("/table/start-again", {}),
    ]
    with live(server, me) as line:
        for path, body in refused:
            reply, response = call(line, path, **body), me.post(path, json=body)
            assert (reply["status"], reply["body"]) == (response.status_code, response.json())
            assert response.is_client_error
        assert call(line, "/session")["status"] == 404
        server.app.state.server.requests = limits.Rate(0.001, 1, "requests")
        me.look()
        limited = call(line, "/table/hint")
        assert (limited["status"], limited["retry_after"]) == (429, 1)
        line.send("{")
        with pytest.raises(ConnectionClosed, match="1003"):
            hear(line, lambda _: False)


def test_the_socket_takes_every_post_under_the_table(server):
    paths = server.app.openapi()["paths"]
    posts = {path for path in paths if path.startswith("/api/table/") and "post" in paths[path]}
    assert posts == {f"/api{path}" for path in ACTIONS}


def test_heartbeats_go_only_to_a_client_that_asks(server, bot):
    me = bot()
    with live(server, me, "?heartbeat=true") as asking, live(server, me) as plain:
        hear(asking, lambda message: message == {"type": "heartbeat"})
        assert json.loads(plain.recv(10))["type"] == "scene"


def test_a_rehearsals_socket_acts_in_it_and_closes_with_it(server, bot):
    me = bot()
    commitment = me.ok("/rehearsal", rules={"extends": "online"}, bankroll=50)["table"]["commitment"]
    with live(server, me, "?practice=true") as line:
        assert call(line, "/table/bet", commitment=commitment, ante=10)["body"]["you"]["balance"] == "40.00"
        me.ok("/rehearsal", rules={"extends": "online"})
        with pytest.raises(ConnectionClosed, match="1012"):
            hear(line, lambda _: False)
    assert me.look()["you"]["balance"] == "1000.00"


def test_a_socket_is_only_for_the_player_shown(server, bot):
    me, shown = bot(), bot().get("/me").json()["id"]
    with live(server, me, f"?player={shown}") as line, pytest.raises(ConnectionClosed, match="NoSessionError"):
        line.recv(10)
