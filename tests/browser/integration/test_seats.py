"""Seats and links, as people come and go and time passes."""

import pytest
from playwright.sync_api import expect

from caribbean_stud.casino.players import LINK_SECONDS
from caribbean_stud.casino.table.tables import IDLE_SECONDS
from tests.serving import until
from tests.tabletop import FLUSH, JUNK, QUALIFIES

pytestmark = pytest.mark.slow


def chairs(bot):
    return len(bot.look()["table"]["chairs"])


def test_of_two_who_race_for_the_last_seat_one_gets_it_and_the_other_the_next(visit, bot, server):
    host = bot()
    others = [bot(table=host.table) for _ in range(5)]
    rivals = [visit(f"/?table={host.table}") for _ in range(2)]
    for rival in rivals:
        rival.sees("dialog", "Join the table")
    with server.casino.db.write():  # Both ask before the server can answer either.
        for rival in rivals:
            rival.press("Take a seat")
    until(lambda: chairs(host) == 7)
    loser, winner = sorted(rivals, key=lambda rival: rival.api("me")["table"] == host.table)
    loser.sees("dialog", "That table is full")
    expect(loser.page.locator(".other:not(.empty)")).to_have_count(0)
    expect(winner.page.locator(".other:not(.empty)")).to_have_count(6)
    expect(winner.page.locator("dialog")).to_have_count(0)
    others[0].delete("/table")
    loser.press("Try again")
    expect(loser.page.locator(".other:not(.empty)")).to_have_count(6)


def test_the_table_and_its_invitation_outlive_the_host_and_a_guest_takes_over(visit, bot, stack):
    host = visit()
    invitation = "/?" + host.invitation().partition("?")[2]
    host.press("10:00")
    guest = visit(invitation)
    guest.press("Take a seat")
    guest.sees("[data-seat='4']", "Host")
    stack(FLUSH, QUALIFIES)
    guest.click("deal")
    guest.sees("#talk", "Waiting for Host")
    panel = guest.friends("Zoë")
    expect(panel.get_by_role("group", name="Clock")).to_have_count(0)
    host.press("Leave this table")
    host.page.get_by_role("button", name="Leave", exact=True).click()
    expect(panel.get_by_role("group", name="Clock")).to_be_visible()
    guest.press("Close")
    guest.click("raise")
    guest.sees("#balance", "1,110.00")

    host.page.goto(host.page.url.rstrip("/") + invitation)
    host.press("Take a seat")
    expect(guest.panel("friends")).to_contain_text("Zoë you, host")
    guest.press("Free seat")
    guest.press("Free the seat")
    host.sees("dialog", "Your seat was freed")


def test_a_host_who_closes_the_tab_is_folded_by_the_clock_and_loses_the_seat_in_time(visit, bot, stack, server):
    host = visit()
    table = host.api("me")["table"]
    guest = visit(f"/?table={table}")
    guest.press("Take a seat")
    host.shows(".other:not(.empty)")
    host.api("table/clock", seconds=600)
    stack(FLUSH, JUNK, QUALIFIES)
    for each in (host, guest):
        each.click("deal")
    guest.click("raise")
    guest.sees("#talk", "Waiting for")
    host.page.goto("about:blank")
    server.run_out_the_clock()
    guest.sees("#balance", "1,110.00")
    panel = guest.friends("Zoë")
    expect(panel).to_contain_text("Seat 4: Player host")
    server.run_for(IDLE_SECONDS)
    expect(panel).to_contain_text("Nobody else is here")
    expect(panel.get_by_role("group", name="Clock")).to_be_visible()
    host.page.goto(server.url)
    host.sees("#balance", "990.00")
    assert host.api("me")["table"] != table


def test_one_who_sits_out_too_long_is_stood_up_and_can_sit_down_again(visit, bot, server):
    me = visit()
    friend = bot("Ann", me.api("me")["table"])
    me.api("table/sit-out", out=True)
    me.sees("#talk", "You are sitting out")
    server.run_for(IDLE_SECONDS - 120)
    friend.ok("/table/sit-out", out=False)
    assert chairs(friend) == 2
    server.run_for(120)
    me.sees("dialog", "Your seat was freed")
    assert chairs(friend) == 1
    me.press("Sit down")
    me.may("deal")
    until(lambda: chairs(friend) == 2)


def test_an_invitation_to_a_table_that_has_emptied_says_so_and_leads_to_a_table(visit, bot, server):
    host = bot()
    server.run_for(IDLE_SECONDS)
    until(lambda: host.get("/me").json()["table"] is None)
    me = visit(f"/?table={host.table}")
    me.press("Take a seat")
    me.sees("dialog", "closed")
    expect(me.page.get_by_role("button", name="Try again")).to_have_count(0)
    me.press("Go to my own table")
    me.click("deal")
    me.hand()
    assert "?" not in me.page.url


def test_a_one_use_link_works_until_its_time_is_up(visit, bot, server):
    early, late = ("/#" + bot(name).ok("/me/link")["url"].partition("#")[2] for name in ("Ann", "Bob"))
    server.date.advance(LINK_SECONDS - 120)
    visit(early).sees(".own .seat-name", "Ann")
    server.date.advance(120)
    me = visit(late)
    me.expected.append("404")
    me.sees("dialog", "expired")
    me.press("Go to my own table")
    me.may("deal")
    assert (me.api("me")["name"], "#" in me.page.url) == ("Player", False)
