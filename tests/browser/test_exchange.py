import pytest
from playwright.sync_api import expect

from tests.browser.legibility import SCREENS, faults
from tests.browser.visitor import PHONE
from tests.tabletop import QUALIFIES


def sit_at_oasis(me):
    me.panel("lobby")
    me.press("Play oasis")
    me.sees(".sign-name", "oasis")


def test_a_card_is_exchanged_by_touch_and_the_deck_still_checks_out(visit):
    me = visit(size=PHONE)
    me.configure(coach="off")
    sit_at_oasis(me)
    me.click("deal", "exchange")
    me.sees(".toast.passing", "First pick the card")
    dealt = me.hand()
    assert [fault for size in (*SCREENS, PHONE) for fault in faults(me.page, size)] == []
    me.page.get_by_role("button", name="Give up the").last.click()
    me.sees("#talk", "Exchange costs 10")
    me.click("exchange")
    me.sees("#talk", "You drew the")
    me.sees("#balance", "980.00")
    held = me.hand()
    assert set(dealt) - set(held) == {dealt[-1]}
    me.page.reload()
    me.may("raise")
    assert me.hand() == held
    expect(me.page.locator("[data-command=exchange], .card[role=button]")).to_have_count(0)
    me.click("raise")
    me.may("deal")
    expect(me.panel("fairness")).to_contain_text("was dealt fairly")
    me.press("Close")
    expect(me.panel("history")).to_contain_text("gave up the")
    me.press("Round 1")
    expect(me.page.locator(f"dialog .own [data-card='{(set(held) - set(dealt)).pop()}']")).to_be_visible()


@pytest.mark.slow
def test_the_coach_values_seven_plays_and_warns_of_the_wrong_card_by_keyboard(visit, stack):
    me = visit()
    sit_at_oasis(me)
    stack("Ah Kh Qh Jh 3s", QUALIFIES)
    me.click("deal", "hint")
    expect(me.page.locator("#talk .plays li")).to_have_count(7)
    me.may("exchange")
    me.page.keyboard.press("1")
    me.sees("#announcer", "Give up the ace of hearts?")
    me.page.keyboard.press("x")
    me.sees("dialog", "To exchange the ace of hearts gives up")
    me.press("Exchange the 3 of spades instead")
    me.sees("#announcer", "You gave up the 3 of spades, and drew the")
    me.may("fold")
    expect(me.panel("help")).to_contain_text("a fee of one ante")


@pytest.mark.slow
def test_review_prices_the_exchange_that_was_chosen_against_the_best(visit, stack):
    me = visit()
    me.configure(coach="off")
    sit_at_oasis(me)
    stack("Ah Kh Qh Jh 3s", "9c 9d Ts 8c 4d")
    me.click("deal")
    me.may("exchange")
    me.press("Give up the ace of hearts")
    me.click("exchange", "fold")
    me.may("deal")
    me.panel("review")
    me.press("Exchange the 3 of spades")
    me.sees(".retry:first-child", "That gives up 43.09")
