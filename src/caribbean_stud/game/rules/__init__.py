"""A table's limits, paytable and side bets."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache, cached_property, lru_cache
from itertools import pairwise
from os import PathLike
from pathlib import Path
from typing import Any

lazy from pydantic_core import core_schema

from caribbean_stud.game.errors import InputError, quoted, within
from caribbean_stud.game.formats.hand_names import format_qualifier
from caribbean_stud.game.formats.names import parse_name
from caribbean_stud.game.hands import Hand
from caribbean_stud.game.money import Money
from caribbean_stud.game.ranking import Category
from caribbean_stud.game.rules.files import PRESETS, parse_toml, read_file
from caribbean_stud.game.rules.jackpot import Jackpot
from caribbean_stud.game.rules.reader import preset_fields, read_fields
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

    @staticmethod
    def load(source: RulesSource = None) -> Rules:
        """A preset by name, or a rules file by path. `None` is the default preset."""
        if isinstance(source, Rules):
            return source
        if source is None:
            return _preset(DEFAULT)
        if isinstance(source, str) and source.strip().lower() in PRESETS:
            return _preset(source.strip().lower())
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

    def raise_win(self, category: Category, ante: Money) -> Money:
        """What the raise wins when this hand beats a qualifying dealer."""
        win = (ante * RAISE_MULTIPLE).times(self.raise_pays[category])
        return win if self.max_payout is None else min(win, self.max_payout)

    @cached_property
    def least_balance(self) -> Money:
        """What it takes to play: the lowest ante and its raise."""
        return self.min_ante * (1 + RAISE_MULTIPLE)

    def nearest_ante(self, wanted: Money = USUAL_ANTE) -> Money:
        return min(max(wanted, self.min_ante), self.max_ante)

    def require_within_limits(self, stake: Money, what: str = "the ante") -> None:
        if not self.min_ante <= stake <= self.max_ante:
            raise InputError(f"{what} must be from {self.min_ante:,} to {self.max_ante:,}, not {stake:,}")

    def require_jackpot(self) -> Jackpot:
        if self.jackpot is None:
            raise InputError(f"the {self.name} table has no jackpot bet")
        return self.jackpot

    @property
    def warnings(self) -> tuple[str, ...]:
        """Each place where a better hand pays less than a worse one."""
        found = list(_inversions("the raise", self.raise_pays))
        if self.bonus_pays:
            found += _inversions("the 5+1 bonus", self.bonus_pays)
        if jackpot := self.jackpot:
            at_seed = [jackpot.pays[hand] and jackpot.prize(hand, jackpot.seed) for hand in Category]
            found += _inversions("the jackpot, with the meter at its seed", at_seed)
        return tuple(found)

    @cached_property
    def _hash(self) -> int:
        # Rules key many caches and Fractions hash slowly. Only numbers go in, so it survives pickling.
        return hash((self.min_ante, self.max_ante, self.raise_pays, self.qualifier))

    def __hash__(self) -> int:
        return self._hash

    def __repr__(self) -> str:
        if self.name in PRESETS and self == Rules.load(self.name):
            return f"Rules.load({self.name!r})"
        return f"Rules.from_dict({self.to_dict()!r})"

    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, handler: Any) -> Any:
        """In JSON, rules are the keys of a complete rules file."""
        return core_schema.no_info_wrap_validator_function(
            lambda value, read: value if isinstance(value, cls) else cls.from_dict(read(value)),
            core_schema.dict_schema(core_schema.str_schema()),
            serialization=core_schema.plain_serializer_function_ser_schema(lru_cache(64)(cls.to_dict)),
        )


RulesSource = Rules | str | PathLike[str] | None


@cache
def _preset(name: str) -> Rules:
    return Rules(**preset_fields(name))


def _named(fields: Mapping[str, Any], file_name: str = "") -> Rules:
    """Rules that have no name, or a preset's without being that preset, take their file's or "custom"."""
    rules = Rules(**fields)
    if rules.name and (rules.name not in PRESETS or rules == _preset(rules.name)):
        return rules
    with suppress(InputError):
        if file_name not in PRESETS:
            return replace(rules, name=parse_name(file_name[:40], longest=40))
    return replace(rules, name="custom")


def _inversions(wager: str, pays: Sequence[Any]) -> Iterator[str]:
    for worse, better in pairwise(Category):
        if pays[worse] is not None and pays[better] < pays[worse]:
            yield f"on {wager}, {better.label} pays less than {worse.label}"
