"""Trains an agent that knows nothing of poker, and plots its exact regret as it learns.

python examples/train_agent.py [regret.png]
"""

import sys

import gymnasium
import numpy as np
from matplotlib.figure import Figure

from caribbean_stud.gym import Observation, evaluate, policy_of

TABLES = 1000
CHECKPOINTS = [round(10 ** (half / 2)) * TABLES for half in range(8)]
STATES = (10, 13, 13, 2)


def state(observations):
    """What the agent looks at: the kind of hand, its first two cards, and whether it holds the upcard's rank."""
    seen = Observation.of(observations)
    matches = (seen.ranks == seen.upcard[:, None]).any(1)
    return np.ravel_multi_index((seen.category, seen.ranks[:, 0], seen.ranks[:, 1], matches), STATES)


class Agent:
    """Monte Carlo control: an action is worth the mean of the rewards that it has brought."""

    def __init__(self):
        self.won, self.tried = np.zeros((2, np.prod(STATES), 2))

    def learn(self, observations, actions, rewards):
        taken = state(observations), actions
        np.add.at(self.won, taken, rewards)
        np.add.at(self.tried, taken, 1)

    def __call__(self, observations):
        return (self.won / np.maximum(self.tried, 1)).argmax(1)[state(observations)]


def train():
    """The regret at each checkpoint."""
    envs = gymnasium.make_vec("caribbean_stud.gym:CaribbeanStud-v0", TABLES)
    agent, random, played = Agent(), np.random.default_rng(1), 0
    envs.reset(seed=1)
    for checkpoint in CHECKPOINTS:
        while played < checkpoint:
            observations, _ = envs.reset()  # With no exchange, one step ends every round.
            actions = random.integers(2, size=TABLES)
            _, rewards, *_ = envs.step(actions)
            agent.learn(observations, actions, rewards)
            played += TABLES
        score = evaluate(agent, envs)
        print(f"{played:>10,} rounds. {score}", flush=True)
        yield float(score.regret)


def plot(regrets, path):
    figure = Figure(figsize=(8, 4.5), layout="constrained")
    axes = figure.subplots()
    axes.loglog(CHECKPOINTS, regrets, "o-", label="The agent")
    for name, label, style in [("always-raise", "Always raise", ":"), ("pair", "Raise a pair or better", "--")]:
        axes.axhline(float(evaluate(policy_of(name)).regret), color="gray", linestyle=style, label=label)
    axes.set(title="Learning Caribbean Stud", xlabel="Rounds played", ylabel="Exact regret, in antes a round")
    axes.grid(alpha=0.2)
    axes.legend()
    figure.savefig(path, dpi=120)
    print(f"Wrote {path}")


if __name__ == "__main__":
    plot(list(train()), sys.argv[1] if len(sys.argv) > 1 else "regret.png")
