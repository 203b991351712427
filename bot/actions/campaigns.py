"""A campaign's settings, its GMs, its beginning and end, and forgetting a user."""

import dataclasses

import msgspec
from msgspec.structs import asdict

from bot import orders
from bot.account import Account, Accounts
from bot.actions.context import Context, carry_out
from bot.cards.card import Card, Colour, Section
from bot.cards.party import FIRST_COMMAND
from bot.cards.prompts import confirmation
from bot.cards.settings import conversions, settings_card
from bot.cards.wording import text
from bot.parsing.names import read_name
from bot.storage.state import GMs, HostedCampaign
from rules.campaign import Settings
from rules.errors import Refusal
from rules.gametime import count, date
from rules.roster import change_settings

MAX_CAMPAIGNS = 25
MAX_GMS = 25


@carry_out.register
async def set_settings(order: orders.ChangeSettings, context: Context) -> list[Card]:
    before = context.hosted.campaign.settings
    if order.changes:
        context.require_gm("change the settings")
    after = msgspec.convert(asdict(before) | order.changes, Settings)
    if after == before:
        return [settings_card(before, after)]
    change_settings(context.scene.campaign, after)
    card = settings_card(before, after)
    if after.pools != before.pools:
        card.sections.append(conversions(context.hosted.view, context.scene.campaign))
    return await context.commit(card, notes=card.lines)


def _require_gm_or_manager(context: Context, what: str) -> None:
    if not context.caller.manages_server:
        context.require_gm(what)


@carry_out.register
async def name_gm(order: orders.NameGM, context: Context) -> list[Card]:
    gms, discord_ids = context.hosted.gms, context.server.discord_ids()
    if not order.user and not order.role:
        if order.remove:
            raise Refusal("Give the `user` or `role` who is to be GM no longer.")
        return [_gm_card("Who is GM", gms, discord_ids)]
    _require_gm_or_manager(context, "name a GM")
    people, roles = set(), {order.role} if order.role else set()
    if order.user:
        people.add(person := context.person_for(order.user))
        discord_ids[person] = order.user
    named = GMs(gms.people - people, gms.roles - roles) if order.remove else GMs(gms.people | people, gms.roles | roles)
    if named == gms:
        raise Refusal("They are not named as a GM." if order.remove else "They are already named as a GM.")
    if len(named.people) + len(named.roles) > MAX_GMS:
        raise Refusal(f"A campaign names at most {MAX_GMS} GMs. A role can hold any number.")
    card = _gm_card("A GM steps down" if order.remove else "A GM is named", named, discord_ids)
    await context.save(dataclasses.replace(context.hosted, gms=named), Accounts(Account(card.headline)))
    return [card]


def _gm_card(title: str, gms: GMs, discord_ids: dict[int, int]) -> Card:
    """The mentions are in a section that is not `told`, so that no Discord id reaches history."""
    named = [f"<@{discord_ids[person]}>" for person in gms.people] + [f"<@&{role}>" for role in gms.roles]
    section = Section("GMs", sorted(named) or ["Whoever has Manage Server"])
    return Card(title, sections=[section], footer="Manage Server may always name a GM.")


@carry_out.register
async def new_campaign(order: orders.NewCampaign, context: Context) -> list[Card]:
    _require_gm_or_manager(context, "start a campaign")
    if context.hosted.channel == context.caller.channel:
        raise Refusal("This channel already has its own campaign, {}. `/campaign delete` ends it.", context.hosted.name)
    if sum(bool(channel) for channel in context.server.campaigns) >= MAX_CAMPAIGNS:
        raise Refusal(f"A server holds {MAX_CAMPAIGNS} channel campaigns. `/campaign delete` ends one.")
    hosted = HostedCampaign(
        context.server.id,
        context.caller.channel,
        read_name(order.name),
        gms=context.hosted.gms if context.is_gm else GMs(),
    )
    lines = ["This channel and its threads have their own campaign now. Other channels keep the server's."]
    card = Card(text.escape(hosted.name), lines, [Section("Next", [FIRST_COMMAND])], kicker="New campaign")
    card.footer = date(hosted.campaign.now)
    await context.save(hosted, Accounts(Account(card.headline)))
    return [card]


@carry_out.register
async def delete_campaign(order: orders.DeleteCampaign, context: Context) -> list[Card]:
    context.require_gm("delete the campaign")
    hosted = context.hosted
    name = text.escape(hosted.name) or "the server's campaign"
    if not hosted.saved:
        raise Refusal("There is no campaign here to delete.")
    if not order.confirmed:
        loss = f"Its {count(len(hosted.campaign.characters), 'character')}, its history and its GMs go for good."
        warning = f"{loss} **This cannot be undone.** `/campaign export` keeps a copy."
        return [confirmation(f"Delete {name}?", warning, orders.DeleteCampaign(confirmed=True))]
    await context.store.delete(hosted)
    context.server = await context.store.load(hosted.server)
    context.hosted, context.deleted = context.server.campaign_in(*context.caller.places), hosted
    context.acted = True
    after = (
        "This channel is back in the server's campaign, and `/undo` now acts on that."
        if hosted.channel
        else "The next command starts a new one."
    )
    return [Card(f"Deleted: {name}", [after], colour=Colour.DEAD)]


@carry_out.register
async def forget_me(order: orders.ForgetMe, context: Context) -> list[Card]:
    if not order.confirmed:
        warning = (
            "Your Discord id leaves this server's records, history and undo included. Your characters stay with the GM,"
            " and you stop being a named GM. **This cannot be undone.**"
        )
        return [confirmation("Forget you?", warning, orders.ForgetMe(confirmed=True))]
    await context.store.forget(context.server, context.caller.discord_id)
    context.acted = True
    return [Card("Forgotten", ["Nothing here points to you, until you next change something."], private=True)]
