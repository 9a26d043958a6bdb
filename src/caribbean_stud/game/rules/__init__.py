"""A table's limits, paytable and side bets."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache, cached_property, lru_cache
from math import floor
from os import PathLike
from pathlib import Path
from typing import Any

lazy from pydantic_core import core_schema, from_json, to_json

from caribbean_stud.game.errors import InputError, quoted, within
from caribbean_stud.game.formats.names import parse_name
from caribbean_stud.game.hands import Hand
from caribbean_stud.game.money import ZERO, Money
from caribbean_stud.game.ranking import Category
from caribbean_stud.game.rules.files import PRESETS, built_in_name, built_in_names, parse_toml, read_file
from caribbean_stud.game.rules.jackpot import Jackpot
lazy from caribbean_stud.game.formats.hand_names import format_qualifier
lazy from caribbean_stud.game.rules.reader import built_in_fields, read_fields
lazy from caribbean_stud.game.rules.warnings import warnings_about
lazy from caribbean_stud.game.rules.writer import write_settings, write_toml

__all__ = ["DEFAULT", "PRESETS", "RAISE_MULTIPLE", "SEATS", "USUAL_ANTE", "Rules", "RulesSource"]

DEFAULT = PRESETS[0]
SEATS = range(1, 8)
RAISE_MULTIPLE = 2
USUAL_ANTE = Money(10)


@dataclass(frozen=True, repr=False)
class Rules:
    """Make these with `load`, `from_toml`, `from_dict` or `with_changes`, which check them."""

    name: str
    min_ante: Money
    max_ante: Money
    max_payout: Money | None
    raise_pays: tuple[Fraction, ...]
    """Odds "to 1", indexed by `Category`."""
    jackpot: Jackpot | None
    bonus_pays: tuple[Fraction | None, ...] | None
    """The 5+1 bonus: odds "to 1", indexed by `Category`."""
    qualifier: int
    """The strength of the weakest hand that the dealer plays."""
    max_round_payout: Money | None
    min_bonus: Money | None
    max_bonus: Money | None
    exchange_fee: Fraction | None
    """In antes. None at a table with no exchange."""

    @staticmethod
    def load(source: RulesSource = None) -> Rules:
        """A preset or a table of the gallery by name, or a rules file by path. `None` is the default preset."""
        if isinstance(source, Rules):
            return source
        if source is None:
            return _built_in(DEFAULT)
        if isinstance(source, str) and (name := built_in_name(source)):
            return _built_in(name)
        if not isinstance(source, str | PathLike):
            raise InputError(f"rules are a preset's name or a path, not {quoted(source)}: see Rules.from_dict")
        settings = read_file(source)
        with within(str(source)):
            return _named(read_fields(settings), Path(source).stem)

    @staticmethod
    def from_toml(text: str) -> Rules:
        return Rules.from_dict(parse_toml(text))

    @staticmethod
    def from_dict(settings: Mapping[str, Any]) -> Rules:
        """Rules from the keys of a rules file."""
        return _named(read_fields(settings))

    @staticmethod
    def from_stored(settings: Mapping[str, Any]) -> Rules:
        """As `from_dict`, for what any release wrote: a name that would now be refused or replaced is kept."""
        name = parse_name(settings.get("name", "custom"), longest=40, is_stored=True)
        return replace(Rules.from_dict({**settings, "name": "custom"}), name=name)

    def with_changes(self, **settings: Any) -> Rules:
        """These rules with some keys of a rules file replaced: `raise_pays={"flush": 6}`."""
        return _named(read_fields(settings, vars(self)))

    def to_dict(self) -> dict[str, Any]:
        return write_settings(vars(self))

    def to_toml(self) -> str:
        """A complete rules file."""
        return write_toml(vars(self))

    @property
    def qualifier_name(self) -> str:
        """As it goes in a sentence: "ace-king", "a pair of eights", "any hand"."""
        return format_qualifier(self.qualifier)

    def qualifies(self, dealer: Hand) -> bool:
        return dealer.strength >= self.qualifier

    def raise_wins(self, winners: Iterable[tuple[Category, Money]]) -> list[Money]:
        """What one round's raises win under both caps, given each hand that beat a qualifying dealer, and its ante."""
        wins = [(ante * RAISE_MULTIPLE).times(self.raise_pays[category]) for category, ante in winners]
        if self.max_payout:
            wins = [min(win, self.max_payout) for win in wins]
        if self.max_round_payout and (total := sum(wins, ZERO)) > self.max_round_payout:
            wins = [win.times(Fraction(self.max_round_payout.cents, total.cents)) for win in wins]
        return wins

    def raise_win(self, category: Category, ante: Money) -> Money:
        """What the raise wins when this hand, and no other seat's, beats a qualifying dealer."""
        return self.raise_wins([(category, ante)])[0]

    def fee(self, ante: Money) -> Money:
        """For exchanging a card, rounded down."""
        if self.exchange_fee is None:
            raise InputError(f"the {self.name} table has no exchange")
        return Money.from_cents(floor(ante.cents * self.exchange_fee))

    @property
    def bonus_limits(self) -> tuple[Money, Money]:
        return self.min_bonus or self.min_ante, self.max_bonus or self.max_ante

    @cached_property
    def least_balance(self) -> Money:
        """What it takes to play: the lowest ante, its raise, and any compulsory bet."""
        compulsory = self.jackpot.bet if self.jackpot and self.jackpot.compulsory else ZERO
        return self.min_ante * (1 + RAISE_MULTIPLE) + compulsory

    def nearest_ante(self, wanted: Money = USUAL_ANTE) -> Money:
        return min(max(wanted, self.min_ante), self.max_ante)

    def require_within_limits(self, ante: Money) -> None:
        _require_within(ante, "the ante", self.min_ante, self.max_ante)

    def require_bonus(self, stake: Money) -> None:
        if self.bonus_pays is None:
            raise InputError(f"the {self.name} table has no 5+1 bonus")
        _require_within(stake, "the 5+1 bonus", *self.bonus_limits)

    def require_jackpot(self) -> Jackpot:
        if self.jackpot is None:
            raise InputError(f"the {self.name} table has no jackpot bet")
        return self.jackpot

    @property
    def warnings(self) -> tuple[str, ...]:
        """Whatever is worse than it looks, such as a better hand that pays less than a worse one."""
        return tuple(warnings_about(self))

    @cached_property
    def _hash(self) -> int:
        # Rules key many caches and Fractions hash slowly. Only numbers go in, so it survives pickling.
        return hash((self.min_ante, self.max_ante, self.raise_pays, self.qualifier))

    def __hash__(self) -> int:
        return self._hash

    def __repr__(self) -> str:
        if self.name in built_in_names() and self == _built_in(self.name):
            return f"Rules.load({self.name!r})"
        return f"Rules.from_dict({self.to_dict()!r})"

    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, handler: Any) -> Any:
        """In JSON, rules are the keys of a complete rules file."""
        settings = core_schema.dict_schema(core_schema.str_schema())
        return core_schema.json_or_python_schema(
            core_schema.no_info_after_validator_function(lambda read: _from_json(to_json(read)), settings),
            core_schema.no_info_wrap_validator_function(
                lambda value, read: value if isinstance(value, cls) else cls.from_dict(read(value)), settings
            ),
            serialization=core_schema.plain_serializer_function_ser_schema(lru_cache(64)(cls.to_dict)),
        )


RulesSource = Rules | str | PathLike[str] | None


@cache
def _built_in(name: str) -> Rules:
    return Rules(**built_in_fields(name))


@lru_cache(maxsize=64)
def _from_json(settings: bytes) -> Rules:
    """Every record carries its rules, and a history has few different ones."""
    rules = Rules.from_stored(from_json(settings))
    return replace(rules, name="custom") if rules.name in PRESETS and rules != _built_in(rules.name) else rules


def _named(fields: Mapping[str, Any], file_name: str = "") -> Rules:
    """Rules that have no name, or a preset's without being that preset, take their file's or "custom"."""
    rules = Rules(**fields)
    if rules.name and (rules.name not in PRESETS or rules == _built_in(rules.name)):
        return rules
    with suppress(InputError):
        if file_name not in PRESETS:
            return replace(rules, name=parse_name(file_name[:40], longest=40))
    return replace(rules, name="custom")


def _require_within(stake: Money, what: str, least: Money, most: Money) -> None:
    if not least <= stake <= most:
        raise InputError(f"{what} must be from {least:,} to {most:,}, not {stake:,}")
