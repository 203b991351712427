"""A campaign: its settings, its clock and its characters."""

from typing import Literal

from msgspec import Struct

from rules.campaign.character import Character
from rules.gametime import FIRST_MORNING, Seconds
from rules.record import Record


class Settings(Struct, frozen=True, forbid_unknown_fields=True):
    treatment: Literal["tables", "basic"] = "tables"
    pools: Literal["single", "distributed"] = "single"
    shock: Literal["off", "on", "stagger"] = "off"
    toughness: Literal["on", "off"] = "on"
    coma: Literal["rising", "flat"] = "rising"
    secret_rolls: bool = False


class Campaign(Record):
    now: Seconds = FIRST_MORNING
    settings: Settings = Settings()
    characters: dict[int, Character] = {}
    last_id: int = 0

    def carer_of(self, patient: Character) -> Character | None:
        return self.characters.get(patient.bed.carer) if patient.bed and patient.bed.carer else None

    def new_id(self) -> int:
        self.last_id += 1
        return self.new_id() if self.last_id in self.characters else self.last_id
