"""Adding, changing and removing characters, and changing the campaign's settings."""

from rules.campaign import Campaign, Settings
from rules.campaign.character import Character, Side
from rules.errors import Refusal
from rules.pools import distribute, full_pools, merge, resize
from rules.profile import Profile, Skill, Stat, check_profile
from rules.scene import Scene
from rules.settling import settle

MAX_CHARACTERS = 500


def add_character(campaign: Campaign, name: str, profile: Profile, skills: tuple[Skill, ...] = ()) -> Character:
    check_profile(profile)
    if len(campaign.characters) >= MAX_CHARACTERS:
        raise Refusal(f"A campaign holds {MAX_CHARACTERS} characters. `/character clear` removes the extras.")
    pools = full_pools(profile[Stat.W], campaign.settings.pools == "distributed")
    character = Character(id=campaign.new_id(), name=name, profile={Stat.A: 1} | profile, pools=pools, skills=skills)
    newest = campaign.characters[list(campaign.characters)[-1]] if campaign.characters else None
    character.ordinal = newest.ordinal + 1 if newest else 1
    campaign.characters[character.id] = character
    return character


def change_profile(scene: Scene, character: Character, changes: Profile) -> None:
    check_profile(character.profile | changes)
    if Stat.W in changes:
        resize(character, changes[Stat.W])
    character.profile |= changes
    settle(scene, character)


def dismiss_carers(campaign: Campaign, carers: list[Character], *, only_of_party: bool = False) -> list[Character]:
    """Take these carers off their patients, who stay in bed unattended. Returns those patients."""
    ids = {carer.id for carer in carers}
    patients = campaign.those(lambda each: each.bed and each.bed.carer in ids and (each.present or not only_of_party))
    for patient in patients:
        assert patient.bed
        patient.bed.carer = None
    return patients


def change_side(campaign: Campaign, characters: list[Character], side: Side) -> list[Character]:
    """A carer who leaves the party stops attending those who stay in it. Returns the patients left unattended."""
    leaving = [each for each in characters if each.present and side is not Side.PARTY]
    for character in characters:
        character.left_as_foe = side is Side.AWAY and (character.side is Side.FOE or character.left_as_foe)
        character.side = side
    return dismiss_carers(campaign, leaving, only_of_party=True) if leaving else []


def set_hidden(campaign: Campaign, character: Character, hidden: bool) -> None:
    character.hidden = hidden
    if hidden:
        dismiss_carers(campaign, [character])


def remove_characters(campaign: Campaign, characters: list[Character]) -> None:
    dismiss_carers(campaign, characters)
    for character in characters:
        del campaign.characters[character.id]


def change_settings(campaign: Campaign, settings: Settings) -> None:
    if settings.pools != campaign.settings.pools:
        convert = distribute if settings.pools == "distributed" else merge
        for character in campaign.characters.values():
            convert(character)
    campaign.world.settings = settings
