"""Numbers, odds and shares, read as people type them and written back the same way."""

import re
from decimal import Decimal
from fractions import Fraction
from numbers import Real
from typing import SupportsIndex

from caribbean_stud.game.errors import InputError, quoted

MAX_ODDS = 1_000_000
_MAX_LENGTH = 40
_NUMBER = r"([-+]?)(?=\.?[0-9])([1-9][0-9]{0,2}(?:(?:,[0-9]{3})+|(?:['\u2019\s][0-9]{3})+)|[0-9]*)(\.[0-9]*)?"
_SCALED = r"(?i)(.*[0-9.])(?:e([-+]?[0-9]{1,2})|\s?(k|thousand)|\s?(m|million))"
_ODDS = r"(?i)(?:pays\s)?(.+?)(?:-?(to|for|:|/)(?:(?<=-to)-|(?<=-for)-)?|(?<=[0-9])\s*[-\u2010-\u2015](?![tf:/]))(.+)"
_TIMES = r"(?i)[0-9.,]+\s*(x|×|times)|[x×]\s*[0-9.,]+"
_EVEN_MONEY = r"(?i)(pays\s)?even(s|[\s_-]*money)?"


def _typed(value: object, what: str) -> str:
    if isinstance(value, bool) or not isinstance(value, str | Real | Decimal | SupportsIndex):
        raise InputError(f"{quoted(value)} is not {what}")
    if isinstance(value, int | Fraction) and max(abs(value.numerator), value.denominator) >= 10**_MAX_LENGTH:
        raise InputError(f"{quoted(value)} is too long to be {what}")
    if isinstance(value, Decimal) and value.is_finite() and abs(value.adjusted()) < _MAX_LENGTH:
        value = f"{value:f}"
    text = str(value).strip().replace("\u2212", "-")
    if len(text) > _MAX_LENGTH:
        raise InputError(f"{quoted(value)} is too long to be {what}")
    return text


def parse_number(value: object, what: str = "a number") -> Fraction:
    """Read a number that may be in the thousands: 1,000, 5k or 2e3. So "1.000" could be either of two."""
    if isinstance(value, Fraction):
        return value
    if type(value) is int and abs(value) <= MAX_ODDS:
        return Fraction(value)
    text = _typed(value, what)
    if isinstance(value, str) and re.fullmatch(r"[-+]?[1-9]\d{0,2}\.\d{3}", text):
        raise InputError(f"{quoted(value)} is ambiguous: write thousands as 1,000, and decimals as 1.5 or 1.1250")
    if not text[-1:].isdigit() or "e" in text.lower():
        scaled = re.fullmatch(_SCALED, text)
        if scaled and re.fullmatch(_NUMBER, scaled[1]):
            return _decimal(scaled[1], what) * Fraction(10) ** int(scaled[2] or (3 if scaled[3] else 6))
    return _decimal(value, what)


def _decimal(value: object, what: str) -> Fraction:
    """A comma may only separate thousands."""
    text = _typed(value, what)
    if match := re.fullmatch(_NUMBER, text):
        sign, whole, decimals = match.groups("")
        return Fraction(f"{sign}0{''.join(filter(str.isdigit, whole))}{decimals}")
    if re.fullmatch(r"-?[\d.]*,[\d,.]+", text):
        raise InputError(
            f"{quoted(text)} is ambiguous: use a point for decimals (10.50) and commas only for thousands (1,000)"
        )
    raise InputError(f"{quoted(value)} is not {what}")


def looks_like_odds(value: object) -> bool:
    text = value.strip() if isinstance(value, str) else ""
    return len(text) <= _MAX_LENGTH and any(re.fullmatch(form, text) for form in (_ODDS, _EVEN_MONEY, _TIMES))


def parse_odds(value: object) -> Fraction:
    """Read odds as a win "to 1": `6`, "6 to 1", "6:1", "6-1" and "7 for 1" are the same."""
    what = 'valid odds: write 6, "6 to 1", "6:1", "3 to 2", "7 for 1" or "even money"'
    text = _typed(value, what) if isinstance(value, str) else ""
    if not text:
        odds = parse_number(value, what)
    elif re.fullmatch(_EVEN_MONEY, text):
        odds = Fraction(1)
    elif text.lower() == "push":
        odds = Fraction(0)
    elif re.fullmatch(_TIMES, text):
        raise InputError(f'{quoted(value)} is ambiguous: write "to 1" if the stake comes back too, or else "for 1"')
    elif match := re.fullmatch(_ODDS, text):
        won, staked = (parse_number(re.sub(r"(?i)^\s*one\s*$", "1", side), what) for side in match.group(1, 3))
        if staked <= 0:
            raise InputError(f"in {quoted(value)} the stake must be above zero")
        odds = won / staked - ((match[2] or "").lower() == "for")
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
    if isinstance(value, Fraction) and 0 <= value <= 1 and 10**30 % value.denominator == 0:
        value = format_share(value)  # Another table's.
    text = re.sub(r"(?i)per ?cent$|\uff05$", "%", _typed(value, what))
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
