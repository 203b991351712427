"""A server with a GM and two players, who type commands and press buttons."""

import asyncio
import json
from typing import NamedTuple

from tests.standin.forms import answers_to, fields_of
from tests.standin.limits import walk
from tests.standin.payloads import BOT, EVERYONE, MANAGE_SERVER, snowflake, user
from tests.standin.waiting import PATIENCE, until

_COMMAND, _COMPONENT, _AUTOCOMPLETE, _FORM = 2, 3, 4, 5
_STRING, _USER, _ROLE, _ATTACHMENT = 3, 6, 8, 11


class NotSendable(Exception):
    """Discord's own client would not let the user send this."""


async def answer_to(reply):
    """Wait for its first real answer. `Reply.shows` waits for later ones.

    A late interaction need get no answer, so it is not waited for. Nor is one that has met a mishap.
    """
    if reply.late:
        return reply
    async with asyncio.timeout(PATIENCE):
        await reply.answered.wait()
    # On a busy machine the bot defers, and a public card then follows this private word.
    if reply.text == "Done.":
        await until(lambda: len(reply.messages) > 1 or reply.faults, reply)
    assert not reply.faults, f"Discord refused the answer: {reply.faults}"
    return reply


def _entry(menu, label):
    return next((option["value"] for option in menu.get("options", []) if option["label"].startswith(label)), None)


class Person(NamedTuple):
    table: "Table"
    name: str
    id: str
    channel: dict
    roles: tuple = ()

    @property
    def member(self):
        manages = self.table.managers in self.roles
        roles, permissions = [role["id"] for role in self.roles], str(EVERYONE | MANAGE_SERVER if manages else EVERYONE)
        return {"user": user(self.id, self.name), "roles": roles, "flags": 0, "permissions": permissions}

    @property
    def aside(self):
        """The same person, in the other channel."""
        return self.at(self.table.side)

    def at(self, channel):
        return self._replace(channel=channel)

    async def __call__(self, command, /, **options):
        """Type `/command option:value …`, and wait for the answer."""
        return await answer_to(await self.send(command, **options))

    async def send(self, command, /, **options):
        return await self._interact(_COMMAND, self._data(command, options))

    async def complete(self, command, option, typed=""):
        return await answer_to(await self._interact(_AUTOCOMPLETE, self._data(command, {option: typed}, option)))

    async def press(self, reply, label):
        return await answer_to(await self.click(*await until(lambda: reply.button(label), (label, reply))))

    async def click(self, message, custom_id):
        return await self._interact(_COMPONENT, {"custom_id": custom_id, "component_type": 2}, message=message)

    async def choose(self, reply, *labels):
        """For each label, pick the first entry that begins so, in the first menu of the reply that has them all."""
        for message in reply.messages.values():
            for menu in walk(message["components"]):
                values = [_entry(menu, label) for label in labels]
                if all(values):
                    data = {"custom_id": menu["custom_id"], "component_type": 3, "values": values}
                    return await answer_to(await self._interact(_COMPONENT, data, message=dict(message)))
        raise AssertionError(f"no menu offers {labels}: {reply}")

    async def fill(self, reply, answers=(), /, **more):
        """Send the form that a reply opened. Name fields by key or label, and a menu's entry by its label.

        The other fields keep their defaults.
        """
        values, components = answers_to(reply.form, dict(answers) | more), []
        for field in fields_of(reply.form).values():
            value = values[field["custom_id"]]
            answer = {"values" if isinstance(value, list) else "value": value}
            components.append({"type": 18, "component": {key: field[key] for key in ("type", "custom_id")} | answer})
        source = {"message": dict(reply.source)} if reply.source else {}
        data = {"custom_id": reply.form["custom_id"], "components": components}
        return await answer_to(await self._interact(_FORM, data, **source))

    async def context_menu(self, name, person):
        """Pick a command from the menu of this user."""
        assert any(command["name"] == name and command["type"] == 2 for command in self.table.discord.commands)
        resolved = {"users": {person.id: person.member["user"]}, "members": {person.id: person.member}}
        data = {"id": "1", "name": name, "type": 2, "target_id": person.id, "resolved": resolved}
        return await answer_to(await self._interact(_COMMAND, data))

    async def confirmed(self, command, /, **options):
        """Type a command, and press Confirm if asked."""
        reply = await self(command, **options)
        return await self.press(reply, "Confirm") if reply.button("Confirm") else reply

    async def export(self):
        (data,) = (await self("campaign export")).files.values()
        return data

    async def campaign(self):
        """The export, with its characters by name."""
        export = json.loads(await self.export())
        return export | {"characters": {each["name"]: each for each in export["characters"]}}

    def _data(self, command, given, focus=None):
        (name, *path), resolved = command.split(), {}
        known = {option["name"]: option for option in self.table.discord.typeable[command]}
        lacking = [name for name, option in known.items() if option.get("required") and name not in given]
        assert focus or not lacking, f"/{command} requires {lacking}"
        options = [
            {"name": name, "type": known[name]["type"], "value": self._value(known[name], value, resolved)}
            | ({"focused": True} if name == focus else {})
            for name, value in given.items()
        ]
        for depth, word in enumerate(reversed(path)):
            options = [{"name": word, "type": 1 + depth, "options": options}]
        return {"id": "1", "name": name, "type": 1, "options": options, "resolved": resolved}

    def _value(self, option, value, resolved):
        if option["type"] == _USER:
            resolved |= {"users": {value.id: value.member["user"]}, "members": {value.id: value.member}}
            return value.id
        if option["type"] == _ROLE:
            resolved["roles"] = {value["id"]: value}
            return value["id"]
        if option["type"] == _ATTACHMENT:
            attachment = self.table.discord.upload("campaign.json", value)
            resolved["attachments"] = {attachment["id"]: attachment}
            return attachment["id"]
        size, bound = (len(value), "length") if option["type"] == _STRING else (value, "value")
        choices = [choice["value"] for choice in option.get("choices") or []]
        if value not in (choices or [value]):
            raise NotSendable(f"{option['name']} is one of {choices}")
        if not option.get(f"min_{bound}", size) <= size <= option.get(f"max_{bound}", size):
            raise NotSendable(f"{option['name']} is out of range")
        return value

    async def _interact(self, kind, data, **more):
        guild = {"id": self.table.id, "locale": "en-US", "features": []}
        place = {"guild": guild, "guild_id": guild["id"], "channel": self.channel, "channel_id": self.channel["id"]}
        asker = {"member": self.member, "context": 0, "locale": "en-GB", "app_permissions": str(EVERYONE)}
        return await self.table.discord.interact({"type": kind, "data": data} | place | asker | more)


class Table:
    """`gm` has Manage Server; `ann` and `bob` do not. All its ids follow from the server's."""

    def __init__(self, discord, id=None):
        self.discord, self.id = discord, id or snowflake()
        ids = (str(int(self.id) + offset) for offset in range(1, 16))
        self.main, self.side = ({"id": next(ids), "type": 0, "name": name, "position": 0} for name in ("main", "side"))
        self.managers = {"id": next(ids), "name": "Managers", "permissions": str(MANAGE_SERVER), "position": 1}
        self.gm = Person(self, "gm", next(ids), self.main, (self.managers,))
        self.ann, self.bob = (Person(self, name, next(ids), self.main) for name in ("ann", "bob"))

    @property
    def guild(self):
        everyone = {"id": self.id, "name": "@everyone", "permissions": str(EVERYONE)}
        guild = {"id": self.id, "name": "Server", "unavailable": False, "owner_id": "2", "member_count": 4}
        members = [{"user": BOT, "roles": [], "flags": 0}]
        return guild | {"channels": [self.main, self.side], "roles": [everyone, self.managers], "members": members}

    async def invite(self):
        await self.discord.gateway.join(self.guild)
        return self
