from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.browser.relay import Relay
from tests.serving import Server, until
from tests.tabletop import FLUSH, JUNK, QUALIFIES

pytestmark = pytest.mark.slow


@pytest.fixture
def relay(server):
    with closing(Relay(server.port)) as relay:
        yield relay


@pytest.mark.parametrize("only_replies", [False, True])
def test_a_raise_lost_on_a_quiet_network_is_sent_again_and_paid_once(relay, visit, stack, server, only_replies):
    me = visit(site=relay.url)
    stack(FLUSH, QUALIFIES)
    me.click("deal")
    me.may("raise")
    (sockets,) = server.app.state.server.queue.watchers.values()
    (dead,) = sockets
    relay.go_quiet(only_replies)
    me.click("raise")
    me.page.wait_for_function("() => !document.getElementById('offline').hidden", timeout=8000)
    me.sees("#balance", "1,110.00")
    expect(me.page.locator("#offline")).to_be_hidden()
    until(lambda: dead not in sockets, seconds=3)
    me.page.wait_for_timeout(2000)
    expect(me.panel("history").locator("li")).to_have_count(1)


@pytest.mark.parametrize("only_replies", [False, True])
def test_an_exam_answer_lost_on_a_quiet_network_can_soon_be_given_again(relay, visit, only_replies):
    me = visit("/drills?drill=exam&role=player", site=relay.url)
    me.press("Start the exam")
    me.sees("#turn", "Question 1 of 20")
    relay.go_quiet(only_replies)
    me.page.keyboard.type("fold\n")
    expect(me.page.locator(".toast.passing")).to_contain_text("didn't answer", timeout=8000)
    me.page.wait_for_timeout(2000)
    me.page.keyboard.press("Enter")
    me.sees("#turn", "Question 2 of 20")


def test_the_lab_gives_up_on_a_quiet_network_but_waits_for_a_long_count(relay, visit):
    me, held = visit("/lab#paytable", site=relay.url), []
    me.page.route("**/lab/report", lambda route: held.append(route), times=1)
    me.press("CSV")
    me.page.wait_for_timeout(8000)
    with me.page.expect_download():
        held[0].continue_()
    relay.go_quiet()
    me.press("CSV")
    expect(me.page.get_by_role("alert").filter(has_text="safe to try again")).to_be_visible(timeout=8000)


def test_earlier_rounds_can_be_asked_for_again(visit):
    me = visit()
    me.expected.append("ERR_FAILED")
    me.configure(coach="off")
    me.click("deal", "fold")
    me.may("deal")
    full_page = me.api("history") * 20
    me.page.route("**/api/history?*", lambda route: route.abort())
    me.page.route("**/api/history?limit=20", lambda route: route.fulfill(json=full_page))
    earlier = me.panel("history").get_by_role("button", name="Earlier rounds")
    earlier.click()
    me.sees(".toast.passing", "didn't answer")
    expect(earlier).to_be_visible(timeout=1000)


def test_a_panel_and_a_setting_say_when_the_server_is_down_and_work_once_it_is_back(visit, server):
    me = visit()
    me.expected += ["WebSocket connection", "ERR_CONNECTION_REFUSED"]
    coach = me.panel("settings").get_by_label("Coach")
    server.stop()
    coach.select_option("off")
    me.sees(".toast.passing", "didn't answer")
    expect(coach).to_have_value("warn")
    me.press("Close")
    me.page.click("[data-panel=history]")
    me.sees("body > .toast.passing", "didn't answer")
    server.start()
    expect(me.panel("history")).to_contain_text("Your rounds will appear here")


def test_a_new_tab_says_what_became_of_a_closed_tabs_hand(visit, bot, stack, server):
    me = visit()
    stack(JUNK, QUALIFIES)
    me.click("deal")
    me.may("fold")
    friend = bot(table=me.api("me")["table"])
    me.page.close()
    server.run_out_the_clock()
    until(lambda: friend.look()["table"]["phase"] == "betting")
    friend.bet()
    server.run_out_the_clock()
    until(lambda: friend.look()["table"]["phase"] == "deciding")
    me.new_tab(server.url).sees(".toast.passing", "finished while you were away: −10.00")


def test_the_table_plays_under_a_root_path(visit, tmp_path, stack):
    hosted = Server(tmp_path / "hosted.db", stack, root_path="/stud")
    me, asked = visit(site=hosted.url, path="/stud"), []
    me.page.on("request", lambda request: asked.append(request.url))
    me.page.reload()
    stack(FLUSH, QUALIFIES)
    me.click("deal", "raise")
    me.sees("#balance", "1,110.00")
    assert me.invitation().startswith(f"{hosted.url}/stud/?table=")
    assert [url for url in asked if not url.startswith((f"{hosted.url}/stud/", "data:"))] == []
    me.page.close()
    hosted.stop()
