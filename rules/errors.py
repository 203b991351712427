"""The one way in which a rule says no."""


class Verbatim(str):
    """A user's words inside a suggested command, where escapes would be copied along with them."""


class Refusal(Exception):
    """A message for the player. Users' own words go in `quoted`, one for each `{}`, so that a card can escape them."""

    def __init__(self, template: str, *quoted: str) -> None:
        super().__init__(template.format(*quoted))
        self.template = template
        self.quoted = quoted
