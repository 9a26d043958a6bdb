import pytest
from playwright.sync_api import expect

from tests.browser.visitor import PHONE
from tests.tabletop import JUNK, QUALIFIES

pytestmark = pytest.mark.slow


def test_a_hint_gives_values_chances_and_the_reason(visit, stack):
    me = visit()
    stack("As Kd Jh 8c 3s", "8d 9c 9h 2c 4d")
    me.click("deal", "hint")
    for text in ("Better to raise", "−8.62", "−10.00", "Your eight matches the upcard", "No qualify 49.8%"):
        me.sees("#talk", text)
    me.click("raise")
    me.may("deal")
    expect(me.panel("history")).to_contain_text("hint shown")


def test_the_three_settings_and_the_review(visit, stack):
    me = visit(size=PHONE)
    for _ in range(3):
        stack(JUNK, QUALIFIES)
    me.click("deal", "raise")
    me.sees("dialog", "Better to fold")
    me.press("Fold instead")
    me.sees("#balance", "990.00")
    for setting, remarks in (("comment", 1), ("off", 0)):
        me.panel("settings").get_by_label("Coach").select_option(setting)
        me.press("Close")
        me.click("deal", "raise")
        me.may("deal")
        expect(me.page.locator(".remark.coach")).to_have_count(remarks)
    review = me.panel("review")
    expect(review).to_contain_text("0 of 3 first choices")
    me.sees(".tile.edge", "−1.57")
    me.sees(".tile.net", "−70.00")
    expect(review.locator(".chart")).to_have_js_property("naturalWidth", 600)
    expect(review).not_to_contain_text("Better to")
    review.get_by_role("button", name="Fold").first.click()
    expect(review).to_contain_text("Right.")
    assert me.fits()
    me.press("Close")
    for ante in (300, 10):
        stack(JUNK, QUALIFIES)
        table = me.api("table/bet", commitment=me.api("table")["table"]["commitment"], ante=ante)["table"]
        me.api("table/act", round=table["round"]["id"], action="raise")
    me.api("table/start-again", "POST")
    expect(me.panel("review")).to_contain_text("You started again once, which added 1,000.00")


def test_a_mistake_after_a_hint_is_warned_of_once(visit, stack):
    me = visit()
    stack(JUNK, QUALIFIES)
    me.click("deal", "hint", "raise")
    me.sees("dialog", "To raise gives up 2.66")
    me.press("Close")
    me.click("raise")
    me.sees("#balance", "970.00")
