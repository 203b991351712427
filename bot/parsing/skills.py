"""Finding the medical skills in a skill list, or in the text of a whole entry."""

import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from enum import Enum, auto

from rapidfuzz import fuzz

from bot.parsing.pasted import plain, split_at_headings
from rules.errors import Refusal
from rules.profile import Skill

# In English, Polish and French.
_NAMES = {
    Skill.HEAL_WOUNDS: ("heal wounds", "leczenie ran", "traumatologie"),
    Skill.SURGERY: ("surgery", "chirurgia", "chirurgie"),
    Skill.CURE_DISEASE: ("cure disease", "leczenie chorob", "pathologie"),
} | {skill: (skill.lower(),) for skill in list(Skill)[3:]}
_OTHER_SPELLINGS = {
    Skill.HEAL_WOUNDS: r"heal(?:ing)?[\W_]*wounds?",
    Skill.SURGERY: r"surgeries",
    Skill.CURE_DISEASE: r"cure[\W_]*diseases?",
}
# Words that mean a skill in a list of skills, but nothing anywhere else.
_SHORTHAND = {
    Skill.HEAL_WOUNDS: r"(?<!of )(?<!wound[ -])(?<!wounds )heal(?:er|ing)?(?![ \t_-]*(?!and\b|surge|cure)[a-z])",
    Skill.SURGERY: r"surgeon(?!'|s\b)",
}
# The right words in another order or form, which are taken for slips.
_REWORDED = {
    Skill.HEAL_WOUNDS: r"wounds?[ -]heal(?:ing|er)|heal(?:s|ing of) wounds?|(?:cure|treat|tend) wounds?",
    Skill.CURE_DISEASE: r"disease[ -]cur(?:ing|er)|(?:cur(?:e|ing) of|curing|cures|heal|treat) diseases?",
}
_SOUND_ALIKES = ("cause disease", "carry disease", "leczenie koni", "chirurg", "chirurgien")
_NEAR_ENOUGH = 82

# A word broken at the end of a line, and words run together where the line break between them was lost.
_BROKEN_WORD = re.compile(r"(?<=[a-z])-\s+(?=[a-z])")
_RUN_TOGETHER = re.compile(r"(?<=[a-z]{2})(?=[A-Z][a-z])|(?<=[0-9])(?=[A-Z][a-z])")
_ENDS_A_SKILL = r"[,;.:/|&+\n•·]"
_CHANCE = r"(?:chances?|szans\w*|prawdopodobienstw\w*)"
_PERCENT = r"(?<![0-9+-])[0-9]{1,3} ?%"
_DOUBT_BEFORE = re.compile(
    rf"(?:\b{_CHANCE}|{_PERCENT}(?: de)?(?: {_CHANCE})?)"
    r"(?:(?: (?:of|de|na|for|to|have|having|knowing|either))*[ *_:-]*"
    r"| (?:of|de|na) [^,;.\n]{0,60}(?: or| and| lub| ou|/) ?"
    r"|[^,;.\n]{0,20}(?:\beach\b|\bfollowing\b|:)[^.\n]*)$"
    r"|\b(?:no|not|without|lacks|maybe|possibly|perhaps)[ *_]+$",
    re.IGNORECASE,
)
_DOUBT_AFTER = re.compile(
    rf"[ *_:-]*(?:[(\[] ?(?:{_PERCENT}|[^()]{{0,20}}{_CHANCE})"
    rf"|{_PERCENT}(?! ?(?:de )?{_CHANCE} (?:of|de|na)\b))",
    re.IGNORECASE,
)
# As in `Career skills`, where a second list is plainly the same character's.
_KIND_OF_LIST = re.compile(
    r"\b(?:career|racial|race|other|additional|extra|further|new|old|current|previous|basic|advanced|initial|starting"
    r"|general|special|combat|medical)[ *_]+$",
    re.IGNORECASE,
)
_NONE = re.compile(r"\W*none\b", re.IGNORECASE)


def _pattern(skill: Skill) -> re.Pattern[str]:
    names = [name.replace(" ", r"[\W_]*") for name in _NAMES[skill]]
    full = "|".join([*names, _OTHER_SPELLINGS.get(skill, names[0])])
    shorthand = f"|(?P<shorthand>{_SHORTHAND[skill]})" if skill in _SHORTHAND else ""
    return re.compile(rf"(?<![a-z])(?:{full}{shorthand})(?![a-z])", re.IGNORECASE)


_PATTERNS = {skill: _pattern(skill) for skill in _NAMES}


@dataclass
class SkillList:
    """The medical skills that a text gives and takes away, with notes on those that it only mentions."""

    given: set[Skill] = field(default_factory=set)
    taken: set[Skill] = field(default_factory=set)
    withheld: dict[Skill, str] = field(default_factory=dict)
    clears: bool = False

    def given_to_newcomer(self, pasted: Collection[Skill]) -> tuple[Skill, ...]:
        """As `applied_to`, but a dash before a skill that the stat block did not give can only be a bullet."""
        return _in_order({*self.applied_to(pasted), *self.taken.difference(pasted)})

    def applied_to(self, skills: Iterable[Skill]) -> tuple[Skill, ...]:
        kept = set() if self.clears else set(skills) - self.taken
        return _in_order(kept | self.given)

    def notes(self, skills: Iterable[Skill]) -> list[str]:
        """Why a character who ends with these skills lacks others that the text mentions."""
        return [f"{skill} was not granted: {why}." for skill, why in self.withheld.items() if skill not in skills]


def _in_order(skills: set[Skill]) -> tuple[Skill, ...]:
    return tuple(skill for skill in _NAMES if skill in skills)


def read_skills(text: str) -> SkillList:
    """Reads the `skills` option, where text under no heading is a skill list.

    >>> read_skills("Ride, Heal Wounds, -Surgery").applied_to([Skill.SURGERY])
    (<Skill.HEAL_WOUNDS: 'Heal Wounds'>,)
    """
    skills = SkillList(clears=bool(_NONE.match(text)))
    sections = list(_sections(plain(text)))
    has_heading = any(under is _Under.SKILLS for under, _ in sections)
    for under, section in sections:
        if under is _Under.SKILLS or (under is _Under.NOTHING and not has_heading):
            _read_list(section, skills, shorthand=True)
        elif under is _Under.NOTHING:
            _read_prose(section, skills, may_list=True)
        else:
            _note_misplaced(section, skills, under)
    return skills


def skills_in_entry(parts: list[str]) -> SkillList:
    """Reads the plain text around a profile, whose first part is what comes before it. Trappings grant nothing."""
    skills = SkillList()
    for place, part in enumerate(parts):
        for under, section in _sections(part):
            if under is _Under.SKILLS:
                _read_list(section, skills, shorthand=False)
            elif under is _Under.NOTHING:
                _read_prose(section, skills, may_list=place > 0)
            else:
                _note_misplaced(section, skills, under)
    return SkillList(given=skills.given | skills.taken, withheld=skills.withheld)


class _Under(Enum):
    """The heading over a section."""

    NOTHING = auto()
    SKILLS = auto()
    SKILLS_AGAIN = auto()  # A heading that has had its list, and so may open somebody else's.
    OTHER = auto()


def _sections(text: str) -> Iterator[tuple[_Under, str]]:
    """Each section, with the kind of its heading."""
    text = _RUN_TOGETHER.sub(" ", _BROKEN_WORD.sub("", text))
    opening, sections = split_at_headings(text)
    yield _Under.NOTHING, opening
    used: set[str] = set()
    under_skills = _Under.SKILLS
    for heading, section in sections:
        title = heading["skills"]
        if not title:
            yield _Under.OTHER, section
            continue
        if title.lower() in used and not _KIND_OF_LIST.search(text[max(0, heading.start() - 20) : heading.start()]):
            under_skills = _Under.SKILLS_AGAIN
        is_set_out = not title.islower() or section.startswith(":")
        if is_set_out and any(map(str.isalpha, section)):
            used.add(title.lower())
        yield under_skills, section


@dataclass(frozen=True)
class _Mention:
    """A skill's name, with a little of the text on either side."""

    skill: Skill
    spelling: str
    is_shorthand: bool
    before: str
    after: str

    @property
    def stands_alone(self) -> bool:
        opens = re.search(rf"(?:^|{_ENDS_A_SKILL}|\band)[\s*_(-]*$", self.before)
        return bool(opens and re.match(rf"[ *_)]*(?:$|{_ENDS_A_SKILL}|\(|and\b)", self.after))

    @property
    def in_a_sentence(self) -> bool:
        """Whether the words beside it make it something else, as in `a book on surgery` or `Surgery tools`."""
        if re.search(r"\.\s+(?:His|Her|Their) [^.\n]*$", self.before):
            return True
        if self.stands_alone:
            return False
        if re.match(r" (?:tools|kit|instruments|potions?|draughts?|scrolls?)\b", self.after, re.IGNORECASE):
            return True
        if self.spelling.islower() and re.search(r"\.\s+[A-Z][^.,;]* $", self.before):
            return True
        return bool(re.search(r"\b(?:of|on|about|for|from|after|needs?|needed|his|her|their|an?|the) $", self.before))


def _mentions(text: str) -> Iterator[_Mention]:
    for skill, pattern in _PATTERNS.items():
        for found in pattern.finditer(text):
            yield _Mention(
                skill=skill,
                spelling=found[0],
                is_shorthand=bool(found.lastgroup),
                before=text[max(0, found.start() - 120) : found.start()],
                after=text[found.end() : found.end() + 40],
            )


def _record(mention: _Mention, skills: SkillList, listed: bool) -> None:
    if mention.skill in skills.given:
        return
    if _DOUBT_BEFORE.search(mention.before) or _DOUBT_AFTER.match(mention.after):
        skills.withheld[mention.skill] = "the text does not give it for certain"
    elif not listed:
        skills.withheld.setdefault(mention.skill, "the text mentions it, but does not list it as a skill")
    elif re.search(r"(?:^|[\s,;])-$", mention.before):
        skills.taken.add(mention.skill)
    else:
        skills.given.add(mention.skill)


def _read_list(text: str, skills: SkillList, shorthand: bool) -> None:
    for mention in _mentions(text):
        if shorthand or not mention.is_shorthand or mention.stands_alone:
            _record(mention, skills, listed=not mention.in_a_sentence)
    _refuse_slips(text, skills)


def _read_prose(text: str, skills: SkillList, may_list: bool) -> None:
    """Under no heading, only a full name that is set out like an item of a list counts, and never in a title."""
    for mention in _mentions(text):
        if not mention.is_shorthand:
            among_titles = mention.spelling[0].isupper() and not re.search(r"\b[a-z]+ $", mention.before)
            set_out = (mention.stands_alone or among_titles) and not mention.in_a_sentence
            _record(mention, skills, listed=may_list and set_out)
    if may_list:
        _refuse_slips(" ".join(re.findall(r"\b[A-Z]\w+(?: \w+)?", text)), skills)


def _note_misplaced(text: str, skills: SkillList, under: _Under) -> None:
    """A skill's name among the trappings, or in a second list, grants nothing, but may be there by mistake."""
    for mention in _mentions(text):
        if under is _Under.SKILLS_AGAIN:
            skills.withheld.setdefault(mention.skill, "it is in a second list of skills, which may be someone else's")
        elif mention.stands_alone and not mention.is_shorthand:
            _record(mention, skills, listed=False)


def _refuse_slips(text: str, skills: SkillList) -> None:
    """Other skills are passed over, but a slip in a medical one would cost its owner up to −100."""
    words = re.findall(r"[^\W\d_]+", text)
    phrases = dict.fromkeys(" ".join(words[start : start + size]) for size in (1, 2, 3) for start in range(len(words)))
    for skill, names in _NAMES.items():
        if skill in skills.given | skills.taken or skill in skills.withheld:
            continue
        if reworded := _reworded(skill, text):
            raise _slip(reworded, skill)
        for phrase in phrases:
            if any(_is_slip(phrase.lower(), name) for name in names) and not any(_mentions(phrase)):
                raise _slip(phrase, skill)


def _reworded(skill: Skill, text: str) -> str | None:
    """Words such as `Wound Healing`, if they are set out as a skill and are not part of a sentence."""
    if skill not in _REWORDED:
        return None
    for found in re.finditer(rf"\b(?:{_REWORDED[skill]})\b", text, re.IGNORECASE):
        if found[0][0].isupper() or re.search(rf"(?:^|{_ENDS_A_SKILL})\s*$", text[: found.start()][-20:]):
            return found[0]
    return None


def _slip(phrase: str, skill: Skill) -> Refusal:
    return Refusal(f"“{{}}” is not a skill I know. Did you mean {skill}?", phrase)


def _is_slip(phrase: str, name: str) -> bool:
    # Skills that rhyme, such as Lore and Cure, are told apart by the first letter, unless that is all that differs.
    alike = phrase[0] == name[0] or name.endswith((phrase, phrase[1:]))
    return alike and phrase not in _SOUND_ALIKES and fuzz.ratio(phrase, name) >= _NEAR_ENOUGH
