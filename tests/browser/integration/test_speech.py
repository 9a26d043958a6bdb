"""What a screen reader is told, and what becomes of the coach's warning when the clock runs out."""

import pytest
from playwright.sync_api import expect

from tests.serving import until
from tests.tabletop import FLUSH, JUNK, QUALIFIES

pytestmark = pytest.mark.slow

# Text that is added to a live region is spoken, unless it is hidden or behind a modal dialog.
LISTEN = """() => {
    window.spoken = [];
    new MutationObserver((changes) => {
        const modal = [...document.querySelectorAll(":modal")].at(-1) ?? document.body;
        for (const node of changes.flatMap((change) => [...change.addedNodes])) {
            const region = (node.closest ? node : node.parentElement)?.closest(
                "[aria-live=polite], [aria-live=assertive], [role=alert], [role=log], [role=status]",
            );
            const isShown = region?.checkVisibility() && !region.closest("[aria-hidden=true]");
            if (isShown && modal.contains(region) && node.textContent) spoken.push(node.textContent.trim());
        }
    }).observe(document.body, { childList: true, subtree: true });
}"""
SHOWDOWN = (
    "The dealer has 9 of clubs, 9 of diamonds, 10 of spades, 8 of clubs, 4 of diamonds: "
    "pair of nines. Dealer qualifies."
)
PAYMENT = [
    "Ante, +10.00. Flush, king high beats the dealer's pair of nines.",
    "Raise, +100.00. Flush pays 5 to 1.",
    "You beat the dealer. Your net is +110.00.",
]


def listen(me):
    me.may("deal")
    me.page.evaluate(LISTEN)


def told(me, last):
    """All that was spoken since it was last asked, once `last` has been."""
    until(lambda: any(last in line for line in me.page.evaluate("spoken")), 30)
    return me.page.evaluate("spoken.splice(0)")


@pytest.mark.parametrize("animated", [False, True])
def test_a_round_is_told_once_in_the_dealers_order_and_no_hidden_card_is_named(visit, stack, animated):
    me = visit(animated=animated)
    listen(me)
    stack(FLUSH, QUALIFIES)
    me.page.keyboard.press("d")
    assert told(me, "The dealer shows") == [
        "You hold king of hearts, jack of hearts, 9 of hearts, 6 of hearts, 2 of hearts: flush, king high.",
        "The dealer shows the 9 of clubs.",
    ]
    me.may("raise")
    dealer = me.page.locator(".dealer").aria_snapshot()
    assert ("9 of clubs" in dealer, "diamonds" in dealer, "spades" in dealer) == (True, False, False)
    me.page.keyboard.press("r")
    assert told(me, "Your net is") == [SHOWDOWN, *PAYMENT]


@pytest.fixture
def warned(visit, bot, stack):
    """A player in company, with the coach's warning open."""
    me = visit()
    friend = bot("Ann", me.api("me")["table"])
    me.api("table/clock", seconds=600)
    listen(me)
    stack(JUNK, FLUSH, QUALIFIES)
    friend.bet()
    me.click("deal")
    me.may("raise")
    friend.act("fold")
    me.page.keyboard.press("f")
    me.sees("dialog", "The clock is still running")
    told(me, "The dealer shows")
    return me


def test_the_clock_closes_the_warning_and_plays_the_hand_once(warned, server):
    me = warned
    expect(me.page.get_by_role("dialog", name="Are you sure?").get_by_role("button", name="Raise")).to_be_focused()
    server.run_out_the_clock()
    me.sees("#talk", "Time ran out")
    expect(me.page.locator("dialog")).to_have_count(0)
    me.may("deal")
    me.sees("#balance", "1,110.00")
    assert told(me, "Your net is") == [SHOWDOWN, "Time ran out, so the table acted for you.", *PAYMENT]


def test_the_last_seconds_are_told_over_the_warning(warned, server):
    server.clock.advance(585)
    warned.configure(name="Zoë")  # Any change brings the page a new reading of the clock.
    assert told(warned, "seconds") == ["10 seconds to decide."]
