"""Sets a paper. The same role, rules and paper number always give the same questions."""

from collections.abc import Sequence
from dataclasses import replace
from enum import StrEnum
from random import Random

from caribbean_stud.casino.drills.dealing import Dealing
from caribbean_stud.casino.drills.deciding import fresh_decision
from caribbean_stud.casino.drills.questions import Puzzle
from caribbean_stud.casino.drills.showdowns import full_table, one_hand
from caribbean_stud.casino.drills.steps import Payment, Skill
from caribbean_stud.game.rules import Rules, placard

LENGTH = 20
_TRIES = 40
_TABLE_SKILLS = (Skill.RAISES, Skill.ORDER, Skill.TURNING_UP, Skill.ENVY)


class Role(StrEnum):
    PLAYER = "player"
    DEALER = "dealer"

    @property
    def label(self) -> str:
        return f"{self.capitalize()}'s exam"


def set_question(role: Role, rules: Rules, paper: int, number: int) -> Puzzle:
    """`number` counts from 1."""
    random = Random(f"{role} {paper} {number}")
    if role is Role.PLAYER:
        return fresh_decision(rules, random)
    return _testing(_syllabus(rules, Random(str(paper)))[number - 1], rules, random)


def _syllabus(rules: Rules, random: Random) -> Sequence[Skill]:
    """Every skill that the table calls for, and the main ones several times."""
    jackpot = rules.jackpot
    repeats = {Skill.QUALIFYING: 3, Skill.READING: 4, Skill.RAISE: 5, Skill.CAP: 2, Skill.ANTE: 1, Skill.RAISES: 1}
    repeats |= {Skill.ORDER: 0, Skill.TURNING_UP: 1}
    optional = {
        Skill.JACKPOT: jackpot,
        Skill.ENVY: jackpot and jackpot.envy,
        Skill.BONUS: rules.bonus_pays,
        Skill.FEE: rules.exchange_fee is not None,
        Skill.BETS: any(placard.on_bets(rules)),
    }
    repeats |= {skill: 3 for skill, is_offered in optional.items() if is_offered}
    more = random.sample(list(repeats), LENGTH - len(repeats), counts=list(repeats.values()))
    return random.sample([*repeats, *more], LENGTH)


def _testing(skill: Skill, rules: Rules, random: Random) -> Puzzle:
    """One step of a round. Another skill stands in for one that these rules all but never call for."""
    is_shared = skill is Skill.CAP and rules.max_round_payout
    is_full = skill in _TABLE_SKILLS or (skill is not Skill.READING and random.random() < (0.7 if is_shared else 0.2))
    must_win = random.random() < 0.7  # Or most wagers would simply be taken.
    for _ in range(_TRIES):
        puzzle = (full_table if is_full else one_hand)(rules, random)
        steps = Dealing(puzzle).steps
        if fitting := [
            place
            for place, step in enumerate(steps)
            if step.skill == skill and not (must_win and isinstance(step, Payment) and step.line.net <= 0)
        ]:
            return replace(puzzle, only_step=random.choice(fitting))
    return replace(puzzle, only_step=random.randrange(len(steps)))
