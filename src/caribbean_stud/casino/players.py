"""Players, their settings, and the tokens that identify browsers."""

import hashlib
import secrets
from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from typing import Literal

from caribbean_stud.casino.errors import NotFoundError
from caribbean_stud.casino.storage import ledger
from caribbean_stud.casino.storage.database import Database
from caribbean_stud.game.errors import quoted
from caribbean_stud.game.formats.names import parse_name
from caribbean_stud.game.money import Money

BANKROLL = Money(1000)
RESTART_BELOW = Money(100)
DEFAULT_NAME = "Player"
MAX_NAME_LENGTH = 24
LINK_SECONDS = 600


class CoachMode(StrEnum):
    WARN = "warn"
    COMMENT = "comment"
    OFF = "off"


@dataclass(frozen=True, slots=True)
class Player:
    id: int
    name: str
    balance: Money
    auto_declare: bool
    coach: CoachMode


@dataclass(frozen=True, slots=True)
class Visits:
    """What tells one browser player from others of the same name."""

    id: int
    name: str
    balance: Money
    rounds: int
    answers: int
    """In drills."""
    came_at: float
    played_at: float | None


def clean_name(name: str | None, is_stored: bool = False) -> str:
    return DEFAULT_NAME if name is None else parse_name(name, MAX_NAME_LENGTH, is_stored)


def _digest(token: str) -> bytes:
    return hashlib.sha256(token.encode(errors="replace")).digest()


class Players:
    def __init__(self, db: Database, bankroll: Money, date: Callable[[], float]) -> None:
        self._db, self._date = db, date
        self.bankroll = bankroll

    def get(self, player: int) -> Player:
        with self._db.read():
            row = self._db.execute(
                "SELECT name, balance, auto_declare, coach FROM players JOIN accounts USING (id) WHERE id = ?",
                (player,),
            ).fetchone()
        if row is None:
            raise NotFoundError(f"there is no player {player}")
        return Player(player, row[0], Money.from_cents(row[1]), bool(row[2]), CoachMode(row[3]))

    def profile(self, name: str | None = None) -> int:
        """The terminal profile of this name, in any case; made on first use."""
        with self._db.write():
            return self._profile(name) or self._create("terminal", clean_name(name), clean_name(name).casefold())

    def find_profile(self, name: str | None) -> int:
        with self._db.read():
            if player := self._profile(name):
                return player
        raise NotFoundError(f"there is no terminal profile called {quoted(clean_name(name))}")

    def _profile(self, name: str | None) -> int | None:
        key = clean_name(name, is_stored=True).casefold()
        player: int | None = self._db.value("SELECT id FROM players WHERE profile = ?", key)
        return player

    def in_browsers(self, name: str | None = None, number: int | None = None) -> list[Visits]:
        """Browser players, or those with this name, in any case, or this id. The latest to play come first."""
        wanted = None if name is None else clean_name(name, is_stored=True).casefold()
        with self._db.read():
            rows = self._db.execute(
                """
                SELECT id, name, balance, (SELECT coalesce(sum(rounds), 0) FROM totals WHERE player_id = players.id),
                    (SELECT coalesce(sum(answered), 0) FROM drills WHERE player_id = players.id), created_at,
                    (SELECT settled_at FROM results JOIN rounds ON rounds.id = round_id
                     WHERE player_id = players.id ORDER BY round_id DESC) AS played_at
                FROM players JOIN accounts USING (id) WHERE players.kind = 'browser' ORDER BY played_at DESC, id DESC
                """
            ).fetchall()
        return [
            Visits(id, called, Money.from_cents(cents), rounds, answers, came, played)
            for id, called, cents, rounds, answers, came, played in rows
            if wanted in (None, called.casefold()) and number in (None, id)
        ]

    def register(self, name: str | None = None) -> tuple[int, str]:
        """A new browser player, and the token that identifies them."""
        with self._db.write():
            player = self._create("browser", clean_name(name), None)
            return player, self._issue(player, None)

    def _create(self, kind: str, name: str, profile: str | None) -> int:
        return self._add(ledger.open_account(self._db, "player"), kind, name, profile, self.bankroll)

    def on_house_chips(self, kind: Literal["computer", "entrant"], name: str, chips: Money) -> int:
        """A player whose account is one of the house's own, so that its play moves nobody's money."""
        return self._add(ledger.open_account(self._db, "house"), kind, name, None, chips)

    def _add(self, player: int, kind: str, name: str, profile: str | None, opening: Money) -> int:
        self._db.execute(
            "INSERT INTO players (id, kind, name, profile, created_at) VALUES (?, ?, ?, ?, ?)",
            (player, kind, name, profile, self._date()),
        )
        ledger.post(self._db, None, (ledger.HOUSE, player, opening, "opening"))
        return player

    def identify(self, token: str) -> int | None:
        with self._db.read():
            player: int | None = self._db.value(
                "SELECT player_id FROM tokens WHERE hash = ? AND expires_at IS NULL", _digest(token)
            )
        return player

    def make_link(self, player: int) -> str:
        """A code that signs one more device in as this player. It replaces any earlier one."""
        with self._db.write():
            self._db.execute("DELETE FROM tokens WHERE player_id = ? AND expires_at IS NOT NULL", (player,))
            return self._issue(player, self._date() + LINK_SECONDS)

    def peek_link(self, code: str) -> int:
        """The player that a link would sign in, without using it up."""
        with self._db.read():
            query = "SELECT player_id FROM tokens WHERE hash = ? AND expires_at > ?"
            player: int | None = self._db.value(query, _digest(code), self._date())
        if player is None:
            raise NotFoundError("that link has been used or has expired: make a new one")
        return player

    def use_link(self, code: str) -> tuple[int, str]:
        with self._db.write():
            player = self.peek_link(code)
            self._db.execute("DELETE FROM tokens WHERE hash = ?", (_digest(code),))
            return player, self._issue(player, None)

    def _issue(self, player: int, expires_at: float | None) -> str:
        token = secrets.token_urlsafe(32)
        self._db.execute("INSERT INTO tokens VALUES (?, ?, ?)", (_digest(token), player, expires_at))
        return token
