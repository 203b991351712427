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


def default_side(newcomer: Character) -> Side:
    """Extras are foes, unless they have a player. Anyone else joins the party."""
    return Side.FOE if newcomer.extra and not newcomer.owner else Side.PARTY


def change_profile(scene: Scene, character: Character, changes: Profile) -> None:
    check_profile(character.profile | changes)
    if Stat.W in changes:
        resize(character, changes[Stat.W])
    character.profile |= changes
    settle(scene, character)


def _leave_unattended(patients: list[Character]) -> list[Character]:
    for patient in patients:
        assert patient.bed
        patient.bed.carer = None
    return [each for each in patients if not each.death]


def dismiss_carers(campaign: Campaign, carers: list[Character]) -> list[Character]:
    """Stop these carers attending anyone. Returns their patients, who stay in bed unattended."""
    ids = {carer.id for carer in carers}
    return _leave_unattended(campaign.those(lambda each: each.bed and each.bed.carer in ids))


def change_side(campaign: Campaign, characters: list[Character], side: Side) -> list[Character]:
    """Change their side, and dismiss any carer who is now separated from their patient. Returns those patients."""
    return _change_sides(campaign, [(each, side) for each in characters])


def bring_back(campaign: Campaign, characters: list[Character]) -> list[Character]:
    """As `change_side`, for those who are away, each to the side that they left."""
    return _change_sides(campaign, [(each, Side.FOE if each.left_as_foe else Side.PARTY) for each in characters])


def _change_sides(campaign: Campaign, changes: list[tuple[Character, Side]]) -> list[Character]:
    attended = campaign.those(lambda each: each.bed and each.bed.carer) if changes else []
    carers = [(each, carer, carer.side is each.side) for each in attended if (carer := campaign.carer_of(each))]
    for character, side in changes:
        character.left_as_foe = side is Side.AWAY and (character.side is Side.FOE or character.left_as_foe)
        character.side = side
    parted = [
        patient
        for patient, carer, shared_a_side in carers
        if not carer.is_with(patient) or (shared_a_side and carer.side is not patient.side)
    ]
    return _leave_unattended(parted)


def set_hidden(campaign: Campaign, character: Character, hidden: bool) -> list[Character]:
    """Hide or reveal a character. Hiding a carer dismisses them. Returns the patients left unattended."""
    character.hidden = hidden
    return dismiss_carers(campaign, [character]) if hidden else []


def remove_characters(campaign: Campaign, characters: list[Character]) -> list[Character]:
    """Returns the remaining patients who are left unattended."""
    for character in characters:
        del campaign.characters[character.id]
        campaign.fighters.pop(character.id, None)
    return dismiss_carers(campaign, characters)


def change_settings(campaign: Campaign, settings: Settings) -> None:
    if settings.pools != campaign.settings.pools:
        convert = distribute if settings.pools == "distributed" else merge
        for character in campaign.characters.values():
            convert(character)
    campaign.world.settings = settings
