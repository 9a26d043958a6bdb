import pytest

from tests.tabletop import JUNK, QUALIFIES


def code_of(player):
    return player.ok("/me/link")["url"].partition("#link=")[2]


def play_a_round(me):
    me.bet()
    me.act("fold")


def answer_a_drill(me):
    question = me.ok("/drills/question", drill="decide")
    me.ok("/drills/answer", drill="decide", question=question["number"], step=0, answer="fold")


@pytest.mark.parametrize(
    ("do", "left"),
    [
        (play_a_round, "a balance of 990.00 and 1 round of history"),
        (lambda me: me.bet(), "a balance of 990.00 and a bet on the table"),
        (answer_a_drill, "scores in 1 drill"),
        (lambda me: me.patch("/me", json={"name": "Zoë"}), "the name Zoë"),
        (lambda me: me.patch("/me", json={"coach": "off"}), "your settings"),
    ],
)
def test_a_link_replaces_nobody_who_has_anything_stored_until_told_to(bot, stack, do, left):
    me, code = bot(), code_of(bot("Ann"))
    stack(JUNK, QUALIFIES)
    do(me)
    before = me.get("/me").json()
    refused = me.post("/session/link", json={"code": code})
    assert (refused.status_code, refused.json()["message"]) == (409, f"switching player would leave behind {left}")
    assert me.get("/me").json() == before
    assert before["has_played"]
    assert me.ok("/session/link", code=code, replace=True)["name"] == "Ann"


def test_a_link_asks_nothing_of_a_newcomer_or_of_its_own_player(bot):
    ann, idle, stranger = bot("Ann"), bot(), bot()
    idle.ok("/drills/question", drill="decide")
    stranger.cookies.clear()
    for device in (ann, idle, stranger):
        assert device.ok("/session/link", code=code_of(ann))["name"] == "Ann"


def test_a_used_link_fails_before_it_asks(bot):
    me, code = bot("Zoë"), code_of(bot("Ann"))
    bot().ok("/session/link", code=code)
    assert me.post("/session/link", json={"code": code}).status_code == 404


def test_nothing_is_done_for_a_player_other_than_the_one_shown(bot):
    me, ann = bot(), bot("Ann")
    shown = me.get("/me").json()["id"]
    me.ok("/session/link", code=code_of(ann))
    before = (ann.get("/me").json(), ann.look(), ann.get("/drills").json())
    bet = {"commitment": before[1]["table"]["commitment"], "ante": "10"}
    for method, path, body in [
        ("POST", "/table/bet", bet),
        ("POST", "/table/bet?practice=false", bet),
        ("POST", "/table/act", {"round": 1, "action": "fold"}),
        ("POST", "/table", {"rules": "live"}),
        ("DELETE", "/table", None),
        ("POST", "/table/start-again", None),
        ("PATCH", "/me", {"name": "Bob"}),
        ("POST", "/me/link", None),
        ("POST", "/rehearsal", {"rules": {"extends": "online"}}),
        ("POST", "/session/link", {"code": code_of(bot("Cy")), "replace": True}),
        ("POST", "/drills/question", {"drill": "decide"}),
        ("GET", "/history", None),
    ]:
        assert me.request(method, path, json=body, headers={"x-player": shown}).status_code == 401, path
    assert (ann.get("/me").json(), ann.look(), ann.get("/drills").json()) == before
    assert me.post("/table/bet", json=bet, headers={"x-player": before[0]["id"]}).status_code == 200


def test_a_bearer_token_is_the_cookies_value_and_other_schemes_are_left_alone(bot):
    me, ann = bot("Zoë"), bot("Ann")
    (token,) = ann.cookies.values()
    for header, name in [(f"bearer {token}", "Ann"), ("Basic YTpi", "Zoë"), ("Bearer wrong", None)]:
        assert me.get("/me", headers={"authorization": header}).json().get("name") == name


@pytest.mark.parametrize(("dealt", "seats"), [(False, [(4, False)]), (True, [(3, True), (4, False)])])
def test_the_table_stops_waiting_for_a_replaced_player(bot, dealt, seats):
    host = bot()
    me = bot(table=host.table)
    me.bet()
    if dealt:
        host.bet()
    me.ok("/session/link", code=code_of(bot("Ann")), replace=True)
    assert sorted((chair["seat"], chair["sitting_out"]) for chair in host.look()["table"]["chairs"]) == seats


def test_a_rehearsal_needs_a_bankroll_that_can_play(bot):
    me, rules = bot(), {"extends": "online", "min_ante": 10}
    refused = me.post("/rehearsal", json={"rules": rules, "bankroll": "29.99"})
    assert (refused.status_code, refused.json()["path"]) == (422, ["bankroll"])
    assert me.ok("/rehearsal", rules=rules, bankroll=30)["you"]["covers_a_bet"]
