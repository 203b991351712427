"""Cards for a treatment or a correction that was given to one character or to several."""

from collections.abc import Mapping, Sequence

from bot.actions.context import Context
from bot.actions.finding import hidden_then_open
from bot.cards.card import Card
from bot.cards.patient import group_card
from bot.cards.wording import text
from rules.campaign.character import Character

_NAMES_IN_A_TITLE = 3


def cards_about(
    context: Context, characters: list[Character], title: str, openings: Mapping[int, Sequence[str]] = {}
) -> list[Card]:
    """A card for the hidden among them, and one for the rest.

    The first `{}` in `title` stands for their names. `openings` has the first lines about each character, by id.
    """
    cards = []
    for group in hidden_then_open(characters):
        heading = text.listed(group, _NAMES_IN_A_TITLE).join(title.split("{}", 1))
        if len(group) == 1:
            cards.append(context.card_about(group[0], heading, *openings.get(group[0].id, ())))
        else:
            cards.append(group_card(context.draft.as_it_stands(), group, context.log_for(group[0]), heading, openings))
    return cards


def noting_left_out(cards: list[Card], named: list[Character], affected: list[Character], sentence: str) -> list[Card]:
    """The cards, with a sentence on those who were named but not affected. Hidden ones get a private note."""
    ids = {each.id for each in affected}
    for group in hidden_then_open([each for each in named if each.id not in ids]):
        line, private = sentence.format(text.listed(group)), group[0].hidden
        if not (card := next((each for each in reversed(cards) if each.private or not private), None)):
            cards.append(card := Card("", private=True))
        card.lines.append(line)
    return cards
