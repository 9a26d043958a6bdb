"""Many separate tables, stepped together in NumPy."""

from typing import Any

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike

from caribbean_stud.game.errors import InputError, unknown
from caribbean_stud.game.money import Amount
from caribbean_stud.game.round import Round
from caribbean_stud.game.rules import RulesSource
from caribbean_stud.gym.episode import as_round, as_text
from caribbean_stud.gym.observation import DISCARD, EXCHANGE, NO_DISCARD, Array
from caribbean_stud.gym.table import Rounds, Table, read_render_mode
from caribbean_stud.odds.counting.pricing import read_count

_MOST_TABLES = 10_000_000
_DEALT_AHEAD = 16_384


class _Shoe:
    """Deals ahead, since a small deal is mostly NumPy's overhead. A new generator starts afresh."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._random: np.random.Generator | None = None
        self._left: list[Array] = []

    def next(self, random: np.random.Generator, count: int) -> Rounds:
        if count > _DEALT_AHEAD // 4:
            return self._table.deal(random, count)
        if random is not self._random or self._left[0].shape[1] < count:
            self._random, self._left = random, list(self._table.deal(random, _DEALT_AHEAD))
        rounds = Rounds(*(np.ascontiguousarray(part[:, :count]) for part in self._left))
        self._left = [part[:, count:] for part in self._left]
        return rounds


class CaribbeanStudVectorEnv(VectorEnv[Array, ArrayLike, Array]):
    """`CaribbeanStudEnv` many times over. One generator deals for all the tables, each from its own deck."""

    metadata = {"render_modes": ["ansi"], "render_fps": 1, "autoreset_mode": AutoresetMode.NEXT_STEP}  # noqa: RUF012

    def __init__(
        self,
        num_envs: int = 1,
        rules: RulesSource = None,
        ante: Amount | None = None,
        *,
        jackpot: bool = False,
        meter: Amount | None = None,
        render_mode: str | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
    ) -> None:
        self.num_envs = read_count(num_envs, "num_envs", _MOST_TABLES)
        self.table = Table(rules, ante, jackpot, meter)
        self.single_observation_space, self.single_action_space = self.table.spaces()
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self.render_mode = read_render_mode(render_mode, self.metadata)
        try:
            self.autoreset_mode = AutoresetMode(autoreset_mode)
        except ValueError:
            raise unknown("autoreset mode", autoreset_mode, (mode.value for mode in AutoresetMode)) from None
        self.metadata = self.metadata | {"autoreset_mode": self.autoreset_mode}
        self._shoe = _Shoe(self.table)
        self._dealt: Rounds | None = None
        self._over = np.zeros(self.num_envs, np.bool_)
        self._actions = np.zeros(self.num_envs, np.int64)

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Array, dict[str, Any]]:
        """`options={"reset_mask": mask}` deals again only at those tables."""
        super().reset(seed=seed)
        which = np.asarray((options or {}).get("reset_mask", np.ones(self.num_envs, np.bool_)))
        if which.shape != (self.num_envs,) or which.dtype != np.bool_:
            raise InputError(f"reset_mask is {self.num_envs} booleans, not {which.dtype} of the shape {which.shape}")
        self._deal(which)
        return self._rounds.observations(), self._info(which.copy())

    def step(self, actions: ArrayLike) -> tuple[Array, Array, Array, Array, dict[str, Any]]:
        rounds, was_over = self._rounds, self._over
        if self.autoreset_mode is AutoresetMode.DISABLED and was_over.any():
            raise ResetNeeded('some rounds are over: call reset(options={"reset_mask": terminated})')
        self._actions = chosen = self._read(actions)
        rewards = rounds.rewards.take(np.minimum(chosen, EXCHANGE) * self.num_envs + np.arange(self.num_envs))
        rewards[was_over] = 0
        exchanging = (chosen >= EXCHANGE) & (rounds.seen[DISCARD] == NO_DISCARD) & ~was_over
        if len(which := np.flatnonzero(exchanging)):
            rounds.put(which, self.table.exchange(rounds.take(which), rounds.hand[chosen[which] - EXCHANGE, which]))
        ended = ~(exchanging | was_over)
        self._over, final = ended.copy(), {}
        if self.autoreset_mode is AutoresetMode.SAME_STEP and ended.any():
            final = self._final(ended)
            self._deal(ended)
        else:
            self._deal(was_over)
        info = self._info(np.ones_like(ended)) | final
        return self._rounds.observations(), rewards, ended, np.zeros_like(ended), info

    def action_masks(self) -> Array:
        return np.asarray(self.table.masks.take(self._rounds.seen[DISCARD] != NO_DISCARD, 0))

    def round(self, which: int) -> Round:
        """The house's copy of one table's episode, deck and all: for checking, never for the agent."""
        return as_round(self.table.stakes, self._rounds, which, self._last_action(which))

    def render(self) -> Any:
        if self.render_mode is None:
            return gymnasium.logger.warn('nothing is rendered without a mode: pass render_mode="ansi" to make_vec()')
        stakes = self.table.stakes
        return tuple(as_text(stakes, self._rounds, which, self._last_action(which)) for which in range(self.num_envs))

    @property
    def _rounds(self) -> Rounds:
        if self._dealt is None:
            raise ResetNeeded("no cards have been dealt: call reset() first")
        return self._dealt

    def _last_action(self, which: int) -> int | None:
        return int(self._actions[which]) if self._over[which] else None

    def _read(self, actions: ArrayLike) -> Array:
        chosen = np.asarray(actions)
        if chosen.shape != (self.num_envs,):
            raise InputError(f"expected {self.num_envs} actions, one for each table, not the shape {chosen.shape}")
        return self.table.read_actions(chosen)

    def _deal(self, which: Array) -> None:
        if which.all():
            self._dealt = self._shoe.next(self.np_random, self.num_envs)
        elif len(places := np.flatnonzero(which)):
            self._rounds.put(places, self._shoe.next(self.np_random, len(places)))
        self._over &= ~which

    def _info(self, which: Array) -> dict[str, Any]:
        return {"action_mask": self.action_masks(), "_action_mask": which}

    def _final(self, ended: Array) -> dict[str, Any]:
        last = np.full(self.num_envs, None)
        last[ended] = np.fromiter(self._rounds.observations()[ended], object)
        info = self._info(ended.copy())
        return {"final_obs": last, "_final_obs": ended.copy(), "final_info": info, "_final_info": ended.copy()}
