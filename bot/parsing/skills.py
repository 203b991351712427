"""Finding the medical skills in a pasted skill list."""

import re

from rapidfuzz import fuzz

from bot.parsing.names import fold
from rules.errors import Refusal
from rules.profile import Skill

_SPELLINGS = {
    Skill.HEAL_WOUNDS: re.compile(r"heal(?:ing)?[\W_]*wounds?|(?<![a-z])heal(?:er|ing)?(?![\s_-]*(?!and\b)[a-z])"),
    Skill.SURGERY: re.compile(r"(?<![a-z])surge(?:ry|on)"),
    Skill.CURE_DISEASE: re.compile(r"cure[\W_]*diseases?"),
}


def read_skills(text: str) -> tuple[Skill, ...]:
    """Other skills are passed over, but a slip in a medical one would cost its owner up to −100, so it is refused."""
    folded = fold(text)
    skills = tuple(skill for skill, spelling in _SPELLINGS.items() if spelling.search(folded))
    for entry in re.split(r"[,;/|&+.]| and ", folded):
        for skill in Skill:
            if skill not in skills and fuzz.ratio(entry.strip(), skill.lower()) >= 82:
                raise Refusal(f"“{{}}” is not a skill I know. Did you mean {skill}?", entry.strip())
    return skills
