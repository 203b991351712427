"""The pages of `/help`, which are the files in `pages/`."""

from importlib.resources import files

from bot.cards.core.card import Button, Card, Menu, Option, Section
from bot.orders.characters import AddCharacter, Details
from bot.orders.fight import ShowFight
from bot.orders.overview import FirstStep, ShowHelp, ShowStatus
from bot.parsing.names import fold
from rules.views import View

TOPICS = {
    "start": "An evening in six commands",
    "characters": "Profiles, weapons, extras and foes",
    "combat": "Attacks, criticals, bleeding and magic",
    "treatment": "First aid and operations",
    "time": "Rest, care and clocks",
    "gm": "Undo, secrets, corrections and campaigns",
    "rulings": "Where the book is silent",
    "privacy": "What is stored about you",
}
_PAGES = {
    topic: files("bot.cards.overview").joinpath("pages", f"{topic}.md").read_text(encoding="utf-8") for topic in TOPICS
}

# Posted buttons hold these numbers.
FIRST_STEPS = {
    1: Button("Add Otto, a fighter", AddCharacter(Details("Otto", "WS 45 S 4 T 3 W 7 I 35", fate=1))),
    2: Button(
        "Add Berta, a surgeon",
        AddCharacter(Details("Berta", "T 3 W 6 A 0 Dex 61 Int 55", skills="Heal Wounds, Surgery")),
    ),
    3: Button("Add two goblins", AddCharacter(Details("Goblin", "WS 25 S 3 T 3 W 5 I 20"), count=2)),
    4: Button("Start the fight", ShowFight()),
    5: Button("See who needs what", ShowStatus()),
}


def help_card(topic: str, view: View, *, is_gm: bool) -> Card:
    topic = topic if topic in TOPICS else "start"
    opening, *parts = (part.strip().split("\n") for part in _PAGES[topic].split("\n## "))
    options = [Option(name.upper() if name == "gm" else name.title(), name, about) for name, about in TOPICS.items()]
    buttons = _opening_buttons(view, is_gm=is_gm) if topic == "start" else []
    return Card(
        TOPICS[topic],
        opening,
        sections=[Section(heading, list(filter(None, lines))) for heading, *lines in parts],
        controls=[*buttons, Menu("More help", ShowHelp(), field="topic", options=options)],
        private=True,
    )


def _opening_buttons(view: View, *, is_gm: bool) -> list[Button]:
    """A phone cannot paste a command, or tap one inside an embed."""
    add = Button("Add a character", AddCharacter(Details()))
    if is_gm:
        return [*step_buttons(view), add]
    return [add, Button("Show the fight", ShowFight()), FIRST_STEPS[5]]


def step_buttons(view: View, after: int = 0) -> list[Button]:
    """The steps after this one, without any that would add a name that is taken."""
    taken = {fold(each.name) for each in view.characters.values()}
    return [
        Button(f"{number}. {step.label}", FirstStep(number), "main", for_gm=True)
        for number, step in FIRST_STEPS.items()
        if number > after
        and not (isinstance(step.order, AddCharacter) and fold(step.order.details.name or "") in taken)
    ]
