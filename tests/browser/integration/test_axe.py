"""axe-core, with every rule that it runs by default, on each page and panel, at a desk and on a phone."""

from pathlib import Path

import pytest

from caribbean_stud import Deck, Round
from caribbean_stud.casino.drills.deciding import decision
from caribbean_stud.casino.drills.questions import Puzzle
from caribbean_stud.game.cards import parse_cards
from tests.browser.needs import lacking
from tests.browser.visitor import DESKTOP, PHONE
from tests.tabletop import FLUSH, JUNK, NO_QUALIFY, PAIR, QUALIFIES

pytestmark = pytest.mark.slow

AXE = Path(__file__).parents[3] / "node_modules/axe-core/axe.min.js"
ENGINE_MS = 180_000  # On a busy machine, the lab's first answers wait for the engine to be compiled.
RUN = """async () => {
    const { violations } = await axe.run({ resultTypes: ["violations"] });
    return violations.flatMap(({ id, nodes }) => nodes.map((at) => `${id} at ${at.target}: ${at.failureSummary}`));
}"""


@pytest.fixture(params=[DESKTOP, PHONE], ids=["desktop", "phone"])
def size(request):
    return request.param


def violations(page):
    if not page.evaluate("'axe' in window"):
        # Evaluated, as the page's content security policy would refuse a script tag.
        page.evaluate(AXE.read_text() if AXE.exists() else lacking("axe-core is missing: run npm install"))
    return page.evaluate(RUN)


@pytest.fixture
def audit():
    """Check the page as it stands: audit(me, "betting"). The test fails at its end, with all that was found."""
    found = {}

    def audit(me, state):
        for violation in violations(me.page):
            found.setdefault(" ".join(violation.split()), state)

    yield audit
    if found:
        pytest.fail("\n".join(f"{state}: {violation}" for violation, state in found.items()), pytrace=False)


def test_the_audit_finds_what_is_wrong(visit):
    me = visit("/drills")
    me.page.evaluate("document.querySelector('main').append(document.createElement('button'))")
    assert any(violation.startswith("button-name") for violation in violations(me.page))


def test_a_round_at_the_table(visit, size, audit, stack, bot):
    me = visit(size=size)
    me.may("deal")
    audit(me, "betting")
    me.configure(auto_declare=False)
    friend = bot("Ann", me.api("me")["table"])
    me.api("table/clock", seconds=600)
    me.spot("jackpot")
    stack(PAIR, FLUSH, NO_QUALIFY)
    me.click("deal")
    me.sees("#talk", "Waiting for")
    audit(me, "waiting")
    friend.bet()
    me.may("raise")
    audit(me, "deciding")
    me.click("hint")
    me.sees("#talk", "Better to raise")
    audit(me, "hint")
    friend.act("fold")
    me.click("fold")
    me.sees("dialog", "Are you sure?")
    audit(me, "warning")
    me.press("Raise instead")
    me.may("declare")
    audit(me, "declaring")
    me.click("declare")
    me.may("deal")
    audit(me, "result")


def test_the_panels(visit, size, audit, stack):
    me = visit(size=size)
    me.configure(coach="comment")
    me.click("deal", "fold")
    stack(JUNK, QUALIFIES)
    me.click("deal", "raise")
    me.may("deal")
    audit(me, "a loss, with the coach's comment")
    for name, ready in (("help", "h3"), ("settings", "select"), ("fairness", ".finding"), ("review", ".chart")):
        me.panel(name)
        me.shows(f"dialog {ready}")
        audit(me, name)
        me.press("Close")
    me.panel("history")
    audit(me, "history")
    me.press("Round 1")
    me.sees("dialog .verdict", "You folded")
    audit(me, "replay")
    me.press("Check")
    me.sees("dialog", "was dealt fairly")
    audit(me, "a past deck")
    for _ in range(3):
        me.page.keyboard.press("Escape")
    me.panel("lobby")
    audit(me, "tables")
    me.press("Play oasis")
    me.sees(".sign-name", "oasis")
    me.click("deal", "hint")
    me.shows("#talk .plays")
    me.may("exchange")
    me.press("Give up the")
    me.sees("#talk", "Exchange costs")
    audit(me, "exchanging")


def test_the_dialogs_about_seats(visit, size, audit, bot):
    host = bot("Ann")
    me = visit(f"/?table={host.table}", size)
    me.sees("dialog", "Join the table")
    audit(me, "invited")
    me.page.get_by_label("Your name").fill("Zoë")
    me.press("Take a seat")
    me.sees("[data-seat='4']", "Ann")
    me.panel("friends")
    me.press("Make a one-use link")
    me.page.get_by_label("One-use link", exact=True).wait_for()
    audit(me, "friends")
    me.press("Leave this table")
    me.sees("dialog", "You will sit alone")
    audit(me, "leaving")
    me.press("Stay")
    me.press("Close")
    host.ok("/table/free-seat", seat=3)
    me.sees("dialog", "Welcome back")
    audit(me, "freed")
    for _ in range(6):
        bot(table=host.table)
    me.press("Sit down")
    me.sees("dialog", "That table is full")
    audit(me, "full")


def test_a_tournament(visit, size, audit):
    me = visit(size=size)
    me.configure(coach="off")
    me.press("Tournament")
    me.sees("dialog", "Start")
    audit(me, "setting up")
    me.press("Start")
    me.sees(".sign", "Hand 1 of 10")
    me.click("deal", "fold")
    me.sees(".sign", "Hand 2 of 10")
    me.may("deal")
    audit(me, "between hands")
    me.press("Standings")
    me.sees("dialog", "Drop out")
    audit(me, "standings")
    me.api("table/concede", "POST")
    me.shows(".stacks")
    audit(me, "the result")


def test_the_drills(visit, size, audit, stack):
    def table(rules, _):
        round = Round(rules).bet(1, 10).bet(2, 15).deal(Deck.stacked(FLUSH, JUNK, QUALIFIES))
        return Puzzle(round.raise_(1).fold(2))

    stack.puzzles["table"] = table
    stack.puzzles["decide"] = lambda rules, _: decision(rules, parse_cards("Ah Jh 9h 4h 8c Kd"))
    me = visit("/drills?rules=oasis", size)
    me.sees("#asked", "exchange a card")
    audit(me, "a decision")
    me.press("Fold")
    me.shows(".mark")
    audit(me, "its mark")
    me.press("Deal one hand")
    me.shows(".answers ~ .spare, .payment")
    audit(me, "one hand")
    me.press("Deal a full table")
    steps = {"wrong size": "2", "qualify": "yes", "order": "1", "turn up": "1", "the ante": "10", "the raise": "90"}
    for asked, answer in steps.items():
        me.sees("#asked", asked)
        audit(me, asked)
        me.page.keyboard.type(f"{answer}\n")
    me.sees("#asked", "steps right")
    audit(me, "a table dealt")


def test_the_exam(visit, size, audit):
    me = visit("/drills?drill=exam&role=player&paper=7", size)
    me.shows(".class-link")
    audit(me, "cover")
    me.press("Start the exam")
    for number in range(1, 5):
        me.sees("#turn", f"Question {number} of 20")
        me.press("Fold")
    me.sees("#turn", "Question 5 of 20")
    audit(me, "a question")
    me.press("Hand in early")
    audit(me, "handing in")
    me.press("with 16 marked wrong")
    me.shows(".miss")
    audit(me, "sheet")


def test_the_parts_of_the_lab(visit, size, audit, shared_server):
    me = visit("/lab", size, site=shared_server.url)
    me.page.set_default_timeout(ENGINE_MS)
    for link in me.page.locator("#parts a").element_handles():
        link.click()
        link.wait_for_selector("xpath=self::*[@aria-current]")
        me.shows("[data-answered]")
        audit(me, link.inner_text())


def test_the_dialogs_of_the_lab(visit, size, audit, shared_server):
    me = visit("/lab#ace-king", size, site=shared_server.url)
    me.page.set_default_timeout(ENGINE_MS)
    me.expected.append("422")
    me.page.locator("td.suits").first.press("Enter")
    me.shows(".by-suits h3")
    audit(me, "by suits")
    me.press("Close")
    me.page.get_by_role("link", name="Paytable").click()
    me.press("Play this table")
    me.sees("dialog", "Bankroll")
    audit(me, "play this table")
    me.press("Close")
    for fold in me.page.locator("details:not([open]) > summary:visible").element_handles():
        fold.click()
    me.page.get_by_label("Raise pays for flush").fill("lots")
    me.shows("[aria-invalid]")
    audit(me, "every field, and one in error")
    me.press("Delete")
    me.sees("dialog", "Delete this table?")
    audit(me, "deleting")
