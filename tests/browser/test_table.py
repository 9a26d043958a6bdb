import json

import pytest
from playwright.sync_api import expect

from caribbean_stud import Money
from caribbean_stud.casino.storage import ledger
from tests.browser.visitor import PHONE, Visitor
from tests.serving import until
from tests.tabletop import FLUSH, JUNK, NO_QUALIFY, PAIR, QUALIFIES, ROYAL


def test_each_kind_of_result(visit, stack):
    me = visit()
    for hand, dealer, action, verdict, reason, balance in [
        (FLUSH, QUALIFIES, "raise", "You beat the dealer +110.00", "Flush pays 5 to 1", "1,110.00"),
        (PAIR, NO_QUALIFY, "raise", "Dealer doesn't qualify +10.00", "with ace high", "1,120.00"),
        (PAIR, QUALIFIES, "raise", "Dealer wins −30.00", "loses to the dealer's pair of nines", "1,090.00"),
        (PAIR, "6h 6s Jd 5c 3c", "raise", "A tie 0.00", "Returned", "1,090.00"),
        (JUNK, QUALIFIES, "fold", "You folded −10.00", "Folded", "1,080.00"),
    ]:
        stack(hand, dealer)
        me.click("deal", action)
        me.sees(".verdict", verdict)
        me.sees("#talk", reason)
        me.sees("#balance", balance)
        expect(me.page.locator(".celebrated")).to_have_count(verdict.count("+"))
        expect(me.page.locator("tr.lit")).to_have_text(["Flush5:150"] * (hand == FLUSH))
    me.sees("#net", "+80.00")


def test_a_winning_side_bet_in_a_losing_round_is_not_celebrated(visit, stack):
    me = visit()
    me.spot("ante")
    me.spot("ante")
    me.spot("jackpot")
    stack(FLUSH, "5c 5d 5s 8c 8d")
    me.click("deal", "raise")
    me.sees(".verdict", "Dealer wins −11.00")
    me.sees("#talk", "Flush wins 50.00")
    expect(me.page.locator(".celebrated, .jackpot-won")).to_have_count(0)


def test_a_declared_and_an_undeclared_bonus(visit, stack):
    me = visit()
    me.panel("settings").get_by_label("Declare bonus hands").uncheck()
    me.press("Close")
    me.spot("jackpot")
    for hand, answer, said in [
        (FLUSH, "declare", "wins 50.00"),
        (FLUSH, "pass", "unclaimed"),
        (PAIR, "pass", "No prize"),
    ]:
        stack(hand, NO_QUALIFY)
        me.click("deal", "raise", answer)
        me.sees("#talk", said)
    me.sees("#balance", "1,077.00")


def test_a_royal_takes_the_meter_and_resets_it_for_everyone_who_shares_it(visit, stack, server):
    me, elsewhere = visit(animated=True), visit()
    me.spot("jackpot")
    with server.casino.db.write():
        ledger.post(server.casino.db, None, (1, server.casino.db.value("SELECT id FROM meters"), Money(5000), "test"))
    stack(ROYAL, QUALIFIES)
    me.click("deal")
    elsewhere.sees(".meter", "15,000.70")
    me.click("raise")
    me.sees(".verdict", "Jackpot! Net +17,009.70")
    for visitor in (me, elsewhere):
        visitor.sees(".meter", "10,000.00")


def test_the_chip_rail_and_another_table(visit, stack):
    me = visit()
    me.expected.append("409")
    me.panel("lobby")
    me.press("Play live")
    me.sees(".paytable", "5+1")
    me.click("clear")
    for step, ante in [
        ("Chip of 25", None),
        ("Ante", "25"),
        ("Ante", "50"),
        ("Undo", "25"),
        ("Rebet", "10"),
    ]:
        me.spot("ante") if step == "Ante" else me.press(step)
        expect(me.page.locator("button[data-wager=ante] .spot-amount")).to_have_text(ante or "")
    me.spot("bonus")
    stack("7c 7d 9s 5h 3d", "7h Kd 4s 3h 2c")
    me.click("deal", "raise")
    me.sees("#talk", "+175.00")
    me.move("deal").wait_for()
    me.page.keyboard.press("5")
    me.click("deal")
    me.sees(".toast.passing", "needs 1,525.00")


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
        guest.move("deal").wait_for()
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


def test_reload_a_second_tab_and_a_restart_come_back_to_the_same_hand(visit, server, stack):
    me = visit()
    me.expected.append("WebSocket connection")
    stack(FLUSH, QUALIFIES)
    me.click("deal")
    hand = me.hand()
    me.page.reload()
    tab = Visitor(me.page.context.new_page())
    tab.page.goto(server.url)
    assert me.hand() == tab.hand() == hand
    server.stop()
    expect(me.page.locator("#offline")).to_be_visible()
    server.start()
    expect(me.page.locator("#offline")).to_be_hidden()
    me.click("raise")
    for window in (me, tab):
        window.sees("#balance", "1,110.00")


def test_a_double_click_acts_once(visit, stack):
    me = visit()
    stack(FLUSH, QUALIFIES)
    me.move("deal").dblclick(delay=200)
    me.move("raise").dblclick(delay=200)
    me.move("deal").wait_for()
    me.sees("#balance", "1,110.00")


def test_keyboard_only_with_everything_announced(visit, stack):
    me = visit()
    stack(FLUSH, QUALIFIES)
    for ready, keys in [("deal", ["c", "3", "j", "d"]), ("raise", ["r"])]:
        me.move(ready).wait_for()
        for key in keys:
            me.page.keyboard.press(key)
    for said in ("You hold king of hearts", "dealer shows the 9 of clubs", "pair of nines", "Your net is +324.00"):
        me.sees("#announcer", said)
    me.move("deal").wait_for()
    stack(PAIR, QUALIFIES)
    while me.page.evaluate("document.activeElement.dataset.command") != "deal":
        me.page.keyboard.press("Tab")
    me.page.keyboard.press("Enter")
    expect(me.move("raise")).to_be_focused()
    me.page.keyboard.press("Enter")
    me.sees(".verdict", "Dealer wins")


def test_a_full_table_and_every_panel_fit_a_phone(visit, bot, stack):
    me = visit(size=PHONE)
    me.move("deal").wait_for()
    others = [bot("W" * 24, me.page.request.get(me.page.url + "api/me").json()["table"]) for _ in range(6)]
    for other in others:
        other.bet(jackpot=True)
    stack("2c 3c 4c 5c 7d", "2d 3d 4s 5d 7h", "2s 3s 4h 5s 7s", FLUSH)
    me.click("deal")
    me.move("raise").wait_for()
    for part in me.page.locator(".seat, .dealer, .felt > .paytable, .meter, .stats, .clock, .actions .button").all():
        expect(part).to_be_in_viewport(ratio=0.99)
    for other in others:
        other.act("raise")
    me.click("raise")
    for name in ("lobby", "friends", "history", "fairness", "help", "settings"):
        me.panel(name)
        assert me.fits()
        me.press("Close")


def test_the_deck_is_checked_in_the_browser_on_plain_http(visit, stack):
    me = visit(host="stud.test")
    assert me.page.evaluate("crypto.subtle") is None
    me.panel("settings").get_by_label("Coach").select_option("off")
    me.press("Close")
    panel = me.panel("fairness")
    shown = panel.locator("code").inner_text()
    panel.get_by_label("Your own seed").fill("señor ♠ " * 8)
    me.press("Close")
    me.click("deal", "fold")
    stack(FLUSH, QUALIFIES)
    me.click("deal", "raise")
    me.move("deal").wait_for()
    panel = me.panel("fairness")
    expect(panel).to_contain_text("Round 2 does not check out")
    panel.get_by_label("Check a past deck").select_option("1")
    for text in ("Round 1 was dealt fairly", "Your seed went into the shuffle", shown, "señor ♠"):
        expect(panel).to_contain_text(text)


def test_history_replays_and_exports(visit, stack):
    me = visit()
    stack(FLUSH, QUALIFIES)
    me.click("deal", "raise")
    me.move("deal").wait_for()
    me.panel("history")
    with me.page.expect_download() as download:
        me.page.get_by_role("link", name="Export JSON").click()
    assert json.loads(download.value.path().read_text())[0]["hands"]["4"] == FLUSH
    me.press("Round 1")
    me.sees("dialog .verdict", "You beat the dealer +110.00")


def test_a_one_use_link_carries_the_bankroll_to_another_address(visit, stack):
    me = visit()
    stack(FLUSH, QUALIFIES)
    me.click("deal", "raise")
    panel = me.panel("friends")
    me.press("Make a one-use link")
    link = "/#" + panel.get_by_label("One-use link").input_value().partition("#")[2]
    visit(link, host="stud.test").sees("#balance", "1,110.00")
    late = visit(link, host="stud.test")
    late.expected.append("404")
    late.sees("dialog", "has been used")


@pytest.mark.parametrize(("setting", "colour"), [(False, "rgb(204, 26, 43)"), (True, "rgb(21, 89, 207)")])
def test_the_four_colour_deck_turbo_and_sound(visit, stack, setting, colour):
    me = visit(animated=setting)
    panel = me.panel("settings")
    for name in ("Four-colour", "Turbo", "Sound"):
        panel.get_by_label(name).set_checked(setting)
    me.page.reload()
    stack(ROYAL, QUALIFIES)
    me.click("deal", "raise")
    me.sees(".verdict", "+2,010.00")
    expect(me.page.locator("[data-card=Ad] svg")).to_have_css("color", colour)


def test_the_jackpot_light_goes_on_when_tapped_and_a_broke_player_confirms_a_fresh_start(visit, stack, server):
    me = visit()
    me.spot("jackpot")
    stack(JUNK, QUALIFIES)
    me.click("deal", "fold")
    me.spot("jackpot")
    expect(me.page.locator("button.staked")).to_have_count(2)
    with server.casino.db.write():
        player = server.casino.db.value("SELECT id FROM players")
        ledger.post(server.casino.db, None, (player, 1, Money(900), "test"))
    stack(JUNK, QUALIFIES)
    me.click("deal", "fold")
    me.sees("#talk", "You have 78.00 left")
    me.press("Start again")
    me.sees("dialog", "records this")
    me.press("Start again")
    me.sees("#balance", "1,000.00")


def test_the_clock_ends_a_warning_sits_out_an_idler_and_forfeits_for_one_who_is_there(visit, bot, stack, server):
    me = visit(size={"width": 740, "height": 360})
    me.panel("settings").get_by_label("Declare bonus hands").uncheck()
    me.press("Close")
    me.spot("jackpot")
    stack(FLUSH, NO_QUALIFY)
    me.click("deal", "fold")
    me.sees("dialog", "Are you sure?")
    friend = bot(table=me.page.request.get(me.page.url + "api/me").json()["table"])
    server.run_out_the_clock()
    expect(me.move("declare")).to_be_in_viewport(ratio=0.99)
    expect(me.page.locator("dialog")).to_have_count(0)
    until(server.app.state.server.queue.attentive)
    server.run_out_the_clock()
    me.sees("#talk", "unclaimed")
    friend.bet()
    server.run_out_the_clock()
    me.move("rejoin").wait_for()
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
