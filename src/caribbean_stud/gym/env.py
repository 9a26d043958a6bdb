"""One seat, one round an episode."""

import operator
from typing import Any

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded

from caribbean_stud.game.money import Amount
from caribbean_stud.game.round import Round
from caribbean_stud.game.rules import RulesSource
from caribbean_stud.gym.episode import as_round, as_text
from caribbean_stud.gym.observation import EXCHANGE, Array
from caribbean_stud.gym.table import Rounds, Table, read_render_mode

_DEALT_AHEAD = 256  # NumPy takes little longer over this many rounds than over one.


class CaribbeanStudEnv(gymnasium.Env[Array, int | np.integer]):
    """Action 0 folds, 1 raises, and 2 to 6 exchange a card. An episode's rewards sum to its net in antes."""

    metadata = {"render_modes": ["ansi", "human"], "render_fps": 1}  # noqa: RUF012

    def __init__(
        self,
        rules: RulesSource = None,
        ante: Amount | None = None,
        *,
        jackpot: bool = False,
        meter: Amount | None = None,
        render_mode: str | None = None,
    ) -> None:
        self.table = Table(rules, ante, jackpot, meter)
        self.observation_space, self.action_space = self.table.spaces()
        self.render_mode = read_render_mode(render_mode, self.metadata)
        self._dealt_by: np.random.Generator | None = None
        self._ahead: dict[int | None, Rounds] = {}
        """The rounds dealt ahead, by the place of the card exchanged."""
        self._which = 0
        self._place: int | None = None
        self._last_action: int | None = None

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Array, dict[str, Any]]:
        super().reset(seed=seed)
        self._which += 1
        if self._which == _DEALT_AHEAD or self._dealt_by is not self.np_random:
            self._dealt_by, self._which = self.np_random, 0
            self._ahead = {None: self.table.deal(self.np_random, _DEALT_AHEAD)}
        self._place = self._last_action = None
        return self._show()

    def step(self, action: int | np.integer) -> tuple[Array, float, bool, bool, dict[str, Any]]:
        rounds = self._rounds
        if self._last_action is not None:
            raise ResetNeeded("the round is over: call reset() to deal another")
        try:
            chosen = int(action) if isinstance(action, np.bool_) else operator.index(action)
        except TypeError:
            raise self.table.bad_action(action) from None
        if not 0 <= chosen < self.table.actions:
            raise self.table.bad_action(action)
        reward = rounds.rewards.item(min(chosen, EXCHANGE), self._which)
        if chosen < EXCHANGE or self._place is not None:
            self._last_action = chosen
        else:
            self._place = place = chosen - EXCHANGE
            if place not in self._ahead:
                self._ahead[place] = self.table.exchange(rounds, rounds.hand[place])
        observation, info = self._show()
        return observation, reward, self._last_action is not None, False, info

    def action_masks(self) -> Array:
        """1 for each legal action. Libraries that mask actions look for this name."""
        return np.array(self.table.masks[0 if self._place is None else 1])

    def round(self) -> Round:
        """The house's copy of this episode, deck and all: for checking, never for the agent."""
        return as_round(self.table.stakes, self._rounds, self._which, self._last_action)

    def render(self) -> Any:
        if self.render_mode is None:
            return gymnasium.logger.warn('nothing is rendered without a mode: pass render_mode="ansi" to make()')
        text = as_text(self.table.stakes, self._rounds, self._which, self._last_action)
        return text if self.render_mode == "ansi" else print(text)

    @property
    def _rounds(self) -> Rounds:
        if not self._ahead:
            raise ResetNeeded("no cards have been dealt: call reset() first")
        return self._ahead[self._place]

    def _show(self) -> tuple[Array, dict[str, Any]]:
        if self.render_mode == "human":
            self.render()
        return self._rounds.seen[:, self._which].astype(np.int64), {"action_mask": self.action_masks()}
