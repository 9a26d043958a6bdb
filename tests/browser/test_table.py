import pytest
from playwright.sync_api import expect

from caribbean_stud import Money
from caribbean_stud.casino.storage import ledger
from tests.browser.visitor import PHONE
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


@pytest.mark.slow
def test_a_winning_side_bet_in_a_losing_round_is_not_celebrated(visit, stack):
    me = visit()
    me.spot("ante")
    me.spot("ante")
    me.spot("jackpot")
    stack(FLUSH, "5c 5d 5s 8c 8d")
    me.click("deal", "raise")
    me.sees(".verdict", "Dealer wins. Net −11.00")
    me.sees("#talk", "Flush wins 50.00")
    expect(me.page.locator(".celebrated, .jackpot-won")).to_have_count(0)


@pytest.mark.slow
def test_a_declared_and_an_undeclared_prize(visit, stack):
    me = visit()
    me.panel("settings").get_by_label("Declare jackpot hands").uncheck()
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


@pytest.mark.slow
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


@pytest.mark.slow
def test_the_chip_rail_and_another_table(visit, stack):
    me = visit()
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
    me.may("deal")
    me.page.keyboard.press("5")
    me.click("deal")
    me.sees(".toast.passing", "needs 1,525.00")


@pytest.mark.slow
def test_a_double_click_acts_once(visit, stack):
    me = visit()
    stack(FLUSH, QUALIFIES)
    me.move("deal").dblclick(delay=200)
    me.move("raise").dblclick(delay=200)
    me.may("deal")
    me.sees("#balance", "1,110.00")


@pytest.mark.slow
def test_keyboard_only_with_everything_announced(visit, stack):
    me = visit()
    stack(FLUSH, QUALIFIES)
    for ready, keys in [("deal", ["c", "3", "j", "d"]), ("raise", ["r"])]:
        me.may(ready)
        for key in keys:
            me.page.keyboard.press(key)
    for said in ("You hold king of hearts", "dealer shows the 9 of clubs", "pair of nines", "Your net is +324.00"):
        me.sees("#announcer", said)
    me.may("deal")
    stack(PAIR, QUALIFIES)
    while me.page.evaluate("document.activeElement.dataset.command") != "deal":
        me.page.keyboard.press("Tab")
    me.page.keyboard.press("Enter")
    expect(me.move("raise")).to_be_focused()
    me.page.keyboard.press("Enter")
    me.sees(".verdict", "Dealer wins")


@pytest.mark.slow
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
    expect(me.panel("history").locator("li").first).to_contain_text("Started again after round 2, with 922.00 added")


@pytest.mark.slow
def test_a_side_bet_is_credited_with_its_gain_named_in_history_and_cleared_in_one_press(visit, stack):
    me = visit()
    me.panel("lobby")
    me.press("Play live")
    me.sees(".felt .paytable", "5+1")
    me.spot("bonus")
    stack("7c 7d 7s 5h 3d", "9h 9d 9s 3h 2c")
    me.click("deal", "raise")
    me.sees(".verdict", "Side bet wins. Net +5.00")
    me.click("clear")
    me.spot("ante")
    expect(me.page.locator("button.staked")).to_have_count(1)
    expect(me.panel("history")).to_contain_text("Live table · raise on 10 · lose · 5+1 bonus +35.00")


@pytest.mark.slow
def test_escape_from_a_folded_menus_panel_leaves_enter_harmless(visit):
    me = visit(size=PHONE)
    me.panel("history")
    me.page.keyboard.press("Escape")
    expect(me.page.locator("#menu-button")).to_be_focused()
