import re

import pytest
from playwright.sync_api import expect

from tests.browser.legibility import SCREENS, faults
from tests.browser.visitor import PHONE


def start(me):
    me.press("Tournament")
    me.press("Start")
    me.sees(".sign", "Hand 1 of 10")


def is_legible(me):
    return [fault for size in SCREENS for fault in faults(me.page, size)] == []


def test_computers_fill_the_seats_leave_the_deal_provably_fair_and_clear(visit):
    me = visit(size=PHONE)
    me.configure(coach="off")
    me.press("Computers")
    expect(me.page.locator(".seat.computer")).to_have_count(6)
    me.sees("[data-seat='3']", "optimal")
    me.click("deal")
    me.may("fold")
    assert is_legible(me)
    me.click("fold")
    me.may("deal")
    assert is_legible(me)
    expect(me.panel("fairness")).to_contain_text("was dealt fairly")
    expect(me.page.locator(".findings .notice")).to_have_count(0)
    me.press("Close")
    names = me.page.locator(".computer .seat-name").all_text_contents()
    me.press("Computers")
    expect(me.page.locator(".other:not(.empty)")).to_have_count(0)
    me.panel("history").locator(".entry").click()
    expect(me.page.locator(".replay .computer .seat-name")).to_have_text(names)


@pytest.mark.slow
def test_a_tournament_by_keyboard_through_a_restart_to_a_rematch_and_history(visit, server):
    me = visit()
    me.expected += ["WebSocket", "ERR_CONNECTION"]
    me.configure(coach="off")
    start(me)
    names = me.page.locator(".computer .seat-name").all_text_contents()
    for hand in range(1, 11):
        me.may("deal")
        if hand == 10:
            me.sees("#talk", "antes are secret")
            me.sees(".sign-note", re.compile("to lead|Ahead by"))
        me.page.keyboard.press("d")
        me.may("fold")
        if hand == 2:
            held = me.hand()
            server.stop()
            server.start()
            me.page.reload()
            me.sees(".sign", "Hand 2 of 10")
            assert me.hand() == held
            me.may("fold")
        me.page.keyboard.press("f")
    me.sees(".scores .mine", "900")
    expect(me.page.locator(".plot polyline")).to_have_count(4)
    assert is_legible(me)
    me.page.get_by_role("dialog").get_by_role("button", name="Rematch").click()
    me.sees(".sign", "Hand 1 of 10")
    me.press("Standings")
    me.press("Drop out")
    me.page.get_by_role("dialog", name="Drop out?").get_by_role("button", name="Drop out").click()
    me.sees(".outcome", "You came 4th of 4")
    me.press("Close")
    me.click("end-tournament")
    me.sees(".sign", "10,000.00")
    me.sees("#balance", "1,000.00")
    me.sees("#net", "0.00")
    me.panel("history").locator(".contest").last.click()
    me.press("Hand 1 ")
    expect(me.page.locator(".replay .computer .seat-name")).to_have_text(names)
    me.press("Close")
    me.press("Hand 10 ")
    me.press("Check the deck")
    me.sees("dialog", "was dealt fairly")


@pytest.mark.slow
def test_a_late_arrival_watches_and_is_in_the_rematch(visit, bot):
    host = bot("Ann")
    host.ok("/tournaments", computers=6)
    me = visit(f"/?table={host.table}", PHONE)
    me.press("Take a seat")
    me.sees("#talk", "A tournament is under way")
    expect(me.page.locator(".seat:not(.empty)")).to_have_count(7)
    host.bet()
    host.act("fold")
    me.sees(".sign", "Hand 2 of 10")
    me.sees("[data-seat='4'] .plate", "990")
    host.ok("/table/concede")
    me.shows(".stacks")
    host.ok("/table/rematch")
    me.may("deal")
    expect(me.page.locator("dialog")).to_have_count(0)
    me.sees("#place", "Joint 1st")
