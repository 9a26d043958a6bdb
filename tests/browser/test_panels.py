import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.legibility import SCREENS, faults
from tests.browser.visitor import PHONE
from tests.tabletop import FLUSH, QUALIFIES, ROYAL

pytestmark = pytest.mark.slow


def test_a_full_table_and_every_panel_fit_a_phone(visit, bot, stack):
    me = visit(size=PHONE)
    me.may("deal")
    others = [bot("W" * 24, me.api("me")["table"]) for _ in range(6)]
    for other in others:
        other.bet(jackpot=True)
    stack("2c 3c 4c 5c 7d", "2d 3d 4s 5d 7h", "2s 3s 4h 5s 7s", FLUSH)
    me.click("deal")
    me.may("raise")
    for part in me.page.locator(".seat, .dealer, .felt > .paytable, .meter, .stats, .clock, .actions .button").all():
        expect(part).to_be_in_viewport(ratio=0.99)
    for other in others:
        other.act("raise")
    me.click("raise")
    me.may("deal")
    for size in (*SCREENS, PHONE):
        assert faults(me.page, size) == []
        for part in me.page.locator(".seat, .other .hand-name, .verdict, .chip, .actions .button").all():
            expect(part).to_be_in_viewport(ratio=0.99)
    me.configure(name="Zoë")
    me.sees(".own .seat-name", "Zoë")
    for name in ("lobby", "friends", "history", "fairness", "help", "settings"):
        me.panel(name)
        assert me.fits()
        assert faults(me.page, PHONE) == []
        me.press("Close")


def test_history_replays_and_exports(visit, stack):
    me = visit()
    stack(FLUSH, QUALIFIES)
    me.click("deal", "raise")
    me.may("deal")
    me.panel("history")
    with me.page.expect_download() as download:
        me.page.get_by_role("link", name="Export JSON").click()
    assert json.loads(download.value.path().read_text())[0]["hands"]["4"] == FLUSH
    me.press("Round 1")
    me.sees("dialog .verdict", "You beat the dealer +110.00")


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


def test_the_felt_and_the_help_are_worded_from_the_rules(visit, server):
    me = visit()
    expect(me.page.locator(".motto")).to_contain_text("ACE-KING OR BETTER")
    me.api("rehearsal", rules={"extends": "progressive", "qualifier": "pair of eights", "jackpot": False})
    me.page.goto(f"{server.url}/?practice")
    me.sees(".motto", "DEALER QUALIFIES WITH A PAIR OF EIGHTS OR BETTER")
    help = me.panel("help")
    expect(help).to_contain_text("The dealer needs a pair of eights or better")
    expect(help).not_to_contain_text(re.compile("ace-king|jackpot"))
    expect(me.page.locator("button.spot")).to_have_text(["Ante 10", "Raise"])


def test_a_casinos_terms_are_posted_and_a_large_balance_fits(visit, server):
    me = visit()
    jackpot = {"compulsory": True, "pays": {"straight_flush": "10% up to 5,000"}, "envy": {"royal_flush": 1000}}
    rules = {"extends": "progressive", "max_round_payout": 15000, "jackpot": jackpot}
    me.api("rehearsal", rules=rules, bankroll="999999999999")
    me.page.goto(f"{server.url}/?practice")
    for term in ("up to 15,000", "carries the jackpot bet", "Straight flush: 10% up to 5,000", "envy: 1,000"):
        me.sees(".placard", term)
    for size in SCREENS:
        assert faults(me.page, size) == []
        expect(me.page.locator("#time")).to_be_in_viewport(ratio=0.99)
    me.click("clear")
    me.spot("ante")
    me.click("deal")
    me.sees("#balance", "999,999,999,993.00")
