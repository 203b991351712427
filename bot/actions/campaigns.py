"""A campaign's settings, its GMs, its beginning and end, and forgetting a user."""

import dataclasses

import msgspec
from msgspec.structs import asdict

from bot import orders
from bot.actions.turn import Turn, carry_out
from bot.cards import text
from bot.cards.card import Card, Colour, Section
from bot.cards.party import FIRST_COMMAND
from bot.cards.prompts import confirmation
from bot.cards.settings import conversions, settings_card
from bot.reading.names import read_name
from bot.storage.state import Game, GMs
from rules.campaign import Settings
from rules.errors import Refusal
from rules.gametime import count, date
from rules.roster import change_settings

MAX_CAMPAIGNS = 25
MAX_GMS = 25


@carry_out.register
async def set_settings(order: orders.ChangeSettings, turn: Turn) -> list[Card]:
    before = turn.game.campaign.settings
    if order.changes:
        turn.require_gm("change the settings")
    after = msgspec.convert(asdict(before) | order.changes, Settings)
    if after == before:
        return [settings_card(before, after)]
    if after.pools != before.pools:
        turn.edit_all(turn.known.characters.values())
    change_settings(turn.scene.campaign, after)
    card = settings_card(before, after)
    if after.pools != before.pools:
        card.sections.append(conversions(turn.game.view, turn.scene.campaign))
    return await turn.commit(card)


def _require_gm_or_manager(turn: Turn, what: str) -> None:
    if not turn.caller.manages_server:
        turn.require_gm(what)


@carry_out.register
async def name_gm(order: orders.NameGM, turn: Turn) -> list[Card]:
    gms, discord_ids = turn.game.gms, turn.server.discord_ids()
    if not order.user and not order.role:
        if order.remove:
            raise Refusal("Give the `user` or `role` who is to be GM no longer.")
        return [_gm_card("Who is GM", gms, discord_ids)]
    _require_gm_or_manager(turn, "name a GM")
    people, roles = set(), {order.role} if order.role else set()
    if order.user:
        people.add(person := turn.person_for(order.user))
        discord_ids[person] = order.user
    named = GMs(gms.people - people, gms.roles - roles) if order.remove else GMs(gms.people | people, gms.roles | roles)
    if named == gms:
        raise Refusal("They are not named as a GM." if order.remove else "They are already named as a GM.")
    if len(named.people) + len(named.roles) > MAX_GMS:
        raise Refusal(f"A campaign names at most {MAX_GMS} GMs. A role can hold any number.")
    card = _gm_card("A GM steps down" if order.remove else "A GM is named", named, discord_ids)
    await turn.save(dataclasses.replace(turn.game, gms=named), (card,))
    return [card]


def _gm_card(title: str, gms: GMs, discord_ids: dict[int, int]) -> Card:
    """The mentions are in a section that is not `told`, so that no Discord id reaches history."""
    named = [f"<@{discord_ids[person]}>" for person in gms.people] + [f"<@&{role}>" for role in gms.roles]
    section = Section("GMs", sorted(named) or ["Whoever has Manage Server"])
    return Card(title, sections=[section], footer="Manage Server may always name a GM.")


@carry_out.register
async def new_campaign(order: orders.NewCampaign, turn: Turn) -> list[Card]:
    _require_gm_or_manager(turn, "start a campaign")
    if turn.game.channel == turn.caller.channel:
        raise Refusal("This channel already has its own campaign, {}. `/campaign delete` ends it.", turn.game.name)
    if sum(bool(channel) for channel in turn.server.games) >= MAX_CAMPAIGNS:
        raise Refusal(f"A server holds {MAX_CAMPAIGNS} channel campaigns. `/campaign delete` ends one.")
    game = Game(turn.server.id, turn.caller.channel, read_name(order.name), gms=turn.game.gms if turn.is_gm else GMs())
    lines = ["This channel and its threads have their own campaign now. Other channels keep the server's."]
    card = Card(text.escape(game.name), lines, [Section("Next", [FIRST_COMMAND])], kicker="New campaign")
    card.footer = date(game.campaign.now)
    await turn.save(game, (card,))
    return [card]


@carry_out.register
async def delete_campaign(order: orders.DeleteCampaign, turn: Turn) -> list[Card]:
    turn.require_gm("delete the campaign")
    game = turn.game
    name = text.escape(game.name) or "the server's campaign"
    if not game.saved:
        raise Refusal("There is no campaign here to delete.")
    if not order.confirmed:
        loss = f"Its {count(len(game.campaign.characters), 'character')}, its history and its GMs go for good."
        warning = f"{loss} **This cannot be undone.** `/campaign export` keeps a copy."
        return [confirmation(f"Delete {name}?", warning, orders.DeleteCampaign(confirmed=True))]
    await turn.store.delete(game)
    turn.acted = True
    after = (
        "This channel is back in the server's campaign, and `/undo` now acts on that."
        if game.channel
        else "The next command starts a new one."
    )
    return [Card(f"Deleted: {name}", [after], colour=Colour.DEAD)]


@carry_out.register
async def forget_me(order: orders.ForgetMe, turn: Turn) -> list[Card]:
    if not order.confirmed:
        warning = (
            "Your Discord id leaves this server's records, history and undo included. Your characters stay with the GM,"
            " and you stop being a named GM. **This cannot be undone.**"
        )
        return [confirmation("Forget you?", warning, orders.ForgetMe(confirmed=True))]
    await turn.store.forget(turn.server, turn.caller.discord_id)
    turn.acted = True
    return [Card("Forgotten", ["Nothing here points to you, until you next change something."], private=True)]
