"""Caribbean Stud Poker: the game, its exact odds, and a play-money casino."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from caribbean_stud.casino.service import Casino as Casino
    from caribbean_stud.game.bets import Action as Action
    from caribbean_stud.game.bets import Wager as Wager
    from caribbean_stud.game.cards import Card as Card
    from caribbean_stud.game.errors import IllegalActionError as IllegalActionError
    from caribbean_stud.game.errors import InputError as InputError
    from caribbean_stud.game.errors import StudError as StudError
    from caribbean_stud.game.hands import Hand as Hand
    from caribbean_stud.game.json_format import from_json as from_json
    from caribbean_stud.game.json_format import to_json as to_json
    from caribbean_stud.game.money import Money as Money
    from caribbean_stud.game.ranking import Category as Category
    from caribbean_stud.game.ranking import strength_of as strength_of
    from caribbean_stud.game.record import Record as Record
    from caribbean_stud.game.round import Round as Round
    from caribbean_stud.game.rules import Rules as Rules
    from caribbean_stud.game.settlement import Settlement as Settlement
    from caribbean_stud.game.shuffle import Deck as Deck
    from caribbean_stud.game.view import Phase as Phase
    from caribbean_stud.game.view import View as View
    from caribbean_stud.odds.ace_king import ace_king_chart as ace_king_chart
    from caribbean_stud.odds.advice import Advice as Advice
    from caribbean_stud.odds.advice import advise as advise
    from caribbean_stud.odds.analysis import Analysis as Analysis
    from caribbean_stud.odds.analysis import analyze as analyze
    from caribbean_stud.odds.batch import rank_hands as rank_hands
    from caribbean_stud.odds.jackpot import jackpot_value as jackpot_value
    from caribbean_stud.odds.simulation.results import Simulation as Simulation
    from caribbean_stud.odds.simulation.run import Interrupted as Interrupted
    from caribbean_stud.odds.simulation.run import simulate as simulate
    from caribbean_stud.odds.sitting import risk as risk
    from caribbean_stud.odds.strategy import Strategy as Strategy

# Each name is imported on first use, so that nobody waits for a library they don't need.
_MODULES = {
    "casino.service": ("Casino",),
    "game.bets": ("Action", "Wager"),
    "game.cards": ("Card",),
    "game.errors": ("IllegalActionError", "InputError", "StudError"),
    "game.hands": ("Hand",),
    "game.json_format": ("from_json", "to_json"),
    "game.money": ("Money",),
    "game.ranking": ("Category", "strength_of"),
    "game.record": ("Record",),
    "game.round": ("Round",),
    "game.rules": ("Rules",),
    "game.settlement": ("Settlement",),
    "game.shuffle": ("Deck",),
    "game.view": ("Phase", "View"),
    "odds.ace_king": ("ace_king_chart",),
    "odds.advice": ("Advice", "advise"),
    "odds.analysis": ("Analysis", "analyze"),
    "odds.batch": ("rank_hands",),
    "odds.jackpot": ("jackpot_value",),
    "odds.simulation.results": ("Simulation",),
    "odds.simulation.run": ("Interrupted", "simulate"),
    "odds.sitting": ("risk",),
    "odds.strategy": ("Strategy",),
}
_HOMES = {name: module for module, names in _MODULES.items() for name in names}
__all__ = sorted(_HOMES)


def __dir__() -> list[str]:
    return __all__


if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        globals()[name] = value = getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
        return value
