"""What the drills' and exams' tests share."""

from caribbean_stud import Rules

POSTED = Rules.load().with_changes(
    name="Posted",
    qualifier="ace-queen",
    max_round_payout=5000,
    exchange_fee="0.5",
    bonus_pays=Rules.load("live").to_dict()["bonus_pays"],
    min_bonus=5,
    max_bonus=25,
    jackpot={
        "compulsory": True,
        "pays": {"straight_flush": "10% up to 5,000", "royal_flush": "100%, at least 20,000"},
        "envy": {"straight_flush": 300, "royal_flush": 1000},
    },
)
"""Every rule that a casino may add."""


def any_answer(prompt):
    return "1" if prompt.kind in ("payment", "fee") else prompt.choices[0]
