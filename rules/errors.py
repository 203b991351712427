"""The exception that rules raise to refuse a command."""


class Verbatim(str):
    """User text that must not be escaped, because it is part of a suggested command that will be copied."""


class Refusal(Exception):
    """An error for the player. User text goes in `quoted`, one for each `{}`, so that a card can escape it."""

    def __init__(self, template: str, *quoted: str) -> None:
        super().__init__(template.format(*quoted))
        self.template = template
        self.quoted = quoted
