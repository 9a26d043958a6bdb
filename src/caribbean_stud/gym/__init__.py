"""Gymnasium environments for the game, and the exact score of any policy. Importing this registers them."""

try:
    import gymnasium
except ModuleNotFoundError:
    raise ModuleNotFoundError(
        "the environments need Gymnasium: pip install 'caribbean-stud[gym]'", name="gymnasium"
    ) from None

from caribbean_stud.gym.env import CaribbeanStudEnv
from caribbean_stud.gym.observation import EXCHANGE, FOLD, RAISE, Observation, Suit
from caribbean_stud.gym.vector import CaribbeanStudVectorEnv
lazy from caribbean_stud.gym.evaluation import Evaluation, evaluate
lazy from caribbean_stud.gym.policies import Policy, policy_of

__all__ = [
    "EXCHANGE",
    "FOLD",
    "RAISE",
    "CaribbeanStudEnv",
    "CaribbeanStudVectorEnv",
    "Evaluation",
    "Observation",
    "Policy",
    "Suit",
    "evaluate",
    "policy_of",
]

gymnasium.register(
    "CaribbeanStud-v0",
    entry_point="caribbean_stud.gym.env:CaribbeanStudEnv",
    vector_entry_point="caribbean_stud.gym.vector:CaribbeanStudVectorEnv",
)
