"""Decks, and the provably fair shuffle that docs/fairness.md specifies."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import chain, count
from operator import index
from typing import Protocol, Self
lazy import hashlib
lazy import hmac
lazy import secrets
lazy from random import Random

from caribbean_stud.game.cards import CARDS, Card, Cards, format_cards, formatted, parse_cards, require_distinct
from caribbean_stud.game.errors import InputError, quoted
from caribbean_stud.game.formats.text_value import TextValue
from caribbean_stud.game.hands import Hand
lazy from caribbean_stud.game.rules import SEATS

ALGORITHM = "caribbean-stud/shuffle/1"
MAX_SEED_LENGTH = 64
# For each swap: how many cards are left, the last one's place, and the first byte that would favour the low places.
_SWAPS = tuple((size, size - 1, 256 - 256 % size) for size in range(52, 1, -1))


class _NumPyGenerator(Protocol):
    def bytes(self, length: int, /) -> bytes: ...


type Generator = Random | _NumPyGenerator


def new_secret() -> bytes:
    return secrets.token_bytes(32)


def seeded_secret(seed: object, number: int = 0) -> bytes:
    """The `number`th of a repeatable series of secrets, for practice and tests."""
    if not isinstance(seed, str):
        try:
            seed = str(index(seed))  # type: ignore[arg-type]
        except TypeError, ValueError:
            raise InputError(f"a seed is a whole number, text or a random generator, not {quoted(seed)}") from None
    return hashlib.sha256(f"{seed}/{number}".encode(errors="surrogatepass")).digest()


def commit(secret: bytes) -> str:
    """The hash that is shown before any bet."""
    return hashlib.sha256(secret).hexdigest()


def check_seed(seed: str) -> str:
    if not isinstance(seed, str):
        raise InputError(f"a player's seed is text, not {quoted(seed)}: put it in quotes")
    if len(seed) > MAX_SEED_LENGTH or not seed.isprintable():
        raise InputError(f"a seed is up to {MAX_SEED_LENGTH} printable characters")
    return seed


def _random_bytes(secret: bytes, seeds: Mapping[int, str]) -> Iterator[int]:
    message = ALGORITHM.encode()
    for seat, seed in sorted(seeds.items()):
        encoded = check_seed(seed).encode()
        message += bytes([int(seat)]) + len(encoded).to_bytes(2) + encoded
    return chain.from_iterable(hmac.digest(secret, message + block.to_bytes(4), "sha256") for block in count())


@dataclass(frozen=True)
class Deck(TextValue):
    """All 52 cards, top first."""

    cards: tuple[Card, ...]
    _packets: dict[int, Hand] = field(default_factory=dict, init=False, compare=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "cards", parse_cards(self.cards, 52))

    @classmethod
    def _unchecked(cls, cards: tuple[Card, ...]) -> Self:
        deck = object.__new__(cls)
        vars(deck).update(cards=cards, _packets={})
        return deck

    @classmethod
    def parse(cls, text: str) -> Self:
        return cls._unchecked(parse_cards(text, 52))

    @classmethod
    def fair(cls, secret: bytes, seeds: Mapping[int, str] = frozendict()) -> Self:
        """The deck that the house's secret and the players' seeds, by seat, determine."""
        if not isinstance(secret, bytes) or len(secret) != 32:
            raise InputError("the secret is 32 bytes: for a deck from a number or a phrase, use Deck.shuffled(seed)")
        if not isinstance(seeds, Mapping) or not all(seat in SEATS for seat in seeds):
            raise InputError("seeds are by seat, from 1 to 7")
        cards, stream = list(CARDS), _random_bytes(secret, seeds)
        for size, last, biased in _SWAPS:
            for byte in stream:
                if byte < biased:
                    break
            place = byte % size
            cards[last], cards[place] = cards[place], cards[last]
        return cls._unchecked(tuple(cards))

    @classmethod
    def shuffled(cls, seed: int | str | Generator | None = None) -> Self:
        """A deck that nobody can predict; given a seed, the same one every time; given a generator, its next."""
        draw = getattr(seed, "randbytes", None) or getattr(seed, "bytes", None)
        if callable(draw):
            return cls.fair(draw(32), {})
        return cls.fair(new_secret() if seed is None else seeded_secret(seed), {})

    @classmethod
    def stacked(cls, *packets: Cards, draws: Cards = ()) -> Self:
        """These hands on top: one for each seat with an ante, then the dealer's, upcard first.

        Then come `draws`: the card that each seat in turn would get in an exchange.
        """
        top = [*(card for packet in packets for card in parse_cards(packet, 5)), *parse_cards(draws)]
        require_distinct(top)
        return cls((*top, *(card for card in CARDS if card not in top)))

    def packet(self, place: int) -> Hand:
        """Five cards: the top five are place 0."""
        if place not in self._packets:
            self._packets[place] = Hand(self.cards[5 * place : 5 * place + 5])
        return self._packets[place]

    def __str__(self) -> str:
        return format_cards(self.cards)

    def __format__(self, spec: str) -> str:
        return formatted(self.cards, spec)

    def __repr__(self) -> str:
        return f"Deck.parse('{self}')"
