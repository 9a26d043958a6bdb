"""Caribbean Stud Poker: the game, its exact odds, and a play-money casino."""

# Each name loads on first use, so nobody waits for a library that they don't need.
lazy from caribbean_stud.casino.loading import load_history, load_review
lazy from caribbean_stud.casino.service import Casino
lazy from caribbean_stud.game.bets import Seat, Wager
lazy from caribbean_stud.game.cards import Card
lazy from caribbean_stud.game.errors import IllegalActionError, InputError, StudError
lazy from caribbean_stud.game.formats.json_format import from_json, to_json
lazy from caribbean_stud.game.formats.json_values import jsonable
lazy from caribbean_stud.game.hands import Hand
lazy from caribbean_stud.game.money import Amount, Money
lazy from caribbean_stud.game.moves import Action, Exchange, Move
lazy from caribbean_stud.game.ranking import Category, strength_of
lazy from caribbean_stud.game.record import Record
lazy from caribbean_stud.game.round import Round
lazy from caribbean_stud.game.rules import Rules
lazy from caribbean_stud.game.rules.gallery import gallery
lazy from caribbean_stud.game.settlement import Line, Settlement
lazy from caribbean_stud.game.showdown import Outcome
lazy from caribbean_stud.game.shuffle import Deck
lazy from caribbean_stud.game.view import Phase, PublicView, View
lazy from caribbean_stud.odds.ace_king import ace_king_chart, close_decisions
lazy from caribbean_stud.odds.advice import Advice, advise
lazy from caribbean_stud.odds.analysis import Analysis, analyze
lazy from caribbean_stud.odds.batch import rank_hands
lazy from caribbean_stud.odds.exchange_card import exchange_card
lazy from caribbean_stud.odds.jackpot import JackpotValue, jackpot_value
lazy from caribbean_stud.odds.risk import Risk, risk
lazy from caribbean_stud.odds.simulation.results import Simulation
lazy from caribbean_stud.odds.simulation.run import Interrupted, simulate
lazy from caribbean_stud.odds.strategy import Strategy

__all__ = [
    "Action",
    "Advice",
    "Amount",
    "Analysis",
    "Card",
    "Casino",
    "Category",
    "Deck",
    "Exchange",
    "Hand",
    "IllegalActionError",
    "InputError",
    "Interrupted",
    "JackpotValue",
    "Line",
    "Money",
    "Move",
    "Outcome",
    "Phase",
    "PublicView",
    "Record",
    "Risk",
    "Round",
    "Rules",
    "Seat",
    "Settlement",
    "Simulation",
    "Strategy",
    "StudError",
    "View",
    "Wager",
    "ace_king_chart",
    "advise",
    "analyze",
    "close_decisions",
    "exchange_card",
    "from_json",
    "gallery",
    "jackpot_value",
    "jsonable",
    "load_history",
    "load_review",
    "rank_hands",
    "risk",
    "simulate",
    "strength_of",
    "to_json",
]
