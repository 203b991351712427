"""The export file: writing one, and checking all of one before anything is imported."""

import json
import re
from typing import Annotated, Literal

import msgspec
from msgspec import Meta
from msgspec.structs import asdict, fields

from bot.parsing.names import name_key, tidy
from bot.parsing.upgrades import (
    Format3Character,
    Format3World,
    rename_lookalikes,
    upgrade_from_format_1,
    world_from_format_3,
)
from rules.campaign import Campaign, World
from rules.campaign.character import Character
from rules.campaign.state import in_order
from rules.errors import Refusal
from rules.record import Id
from rules.roster import MAX_CHARACTERS
from rules.validation import faults, world_faults

VERSION = 4
MAX_BYTES = 8 * 2**20

# In bytes. Commands add no injury or effect to a character past this size, so that a full campaign fits in an export.
FULL_RECORD = 6000
# Secrets do not count towards that size, so an import allows for a secret behind every injury.
LARGEST_RECORD = 30_000

# Parsing JSON and normalising text both hold the GIL, so their input is limited. No real export is near the limits.
_MOST_VALUES = 700_000
_LONGEST_TEXT = 1000
_NOT_AN_EXPORT = "it is not a file from /campaign export"
_TEXT_OR_NEW_VALUE = re.compile(rb'"(?:[^"\\]++|\\.)*+"?|([\[,])', re.DOTALL)


class Export(World, omit_defaults=False, kw_only=True):
    """A campaign's world, whose fields stand at the top of the file, and its characters.

    `players` gives the Discord id of each number that stands as a character's `owner`.
    """

    format: Literal["sawbones-campaign"]
    version: Annotated[int, Meta(ge=1, le=VERSION)]
    name: str = ""
    players: dict[Id, Annotated[str, Meta(pattern=r"^[1-9][0-9]{0,18}\Z")]] = {}
    characters: Annotated[list[Character], Meta(max_length=MAX_CHARACTERS)]

    def campaign(self) -> Campaign:
        world = World(**{field.name: getattr(self, field.name) for field in fields(World)})
        return Campaign(world, in_order(self.characters))


class _Format3Campaign(Format3World, kw_only=True):
    characters: Annotated[list[Format3Character], Meta(max_length=MAX_CHARACTERS)]


def record_size(character: Character) -> int:
    return len(msgspec.json.encode(character))


def write_export(name: str, campaign: Campaign, discord_ids: dict[int, int]) -> bytes:
    characters = list(campaign.characters.values())
    export = Export(
        format="sawbones-campaign",
        version=VERSION,
        name=name,
        players={each.owner: str(discord_ids[each.owner]) for each in characters if each.owner in discord_ids},
        characters=characters,
        **asdict(campaign.world),
    )
    heading = dict.fromkeys(("format", "version", "name"))
    return _laid_out(msgspec.json.encode(heading | asdict(export)))


def _laid_out(written: bytes) -> bytes:
    return msgspec.json.format(written, indent=1) + b"\n"


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise Refusal(f"An import is at most {MAX_BYTES >> 20} MiB, and that file is larger. Nothing was changed.")


def read_export(data: bytes) -> Export:
    """Validate a whole file, and upgrade it to the newest format. A refusal says where in the file the fault is."""
    check_size(len(data))
    if sum(1 for token in _TEXT_OR_NEW_VALUE.finditer(data) if token[1]) > _MOST_VALUES:
        raise _refusal("$", "it holds more than an export can")
    try:
        document = json.loads(data, object_pairs_hook=_read_object)
    except json.JSONDecodeError as error:
        if not error.doc.lstrip().startswith("{"):
            raise _refusal("its start", _NOT_AN_EXPORT) from None
        cut_short = error.pos >= len(error.doc.rstrip()) or error.msg.startswith("Unterminated")
        cause = "it is cut short" if cut_short else error.msg
        raise _refusal(f"line {error.lineno}, column {error.colno}", cause) from None
    except UnicodeDecodeError as error:
        raise _refusal(f"byte {error.start}", "it is not UTF-8 text; save it as UTF-8") from None
    except (RecursionError, ValueError):
        raise _refusal("its start", "it nests too deeply, or holds an endless number") from None
    if not isinstance(document, dict) or document.get("format") != "sawbones-campaign":
        raise _refusal("$.format", _NOT_AN_EXPORT)
    if isinstance(document.get("version"), int) and document["version"] > VERSION:
        raise _refusal("$.version", f"it comes from a newer version of Sawbones; this one reads format {VERSION}")
    try:
        export = _decoded(document)
    except (msgspec.ValidationError, UnicodeError) as error:
        cause, _, place = str(error).partition(" - at ")
        raise _refusal(place or "$", cause.replace("Expected `str` of length >= 1", "it is blank")) from None
    for field in ("now", "settings"):
        if field not in document:
            raise _refusal("$", f"Object missing required field `{field}`")
    if export.version < 3:
        rename_lookalikes([list(export.campaign().characters.values())])
    _check_campaign(export)
    if export.version == 1:
        upgrade_from_format_1(export.characters, export.players)
    export.version = VERSION
    if len(_laid_out(msgspec.json.encode(export))) > MAX_BYTES:
        raise _refusal("$.characters", "it holds more than an export can")
    return export


def _decoded(document: dict[str, object]) -> Export:
    if document.get("version") == VERSION:
        return msgspec.convert(document, Export, str_keys=True)
    campaign = {field: value for field, value in document.items() if field in _Format3Campaign.__struct_fields__}
    heading = {field: value for field, value in document.items() if field not in campaign}
    old = msgspec.convert(campaign, _Format3Campaign, str_keys=True)
    upgraded = asdict(world_from_format_3(old, old.characters))
    upgraded["characters"] = [each.upgraded() for each in old.characters]
    return msgspec.convert(heading | upgraded, Export, str_keys=True)


def _read_object(pairs: list[tuple[str, object]]) -> dict[str, object]:
    """A JSON object with no duplicate key, and with every text in it tidied as if it had been typed."""
    found: dict[str, object] = {}
    for written, value in pairs:
        if (key := tidy(written[:_LONGEST_TEXT])) in found:
            raise _refusal(f"the key {key}", "it is given twice")
        found[key] = _tidied(value)
    return found


def _tidied(value: object) -> object:
    if isinstance(value, list):
        value[:] = map(_tidied, value)
    return tidy(value[:_LONGEST_TEXT]) if isinstance(value, str) else value


def _check_campaign(export: Export) -> None:
    campaign = export.campaign()
    seen: set[object] = set()
    if any(int(discord_id) >= 2**63 for discord_id in export.players.values()):
        raise _refusal("$.players", "that is not a Discord id")
    for field, cause in world_faults(campaign):
        raise _refusal(f"$.{field}", cause)
    for index, character in enumerate(export.characters):
        place = f"$.characters[{index}]"
        for field, key in (("id", character.id), ("name", name_key(character))):
            if key in seen:
                raise _refusal(f"{place}.{field}", f"another character has the same {field}")
            seen.add(key)
        if record_size(character) > LARGEST_RECORD:
            raise _refusal(place, "it has more injuries and effects than a character can hold")
        for field, cause in faults(campaign, character):
            raise _refusal(f"{place}.{field}", cause)


def _refusal(place: str, cause: str) -> Refusal:
    quoted = [tidy(text).replace("`", "")[:200] for text in (place, cause)]
    return Refusal("That file cannot be imported. At {}: {}. Nothing was changed.", quoted[0], quoted[1].rstrip("."))
