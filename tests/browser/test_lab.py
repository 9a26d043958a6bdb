import re

import pytest
from playwright.sync_api import expect

from caribbean_stud import Rules, analyze
from tests.browser.legibility import SCREENS, faults
from tests.browser.visitor import PHONE


@pytest.fixture
def server(shared_server):
    return shared_server


def edge(**changes):
    return f"{float(analyze(Rules.load().with_changes(**changes)).house_edge):.3%}"


def test_cards_are_typed_or_picked_by_mouse_and_keyboard(visit):
    me = visit("/lab", size=PHONE)
    me.expected.append("422")
    me.sees(".verdict", "Your eight matches the upcard")
    me.press("Clear")
    me.sees(".verdict", "Pick 5 more cards")
    hand = me.page.get_by_label("Your hand", exact=True)
    hand.fill("a♠, KD jh-8c")
    me.page.get_by_role("button", name="2 of spades").focus()
    for key in ("ArrowLeft", "Enter"):
        me.page.keyboard.press(key)
    me.sees(".verdict", "Now the dealer's upcard")
    me.page.get_by_role("button", name="queen of diamonds").click(position={"x": 8, "y": 8})
    for text in ("Fold", "−11.71", "163,185"):
        me.sees(".verdict", text)
    me.page.get_by_label("Others seen", exact=True).fill("Qc 3s")
    me.sees(".tray.seen .error", "three of spades (3s) appears twice")
    me.page.get_by_label("Others seen", exact=True).fill("Qc Qh Qs")
    me.sees(".verdict .best", "Raise")
    assert me.fits()


@pytest.mark.slow
def test_a_table_is_edited_downloaded_rehearsed_and_kept(visit, run):
    me = visit("/lab#paytable")
    page, flush = me.page, me.page.get_by_label("Raise pays for flush")
    me.expected.append("422")
    me.sees(".headline", "235,912.85")

    held = []
    page.route("**/lab/sheet", lambda route: held.append(route))
    with page.expect_request("**/lab/sheet"):
        flush.fill("99")
    with page.expect_request("**/lab/sheet"):
        flush.fill("8")
        held[0].continue_()
    assert "5.224%" in page.text_content(".headline .figure"), "the answer for 99 came late, and must be dropped"
    page.unroute("**/lab/sheet")
    me.sees(".headline", edge(raise_pays={"flush": 8}))
    me.sees(".warning", "full house pays less than flush")
    expect(page.get_by_role("row", name="Raise pays: flush")).to_contain_text("5 to 1")

    for field, wrong, cause, right in (
        ("Jackpot pays for full house", "", "There is a gap", "250"),
        ("Lowest ante", "501", "is above max ante", "5"),
        ("Payout cap", "1,2,3", "1,2,3", "5,000"),
    ):
        page.get_by_label(field).first.fill(wrong)
        expect(page.locator(".line", has=page.get_by_label(field))).to_contain_text(cause)
        expect(page.locator("[aria-invalid]")).to_have_value(wrong)
        page.locator("[aria-invalid]").fill(right)
    page.get_by_role("switch", name="5+1 bonus").check()
    page.get_by_label("Name", exact=True).fill("<b>Friday</b>")
    me.sees(".headline", "8.561%")
    with page.expect_download() as download:
        me.press("Download rules")
    printed = run("analyze", "--rules", download.value.path()).out
    assert "<b>Friday</b>" in printed
    assert page.locator(".headline .figure").nth(1).inner_text() in printed

    page.get_by_role("button", name="Play this table").evaluate("button => [button.click(), button.click()]")
    expect(page.locator("dialog")).to_have_count(1)
    page.get_by_label("Bankroll").fill("14,99")
    page.keyboard.press("Enter")
    me.sees("dialog .error", "14.99 doesn't cover this table's lowest ante")
    page.get_by_label("Bankroll").fill("777")
    page.get_by_label("Meter", exact=True).fill("54,321")
    page.keyboard.press("Enter")
    me.sees("#balance", "777.00")
    me.sees("#stage", "54,321.00")
    me.sees("#stage", "8:1")
    page.get_by_role("link", name="Odds lab").click()
    expect(flush).to_have_value("8")
    flush.fill("lots")
    page.get_by_role("link", name="Strategies").click()
    page.get_by_role("link", name="Put it right in the editor").click()
    expect(flush).to_have_attribute("aria-invalid", "true")
    page.select_option("#table-choice", "online")
    expect(flush).to_have_value("6")
    me.sees(".headline", "4.504%")


@pytest.mark.slow
def test_strategies_chart_and_risk_fit_a_phone(visit):
    me = visit("/lab#risk", size=PHONE)
    page = me.page
    me.expected.append("422")
    for field, value in (("Bankroll", "300"), ("Rounds", "100"), ("Stop at", "200")):
        page.get_by_role("textbox", name=field).fill(value)
    me.sees(".line:has([name=goal][aria-invalid])", "above the bankroll")
    page.get_by_label("Stop at").fill("600")
    me.sees(".tiles", "25.49%")
    expect(page.locator(".chart")).to_have_js_property("naturalWidth", 403)
    assert me.fits()

    page.get_by_role("link", name="Strategies").click()
    page.get_by_label("Your rule").fill("AKQ92")
    me.sees(".strategy.own", f"{float(analyze(strategy='AKQ92').house_edge):.4%}")
    assert me.fits()

    page.get_by_role("link", name="Close calls").click()
    page.get_by_label("Your third card").select_option("Jack")
    expect(page.locator(".panels tbody tr")).to_have_count(36)
    page.locator(".panels [tabindex='0']").focus()
    for key in ("ArrowDown", "End"):
        page.keyboard.press(key)
    me.sees(".readout", "A-K-J-T-8 against A: raise")
    assert me.fits()


@pytest.mark.slow
def test_a_pick_never_overwrites_what_is_typed(visit):
    me = visit("/lab")
    page, hand = me.page, me.page.get_by_label("Your hand", exact=True)
    me.expected.append("422")
    me.sees(".verdict", "Your eight")
    page.get_by_label("Ante", exact=True).fill("lots")
    hand.fill("As 2c 3c")
    me.press("ace of spades")
    expect(hand).to_have_value("2c 3c")
    hand.fill("2c 3c 4x")
    me.press("2 of clubs")
    expect(hand).to_be_focused()
    expect(hand).to_have_value("2c 3c 4x")
    expect(hand).to_have_attribute("aria-invalid", "true")


@pytest.mark.slow
def test_tabs_keep_their_own_tables_and_none_is_lost(visit):
    me = visit("/lab#paytable")
    first, second = me.page, me.page.context.new_page()
    flush = "Raise pays for flush"
    first.get_by_label(flush).fill("6")
    second.goto(first.url)
    expect(second.get_by_label(flush)).to_have_value("6")
    second.get_by_label(flush).fill("7")
    second.close()
    first.reload()
    expect(first.get_by_label(flush)).to_have_value("6")
    first.get_by_label("Name", exact=True).fill("Six")
    edits = first.locator("#table-choice option", has_text="edited")
    expect(edits).to_have_text([re.compile("^Six"), re.compile("^My table")])

    first.focus("#table-choice")
    first.select_option("#table-choice", "live")
    expect(first.locator("#part")).to_be_focused()
    first.focus("#table-choice")
    first.keyboard.press("End")
    expect(first.get_by_label(flush)).to_have_value("7")
    expect(first.locator("#table-choice")).to_be_focused()
    first.keyboard.press("Enter")
    expect(first.locator("#part")).to_be_focused()
    me.press("Delete")
    me.press("Delete it")
    expect(edits).to_have_text([re.compile("^Six")])
    expect(first.locator("#table-choice")).to_be_focused()  # The button that opened the dialog has gone.


@pytest.mark.slow
def test_a_square_that_depends_on_suits_gives_the_play_for_any_suits(visit):
    me = visit("/lab#ace-king")
    me.page.locator("td.suits").first.press("Enter")
    plays = set()
    for switch in [None, *me.page.get_by_role("switch").all()]:
        if switch:
            switch.check()
        expect(me.page.locator(".by-suits")).not_to_have_attribute("data-busy", "")
        plays.add(me.page.inner_text(".by-suits h3").partition(",")[0])
    assert plays == {"Raise", "Fold"}


@pytest.mark.slow
def test_no_key_of_a_rules_file_is_shown_raw(visit):
    me = visit("/lab#paytable")
    me.expected.append("422")
    me.page.get_by_label("Raise pays for two pair").fill("9")
    me.sees(".warning", "two pair")
    assert "_" not in me.page.inner_text("body")
    me.page.get_by_label("Jackpot pays for two pair").fill("1")
    me.press("Download rules")
    me.sees(".error", "two pair pays, but not three of a kind")
    assert "_" not in me.page.inner_text("body")


@pytest.mark.slow
def test_every_part_can_be_read_and_touched_on_any_screen(visit):
    page = visit("/lab").page
    for link in page.locator("#parts a").element_handles():
        link.click()
        link.wait_for_selector("xpath=self::*[@aria-current]")
        page.locator("[data-answered]").wait_for()
        assert [fault for size in SCREENS for fault in faults(page, size)] == [], link.inner_text()
