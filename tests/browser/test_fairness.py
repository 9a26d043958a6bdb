import json
import re

import pytest
from playwright.sync_api import expect

from tests.tabletop import FLUSH, QUALIFIES

pytestmark = pytest.mark.slow


def test_the_deck_is_checked_in_the_browser_on_plain_http(visit, stack):
    me = visit(host="stud.test")
    assert me.page.evaluate("crypto.subtle") is None
    me.panel("settings").get_by_label("Coach").select_option("off")
    me.press("Close")
    panel = me.panel("fairness")
    shown = panel.locator("code").inner_text()
    panel.get_by_label("Your own seed").fill("señor ♠")
    me.page.reload()
    me.click("deal", "fold")
    stack(FLUSH, QUALIFIES)
    me.click("deal", "raise")
    me.may("deal")
    panel = me.panel("fairness")
    expect(panel).to_contain_text("Round 2 does not check out")
    expect(panel.get_by_label("Your own seed")).to_have_value("señor ♠")
    panel.get_by_label("Check a past deck").select_option("1")
    for text in ("Round 1 was dealt fairly", "Your seed went into the shuffle", shown, "señor ♠"):
        expect(panel).to_contain_text(text)
    seeds = {me.api(f"history/{round}")["proof"]["seeds"]["4"] for round in (1, 2)}
    assert [bool(re.fullmatch("señor ♠ [0-9a-f]{32}", seed)) for seed in seeds] == [True, True]
    me.page.evaluate("localStorage.clear()")
    me.page.reload()
    me.panel("fairness").get_by_label("Check a past deck").select_option("1")
    me.sees(".finding", "Round 1 has a consistent record")


def cheat(me, server, told=str, heard=str):
    """Put a dishonest house between the page and the server: it rewrites what the page is told, and what it says."""

    def relay(route):
        sent = route.request.post_data
        answer = route.fetch(post_data=sent and heard(sent))
        route.fulfill(response=answer, body=told(answer.text()))

    def relay_socket(socket):
        house = socket.connect_to_server()
        house.on_message(lambda message: socket.send(told(message)))
        socket.on_message(lambda message: house.send(heard(message)))

    me.page.route("**/api/**", relay)
    me.page.route_web_socket("**/live?*", relay_socket)
    me.page.goto(server.url)


def failures(me):
    me.may("deal")
    expect(me.panel("fairness")).to_contain_text("Round 1 does not check out")
    found = me.page.locator(".claims .down").all_inner_texts()
    me.page.unroute_all(behavior="ignoreErrors")
    return " ".join(found)


@pytest.fixture
def me(visit):
    me = visit()
    me.configure(coach="off")
    return me


def test_a_secret_that_is_swapped_after_the_bet_is_caught(me, server):
    used, promised, bets = me.api("table")["table"]["commitment"], "ab" * 32, []

    def take_bet(text):
        bets.append(text)
        return text.replace(promised, used)

    cheat(me, server, lambda text: text if bets else text.replace(used, promised), take_bet)
    me.click("deal", "fold")
    assert failures(me) == "✗ Not so: That is the hash that this browser saw before you bet"


def test_a_seed_for_a_seat_that_nobody_saw_is_caught(me, server, bot):
    def hide_accomplice(text):
        message = json.loads(text)
        if isinstance(message, dict) and isinstance(table := message.get("body", message).get("table"), dict):
            table["chairs"] = [chair for chair in table["chairs"] if chair["seat"] == 4]
            if round := table["round"]:
                round["seats"] = [seat for seat in round["seats"] if seat["seat"] == 4]
        return json.dumps(message)

    accomplice = bot(table=me.api("me")["table"])
    accomplice.bet()
    cheat(me, server, hide_accomplice)
    me.click("deal")
    me.hand()
    accomplice.act("fold")
    me.click("fold")
    assert failures(me) == "✗ Not so: The seeds are those of the seats that you saw dealt"


def test_a_round_that_the_house_leaves_out_of_history_is_caught(me):
    me.expected.append("404")
    me.click("deal", "fold")
    me.page.route("**/api/history?*", lambda route: route.fulfill(json=[]))
    me.page.route("**/history/1", lambda route: route.fulfill(status=404, json={"error": "not_found", "message": "no"}))
    assert "shows its proof" in failures(me)


def test_in_company_the_claim_names_whom_it_trusts(me, bot):
    friend = bot(table=me.api("me")["table"])
    friend.bet()
    me.click("deal", "fold")
    friend.act("raise")
    me.may("deal")
    expect(me.panel("fairness")).to_contain_text("was dealt fairly.That holds unless seat 3 was working with the house")
