import pytest
from playwright.sync_api import expect

from tests.tabletop import FLUSH, QUALIFIES

pytestmark = pytest.mark.slow


def test_reload_a_second_tab_and_a_restart_come_back_to_the_same_hand(visit, server, stack):
    me = visit()
    me.expected += ["WebSocket connection", "ERR_CONNECTION_REFUSED"]
    stack(FLUSH, QUALIFIES)
    me.click("deal")
    hand = me.hand()
    me.page.reload()
    tab = me.new_tab(server.url)
    assert me.hand() == tab.hand() == hand
    server.stop()
    expect(me.page.locator("#offline")).to_be_visible()
    server.start()
    expect(me.page.locator("#offline")).to_be_hidden()
    me.click("raise")
    for window in (me, tab):
        window.sees("#balance", "1,110.00")


def test_a_one_use_link_carries_the_bankroll_to_another_address(visit, stack):
    me = visit()
    stack(FLUSH, QUALIFIES)
    me.click("deal", "raise")
    panel = me.friends()
    me.press("Make a one-use link")
    link = "/#" + panel.get_by_label("One-use link").input_value().partition("#")[2]
    visit(link, host="stud.test").sees("#balance", "1,110.00")
    late = visit(link, host="stud.test")
    late.expected.append("404")
    late.sees("dialog", "has been used")


def test_a_link_says_what_it_would_leave_behind_and_other_tabs_follow(visit, bot, server):
    me, link = visit(), bot("Ann").ok("/me/link")["url"]
    me.expected += ["409", "401"]
    me.configure(name="Zoë")
    tab = me.new_tab(server.url)
    tab.sees(".own .seat-name", "Zoë")
    for answer, name in [("Stay", "Zoë"), ("Switch", "Ann")]:
        me.page.goto(link)
        me.sees("dialog", "would leave behind the name Zoë")
        me.press(answer)
        me.sees(".own .seat-name", name)
    tab.sees(".own .seat-name", "Ann")


def test_a_stale_tab_catches_up(visit, bot):
    me, ann = visit(), bot("Ann")
    me.expected.append("401")
    me.may("deal")
    me.page.wait_for_load_state("networkidle")
    me.api("session/link", code=ann.ok("/me/link")["url"].partition("=")[2])
    me.sees(".own .seat-name", "Ann")
    me.sees(".toast.passing", "caught up")
    assert (ann.look()["you"]["balance"], ann.look()["table"]["round"]) == ("1000.00", None)


def test_a_stale_drill_marks_nothing_for_the_new_player(visit, bot):
    me, ann = visit("/drills"), bot("Ann")
    me.expected.append("401")
    fold = me.page.get_by_role("button", name="Fold", exact=True)
    fold.wait_for()
    ann.ok("/drills/question", drill="decide")
    me.page.request.post(f"{ann.base_url}session/link", data={"code": ann.ok("/me/link")["url"].partition("=")[2]})
    fold.click()
    me.sees(".toast.passing", "caught up")
    assert not any(score["answered"] for score in ann.get("/drills").json()["progress"])


@pytest.mark.parametrize("path", ["/", "/drills"])
def test_a_browser_that_keeps_no_cookie_is_told_so(visit, server, path):
    me = visit("/static/art/icon.svg")
    me.expected += ["401", "404"]

    def drop_the_cookie(route):
        player = route.fetch().json()
        me.page.context.clear_cookies()
        route.fulfill(json=player)

    me.page.route("**/api/session", drop_the_cookie)
    me.page.goto(server.url + path)
    me.sees("body", "Allow cookies")
