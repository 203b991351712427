"""Finding the skills that Sawbones uses in a list of skills. A skill counts only as a whole item of the list."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field

from bot.parsing.lists import ASIDE, Found, Phrases, Unread, items_of, unwrapped
from bot.parsing.names import nearest
from bot.parsing.pasted import Section, before_headings, plain, section, sections
from rules.errors import Refusal
from rules.profile import Skill

# In English, Polish and French.
_SPELLINGS = {
    Skill.HEAL_WOUNDS: "heal wounds|heal wound|healing wounds|leczenie ran|traumatologie",
    Skill.SURGERY: "surgery|chirurgia|chirurgie",
    Skill.CURE_DISEASE: "cure disease|cure diseases|leczenie chorob|pathologie",
    Skill.STRIKE_MIGHTY_BLOW: "strike mighty blow|strike mighty blows|mighty blow|silny cios|coups puissants",
    Skill.STREET_FIGHTER: "street fighter|street fighting|street fight|bijatyka|bagarre",
    Skill.MARKSMANSHIP: "marksmanship|celne strzelanie|adresse au tir",
    Skill.DODGE_BLOW: "dodge blow|dodge blows|uniki|esquive",
    Skill.STRIKE_TO_STUN: "strike to stun|ogluszenie|coups assommants",
    Skill.ACROBATICS: "acrobatics|akrobatyka|acrobatie",
}
_SKILLS = Phrases(_SPELLINGS)
_SHORTHAND = Phrases(
    {Skill.HEAL_WOUNDS: "heal|healer|healing", Skill.SURGERY: "surgeon", Skill.DODGE_BLOW: "dodge"}
    | {Skill.MARKSMANSHIP: "marksman", Skill.STRIKE_MIGHTY_BLOW: "smb", Skill.ACROBATICS: "acrobat"}
)
_SKILL_BY_SPELLING = {spelling: skill for skill, spellings in _SPELLINGS.items() for spelling in spellings.split("|")}
_SKILL_BY_SPELLING |= dict.fromkeys(("wound healing", "cure wounds", "treat wounds"), Skill.HEAL_WOUNDS)
_SKILL_BY_SPELLING["disease curing"] = Skill.CURE_DISEASE
_NOT_MISSPELLINGS = (
    "cause disease",
    "carry disease",
    "leczenie koni",
    "chirurg",
    "chirurgien",
    "lore disease",
    "current wounds",
)

_DOUBT = re.compile(
    r"chance|szans|(?<![+0-9])[0-9]+ ?%|\b(?:no|not|never|or|if|only|lost|forgot\w*|maybe)\b|\?", re.IGNORECASE
)
# What follows these words is in doubt as far as the next comma, even past an `and`.
_DENIAL = re.compile(r"\b(?:no|not|never|without|lacks|learn\w*|chance of)\b[^,;.\n]*", re.IGNORECASE)
# In a list with no commas, the words on either side that show a name to be part of something else.
_PHRASE_BEFORE = re.compile(
    r"(?i:\b(?:of|on|na|de|for|from|in|to|or|and|no|not|never|without|lacks|needs?|learn\w+|wants?|has|had|an?|the)|%)\W*$"
    r"|\b[a-z]+(?:s|ed|ing) $"
)
_PHRASE_AFTER = re.compile(r"(?i)[ :(-]*(?:or\b|tools|kit|potion|scroll|book|is\b|was\b|[0-9]+ ?%(?! chance of))")


@dataclass
class SkillList:
    """The skills that a text gives, takes away with a minus, or only mentions. `clears` is for `none`."""

    given: set[Skill] = field(default_factory=set)
    taken: set[Skill] = field(default_factory=set)
    mentioned: set[Skill] = field(default_factory=set)
    clears: bool = False
    unread: Unread = field(default_factory=Unread)

    def given_to_newcomer(self, pasted: Collection[Skill]) -> tuple[Skill, ...]:
        """As `applied_to`, for a new character. A dash before a skill that they lack is a bullet, not a removal."""
        return SkillList(self.taken.difference(pasted)).applied_to(self.applied_to(pasted))

    def applied_to(self, skills: Iterable[Skill]) -> tuple[Skill, ...]:
        kept = self.given if self.clears else self.given | (set(skills) - self.taken)
        return tuple(skill for skill in Skill if skill in kept)

    def notes(self, skills: Collection[Skill]) -> list[str]:
        """A note for each skill that the text mentions but the character did not get."""
        why = "was not granted: it is not a whole item of their own list of skills"
        return [f"{skill} {why}." for skill in Skill if skill in self.mentioned and skill not in skills]


def read_skills(typed: str) -> SkillList:
    """The `skills` option, where text under no heading is the list.

    >>> read_skills("Ride, Heal Wounds, -Surgery").applied_to([Skill.SURGERY])
    (<Skill.HEAL_WOUNDS: 'Heal Wounds'>,)
    """
    text = plain(typed)
    headed, unheaded = sections(text), before_headings(text)
    own = [each for each in headed if each.kind == "skills"]
    skills = _read(own or [section("skills", unheaded)])
    others = [unheaded if own else "", *(each.listed + each.prose for each in headed if each.kind != "skills")]
    skills.unread.unused += items_of("\n\n".join(others))
    skills.clears = bool(re.match(r"(?i)\W*none\b", text))
    return skills


def skills_in(lists: list[Section]) -> SkillList:
    """The skills of a pasted entry, where a dash is a bullet. A section with no kind is a list with no heading."""
    skills = _read(lists)
    return SkillList(skills.given | skills.taken, mentioned=skills.mentioned, unread=skills.unread)


def _read(lists: list[Section]) -> SkillList:
    skills = SkillList()
    for kind, listed, prose in lists:
        # Split two words that have lost the line break between them.
        text = re.sub(r"(?<=[a-z]{2})(?=[A-Z][a-z])", " ", unwrapped(listed))
        # An `and` that is marked so does not end an item.
        text = _DENIAL.sub(lambda denial: denial[0].replace(" and ", " _and_ "), text)
        runs_on = bool(kind) and not re.search(r"[,;]|\w *\n\W*\w", text)
        skills.mentioned.update(found.meaning for found in _SKILLS.scan(f"{text} {prose}"))
        for marked in _items(text):
            item = marked.replace("_and_", "and")
            found = _whole_skills(item, runs_on=runs_on)
            if kind and (short := _SHORTHAND.whole(item)):
                found = [Found(short, 0, len(item))]
            for skill, start, _ in found:
                (skills.taken if re.search(r"(?<!\S)-$", item[:start]) else skills.given).add(skill)
            skills.unread.add_rest(item, [(start, end) for _, start, end in found])
        skills.unread.unused += items_of(prose)
        _refuse_misspellings(
            text if kind else " ".join(re.findall(r"[A-Z]\w+ [A-Z]\w+", text)), skills.given | skills.mentioned
        )
    skills.mentioned -= skills.taken
    return skills


def _items(text: str) -> list[str]:
    """A slash separates items only beside a known skill, so that Read/Write stays whole."""
    items: list[str] = []
    for item in items_of(text, _SKILLS):
        items += map(str.strip, item.split("/")) if _SKILLS.scan(item) or _SHORTHAND.scan(item) else [item]
    return list(dict.fromkeys(filter(None, items)))


def _whole_skills(item: str, *, runs_on: bool) -> list[Found[Skill]]:
    """The skills that make up an item. In a list that `runs_on` with no separators, each name is an item.

    So is a name that opens an item, if a capital or a dash follows it: the list may have ended with that line.
    """
    found = _SKILLS.scan(item)
    if not _DOUBT.search(item) and not re.search("[A-Za-z]", _SKILLS.without(ASIDE.sub("", item))):
        return [each for each in found if "(" not in item[: each.start].rpartition(")")[2]]
    return [
        each
        for each in found
        if (runs_on or (each.start == 0 and re.match(" [A-Z-]", item[each.end :])))
        and not _PHRASE_BEFORE.search(item[max(0, each.start - 20) : each.start])
        and not _PHRASE_AFTER.match(item, each.end)
        and not _DOUBT.search("".join(re.findall(r"^ ?\([^)]*", item[each.end :])))
    ]


def _refuse_misspellings(text: str, known: set[Skill]) -> None:
    """Refuse a misspelling of a known skill, which would otherwise be ignored like any unknown skill."""
    words = re.findall("[A-Za-z]+", _SKILLS.without(text))
    for phrase in dict.fromkeys(" ".join(words[at : at + size]) for size in (1, 2, 3) for at in range(len(words))):
        near = nearest(phrase, _SKILL_BY_SPELLING, least_score=85)
        if near and _SKILL_BY_SPELLING[near] not in known and phrase.lower() not in _NOT_MISSPELLINGS:
            raise Refusal(f"“{{}}” is not a skill I know. Did you mean {_SKILL_BY_SPELLING[near]}?", phrase)
