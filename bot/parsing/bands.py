"""The names of numbered extras."""

from rules.campaign.character import Character

_DIGITS = "0123456789"


def band_and_number(name: str) -> tuple[str, int | None]:
    """
    >>> band_and_number("Goblin 12"), band_and_number("Snotling")
    (('Goblin', 12), ('Snotling', None))
    """
    band = name.rstrip(_DIGITS)
    number = name.removeprefix(band)
    return band.rstrip(), int(number) if number else None


def band_of(character: Character) -> str:
    """`Goblin` for the extra Goblin 3. It is empty for anyone else, and for an extra renamed without a number."""
    if not character.extra:
        return ""
    band, number = band_and_number(character.name)
    return "" if number is None else band
