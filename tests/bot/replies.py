"""What the bot sent, as plain text, held to Discord's limits."""

import re
from typing import NamedTuple

from tests.bot.buttons import Posted
from tests.standin.forms import default_of, fields_of

_COMMAND = re.compile(r"(?<!\\)<(/[-\w ]+):\d+>")
_ESCAPE = re.compile(r"\\.")
_SPAN = re.compile(r"`[^`]+`|\*\*(?=\w)|<[@#/t][^>]+>|[\u2600-\u27bf\U0001f300-\U0001faff]")


def plain(markdown):
    """As a reader sees it, with one kind of space and one kind of minus."""
    markdown = _COMMAND.sub(r"\1", markdown)
    return re.sub(r"\\(.)|\*\*|`", r"\1", markdown).replace("\xa0", " ").replace("−", "-")


def label_of(control):
    return control.get("label") or control["placeholder"]


class Shown(NamedTuple):
    """One message as it stood when it was sent, which is what a slow client would still show."""

    message: object
    private: bool
    content: str
    embeds: list
    rows: list
    files: dict
    pings: set
    # What it takes to read the controls: the orders that are too long for their custom ids, and the characters by id.
    long_orders: dict = {}
    names: dict = {}

    @classmethod
    def of(cls, message, cdn):
        """`message` is simcord's own record, which later edits change."""
        rows = [list(map(dict, row["components"])) for row in message.components]
        files = {file["filename"]: cdn.get(file["url"]) for file in message.attachments}
        shown = cls(
            message=message,
            private=bool(message.flags & 64),
            content=message.content,
            embeds=list(message.embeds),
            rows=rows,
            files=files,
            pings=set() if message.edited_timestamp else set(message.ping_user_ids),
        )
        shown.check_limits()
        return shown

    @property
    def controls(self):
        return [control for row in self.rows for control in row]

    def parts(self):
        """Each text, the most that Discord takes there, and whether it is read as markdown."""
        yield self.content, 2000, True
        for embed in self.embeds:
            yield embed.get("author", {}).get("name", ""), 256, False
            yield embed.get("title", ""), 256, True
            yield embed.get("description", ""), 4096, True
            for field in embed.get("fields", []):
                yield field["name"], 256, True
                yield field["value"], 1024, True
            yield embed.get("footer", {}).get("text", ""), 2048, False

    def check_limits(self):
        assert all(len(words) <= most for words, most, _ in self.parts())
        assert all(len(_SPAN.findall(_ESCAPE.sub("", words))) < 200 for words, _, markdown in self.parts() if markdown)
        assert 0 < sum(len(words) for words, _, _ in self.parts()) <= 6000
        assert all(len(embed.get("fields", [])) <= 25 for embed in self.embeds)
        assert all(len(data) <= 10 * 2**20 for data in self.files.values())
        assert len({control["custom_id"] for control in self.controls}) == len(self.controls)
        for control in self.controls:
            assert len(control["custom_id"]) <= 100
            assert len(label_of(control)) <= (150 if "options" in control else 80)
            if "options" in control:
                options = control["options"]
                assert 1 <= len({option["value"] for option in options}) == len(options) <= 25
                assert all(len(each.get(key) or "") <= 100 for each in options for key in ("value", "description"))
                assert all(1 <= len(each["label"]) <= 100 for each in options)

    @property
    def text(self):
        return "\n".join(plain(words) if markdown else words for words, _, markdown in self.parts() if words)


class Reply:
    """Every message that answered one command or press. `"3/8 W" in reply` searches them all.

    If the answer was a form, there are no cards, and `form` is simcord's result that holds it.
    `labels` and `rows` are for tests of wording. Other tests use `buttons`, `button_rows`, `find` and `offers`.
    `pings` has the ids of the users who are notified: those whom a new message both mentions in its content and lists
    in `allowed_mentions`.
    """

    def __init__(self, cards, refused=False, changed=False, form=None):
        self.cards, self.refused, self.changed, self.form = cards, refused, changed, form
        self.text = "\n".join(card.text for card in cards)
        self.private = all(card.private for card in cards)
        self.controls = [control for card in cards for control in card.controls]
        self.labels = list(map(label_of, self.controls))
        self.rows = [list(map(label_of, row)) for card in cards for row in card.rows]
        self.pings = {user for card in cards for user in card.pings}
        self.files = {name: data for card in cards for name, data in card.files.items()}

    def __contains__(self, words):
        return words.lower() in self.text.lower()

    def is_refusal(self, because):
        assert because.strip(), "name a phrase of the reason"
        return self.refused and because in self

    def __repr__(self):
        return f"<{'Refused' if self.refused else 'Reply'} {self.text[:2000]!r} {self.labels}>"

    @property
    def fields(self):
        """The form's text boxes and menus, by label."""
        return fields_of(self.form.modal) if self.form else {}

    @property
    def defaults(self):
        """What each field of the form holds at first, by label: its text, or the label of its preselected entry."""
        return {label: default_of(field) for label, field in self.fields.items()}

    @property
    def public(self):
        return Reply([card for card in self.cards if not card.private])

    @property
    def raw(self):
        """Every text that is read as markdown, as it was sent."""
        return "\n".join(words for card in self.cards for words, _, markdown in card.parts() if markdown)

    @property
    def markdown(self):
        """As the card wrote it, with each tappable command as code."""
        return _COMMAND.sub(r"`\1`", self.raw)

    @property
    def options(self):
        return [option["label"] for control in self.controls for option in control.get("options", [])]

    def choices(self):
        """Every button and menu entry: its label, its card, its control and its value."""
        for card in self.cards:
            for control in card.controls:
                for option in control.get("options", [control]):
                    yield option["label"], card, control, option.get("value")

    @property
    def button_rows(self):
        rows = (
            [Posted(card, each) for each in row if "options" not in each] for card in self.cards for row in card.rows
        )
        return list(filter(None, rows))

    @property
    def buttons(self):
        return [button for row in self.button_rows for button in row]

    @property
    def menus(self):
        return [Posted(card, each) for card in self.cards for each in card.controls if "options" in each]

    @property
    def orders(self):
        """Those of the buttons, and then those of the menus."""
        return [each.order for each in (*self.buttons, *self.menus)]

    def find(self, matcher):
        return [button for button in self.buttons if matcher == button]

    def label(self, matcher):
        (button,) = self.find(matcher)
        return button.label

    def menu(self, which):
        """The one menu that fits this matcher, or whose placeholder begins so."""
        fitting = [
            each for each in self.menus if (each.label.startswith(which) if isinstance(which, str) else which == each)
        ]
        assert len(fitting) == 1, (which, self)
        return fitting[0]

    def choice(self, wanted):
        """The card, control and value of the first button that fits a matcher, or None.

        A text finds the menu entry or button with that label, or else the first that begins so.
        """
        if not isinstance(wanted, str):
            return next(((*button, None) for button in self.find(wanted)), None)
        fitting = [choice for choice in self.choices() if choice[0].startswith(wanted)]
        return min(fitting, key=lambda choice: choice[0] != wanted)[1:] if fitting else None

    def offers(self, wanted):
        return bool(self.choice(wanted))
