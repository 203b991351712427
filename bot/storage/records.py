"""Records as the JSON that the database holds."""

from typing import TypeVar

import msgspec

Decoded = TypeVar("Decoded")


def as_json(record: object) -> str:
    return msgspec.json.encode(record).decode()


def as_checked_json(record: object) -> str:
    """Encode a record and check that it decodes, since a struct validates its ranges only when it is decoded."""
    written = as_json(record)
    msgspec.json.decode(written, type=type(record))
    return written


def optional_json(record: object | None) -> str | None:
    return None if record is None else as_json(record)


def optional_record(written: str | None, kind: type[Decoded]) -> Decoded | None:
    return None if written is None else msgspec.json.decode(written, type=kind)
