"""The GM's screen: the veiled foes' figures, the menus that move characters in and out, and the secrets."""

from bot.cards.core import text
from bot.cards.core.card import Card, Menu, Option, Section
from bot.cards.core.prompts import MOST_OPTIONS
from bot.cards.needs.buttons import next_steps
from bot.cards.needs.criticals import critical_words, waiting_criticals
from bot.cards.wording.blows import readiness
from bot.cards.wording.descriptions import describe
from bot.orders.gm import Move, MoveCharacters
from bot.parsing.bands import band_of
from rules.attacks.taking_part import can_be_brought_in, can_be_sent_off, can_sit_out
from rules.campaign.character import Character, Side
from rules.campaign.secrecy import secrets_of
from rules.views import GMView

_MOST_ROWS_IN_A_LIST = 25
_PURPOSES = {
    Move.SIT_OUT: "the foes' turn leaves them alone",
    Move.SEND_OFF: "they leave the scene",
    Move.BRING_IN: "they arrive, or take part again",
}
_OTHER_WAYS = {
    Move.SIT_OUT: "Each one that you choose makes room for another",
    Move.SEND_OFF: "`/character remove` and `/character edit` reach the rest",
    Move.BRING_IN: "`/character edit` with `hidden` or `side` reaches the rest",
}


def entries_for(view: GMView, move: Move) -> list[list[Character]]:
    """Who is in each entry of this menu, foes first. In Bring in, a band of like extras is one entry."""
    test = {Move.SIT_OUT: can_sit_out, Move.SEND_OFF: can_be_sent_off, Move.BRING_IN: can_be_brought_in}[move]
    characters = sorted(test(view), key=lambda each: each.side is not Side.FOE)
    return _in_bands(characters) if move is Move.BRING_IN else [[each] for each in characters]


def _in_bands(characters: list[Character]) -> list[list[Character]]:
    bands: dict[object, list[Character]] = {}
    for each in characters:
        likeness = band_of(each), each.side, each.hidden, each.weapons, frozenset(each.profile.items())
        bands.setdefault(likeness if band_of(each) else each.id, []).append(each)
    return list(bands.values())


def screen_card(view: GMView, recent: list[Section]) -> Card:
    """`recent` are history's latest secret entries."""
    veiled = sorted(
        view.those(lambda each: each.veiled), key=lambda each: (each.hidden or each.is_away, bool(each.death))
    )
    pending = [
        f"{text.name(each)}: {describe(each, secret, view.now)}"
        for each in view.those(lambda each: each.conditions and not each.death)
        for secret in secrets_of(each)
    ]
    hidden = _in_bands(view.those(lambda each: each.hidden and not each.veiled))
    card = Card("GM screen", footer="Older secret rolls are in /history.", private=True)
    card.lines = [_veiled_foe(view, each) for each in veiled[:_MOST_ROWS_IN_A_LIST]]
    card.lines += text.and_more(len(veiled) - _MOST_ROWS_IN_A_LIST, ": see `/status`")
    card.sections = [
        Section("Yet to come to light", pending),
        Section("Hidden NPCs", [f"**{text.escape(_name(each))}** · {text.standing(each[0])}" for each in hidden]),
        *recent,
    ]
    if not (veiled or pending or hidden or recent):
        card.lines.append("The players have seen everything.")
    card.controls = next_steps(view, view.those(lambda each: each.death and each.fate and (each.veiled or each.hidden)))
    for move in Move:
        entries = entries_for(view, move)
        if options := [Option(_name(each), each[0].id, _about(view, each[0])) for each in entries[:MOST_OPTIONS]]:
            card.controls.append(
                Menu(f"{move}: {_PURPOSES[move]}", MoveCharacters(move), "chosen", options, several=True)
            )
        if len(entries) > MOST_OPTIONS:
            card.lines.append(f"**{move}** lists {MOST_OPTIONS} of {len(entries)}. {_OTHER_WAYS[move]}.")
    return card


def _veiled_foe(view: GMView, foe: Character) -> str:
    facts = [f"{text.icon(foe)} {text.name(foe)} {'dead' if foe.death else text.hurt_points(foe)}"]
    facts += [critical_words(*each) for each in waiting_criticals([foe])[:1]]
    if not foe.death:
        facts += [*filter(None, [foe.restraint]), *readiness(view, foe)]
    facts.append(f"Fate\xa0{foe.fate}")
    return " · ".join([*facts, *_whereabouts(foe)])


def _name(band: list[Character]) -> str:
    return band[0].name if len(band) == 1 else f"{band_of(band[0])} ×{len(band)}"


def _whereabouts(character: Character) -> list[str]:
    return [word for word, holds in (("hidden", character.hidden), ("away", character.is_away)) if holds]


def _about(view: GMView, character: Character) -> str:
    side = "foe" if character.side is Side.FOE or character.left_as_foe else "party"
    state = _whereabouts(character) or ["sits out" if view.sits_out(character) else text.hurt_points(character)]
    weapon = [view.in_hand(character).name] if character.weapons else []
    return ", ".join([side, *state, *weapon])


def fate_note(view: GMView, fallen: list[Character]) -> Card:
    """Tells the GM that veiled foes who have just died have Fate, which the public card cannot say."""
    return Card(
        "", [f"{text.listed(fallen)} died with Fate to spend."], controls=next_steps(view, fallen), private=True
    )
