"""Rounds and drills in Firefox and WebKit, on loopback and from a page that is no secure context, as on a LAN."""

import pytest
from selenium.webdriver import Keys

from caribbean_stud import Deck, Round
from caribbean_stud.casino.drills.questions import Puzzle
from tests.browser.integration.engines import MADE_UP_HOST, Driven, firefox, webkit
from tests.tabletop import FLUSH, JUNK, QUALIFIES

# Selenium's WebKitGTK driver calls its own deprecated argument.
pytestmark = [pytest.mark.slow, pytest.mark.filterwarnings("ignore:setting remote_server_addr")]


@pytest.fixture(scope="module", params=[firefox, webkit])
def driver(request, tmp_path_factory):
    with request.param(tmp_path_factory.mktemp("browser")) as driver:
        driver.set_window_size(1440, 940)
        yield driver


@pytest.fixture(params=["127.0.0.1", MADE_UP_HOST])
def me(request, driver, server, tmp_path):
    """What it last showed is left in the test's folder, as page.png."""
    me = Driven(driver, f"http://{request.param}:{server.port}")
    yield me
    driver.save_screenshot(tmp_path / "page.png")
    seen = me.value("[isSecureContext, errors, document.documentElement.scrollWidth <= innerWidth]")
    driver.delete_all_cookies()
    driver.get("about:blank")
    assert seen == [request.param != MADE_UP_HOST, [], True]


def test_a_round_is_paid_and_an_exchange_is_dealt_fairly(me, stack):
    me.open("/")
    stack(FLUSH, QUALIFIES)
    me.click("deal", "raise")
    me.sees(".verdict", "You beat the dealer +110.00")
    me.sees("#balance", "1,110.00")
    assert (sorted(me.cards(".own")), sorted(me.cards(".dealer"))) == (sorted(FLUSH.split()), sorted(QUALIFIES.split()))
    me.press("Fairness")
    me.sees("dialog", "Round 1 does not check out")  # Its deck was stacked.
    me.type(Keys.ESCAPE)

    me.press("Settings")
    me.find("dialog option[value=off]", bool, lambda option: option.click())
    me.press("Close")
    me.press("Tables")
    me.press("Play oasis")
    me.sees(".sign-name", "oasis")
    me.click("deal")
    me.find("[data-command=exchange][aria-disabled=false]", bool)
    dealt = me.cards(".own")
    me.press("Give up the", "[role=button]")
    me.click("exchange")
    me.sees("#talk", "You drew the")
    me.sees("#balance", "1,090.00")
    me.find("[data-command=raise][aria-disabled=false]", bool)
    assert set(dealt) - set(me.cards(".own")) == {dealt[-1]}
    me.type("r")
    me.find("[data-command=deal][aria-disabled=false]", bool)
    me.press("Fairness")
    me.sees("dialog", "Round 2 was dealt fairly")
    me.sees("dialog", "Your seed went into the shuffle")


def test_a_full_table_is_dealt_in_the_drill_by_mouse_and_keyboard(me, stack):
    def table(rules, _):
        round = Round(rules).bet(1, 10).bet(2, 15).deal(Deck.stacked(FLUSH, JUNK, QUALIFIES))
        return Puzzle(round.raise_(1).fold(2))

    stack.puzzles["table"] = table
    me.open("/drills")
    me.sees("#asked", "Fold or raise?")
    me.press("Deal a full table")
    me.press("None")
    for asked, word in (("qualify", "yes"), ("order", "1"), ("turn up", "1"), ("the ante", "10"), ("the raise", "90")):
        me.sees("#asked", asked)
        me.type(word + Keys.ENTER)
    me.sees("#asked", "5 of 6 steps right")
    me.sees("#turn", "Underpaid by 10.00")
    assert sorted(me.cards('[data-seat="1"]')) == sorted(FLUSH.split())
