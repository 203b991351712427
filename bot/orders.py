"""What someone asks for, as data. A slash command makes an order; a button or a menu carries one."""

from enum import IntEnum
from typing import Literal

from msgspec import Struct

from rules.body import Location
from rules.campaign.conditions import BloodLoss, EffectKind
from rules.injuries.recording import InjuryKind
from rules.profile import Stat
from rules.tables.treatment import Procedure
from rules.timeline.loop import Pace
from rules.treatment.first_aid import Aid
from rules.treatment.modifiers import Hygiene

Who = str | int | None
"""A name as typed, an id from a button, or nothing: the only one who fits."""


class Order(Struct, frozen=True, array_like=True, omit_defaults=True):
    """Buttons already posted hold these, so a tag is never reused and a new field goes last, with a default."""


class Details(Struct, frozen=True, array_like=True, omit_defaults=True):
    """The options that `/character add` and `/character edit` share."""

    name: str | None = None
    profile: str | None = None
    wounds: int | None = None
    toughness: int | None = None
    dex: int | None = None
    intelligence: int | None = None
    skills: str | None = None
    fate: int | None = None
    player: int | None = None
    hidden: bool | None = None
    left_handed: bool | None = None


class AddCharacter(Order, frozen=True, tag=1):
    details: Details
    count: int | None = None


class EditCharacter(Order, frozen=True, tag=2):
    character: Who
    details: Details


class RemoveCharacter(Order, frozen=True, tag=3):
    character: Who
    confirmed: bool = False


class ClearExtras(Order, frozen=True, tag=4):
    pass


class Damage(Order, frozen=True, tag=5):
    character: Who
    wounds: int
    location: Location | None = None
    roll: int | None = None


class Hit(Order, frozen=True, tag=6):
    character: Who
    damage: int
    armour: int = 0
    location: Location | None = None
    attack_roll: int | None = None
    roll: int | None = None


class Injure(Order, frozen=True, tag=7):
    """`names` is the id of the unnamed critical that a menu was made for."""

    character: Who
    kind: InjuryKind
    location: Location | None = None
    critical: int | None = None
    bleeding: BloodLoss | None = None
    names: int | None = None
    note: str | None = None


class NameCritical(Order, frozen=True, tag=8):
    character: int
    names: int
    outcome: tuple[InjuryKind, BloodLoss | None] = (InjuryKind.NONE, None)


class Step(IntEnum):
    PREVIEW = 0
    SET_CONSCIOUSNESS = 1
    ROLL = 2


class Operate(Order, frozen=True, tag=9):
    """On a preview, `made_for` marks the injury, and Roll's `situation` sums up all that was shown.

    By making that preview, the healer's player has `offered` them, or the patient's player has `consented`.
    """

    procedure: Procedure
    patient: Who = None
    healer: Who = None
    location: Location | None = None
    hygiene: Hygiene = Hygiene.AVERAGE
    conscious: bool | None = None
    modifier: int | None = None
    secret: bool | None = None
    made_for: int | None = None
    offered: bool = False
    consented: bool = False
    step: Step = Step.PREVIEW
    situation: int = 0
    roll: int | None = None
    bleeding_roll: int | None = None


class GiveAid(Order, frozen=True, tag=10):
    """`injury` is the id of the one that a button was made for."""

    aid: Aid
    patient: Who = None
    healer: Who = None
    location: Location | None = None
    injury: int | None = None
    modifier: int | None = None
    roll: int | None = None


class RollTable(Order, frozen=True, tag=11):
    procedure: Procedure
    skill: int | None = None
    toughness: int | None = None
    critical: int = 0
    modifier: int = 0
    private: bool = False
    training: Literal["both", "healer", "surgeon", "neither"] = "both"
    hygiene: Hygiene = Hygiene.AVERAGE
    conscious: bool = False
    step: Step = Step.PREVIEW
    roll: int | None = None


class Heal(Order, frozen=True, tag=12):
    means: Literal["potion", "spell"]
    character: Who = None
    location: Location | None = None
    amount: str | None = None


class TakeTest(Order, frozen=True, tag=13):
    stat: Stat
    character: Who = None
    modifier: int = 0
    roll: int | None = None


class Care(Order, frozen=True, tag=14):
    patient: Who = None
    carer: Who = None
    location: Location | None = None
    stop: bool = False
    everyone: bool = False


class PassTime(Order, frozen=True, tag=15):
    """A button holds only at the game time `since`. The GM has accepted the dangers of injuries up to `accepted`."""

    pace: Pace
    seconds: int
    since: int | None = None
    accepted: int = 0
    carer: Who = None
    active: str | tuple[int, ...] = ()


class SpendFate(Order, frozen=True, tag=16):
    character: Who = None
    died_at: int | None = None


class ShowStatus(Order, frozen=True, tag=17):
    character: Who = None
    private: bool = False


class ShowParty(Order, frozen=True, tag=18):
    first: int = 0
    private: bool = False


class ShowHistory(Order, frozen=True, tag=19):
    character: Who = None
    skip: int = 0


class ShowHelp(Order, frozen=True, tag=20):
    topic: str = "start"


class Undo(Order, frozen=True, tag=21):
    redo: bool = False


class Correct(Order, frozen=True, tag=22):
    character: Who
    wounds: int | None = None
    location: Location | None = None
    insanity: int | None = None
    fate: int | None = None
    conscious: bool | None = None


class Overrule(Order, frozen=True, tag=23):
    """Set the time left on a condition, or with no `seconds` clear it. `what` is its label, or a menu's mark for it."""

    character: Who
    what: str | int | None = None
    seconds: int | None = None


class AddEffect(Order, frozen=True, tag=24):
    character: Who
    kind: EffectKind | None = None
    infection: bool = False
    location: Location | None = None
    seconds: int | None = None
    changes: str | None = None
    note: str | None = None


class ShowSecrets(Order, frozen=True, tag=25):
    pass


class ChangeSettings(Order, frozen=True, tag=26):
    changes: dict[str, str | bool]


class NameGM(Order, frozen=True, tag=27):
    user: int | None
    role: int | None
    remove: bool


class NewCampaign(Order, frozen=True, tag=28):
    name: str


class ExportCampaign(Order, frozen=True, tag=29):
    pass


class ImportCampaign(Order, frozen=True, tag=30):
    checked_file: str


class DeleteCampaign(Order, frozen=True, tag=31):
    confirmed: bool = False


class ForgetMe(Order, frozen=True, tag=32):
    confirmed: bool = False


class Cancel(Order, frozen=True, tag=33):
    """A public question is the GM's to cancel."""

    private: bool = True


NEED_NO_CAMPAIGN = (RollTable, ShowHelp, ForgetMe, Cancel)
