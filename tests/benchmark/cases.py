"""One case or more for every slash command. Each leaves the campaign as it found it."""

from typing import NamedTuple

from tests.benchmark.campaigns import ENTRY, PROFILE
from tests.standin.waiting import until


class Step(NamedTuple):
    """The GM types a command, and presses the button `then` on its card. An option may be a function of the table."""

    command: str
    options: dict
    then: str | None
    aside: bool
    # The answers to the form that the command, or the button, opens.
    form: dict | None = None

    async def __call__(self, table):
        gm = table.gm.aside if self.aside else table.gm
        options = {name: value(table) if callable(value) else value for name, value in self.options.items()}
        reply = await gm(self.command, **options)
        reply = await gm.press(reply, self.then) if self.then else reply
        return await gm.fill(reply, self.form) if self.form else reply


def step(command, /, then=None, aside=False, form=None, **options):
    return Step(command, options, then, aside, form)


class Typing(NamedTuple):
    command: str
    option: str
    typed: str

    async def __call__(self, table):
        return await table.gm.complete(*self)


class UserMenu(NamedTuple):
    """The GM picks this from the menu of Hans's player."""

    command: str
    then = None

    async def __call__(self, table):
        return await table.gm.context_menu(self.command, table.ann)


UNDO = step("undo")


class Case(NamedTuple):
    """`given` is done once for a run of samples, and undone after. `before` and `after` go round each sample."""

    timed: Step | Typing | UserMenu
    remark: str = ""
    given: tuple = ()
    before: tuple = ()
    after: tuple = ()
    private: bool = False

    @property
    def command(self):
        return self.timed.command

    @property
    def name(self):
        if isinstance(self.timed, UserMenu):
            return f"{self.command}, from a user's menu"
        if isinstance(self.timed, Typing):
            return f"Autocomplete, {self.remark}"
        return ", ".join(filter(None, [f"`/{self.timed.command}`", self.remark, self.timed.then]))

    async def check(self, reply):
        """A refusal or a picker would be quick, and prove nothing."""
        if isinstance(self.timed, Typing):
            assert reply.choices, self.name
        elif self.private:
            embeds = [embed for message in reply.messages.values() for embed in message["embeds"]]
            assert any(embed.get("title") for embed in embeds), (self.name, reply)
        else:
            await until(lambda: reply.public, (self.name, reply))  # A private answer may come first.


def change(command, remark="", /, given=(), **options):
    return Case(step(command, **options), remark, given, after=(UNDO,))


def look(command, remark="", given=(), /, private=False, **options):
    return Case(step(command, **options), remark, given, private=private)


def _injured(kind):
    return (step("injury", kind=kind, character="Hans", location="left leg", critical=3),)


_HURT = step("damage", character="Hans", wounds=1)
_ADD = step("character add", name="Ulla", profile=PROFILE)
_REMOVE = step("character remove", character="Karl", then="Confirm")
_NEW = step("campaign new", aside=True, name="Side")
_DELETE = step("campaign delete", aside=True, then="Confirm")
_FILLED = (_NEW, step("campaign import", aside=True, file=lambda table: table.file))
_NAME_GM = {"role": lambda table: table.managers}
_SURE = {"modifier": 100, "then": "Roll"}

AUTOCOMPLETE = Case(Typing("status", "character", "ha"), "a name")
PARTY = look("party")
STATUS = look("status", character="Greta")
PREVIEW = look("treat amputation", "preview", _injured("severed"))
DAMAGE = Case(_HURT, after=(UNDO,))
HISTORY = look("history", private=True)
NEWCOMERS_HISTORY = look("history", "of a newcomer", (_REMOVE, _ADD), private=True, character="Ulla")
_CRITICAL = (step("damage", character="Hans", wounds=16, location="left leg"),)
_MAIMED = (step("critical", character="Hans", location="left leg", result=12),)

CASES = [
    AUTOCOMPLETE,
    Case(Typing("treat first-aid", "patient", ""), "those who fit first"),
    Case(Typing("gm clear", "what", ""), "a condition"),
    PARTY,
    Case(step("party", aside=True, live=True), "live", before=_FILLED, after=(_DELETE,), private=True),
    STATUS,
    DAMAGE,
    change("hit", character="Hans", damage=25, attack_roll=39),
    change("hit", "damage rolled", character="Goblin 1", attacker="Hans"),
    change("damage", "on several", character="Hans, Doc, Goblin 1", wounds=1),
    change("fall", character="Hans", yards=4),
    change("critical", given=_CRITICAL, character="Hans", roll=61),
    Case(step("damage", character="Hans", wounds=16, location="body", then="Roll"), after=(UNDO, UNDO)),
    change("injury", kind="broken", character="Hans", location="left leg"),
    look("test", characteristic="I", character="Hans"),
    change("round", given=_injured("bleeding")),
    change("aftermath"),
    Case(step("aftermath", then="First aid all round"), after=(UNDO, UNDO)),
    change("fate", character="Karl"),
    change("fate", "on a critical", given=_MAIMED, character="Hans"),
    change("heal potion", character="Hans"),
    change("heal spell", character="Hans"),
    change("treat first-aid", patient="Hans"),
    change("treat staunch", given=_injured("bleeding")),
    change("treat infection", patient="Greta"),
    change("treat other", patient="Greta"),
    look("treat bleeding", "preview", _injured("bleeding")),
    look("treat fracture", "preview", patient="Greta"),
    PREVIEW,
    change("treat amputation", given=_injured("severed"), **_SURE),
    change("treat amputation", given=_injured("severed"), then="My dice", form={"roll": 80, "bleeding_roll": 80}),
    look("table", "preview", name="amputation", skill=58),
    look("table", name="amputation", skill=58, **_SURE),
    change("care", patient="Hans", carer="Doc"),
    look("rest", "its question"),
    change("rest", then="Confirm"),
    change("advance"),
    Case(UNDO, before=(_HURT,)),
    Case(step("redo"), before=(_HURT, UNDO), after=(UNDO,)),
    change("undo", "of one character", given=(_HURT, step("damage", character="Doc", wounds=1)), character="Hans"),
    HISTORY,
    NEWCOMERS_HISTORY,
    Case(UserMenu("Wounds"), private=True),
    Case(_ADD, given=(_REMOVE,), after=(UNDO,)),
    change("character add", "by its form", given=(_REMOVE,), form={"name": "Ulla", "profile": ENTRY}),
    change("character edit", character="Hans", toughness=4),
    change("character edit", "advances and armour", character="Hans", profile="WS +10", armour="mail coat, helmet"),
    Case(_REMOVE, after=(UNDO,)),
    change("character clear"),
    change("gm set", character="Hans", wounds=9),
    change("gm clock", character="Greta", days=3),
    change("gm clear", character="Greta", what="infected"),
    change("gm effect", character="Hans", note="Cursed", changes="WS -10", days=3),
    change("gm effect", "that burns", character="Hans", note="Burning", loses="D4", rounds=3),
    change("campaign date", date="24 Jahrdrung 2512"),
    look("gm secrets", private=True),
    change("campaign settings", "to distributed pools", pools="distributed"),
    Case(step("campaign gm", **_NAME_GM), after=(step("campaign gm", remove=True, **_NAME_GM),)),
    Case(_NEW, after=(_DELETE,)),
    look("campaign export", private=True),
    look("campaign import", "checking the file", private=True, file=lambda table: table.file),
    Case(
        step("campaign import", file=lambda table: table.file, then="Confirm"),
        before=(_HURT,),
        after=(UNDO, UNDO),
    ),
    Case(_DELETE, before=_FILLED),
    Case(step("forget-me", then="Confirm"), before=(_HURT, UNDO), private=True),
    look("help", private=True),
]

PING = look("ping")
FLOOR_AUTOCOMPLETE = Case(Typing("ping", "name", "ha"))
