"""Numbers, odds and shares, read as people type them and written back the same way."""

import re
from decimal import Decimal
from fractions import Fraction
from typing import SupportsIndex

from caribbean_stud.game.errors import InputError, quoted

MAX_ODDS = 1_000_000
_MAX_LENGTH = 40
_NUMBER = re.compile(r"([-+]?)(?=\.?\d)([1-9]\d{0,2}(?:,\d{3})+|\d*)(\.\d*)?", re.ASCII)
_ODDS = re.compile(r"(.+?)-?(to|for|:|/)(?:(?<=-to)-|(?<=-for)-)?(.+)", re.IGNORECASE)


def _typed(value: object, what: str) -> str:
    if isinstance(value, bool) or not isinstance(value, str | float | Decimal | SupportsIndex):
        raise InputError(f"{quoted(value)} is not {what}")
    if isinstance(value, int) and abs(value) >= 10**_MAX_LENGTH:
        raise InputError(f"{quoted(value)} is too long to be {what}")
    if isinstance(value, Decimal) and value.is_finite() and abs(value.adjusted()) < _MAX_LENGTH:
        value = f"{value:f}"
    text = str(value).strip().replace("\u2212", "-")
    if len(text) > _MAX_LENGTH:
        raise InputError(f"{quoted(value)} is too long to be {what}")
    return text


def parse_number(value: object, what: str = "a number") -> Fraction:
    """Read a number that may be in the thousands, so "1.000" could be either of two."""
    if isinstance(value, str) and re.fullmatch(r"\s*[-+]?[1-9]\d{0,2}\.\d{3}\s*", value):
        raise InputError(f"{quoted(value)} is ambiguous: write thousands as 1,000, and decimals as 1.5 or 1.1250")
    return _decimal(value, what)


def _decimal(value: object, what: str) -> Fraction:
    """A comma may only separate thousands."""
    if isinstance(value, Fraction):
        return value
    text = _typed(value, what)
    if match := _NUMBER.fullmatch(text):
        sign, whole, decimals = match.groups("")
        return Fraction(f"{sign}0{whole.replace(',', '')}{decimals}")
    if re.fullmatch(r"-?[\d.]*,[\d,.]+", text):
        raise InputError(
            f"{quoted(text)} is ambiguous: use a point for decimals (10.50) and commas only for thousands (1,000)"
        )
    raise InputError(f"{quoted(value)} is not {what}")


def looks_like_odds(value: object) -> bool:
    return isinstance(value, str) and len(value) <= _MAX_LENGTH and bool(_ODDS.fullmatch(value.strip()))


def parse_odds(value: object) -> Fraction:
    """Read odds as a win "to 1": `6`, "6 to 1", "6:1" and "7 for 1" are the same."""
    what = 'valid odds: write 6, "6 to 1", "6:1", "3 to 2" or "7 for 1"'
    if not isinstance(value, Fraction) and (match := _ODDS.fullmatch(_typed(value, what))):
        won, staked = parse_number(match[1], what), parse_number(match[3], what)
        if staked <= 0:
            raise InputError(f"in {quoted(value)} the stake must be above zero")
        odds = won / staked - (match[2].lower() == "for")
    else:
        odds = parse_number(value, what)
    if odds < 0:
        raise InputError(f"{quoted(value)} is negative odds")
    if odds > MAX_ODDS or odds.denominator > MAX_ODDS:
        raise InputError(f"{quoted(value)} is past the limit: odds go up to {MAX_ODDS:,} to 1, in millionths")
    return odds


def parse_share(value: object) -> Fraction:
    """Read a percentage from "0%" to "100%". The sign is required: a bare 1 could be 1% or all of it."""
    what = 'a share: write a percentage such as "70%"'
    text = _typed(value, what)
    if not text.endswith("%"):
        raise InputError(f"{quoted(value)} is not {what}")
    share = _decimal(text[:-1], what) / 100
    if not 0 <= share <= 1 or share.denominator > 10**8:
        raise InputError(f"{quoted(value)} must be from 0% to 100%, to six decimals at most")
    return share


def format_odds(odds: Fraction, word: str = "to") -> str:
    return f"{odds.numerator:,} {word} {odds.denominator:,}"


def format_decimal(number: Fraction) -> str:
    """With a fourth decimal where three could be read as thousands."""
    return re.sub(r"\.\d{3}$", r"\g<0>0", f"{Decimal(number.numerator) / number.denominator:f}")


def format_share(share: Fraction) -> str:
    return f"{Decimal(share.numerator * 100) / share.denominator:f}%"


def percent(ratio: Fraction | float, decimals: int = 3) -> str:
    return f"{float(ratio):,.{decimals}%}"
