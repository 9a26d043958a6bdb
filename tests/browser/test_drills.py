import pytest
from playwright.sync_api import expect

from caribbean_stud import Deck, Round
from caribbean_stud.casino.drills.deciding import decision
from caribbean_stud.casino.drills.questions import Puzzle
from caribbean_stud.game.cards import parse_cards
from caribbean_stud.game.money import Money
from tests.browser.legibility import SCREENS, faults
from tests.browser.visitor import PHONE
from tests.tabletop import FLUSH, JUNK, NO_QUALIFY, QUALIFIES


def type_at(me, asked, keys):
    me.sees("#asked", asked)
    me.page.keyboard.type(keys)


def test_raise_or_fold_by_keyboard_is_explained_announced_and_kept(visit, stack):
    stack.puzzles["decide"] = lambda rules, _: decision(rules, parse_cards("As Kd Jh 8c 3s 8d"))
    me = visit("/drills")
    me.sees("#announcer", "The dealer shows 8 of diamonds. You: ace of spades")
    expect(me.page.locator(".answers button")).to_have_text(["FoldF", "RaiseR"])
    type_at(me, "Fold or raise?", "f")
    type_at(me, "That gives up", "old\n")  # The rest of the word must not skip the explanation.
    me.sees("#announcer", "Wrong. You chose to fold. Better to raise")
    me.sees("#turn", "Your eight matches the upcard")
    type_at(me, "That gives up 1.38", "\n")
    me.sees("#turn", "Question 2")
    me.page.reload()
    for text in ("0 of 1", "1.38", "1 past mistake"):
        me.sees("#score", text)
    me.page.get_by_label("Marked against").select_option("pair")
    me.sees("#score", "0 of 0")
    type_at(me, "Fold or raise?", "f")
    me.sees("#turn", "The pair strategy says fold")


@pytest.mark.slow
def test_one_hand_is_paid_on_a_phone_under_a_posted_cap(visit, stack):
    def capped(rules, _):
        return Puzzle(Round(rules).bet(1, 100, bonus=5).deal(Deck.stacked(FLUSH, QUALIFIES)).raise_(1), Money(800))

    stack.puzzles["deal"] = capped
    me = visit("/drills?drill=deal&rules=live", size=PHONE)
    me.expected.append("422")
    me.sees(".sign.cap", "800")
    me.press("Yes")
    me.press("Player")
    me.sees("#asked", "ante")
    me.page.fill("#answer", "10,000.00")
    for size in (*SCREENS, PHONE):
        me.page.set_viewport_size(size)
        assert me.page.locator("#answer").evaluate("(line) => line.scrollWidth <= line.clientWidth"), size
    for asked, amount in (("ante", "1,0,0"), ("ante", "100,00"), ("raise", "1,400"), ("bonus", "75")):
        me.sees("#asked", asked)
        me.page.fill("#answer", amount)
        me.press("Pay")
        if amount == "1,0,0":
            me.sees(".toast", "1,0,0")
    me.sees("#asked", "4 of 5 steps right")
    me.sees("#slip", "Overpaid by 600.00: that is over the posted cap")
    assert me.fits()


@pytest.mark.slow
def test_a_full_table_by_keyboard_survives_a_reload_and_leaves_hands_unseen(visit, stack):
    def table(rules, _):
        round = Round(rules).bet(1, 10, jackpot=True).bet(2, 15).bet(3, 25)
        round = round.deal(Deck.stacked(FLUSH, JUNK, "6c 6d 6s 5h 5c", NO_QUALIFY)).raise_(1).fold(2).raise_(3)
        return Puzzle(round.declare(1), wrong_raises={3: Money(75)})

    stack.puzzles["table"] = table
    me = visit("/drills")
    me.press("Deal a full table")
    me.press("Seat 3")
    me.page.keyboard.press("Enter")
    type_at(me, "qualify", "no\n")
    type_at(me, "what order", "3 1\n")
    me.sees("#asked", "turn up")
    me.page.reload()
    me.sees("[data-seat='1']", "Declared")
    face_up = me.page.locator(".place .card:not([data-card=''])")
    expect(face_up).to_have_count(0)
    type_at(me, "turn up", "1\n")
    for asked, keys in (
        ("3: the ante", "pay 25\n"),
        ("3: the raise", "push\n"),
        ("1: the ante", "10\n"),
        ("1: the raise", "p\n"),
    ):
        type_at(me, asked, keys)
    type_at(me, "jackpot", "50\n")
    me.sees("#asked", "Cleanly dealt")
    expect(face_up).to_have_count(5)
    me.page.set_viewport_size(PHONE)
    assert me.fits()


@pytest.mark.slow
def test_whole_words_answer_one_step_each(visit, stack):
    def table(rules, _):
        return Puzzle(Round(rules).bet(1, 10).bet(2, 10).deal(Deck.stacked(JUNK, FLUSH, QUALIFIES)).raise_(1).fold(2))

    stack.puzzles["table"] = table
    me = visit("/drills?drill=table")
    for asked, word in (("wrong size", "none"), ("qualify", "yes"), ("order", "1"), ("turn up", "1")):
        type_at(me, asked, f"{word}\n")
    for wager in ("ante", "raise"):
        type_at(me, f"1: the {wager}", "take\n")
    me.sees("#asked", "Cleanly dealt")


@pytest.mark.slow
def test_a_card_is_exchanged_by_its_key_and_a_fee_is_charged(visit, stack):
    def exchanged(rules, _):
        round = Round(rules).bet(1, 15).deal(Deck.stacked(FLUSH, QUALIFIES))
        return Puzzle(round.exchange(1, round.hand(1).cards[0]).raise_(1))

    stack.puzzles["decide"] = lambda rules, _: decision(rules, parse_cards("Ah Jh 9h 4h 8c Kd"))
    stack.puzzles["deal"] = exchanged
    me = visit("/drills?rules=oasis")
    type_at(me, "exchange a card for 10.00", "4")
    me.sees("#asked", "Well played")
    me.sees("#score", "Pace")
    me.press("Deal one hand")
    type_at(me, "What fee", "15\n")
    me.sees("#turn", "Exchange fee: 15.00.")
    me.sees(".place", "Gave up")


@pytest.mark.slow
def test_an_exam_is_set_for_a_class_survives_a_reload_and_prints(visit):
    teacher = visit("/drills?drill=exam&role=player")
    teacher.press("Set a paper for a class")
    link = teacher.page.get_by_label("same paper").input_value()
    me = visit(link[link.index("/drills") :], size=PHONE)
    me.page.get_by_label("Name for the sheet").fill("<Zoë>")
    for each in (teacher, me):
        each.press("Start the exam")
        each.sees("#announcer", "Question 1 of 20")
    assert teacher.page.inner_text("#announcer") == me.page.inner_text("#announcer")
    for number in range(1, 5):
        me.shows(f"progress[value='{number - 1}']")
        if number == 3:
            me.page.reload()
            me.sees("#turn", "Question 3 of 20")
            expect(me.page.locator(".mark, .hand-name:not(:empty)")).to_have_count(0)
        me.page.keyboard.type("raise\n" if number % 2 else "fold\n")
    me.sees("#turn", "Question 5 of 20")
    me.press("Hand in early")
    me.press("with 16 marked wrong")
    me.sees("#asked", "Player's exam: <Zoë>")
    me.page.reload()
    expect(me.page.locator(".timings tbody tr")).to_have_count(4)
    assert me.page.locator(".miss").count() == me.page.locator(".timings .wrong").count()
    assert [fault for size in SCREENS for fault in faults(me.page, size)] == []
    me.page.emulate_media(media="print")
    expect(me.page.locator(".button:visible")).to_have_count(0)


def test_a_link_to_a_table_that_is_not_on_offer_says_so(visit):
    visit("/drills?drill=exam&rules=friday&paper=7").sees(".cover .notice", "no rules “friday”")


@pytest.mark.slow
@pytest.mark.parametrize("drill", ["decide", "decide&rules=oasis", "deal", "table"])
def test_every_drill_can_be_read_and_touched_on_any_screen(visit, drill):
    page = visit(f"/drills?drill={drill}").page
    page.locator("#asked").wait_for()
    for size in SCREENS:
        assert faults(page, size) == []
        for shown in ("#asked", ".answers"):
            expect(page.locator(shown)).to_be_in_viewport(ratio=1)
