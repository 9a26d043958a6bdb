"""The lab at tables unlike the usual one."""

import pytest
from playwright.sync_api import expect

from caribbean_stud import Rules, advise, analyze, risk
from caribbean_stud.game.rules.gallery import gallery
from caribbean_stud.odds.ace_king import close_decisions
from tests.browser.legibility import SCREENS, faults
from tests.browser.visitor import PHONE
from tests.serving import Server

EVERY_KEY = """
extends = "progressive"
name = "Every key"
qualifier = "ace-queen"
max_payout = 5000
max_round_payout = 15000
min_bonus = 2
max_bonus = 25
[bonus_pays]
"Straight Flush" = "200-1"
"Royal Flush" = "1,000-1"
[jackpot]
compulsory = true
fixed_prizes_from = "house"
pays = { straight_flush = "10% up to 5,000", royal_flush = "100%, at least 10,000" }
envy = { straight_flush = 300 }
"""


@pytest.fixture
def server(shared_server):
    return shared_server


def download(me, button):
    with me.page.expect_download() as started:
        me.press(button)
    return started.value


def downloaded_rules(me):
    return Rules.load(download(me, "Download rules").path())


def open_rules(me, text, encoding="utf-8"):
    file = {"name": "mine.toml", "mimeType": "application/toml", "buffer": text.encode(encoding)}
    me.page.set_input_files("[type=file]", file)


def is_legible(page):
    assert [fault for size in SCREENS for fault in faults(page, size)] == []
    return "_" not in page.inner_text("body")


@pytest.mark.slow
def test_a_file_is_opened_priced_edited_and_downloaded_with_every_key(visit):
    me, rules = visit("/lab#paytable"), Rules.from_toml(EVERY_KEY)
    open_rules(me, EVERY_KEY, "utf-16")
    expect(me.page.get_by_label("Envy for straight flush")).to_have_value("300")
    me.page.get_by_label("Raise pays for flush").fill("6-1")
    me.page.get_by_label("Seats").fill("7")
    rules = rules.with_changes(raise_pays={"flush": 6})
    me.sees(".headline", f"{analyze(rules, seats=7).jackpot.round_break_even_meter:,}")
    assert downloaded_rules(me) == rules
    assert is_legible(me.page)


@pytest.mark.slow
def test_every_table_of_the_gallery_comes_through_the_editor_whole(visit):
    me = visit("/lab#paytable")
    me.page.get_by_label("At an ante of").fill("1")
    for table in gallery():
        me.page.select_option("#table-choice", label=table.title)
        me.sees("#source", table.source)
        me.sees("#source", table.chosen)
        me.shows(".editor:not([data-busy], [data-stale])")
        assert "_" not in me.page.inner_text("body")
        assert downloaded_rules(me) == table.rules


@pytest.mark.slow
def test_a_faulty_field_is_marked_and_a_faulty_file_changes_nothing(visit):
    me = visit("/lab#paytable")
    page = me.page
    me.expected.append("422")
    page.get_by_role("switch", name="5+1 bonus").check()
    page.get_by_text("Envy", exact=True).click()
    for field, wrong, cause in (
        ("The dealer qualifies with", "ace-quen", "ace-quen"),
        ("Exchange fee", "11", "from 0 to 10 antes"),
        ("Cap for the whole table", "lots", "lots"),
        ("Lowest 5+1 stake", "600", "is above max ante"),
        ("Envy for pair", "5", "would never be paid"),
        ("Seats", "8", "from 1 to 7"),
        ("Rounds an hour", "0", "a whole number"),
    ):
        page.get_by_label(field).fill(wrong)
        me.sees(".error", cause)
        expect(page.get_by_label(field)).to_have_attribute("aria-invalid", "true")
        expect(page.locator(".headline .figure").first).to_be_hidden()
        page.get_by_label(field).fill("")
    before = downloaded_rules(me)
    open_rules(me, 'extends = "online"\n[raise_pays]\ntwo_pair = "6x"')
    me.sees(".toast", "two pair")
    assert downloaded_rules(me) == before


@pytest.mark.slow
def test_a_par_sheet_is_compared_marked_and_downloaded(visit):
    me = visit("/lab#paytable")
    me.page.get_by_label("Seed", exact=True).fill("50,000")
    me.page.get_by_label("At an ante of").fill("10")
    me.sees(".headline", "396,702.13")
    me.sees(".headline", "49.141%the bet alone, meter 50,000progressive 60.838%, meter 10,000")
    me.page.get_by_label("Rounds an hour").fill("77")
    for button, ending, mark in (("Report", "html", b"My table"), ("Workbook", "xlsx", b"PK"), ("CSV", "csv", b",77")):
        file = download(me, button)
        assert file.suggested_filename == f"my-table-par-sheet.{ending}"
        assert mark in file.path().read_bytes()
    me.page.get_by_text("The player: strategy").click()
    me.page.get_by_label("Ranks known by their backs").fill("A K")
    me.sees(".headline", "−7.100%")
    me.expected.append("422")
    me.page.get_by_label("Exchange fee").fill("1")
    me.sees(".error", "A table with an exchange can't be priced with marked cards")
    expect(me.page.locator(".headline .figure").first).to_be_hidden()


@pytest.mark.slow
def test_an_exchange_shows_progress_and_no_other_tables_figure(visit):
    me = visit("/lab#paytable", size=PHONE)
    page, edge = me.page, me.page.locator(".headline .figure").first
    me.sees(".headline", "5.224%")
    held = []
    page.route("**/lab/sheet", lambda route: held.append(route), times=1)
    with page.expect_request("**/lab/sheet"):
        page.select_option("#table-choice", "oasis")
        assert not edge.is_visible()
    page.select_option("#table-choice", "online")
    me.sees(".headline", "4.504%")  # Without waiting for the exchange.
    page.get_by_label("Exchange fee").fill("1")
    me.shows("[data-busy] progress[value]")
    assert not edge.is_visible()
    me.sees(".warning", "The player has the edge")
    expect(edge).to_contain_text("−0.62")
    page.get_by_role("link", name="Strategies").click()
    me.sees(".strategies", "When to exchange")
    assert is_legible(page)
    page.get_by_role("link", name="Risk").click()
    me.sees(".picture", "500 rounds")
    page.route("**/lab/risk*", lambda route: held.append(route), times=1)
    with page.expect_request("**/lab/risk*"):
        page.select_option("#table-choice", "oasis")
    expect(page.locator(".chart")).to_be_hidden()
    held[-1].continue_()
    expect(page.locator(".chart")).to_be_visible()


@pytest.mark.slow
def test_the_calculator_takes_an_exchange_ranks_alone_and_marked_cards(visit):
    me = visit("/lab")
    page, hand = me.page, me.page.get_by_label("Your hand", exact=True)
    me.expected.append("422")
    page.select_option("#table-choice", "oasis")
    hand.fill("2h 6h 9h Jh 3s")
    me.sees(".best", "Exchange the 3 of spades")
    expect(page.locator(".every-play li")).to_have_count(7)
    assert is_legible(page)
    page.get_by_label("Others seen", exact=True).fill("2c")
    me.sees(".error", "An exchange can't be priced with more cards known")
    page.get_by_label("Others seen", exact=True).fill("")
    me.press("Try exchanging the 3 of spades")
    me.sees(".verdict", "Pick the card that you draw")
    me.press("ace of hearts")
    me.sees(".verdict", "flush, ace highRaise")

    page.select_option("#table-choice", "progressive")
    hand.fill("A-K-8-5-2")
    page.get_by_label("Dealer's known cards", exact=True).fill("A")
    me.sees(".verdict", "A-K-8-5-2Fold")
    me.sees(".verdict", "No suits change the play")
    page.get_by_text("Marked cards").click()
    page.get_by_label("Ranks known by their backs").fill("A K")
    exact = advise("AK852", "A", marked="A K", marked_in_hole=0)
    me.sees(".verdict", f"{abs(float(exact.raise_ev)):.4f} antes")
    assert is_legible(page)


@pytest.mark.slow
def test_the_chart_and_risk_follow_the_qualifier_and_side_bets(visit):
    me, rules = visit("/lab#paytable"), Rules.from_toml(EVERY_KEY)
    page, chart = me.page, close_decisions(rules, jackpot=True)
    open_rules(me, EVERY_KEY)
    me.sees("#table-choice", "Every key")
    page.get_by_role("link", name="Close calls").click()
    me.sees(".ace-king h3", chart.title)
    expect(page.locator(".panels tbody th")).to_have_text([row.kickers for row in chart.rows])
    assert "ace-king" not in page.inner_text(".part").lower()
    assert is_legible(page)
    page.locator("td.suits").first.click()
    me.sees(".by-suits h3", "antes")
    page.keyboard.press("Escape")

    page.get_by_role("link", name="Risk").click()
    page.get_by_label("Rounds").fill("100")
    page.get_by_label("Meter, held at").fill("50,000")
    page.get_by_label("On the 5+1 bonus").fill("5")
    me.sees(".picture", "1.00 on the jackpot, with its meter held at 50,000.00, and 5.00 on the 5+1 bonus")
    me.sees(".tiles", f"{risk(rules, bankroll=1000, ante=10, rounds=100, goal=1500, meter=50_000, bonus=5).ahead:.2%}")


@pytest.mark.slow
def test_a_table_is_priced_and_played_whole_under_a_root_path(visit, tmp_path):
    hosted = Server(tmp_path / "hosted.db", root_path="/stud")
    me, asked = visit(site=hosted.url, path="/stud/lab#paytable"), []
    me.page.on("request", lambda request: asked.append(request.url))
    me.page.reload()
    open_rules(me, EVERY_KEY)
    me.sees(".results", "Every key")
    download(me, "CSV")
    me.press("Play this table")
    me.press("Take a seat")
    me.sees("#balance", "1,000.00")
    assert me.page.url == f"{hosted.url}/stud/?practice"
    played = me.page.request.get(f"{hosted.url}/stud/api/table/rules?practice=true").json()
    assert Rules.from_dict(played) == Rules.from_toml(EVERY_KEY)
    assert [url for url in asked if not url.startswith((f"{hosted.url}/stud/", "data:"))] == []
    me.page.close()
    hosted.stop()
