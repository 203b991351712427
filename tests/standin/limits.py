"""What Discord would refuse, by the limits in its documentation."""

from tests.standin.forms import fields_of

_LONGEST_IN_EMBED = {"title": 256, "description": 4096, "name": 256, "value": 1024, "text": 2048}
_LONGEST_IN_COMPONENT = {"custom_id": 100, "label": 100, "value": 100, "description": 100, "placeholder": 150}
_BUTTON = 2


def walk(node):
    """Every object inside a JSON value."""
    if isinstance(node, dict):
        yield node
        node = list(node.values())
    if isinstance(node, list):
        for child in node:
            yield from walk(child)


def strings(node, *keys):
    return [part[key] for part in walk(node) for key in part if key in keys and isinstance(part[key], str)]


def embed_text(message):
    """The embeds' words from top to bottom, whatever the order of their keys."""
    order = ("author", "title", "description", "fields", "footer")
    parts = [{key: embed.get(key)} for embed in message.get("embeds") or [] for key in order]
    return strings(parts, *_LONGEST_IN_EMBED)


def _too_long(node, **longest):
    for key, most in longest.items():
        if any(len(words) > most for words in strings(node, key)):
            yield f"a {key} is over {most} characters"


def _too_many(node, **most):
    for key, many in most.items():
        if any(len(part.get(key) or []) > many for part in walk(node)):
            yield f"there are over {many} {key}"


def message_faults(message, files):
    """`message` may also be a form, or the data of an autocomplete answer."""
    components = message.get("components")
    yield from _too_many(message, embeds=10, fields=25, components=5, options=25, choices=25, attachments=10)
    yield from _too_long(message, content=2000)
    if "title" in message:
        yield from _too_long(message, title=45, custom_id=100, value=4000)
        yield from _too_long([{"label": part.get("label")} for part in components], label=45)
        for field in fields_of(message).values():
            yield from _too_long(field, placeholder=150 if "options" in field else 100)
            yield from _too_long(field.get("options"), **_LONGEST_IN_COMPONENT)
        return
    yield from _too_long(message.get("embeds"), **_LONGEST_IN_EMBED)
    yield from _too_long(components, **_LONGEST_IN_COMPONENT)
    yield from _too_long([part for part in walk(components) if part.get("type") == _BUTTON], label=80)
    yield from _too_long(message.get("choices"), name=100, value=100)
    if sum(map(len, embed_text(message))) > 6000:
        yield "the embeds hold over 6000 characters"
    if len(ids := strings(components, "custom_id")) != len(set(ids)):
        yield "a custom_id is used twice"
    if any(len(data) > 10 << 20 for data in files.values()):
        yield "a file is over 10 MiB"


def command_faults(commands):
    yield from _too_many(commands, options=25, choices=25)
    yield from _too_long(commands, description=100, value=100)
    yield from _too_long([{"name": part["name"]} for part in walk(commands) if "description" in part], name=32)
    for command in commands:
        if sum(map(len, strings(command, "name", "description", "value"))) > 8000:
            yield f"/{command['name']} is over 8000 characters"
    for part in walk(commands):
        required = [bool(option.get("required")) for option in part.get("options") or []]
        if required != sorted(required, reverse=True):
            yield f"{part['name']} has a required option after an optional one"
