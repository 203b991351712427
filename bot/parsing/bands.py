"""The names of numbered extras."""

_DIGITS = "0123456789"


def band_and_number(name: str) -> tuple[str, int | None]:
    """
    >>> band_and_number("Goblin 12"), band_and_number("Snotling")
    (('Goblin', 12), ('Snotling', None))
    """
    band = name.rstrip(_DIGITS)
    number = name.removeprefix(band)
    return band.rstrip(), int(number) if number else None
