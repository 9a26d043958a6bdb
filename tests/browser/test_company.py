from playwright.sync_api import expect

from tests.browser.visitor import PHONE
from tests.serving import until
from tests.tabletop import FLUSH, JUNK, NO_QUALIFY, PAIR, QUALIFIES


def test_three_browsers_at_one_table(visit, stack):
    host = visit()
    panel = host.panel("friends")
    expect(panel).to_contain_text("serve --lan")
    invitation = "/?" + panel.get_by_label("Invitation link").input_value().partition("?")[2]
    host.press("Allow 1:00")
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
    host.sees("[data-seat='5']", "−30.00")
    expect(host.page.locator("[data-seat='3'] .card[data-card='']")).to_have_count(5)


def test_an_eighth_visitor_is_told_that_the_table_is_full(visit, bot):
    table = bot().table
    for _ in range(6):
        bot(table=table)
    me = visit(f"/?table={table}")
    me.expected.append("409")
    me.press("Take a seat")
    me.sees("dialog", "That table is full")
    me.press("Go to my own table")
    me.click("deal")


def test_the_clock_ends_a_warning_sits_out_an_idler_and_forfeits_for_one_who_is_there(visit, bot, stack, server):
    me = visit(size={"width": 740, "height": 360})
    me.panel("settings").get_by_label("Declare bonus hands").uncheck()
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


def test_an_invitation_waits_for_the_open_hand(visit, bot, stack):
    me, friend = visit(), bot("Ann")
    stack(JUNK, QUALIFIES)
    me.click("deal")
    me.hand()
    me.page.goto(f"{me.page.url}?table={friend.table}")
    me.click("fold")
    me.press("Take a seat")
    me.sees("[data-seat='4']", "Ann")
