"""The conversation at the terminal table, from the first bet to leaving."""

import secrets
import sys
import time
from contextlib import suppress

from caribbean_stud.casino.players import CoachMode
from caribbean_stud.casino.service import Casino
from caribbean_stud.casino.table.views import PlayView, Scene
from caribbean_stud.cli.terminal import table_screen
from caribbean_stud.cli.terminal.drawing import paytable
from caribbean_stud.cli.terminal.output import console
from caribbean_stud.cli.terminal.prompts import Leave, ask, ask_decision, choose, complain, confirm
from caribbean_stud.game.bets import Bet
from caribbean_stud.game.errors import IllegalActionError, InputError
from caribbean_stud.game.money import Money
from caribbean_stud.game.moves import Action, Move
from caribbean_stud.game.round import Round
from caribbean_stud.game.rules import Rules
from caribbean_stud.game.shuffle import check_seed
lazy from caribbean_stud.casino.coach.review import tally
lazy from caribbean_stud.casino.company import hosting, results
lazy from caribbean_stud.cli.terminal import company_screen
lazy from caribbean_stud.cli.terminal.coaching import show_review

_LONGEST_PHRASE = 40
_HELP = """Type an ante, or press Enter to repeat the last bet. Or:
  p  the paytable          d  automatic declaring on or off
  c  the coach's setting   s  add a phrase of your own to the shuffle
  v  review this sitting   #  the whole hash of the next deck
  q  quit                  leave  drop out of a tournament"""


def _hand_is_open(scene: Scene) -> bool:
    return bool(scene.you.play and scene.you.play.net is None)


def _read_phrase(phrase: str) -> str:
    if len(phrase) > _LONGEST_PHRASE:
        raise InputError(f"a phrase has up to {_LONGEST_PHRASE} characters")
    return check_seed(phrase)


class TableDialogue:
    def __init__(self, casino: Casino, player: int, rules: Rules, repeatable: bool, computers: int = 0) -> None:
        self.casino, self.player, self.repeatable, self.computers = casino, player, repeatable, computers
        self.chosen = self.rules = rules
        """The table that was asked for, and the one being played: an open hand or a tournament comes first."""
        self.phrase = ""
        self.last_bet = Bet.at(rules, rules.nearest_ante())
        self.first_round: int | None = None
        self.plays_on = False  # With little left, having declined to start again.

    def run(self, tournament_hands: int | None = None) -> None:
        started, scene = time.monotonic(), self._sit()
        is_resumed = scene.table.tournament is not None
        if tournament_hands is not None and not is_resumed:
            scene = hosting.start_tournament(self.casino, self.player, tournament_hands, self.computers)
        rules = self.casino.rules_at(self.player) if scene.table.tournament else self.chosen
        table_screen.welcome(scene, rules, practice=self.casino.db.path is None)
        if is_resumed:
            print("Your last tournament goes on first, on its own terms. To drop out of it, type leave.")
        elif _hand_is_open(scene):
            print(f"Your last hand is still on the {scene.table.rules} table.")
        elif scene.you.play and scene.you.play.by_clock:
            table_screen.table(scene, rules)
        with suppress(Leave, KeyboardInterrupt):
            while True:
                try:
                    self._round()
                except IllegalActionError as error:  # Another window, or the ten-minute rule, got there first.
                    complain(error)
        scene = self.casino.resume(self.player, self.chosen)
        kept = "tournament" if scene.table.tournament else "hand" if _hand_is_open(scene) else None
        if not kept:
            self.casino.leave(self.player)
        summary = tally(self.casino.db, self.player, since=self.first_round) if self.first_round else None
        balance = self.casino.players.get(self.player).balance
        table_screen.goodbye(balance, summary, time.monotonic() - started, kept if self.casino.db.path else None)

    def _sit(self) -> Scene:
        scene = self.casino.resume(self.player, self.chosen)
        if not scene.table.tournament and len(scene.table.computer_seats) != self.computers:
            scene = hosting.seat_computers(self.casino, self.player, self.computers)
        return scene

    def _round(self) -> None:
        scene, rules = self._sit(), self.casino.rules_at(self.player)
        if rules != self.rules:
            self.rules, self.last_bet = rules, Bet.at(rules, rules.nearest_ante())
        if not _hand_is_open(scene):
            scene = self._bet(scene)
        if scene.table.round and scene.you.play:
            round_id = scene.table.round.id
            self.first_round = self.first_round or round_id
            while scene.you.play and scene.you.play.actions:
                table_screen.table(scene, rules)
                scene = self._act(round_id, scene.you.play)
            table_screen.table(scene, rules)
        if scene.table.tournament and scene.table.tournament.is_over:
            self._end_tournament(scene.table.tournament.id)

    def _end_tournament(self, tournament: int) -> None:
        company_screen.result(results.result(self.casino.db, tournament, self.player))
        if not confirm("A rematch?", False):
            raise Leave
        hosting.rematch(self.casino, self.player)

    def _bet(self, scene: Scene) -> Scene:
        commitment = scene.table.commitment
        if scene.you.may_start_again and not (self.plays_on and scene.you.covers_a_bet):
            question = f"You have {scene.you.balance:,} left. Start again with {self.casino.players.bankroll:,}?"
            self.plays_on = not confirm(question, False)
            scene = scene if self.plays_on else self.casino.start_again(self.player)
        if not scene.you.covers_a_bet:
            print(f"{scene.you.balance:,} doesn't cover this table's lowest ante and its raise.")
            raise Leave
        table_screen.before_bet(scene)
        bet = None
        while bet is None:
            bet = ask(f"Ante [Enter: {table_screen.describe(self.last_bet)}; ? help; q quit]", self._read_bet)
            if not (scene := self.casino.look(self.player)).you.may_bet:
                return scene
        scene = self.casino.bet(
            self.player,
            commitment,
            bet.ante,
            jackpot=bool(bet.jackpot),
            bonus=bet.bonus or None,
            seed=self._seed(),
        )
        self.last_bet = bet
        return scene

    def _seed(self) -> str:
        """A phrase alone would be known to the house before it chose the next secret."""
        return self.phrase if self.repeatable else f"{self.phrase}/{secrets.token_urlsafe(16)}".removeprefix("/")

    def _read_bet(self, answer: str) -> Bet | None:
        if not answer:
            return self.last_bet
        if self._obey(answer.lower()):
            return None
        ante, jackpot, last = Bet.at(self.rules, answer).ante, self.rules.jackpot, self.last_bet
        self._require_affordable(ante)
        is_offered = jackpot and not jackpot.compulsory
        plays_jackpot = bool(jackpot and is_offered and confirm(f"Jackpot bet of {jackpot.bet:,}?", bool(last.jackpot)))
        if self.rules.bonus_pays is None:
            return Bet.at(self.rules, ante, plays_jackpot)

        def with_bonus(stake: str) -> Bet:
            none = stake.lower() in ("n", "no", "none") or not (bonus := Money(stake or last.bonus))
            return Bet.at(self.rules, ante, plays_jackpot, None if none else bonus)

        return ask(f"5+1 bonus, or 0 for none [Enter: {last.bonus:,}]", with_bonus)

    def _require_affordable(self, ante: Money) -> None:
        try:
            Round(self.rules).bet(1, ante, balance=self.casino.look(self.player).you.balance)
        except IllegalActionError as error:
            raise InputError(str(error)) from None  # So that the question is asked again.

    def _obey(self, command: str) -> bool:
        match command:
            case "?" | "h" | "help":
                print(_HELP)
            case "p":
                console().print(paytable(self.rules))
            case "d":
                automatic = not self.casino.players.get(self.player).auto_declare
                self.casino.configure(self.player, auto_declare=automatic)
                print("Jackpot hands are declared for you." if automatic else "You now declare for yourself.")
            case "c":
                question = "Coach: [w]arn before a mistake, [c]omment afterwards, or [o]ff?"
                self.casino.configure(self.player, coach=choose(question, {m.value: m for m in CoachMode}))
            case "v":
                show_review(self.casino.db, self.player, self.first_round or sys.maxsize)
            case "#":
                print(f"The hash of the next deck's secret is {self.casino.look(self.player).table.commitment}")
            case "leave":
                if self.casino.look(self.player).table.tournament and confirm("Drop out of the tournament?", False):
                    hosting.concede(self.casino, self.player)
            case "s":
                self.phrase = ask("A phrase to join to your random seed each round [Enter: none]", _read_phrase)
            case _:
                return False
        return True

    def _act(self, round_id: int, play: PlayView) -> Scene:
        advised = play.lesson if play.lesson and play.lesson.open else None
        if Action.DECLARE in play.actions:
            choices = {action.value: action for action in play.actions}
            move: Move | None = choose(
                "The dealer doesn't qualify. [d]eclare a jackpot hand, or [p]ass?", choices, one_key=True
            )
        else:
            move = ask_decision(
                play.hand.cards, play.exchange_fee if Action.EXCHANGE in play.actions else None, not advised
            )
        if move is None:
            return self.casino.hint(self.player)
        return self.casino.act(self.player, round_id, move, warn=not (advised and advised.first_choice))
