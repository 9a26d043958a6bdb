"""Play money, held as whole cents."""

import re
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from operator import index
from typing import Literal, Self
lazy import unicodedata

from caribbean_stud.game.errors import InputError, quoted
from caribbean_stud.game.formats.numbers import parse_number
from caribbean_stud.game.formats.text_value import TextValue

MAX_AMOUNT = 10**16
"""The most that is read, in whole units: any sum that the tables can produce fits 64 bits of cents."""
_WHAT = "an amount: write 10, 10.50 or 1,000"
# A sign, with any country before a dollar, or a common currency's code or name.
_CURRENCY = r"(?:[a-z]{1,2}\$|[^\w\s.,+\u2212-]|usd|eur|gbp|aud|nzd|cad|chf|jpy|dollars?|euros?|pounds?)"
_PRICE = rf"(?is)([-+\u2212]?)(?:({_CURRENCY})\s*(.+)|(.+?)\s*({_CURRENCY}))"
_new = object.__new__


class Money(TextValue):
    """An exact amount. `Money(10)`, `Money("$10.00")` and `Money.from_cents(1000)` are the same."""

    __slots__ = ("_cents",)
    _cents: int

    def __init__(self, amount: Amount = 0) -> None:
        if isinstance(amount, Money):
            self._cents = amount._cents
            return
        if type(amount) is int and abs(amount) <= MAX_AMOUNT:
            self._cents = amount * 100
            return
        cents = _typed_cents(amount) if isinstance(amount, str) else parse_number(amount, _WHAT) * 100
        if cents.denominator != 1:
            raise InputError(f"{quoted(amount)} has a fraction of a cent")
        if abs(cents.numerator) > MAX_AMOUNT * 100:
            raise InputError(f"{quoted(amount)} is too large an amount")
        self._cents = int(cents)

    @classmethod
    @lru_cache(maxsize=1024)  # Records repeat a few amounts.
    def parse(cls, text: str) -> Self:
        return cls(text)

    @classmethod
    def from_cents(cls, cents: int) -> Self:
        money = _new(cls)
        money._cents = index(cents)
        return money

    @classmethod
    def positive(cls, amount: Amount, what: str) -> Self:
        """Read an amount that must be above zero, such as a stake."""
        money = cls(amount)
        if money._cents <= 0:
            raise InputError(f"{what} must be above zero, not {money}")
        return money

    @property
    def cents(self) -> int:
        return self._cents

    def times(self, factor: Fraction) -> Money:
        """A win at these odds: a fraction of a cent is rounded up."""
        return Money.from_cents(-(-self._cents * factor.numerator // factor.denominator))

    def __add__(self, other: Money) -> Money:
        if not isinstance(other, Money):
            return NotImplemented
        total = _new(Money)  # Sums are on the path of every round, and take twice as long by `from_cents`.
        total._cents = self._cents + other._cents
        return total

    def __radd__(self, start: Literal[0]) -> Money:
        """Lets `sum` begin."""
        return self if start == 0 else NotImplemented

    def __sub__(self, other: Money) -> Money:
        if not isinstance(other, Money):
            return NotImplemented
        rest = _new(Money)
        rest._cents = self._cents - other._cents
        return rest

    def __neg__(self) -> Money:
        return Money.from_cents(-self._cents)

    def __abs__(self) -> Money:
        return Money.from_cents(abs(self._cents))

    def __float__(self) -> float:
        return self._cents / 100

    def __mul__(self, count: int) -> Money:
        if not isinstance(count, int):
            return NotImplemented
        product = _new(Money)
        product._cents = self._cents * count
        return product

    __rmul__ = __mul__

    def __bool__(self) -> bool:
        return self._cents != 0

    def __eq__(self, other: object) -> bool:
        """Compares exactly, in whole units, as a Decimal does: `Money(10) == 10`."""
        return self._cents == other._cents if isinstance(other, Money) else self._exact == other

    def __lt__(self, other: Money | float | Decimal | Fraction) -> bool:
        return self._cents < other._cents if isinstance(other, Money) else bool(self._exact < other)

    def __gt__(self, other: Money | float | Decimal | Fraction) -> bool:
        return self._cents > other._cents if isinstance(other, Money) else bool(self._exact > other)

    def __le__(self, other: Money | float | Decimal | Fraction) -> bool:
        return self._cents <= other._cents if isinstance(other, Money) else bool(self._exact <= other)

    def __ge__(self, other: Money | float | Decimal | Fraction) -> bool:
        return self._cents >= other._cents if isinstance(other, Money) else bool(self._exact >= other)

    def __hash__(self) -> int:
        return hash(self._exact if self._cents % 100 else self._cents // 100)

    @property
    def _exact(self) -> int | Fraction:
        return Fraction(self._cents, 100) if self._cents % 100 else self._cents // 100

    def __str__(self) -> str:
        return _text(self._cents)

    def __format__(self, spec: str) -> str:
        """Formats as a Decimal does: `f"{net:+,}"` is "+1,010.00"."""
        return _text(self._cents, spec)

    def __repr__(self) -> str:
        return f"Money('{self}')"


@lru_cache(maxsize=4096)
def _text(cents: int, spec: str = "") -> str:
    digits = str(abs(cents)).zfill(3)
    plain = f"{'-' if cents < 0 else ''}{digits[:-2]}.{digits[-2:]}"
    return format(Decimal(plain), spec) if spec else plain


def _typed_cents(text: str) -> Fraction | int:
    """With any currency sign on either side. Only the cent sign changes the value."""
    if plain := re.fullmatch(r"([0-9]{1,15})(?:\.([0-9]{2}))?", text):
        return int(plain[1] + (plain[2] or "00"))
    bare = text.strip()
    if len(bare) < 60 and (price := re.fullmatch(_PRICE, bare)):
        currency = price[2] or price[5]
        if len(currency) > 1 or unicodedata.category(currency) == "Sc":
            return parse_number(price[1] + (price[3] or price[4]), _WHAT) * (1 if currency in "¢\uffe0" else 100)
    return parse_number(text, _WHAT) * 100


Amount = Money | int | float | str | Decimal | Fraction
"""Anything that `Money` reads. Numbers are whole units, never cents."""

ZERO = Money(0)
