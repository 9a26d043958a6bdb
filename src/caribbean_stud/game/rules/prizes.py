"""Reads a jackpot's prizes as placards word them."""

import re
from itertools import batched
from typing import Any

from caribbean_stud.game.errors import InputError, quoted
from caribbean_stud.game.formats.numbers import looks_like_odds, parse_odds, parse_share
from caribbean_stud.game.money import Money
from caribbean_stud.game.rules.jackpot import Multiple, Prize, Share

MAX_PRIZE = Money(1_000_000_000)
_CENT = Money.from_cents(1)
_MAX_LENGTH = 200

_METER = r"(?:the )?(?:(?:progressive|jackpot|meter|prize|pool|pot|amount|total|current)\b ?)+"
_WHOLE_METER = r"^(?:all of )?(?:the )?(?:whole |entire |full )?(?:progressive(?: jackpot)?|jackpot|meter|pool)\b"
_LEAST = r"at least|min(?:imum)?|not? less than|guaranteed"
_MOST = r"up to|at most|max(?:imum)?|capped(?: at)?|cap|limit(?:ed to)?|not? more than|not to exceed"
_BOUND = rf"\b(?:(?:up to|to|with|subject to) (?:an? )?(?=m[ai]))?({_LEAST}|{_MOST})\b\.?(?: of\b)?"
_GREATER = "greater|greatest|larger|largest|higher|highest|bigger|more"
_WHICH = rf"(?P<which>{_GREATER}|lesser|less|least|smaller|smallest|lower|lowest)"
_CHOICES = (
    rf"(?:either )?(?P<one>.+) or (?P<other>.+?)[ ,;(\u2013\u2014-]*which ?ever is (?:the )?{_WHICH}\b(?P<rest>.*)",
    rf"(?:the )?{_WHICH} of:? (?P<one>.+?),? (?:and|or) (?P<other>.+?)(?P<rest>(?:[,;] .*)?)",
)
_FILLER = r"^[ ,;:()]+|(?:[ ,;:().\u2013\u2014-]|\b(?:and|but|with|a)\b)+$"


def parse_amount(value: Any, most: Money, least: Money = _CENT) -> Money:
    amount = Money(value)
    if not least <= amount <= most:
        raise InputError(f"must be from {least:,} to {most:,}, not {amount:,}")
    return amount


def parse_prize(value: object) -> Prize:
    """An amount, a multiple of the bet, or a share of the meter within any bounds."""
    if isinstance(value, Multiple | Share):
        value = str(value)
    if not isinstance(value, str):
        return parse_amount(value, MAX_PRIZE)
    text = " ".join(value.lower().split())
    if len(text) > _MAX_LENGTH:
        raise InputError(f"{quoted(value)} is too long to be a prize")
    if text.endswith("%") and text[:-1].isdecimal():
        return _share(text, {})
    text = re.sub(_WHOLE_METER, "100%", re.sub(r" ?per ?cent\b|\uff05", "%", text))
    if "%" in text:
        return _worded_share(text, value)
    text = re.sub(r" ?(?:x|×|times) (?:the |your )?(?:jackpot |side )?(?:bet|stake|wager)$", " for 1", text)
    return Multiple(parse_odds(text) + 1) if looks_like_odds(text) else parse_amount(value, MAX_PRIZE)


def _worded_share(text: str, typed: str) -> Share:
    text = _choice_as_bound(re.sub(rf"% ?(?:of )?{_METER}", "% ", text))
    if " or " in text:
        raise InputError(f'{quoted(typed)} needs a share, an amount, and "whichever is greater" or "lesser"')
    text = re.sub(r"([^ (%]*[0-9][^ %]*) (m(?:ax|in)(?:imum)?)\b\.?(?= ?(?:$|[,;)]|and ))", r"\2 \1", text)
    percentage, *parts = (re.sub(_FILLER, "", part) for part in re.split(_BOUND, text))
    bounds = {
        "least" if re.fullmatch(_LEAST, words) else "most": parse_amount(amount, MAX_PRIZE)
        for words, amount in batched(parts, 2, strict=True)
    }
    if 2 * len(bounds) < len(parts) or bounds.get("least", _CENT) > bounds.get("most", MAX_PRIZE):
        raise InputError(f"the bounds of {quoted(typed)} contradict each other")
    if not percentage.endswith("%"):
        raise InputError(f'{quoted(typed)} is not a prize: write "10%", "10% up to 5,000" or "10%, at least 1,000"')
    return _share(percentage, bounds)


def _choice_as_bound(text: str) -> str:
    """The greater of a share and an amount is the share, at least that amount."""
    for form in _CHOICES:
        if found := re.fullmatch(form, text):
            amount, share = sorted(found.group("one", "other"), key=lambda side: "%" in side)
            return f"{share} {'at least' if found['which'] in _GREATER.split('|') else 'up to'} {amount}{found['rest']}"
    return text


def _share(percentage: str, bounds: dict[str, Money]) -> Share:
    if not (share := parse_share(percentage)):
        raise InputError("a prize must be above zero")
    return Share(share, **bounds)
