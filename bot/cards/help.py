"""The pages of `/help`, which are the files in `pages/`."""

from importlib.resources import files

from bot.cards.card import Card, Menu, Option, Section
from bot.orders.views import ShowHelp

TOPICS = {
    "start": "A first fight in five commands",
    "characters": "Profiles, extras and hidden NPCs",
    "combat": "Blows, criticals, bleeding and magic",
    "treatment": "First aid and operations",
    "time": "Rest, care and clocks",
    "gm": "Undo, secrets, corrections and campaigns",
    "rulings": "Where the book is silent",
    "privacy": "What is stored about you",
}
_PAGES = {topic: files("bot.cards").joinpath("pages", f"{topic}.md").read_text(encoding="utf-8") for topic in TOPICS}


def help_card(topic: str) -> Card:
    topic = topic if topic in TOPICS else "start"
    opening, *parts = (part.strip().split("\n") for part in _PAGES[topic].split("\n## "))
    options = [Option(name.upper() if name == "gm" else name.title(), name, about) for name, about in TOPICS.items()]
    return Card(
        TOPICS[topic],
        opening,
        sections=[Section(heading, list(filter(None, lines))) for heading, *lines in parts],
        controls=[Menu("More help", ShowHelp(), field="topic", options=options)],
        private=True,
    )
