import pytest

from caribbean_stud import Rules
from caribbean_stud.web.routes.wording import worded


@pytest.mark.parametrize(
    ("changes", "said", "unsaid"),
    [
        ({}, "fold below ace-king", "5+1"),
        ({"qualifier": "ace-queen"}, "The dealer needs ace-queen or better", "ace-king"),
        ({"qualifier": "any"}, "Dealer qualifies with any hand'", "or better"),
        ({"jackpot": False}, "A fold gives up the ante.", "jackpot"),
        (
            {"jackpot": {"survives_fold": True, "bet": 5}},
            "5.00, and wins on your own five cards even",
            "any jack",
        ),
        ({"jackpot": {"must_declare": False}}, "share of the meter", "declared"),
        ({"max_payout": 5000}, "(up to 5,000.00)", "5+1"),
    ],
)
def test_the_words_follow_the_rules(changes, said, unsaid):
    words = repr(worded(Rules.load().with_changes(**changes)))
    assert said in words
    assert unsaid not in words


def test_a_past_round_keeps_the_words_of_its_own_table(bot):
    me = bot()
    then = me.get("/table/wording").json()
    me.bet()
    me.act("fold")
    me.ok("/table", rules="live")
    assert me.get("/history/1/wording").json() == then != me.get("/table/wording").json()
    assert bot().get("/history/1/wording").status_code == 404


def test_a_casinos_own_terms_are_worded():
    jackpot = {"compulsory": True, "pays": {"straight_flush": "10% up to 5,000"}, "envy": {"royal_flush": 1000}}
    rules = Rules.load().with_changes(max_round_payout=15000, exchange_fee="0.5", jackpot=jackpot)
    wording = worded(rules)
    text = " ".join(f"{each.lead} {each.rest}" for each in (*wording.steps, *wording.notes))
    for term in (
        "a fee of 0.5 antes swaps one card for a new one. It gives up any jackpot bet.",
        "All the raises of a round win 15,000.00 at most.",
        "Every ante carries it.",
        "Straight flush pays 10% up to 5,000.",
        "royal flush, 1,000.00",
    ):
        assert term in text
    assert "raise with any pair" not in text
