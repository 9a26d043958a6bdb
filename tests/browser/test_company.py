import pytest
from playwright.sync_api import expect

from tests.browser.visitor import PHONE
from tests.serving import until
from tests.tabletop import FLUSH, JUNK, NO_QUALIFY, PAIR, QUALIFIES

WATCH_PLACES = """() => {
    window.order = { dealt: "", paid: "" };
    for (const seat of document.querySelectorAll(".seat")) {
        const { place } = seat.dataset;
        new MutationObserver(() => {
            for (const [step, sign] of [["dealt", ".card"], ["paid", ".spot-amount[data-trend]"]]) {
                if (seat.querySelector(sign) && !order[step].includes(place)) order[step] += place;
            }
        }).observe(seat, { childList: true, subtree: true });
    }
}"""


@pytest.mark.slow
def test_three_browsers_at_one_table(visit, stack):
    host = visit()
    panel = host.friends()
    expect(panel).to_contain_text("serve --lan")
    invitation = "/?" + panel.get_by_label("Invitation link").input_value().partition("?")[2]
    host.press("1:00")
    host.press("Close")
    guests = [visit(invitation), visit(invitation, PHONE)]
    for guest, name in zip(guests, ["<img src=x>", "Zoë"], strict=True):
        guest.page.get_by_label("Your name").fill(name)
        guest.press("Take a seat")
        guest.may("deal")
    host.sees("[data-seat='3']", "<img src=x>")
    stack(JUNK, FLUSH, PAIR, QUALIFIES)
    host.click("deal")
    guests[0].sees(".clock", "to bet")
    for guest in guests:
        guest.click("deal")
    assert sorted(guests[0].hand()) == sorted(JUNK.split())
    guests[0].click("fold")
    host.click("raise")
    expect(guests[1].page.locator(".card[data-card]:not([data-card=''])")).to_have_count(6)
    guests[1].click("raise")
    guests[1].sees("[data-seat='4']", "Flush, king high")
    host.sees("[data-seat='5'] .plate", "−30")
    expect(host.page.locator("[data-seat='3'] .card[data-card='']")).to_have_count(5)


@pytest.mark.slow
def test_an_eighth_visitor_keeps_the_link_until_there_is_room(visit, bot):
    table = bot().table
    others = [bot(table=table) for _ in range(6)]
    me = visit(f"/?table={table}.")
    me.press("Close")
    me.sees(".toast.passing", "reload this page")
    me.page.reload()
    me.press("Take a seat")
    me.sees("dialog", "That table is full")
    others[-1].delete("/table")
    me.press("Try again")
    expect(me.page.locator(".other:not(.empty)")).to_have_count(6)
    seats = me.page.locator(".seat").evaluate_all("(seats) => seats.map((seat) => seat.dataset.seat).join('')")
    assert (seats, me.page.url.partition("?")[2]) == ("4567123", "")


@pytest.mark.slow
def test_the_clock_ends_a_warning_sits_out_an_idler_and_forfeits_for_one_who_is_there(visit, bot, stack, server):
    me = visit(size={"width": 740, "height": 360})
    me.panel("settings").get_by_label("Declare jackpot hands").uncheck()
    me.press("Close")
    me.spot("jackpot")
    stack(FLUSH, NO_QUALIFY)
    me.click("deal", "fold")
    me.sees("dialog", "Are you sure?")
    friend = bot(table=me.api("me")["table"])
    server.run_out_the_clock()
    expect(me.move("declare")).to_be_in_viewport(ratio=0.99)
    expect(me.page.locator("dialog")).to_have_count(0)
    until(server.app.state.server.queue.attentive)
    server.run_out_the_clock()
    me.sees("#talk", "unclaimed")
    friend.bet()
    server.run_out_the_clock()
    me.may("rejoin")
    friend.act("fold")
    me.sees("#talk", "You are sitting out")
    me.press("Chip of 25")
    until(lambda: 4 in friend.look()["table"]["waiting_for"])


@pytest.mark.slow
def test_an_invitation_waits_for_the_open_hand(visit, bot, stack):
    me, friend = visit(), bot("Ann")
    stack(JUNK, QUALIFIES)
    me.click("deal")
    me.hand()
    me.page.goto(f"{me.page.url}?table={friend.table}")
    me.click("fold")
    me.press("Take a seat")
    me.sees("[data-seat='4']", "Ann")


@pytest.mark.slow
def test_the_host_follows_the_table_takes_a_bet_back_frees_a_seat_and_leaves(visit, bot):
    me = visit()
    panel = me.friends("Ann")
    absent, friend = (bot(name, me.api("me")["table"]) for name in ("ann", "Bob"))
    expect(panel).to_contain_text("Seat 5: Bob")
    me.sees("[data-seat='3']", "#3 ann")
    for choice in ("10:00", "0:20"):
        me.press(choice)
        expect(panel).to_contain_text(f"has {choice} on the clock")
    me.press("Free seat 3")
    me.press("Free the seat")
    expect(panel).not_to_contain_text("Seat 3")
    assert absent.get("/table").status_code == 409
    me.press("Close")
    me.click("deal")
    me.sees("#balance", "990.00")
    me.click("take-back")
    me.sees("#balance", "1,000.00")
    me.panel("friends")
    me.press("Leave this table")
    me.page.get_by_role("button", name="Leave", exact=True).click()
    expect(me.page.locator("dialog, .other:not(.empty)")).to_have_count(0)
    assert [chair["name"] for chair in friend.look()["table"]["chairs"]] == ["Bob"]


@pytest.mark.slow
def test_a_freed_player_is_told_if_the_table_has_filled_and_gets_the_rules_that_they_chose(visit, bot, server):
    me, host = visit(), bot()
    me.invitation()
    me.press("Close")
    me.panel("lobby")
    me.press("Play live")
    me.sees("dialog", "invitation link will stop working")
    me.press("Leave")
    me.sees(".felt .paytable", "5+1")
    me.api("table/join", table=host.table)
    me.sees(".felt .paytable", "Jackpot")
    host.ok("/table/free-seat", seat=3)
    for _ in range(6):
        bot(table=host.table)
    me.press("Sit down")
    me.sees("dialog", "That table is full")
    me.press("Go to my own table")
    me.sees(".felt .paytable", "5+1")
    assert me.page.url.endswith(f"?table={host.table}")


@pytest.mark.slow
def test_sitting_out_does_not_hide_that_a_hand_is_awaited(visit, bot):
    me = visit()
    friend = bot("Ann", me.api("me")["table"])
    friend.bet()
    me.click("deal")
    me.may("raise")
    friend.ok("/table/sit-out", out=True)
    expect(me.friends()).to_contain_text("sitting out, deciding")
    me.sees("[data-seat='3']", "Deciding…")


@pytest.mark.slow
def test_a_full_table_is_dealt_and_paid_across_the_screen_from_any_seat(visit, bot):
    host = bot()
    others = [host, *(bot(table=host.table) for _ in range(5))]
    me = visit(f"/?table={host.table}", animated=True)
    me.press("Take a seat")
    me.shows(".own[data-seat='7']")
    me.page.evaluate(WATCH_PLACES)
    for other in others:
        other.bet()
    me.click("deal")
    me.may("raise")
    for other in others:
        other.act("fold")
    me.api("table/act", round=host.look()["table"]["round"]["id"], action="raise")
    me.may("deal")
    assert me.page.evaluate("order") == {"dealt": "0123456", "paid": "6543210"}


@pytest.mark.slow
def test_escape_from_an_invitation_leaves_enter_harmless(visit, bot):
    me = visit(f"/?table={bot().table}")
    me.shows("dialog[open]")
    me.page.keyboard.press("Escape")
    expect(me.page.locator("h1")).to_be_focused()


@pytest.mark.slow
def test_the_focus_stays_on_its_button_as_friends_arrive(visit, bot):
    me = visit()
    table = me.api("me")["table"]
    bot("Ann", table)
    panel = me.friends()
    panel.get_by_role("button", name="Sit out").focus()
    bot("Bob", table)
    expect(panel).to_contain_text("Bob")
    expect(panel.get_by_role("button", name="Sit out")).to_be_focused()


@pytest.mark.slow
def test_leaving_mid_hand_is_refused_without_asking_first(visit, bot):
    me = visit()
    bot("Ann", me.api("me")["table"]).bet()
    me.click("deal")
    me.may("raise")
    me.friends()
    me.press("Leave this table")
    me.sees(".toast.passing", "Finish this round")
    expect(me.page.locator("dialog")).to_have_count(1)
