"""Cards and titles for a command that acts on one character or on several."""

from collections.abc import Callable, Mapping, Sequence

from bot.actions.core.context import Context
from bot.cards.core import text
from bot.cards.core.card import Card
from bot.cards.treatment.patient import group_card
from rules.campaign.character import Character

Title = Callable[[list[Character]], str]
"""Makes a card's title from the characters whom the card is about."""

_NAMES_IN_A_TITLE = 3


def titled(singular: str, plural: str | None = None) -> Title:
    """A title from a template, whose first `{}` stands for the names. `plural` is the template for several."""

    def title(characters: list[Character]) -> str:
        template = plural if plural and len(characters) > 1 else singular
        return template.replace("{}", text.listed(characters, _NAMES_IN_A_TITLE), 1)

    return title


def hidden_then_open(characters: list[Character]) -> list[list[Character]]:
    """The hidden characters and then the visible ones, which never share a card. An empty group is left out."""
    groups = ([each for each in characters if each.hidden is hidden] for hidden in (True, False))
    return [group for group in groups if group]


def cards_about(
    context: Context, characters: list[Character], title: Title, openings: Mapping[int, Sequence[str]] = {}
) -> list[Card]:
    """A card for the hidden among them, and one for the rest. `openings` has each one's first lines, by id."""
    cards = []
    for group in hidden_then_open(characters):
        if len(group) == 1:
            cards.append(context.card_about(group[0], title(group), *openings.get(group[0].id, ())))
        else:
            cards.append(group_card(context.view_of(group[0]), [each.id for each in group], title(group), openings))
    return cards


def noting_left_out(cards: list[Card], named: list[Character], affected: list[Character], sentence: str) -> list[Card]:
    """Add a sentence that lists those who were named but not affected. Hidden ones go on a private card."""
    ids = {each.id for each in affected}
    for group in hidden_then_open([each for each in named if each.id not in ids]):
        line, private = sentence.format(text.listed(group)), group[0].hidden
        if not (card := next((each for each in reversed(cards) if each.private or not private), None)):
            cards.append(card := Card("", private=True))
        card.lines.append(line)
    return cards
