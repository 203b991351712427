"""The pages of `/help`, which are the files in `pages/`."""

from importlib.resources import files

from bot.cards.core.card import Button, Card, Menu, Option, Section
from bot.orders.characters import AddCharacter, Details
from bot.orders.fight import ShowFight
from bot.orders.overview import ShowHelp, ShowStatus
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

# Each order must fit in its button's custom id. A longer one would be written to the database on every `/help`.
_EXAMPLE_CHARACTERS = {
    "1. Add Otto, a fighter": AddCharacter(Details("Otto", "WS 45 S 4 T 3 W 7 I 35", fate=1)),
    "2. Add Berta, a surgeon": AddCharacter(Details("Berta", "T 3 W 6 Dex 61 Int 55", skills="Heal Wounds,Surgery")),
    "3. Add two goblins": AddCharacter(Details("Goblin", "WS 25 S 3 T 3 W 5 I 20"), count=2),
}


def help_card(topic: str, view: View, *, is_gm: bool) -> Card:
    topic = topic if topic in TOPICS else "start"
    opening, *parts = (part.strip().split("\n") for part in _PAGES[topic].split("\n## "))
    options = [Option(name.upper() if name == "gm" else name.title(), name, about) for name, about in TOPICS.items()]
    buttons = _first_steps(view, is_gm=is_gm) if topic == "start" else []
    return Card(
        TOPICS[topic],
        opening,
        sections=[Section(heading, list(filter(None, lines))) for heading, *lines in parts],
        controls=[*buttons, Menu("More help", ShowHelp(), field="topic", options=options)],
        private=True,
    )


def _first_steps(view: View, *, is_gm: bool) -> list[Button]:
    """Buttons for the first steps, since a phone cannot paste a command or tap one inside an embed."""
    add = Button("Add a character", AddCharacter(Details()), "main", starts_row=True)
    if not is_gm:
        return [add, Button("Show the fight", ShowFight()), Button("See who needs what", ShowStatus())]
    taken = {fold(each.name) for each in view.characters.values()}
    steps = [
        Button(label, order)
        for label, order in _EXAMPLE_CHARACTERS.items()
        if fold(order.details.name or "") not in taken
    ]
    steps += [Button("4. Start the fight", ShowFight()), Button("5. See who needs what", ShowStatus())]
    return [add, steps[0]._replace(starts_row=True), *steps[1:]]
