"""A campaign's settings and date, its GMs, its beginning and end, and forgetting a user."""

import dataclasses

import msgspec
from msgspec.structs import asdict

from bot.account import Account, Accounts
from bot.actions.core.context import Context, run_action
from bot.cards.campaign.campaigns import (
    SERVERS_CAMPAIGN,
    campaign_name,
    date_card,
    delete_question,
    gm_card,
    new_campaign_card,
)
from bot.cards.campaign.settings import conversions, settings_card
from bot.cards.core import text
from bot.cards.core.card import Button, Card, Colour
from bot.cards.core.prompts import confirmation
from bot.orders.campaign import ChangeSettings, DeleteCampaign, ForgetMe, NameGM, NewCampaign, SetDate
from bot.parsing.dates import read_date, time_in
from bot.parsing.names import fold, read_name
from bot.storage.state import WHOLE_SERVER, GMs, HostedCampaign
from rules.calendar import ImperialDay
from rules.campaign import Settings, World
from rules.errors import Refusal
from rules.gametime import DAY, time_of_day
from rules.roster import change_settings

MAX_CAMPAIGNS = 25
MAX_GMS = 25


@run_action.register
async def set_settings(order: ChangeSettings, context: Context) -> list[Card]:
    before = context.hosted.campaign.settings
    if order.changes:
        context.require_gm("change the settings")
    after = msgspec.convert(asdict(before) | order.changes, Settings)
    card = settings_card(before, after)
    if after == before:
        return [card]
    change_settings(context.scene.campaign, after)
    if after.pools != before.pools:
        card.sections.append(conversions(context.hosted.view, context.players_view()))
    return await context.commit(card)


@run_action.register
async def set_date(order: SetDate, context: Context) -> list[Card]:
    before = context.hosted.campaign
    if order.date is not None:
        context.require_gm("set the date")
        context.draft.world.set_date(read_date(order.date, _year_of(before.world)))
    is_changed = context.draft.world != before.world
    card = date_card(context.players_view(), "The date is set" if is_changed else "Today")
    if is_changed:
        card.lines.append("No time has passed.")
        card.notes = [f"{before.date()} → **{context.draft.date()}**"]
    typed, clock = time_in(order.date or ""), time_of_day(before.now)
    if typed and typed.zfill(len(clock)) != clock:
        card.lines.append(f"⚠️ “{typed}” was not used: a date leaves the clock at {clock}. `/advance` moves it.")
    return await context.commit(card) if is_changed else [card]


def _year_of(world: World) -> int | None:
    return None if world.calendar is None else ImperialDay.numbered(world.calendar + world.now // DAY).year


def campaign_choices(context: Context, typed: str) -> dict[str, str]:
    """For autocomplete: a label for each of the server's campaigns that the caller may act on, by its id."""
    return {
        str(hosted.id): _label(hosted)
        for hosted in context.server.campaigns.values()
        if hosted.saved
        and (fold(typed) in fold(_name(hosted)) or fold(typed) == fold(_label(hosted)))
        and (context.caller.manages_server or context.is_gm_of(hosted))
    }


def _name(hosted: HostedCampaign) -> str:
    return hosted.name or text.sentence(SERVERS_CAMPAIGN)


def _label(hosted: HostedCampaign) -> str:
    """The date tells apart two campaigns that have the same name."""
    return f"{_name(hosted)} · {hosted.campaign.date()}"


def campaign_meant(context: Context, which: str | int | None) -> HostedCampaign:
    """The campaign that an option names, or by default this channel's. Clients may send a suggestion's label."""
    if which is None:
        return context.hosted
    found = [
        hosted
        for hosted in context.server.campaigns.values()
        if hosted.saved and fold(str(which)) in (str(hosted.id), fold(_name(hosted)), fold(_label(hosted)))
    ]
    if len(found) > 1:
        raise Refusal("Several campaigns are called {}. Pick one from the option's list.", found[0].name)
    if found:
        return found[0]
    if isinstance(which, int):
        raise Refusal("That campaign has been deleted.")
    raise Refusal("This server has no campaign called {}. Pick one from the option's list.", which[:60])


def has_own_campaign(context: Context) -> bool:
    """Whether this channel or thread has a campaign of its own, as opposed to playing the whole server's."""
    return context.hosted.channel in (context.caller.channel, context.caller.places[0])


def campaign_for_channel(context: Context, name: str) -> HostedCampaign:
    """An empty campaign for this channel, not yet saved. If a GM asks, it starts with the same GMs."""
    if sum(channel != WHOLE_SERVER for channel in context.server.campaigns) >= MAX_CAMPAIGNS:
        raise Refusal(f"A server holds {MAX_CAMPAIGNS} channel campaigns. `/campaign delete` ends one.")
    gms = context.named_gms(context.hosted) if context.is_gm else GMs()
    return HostedCampaign(server=context.server.id, channel=context.caller.channel, name=name, gms=gms)


@run_action.register
async def new_campaign(order: NewCampaign, context: Context) -> list[Card]:
    if not context.caller.manages_server:
        context.require_gm("start a campaign")
    if has_own_campaign(context):
        raise Refusal("This channel already has its own campaign, {}. `/campaign delete` ends it.", context.hosted.name)
    hosted = campaign_for_channel(context, read_name(order.name))
    card = new_campaign_card(hosted.name, hosted.view)
    await context.save(hosted, Accounts(Account(card.headline)))
    return [card]


@run_action.register
async def name_gm(order: NameGM, context: Context) -> list[Card]:
    hosted = campaign_meant(context, order.campaign)
    before, discord_ids = context.named_gms(hosted), context.server.discord_ids()
    of_campaign = "" if order.campaign is None else f" for {campaign_name(hosted)}"
    if not order.user and not order.role:
        if order.remove:
            raise Refusal("Give the `user` or `role` who is to be GM no longer.")
        return [gm_card(f"Who is GM{of_campaign}", before, discord_ids)]
    if not context.caller.manages_server:
        context.require_gm("name a GM", of=hosted)
    if order.user:
        discord_ids[context.person_for(order.user)] = order.user
    renamed = dataclasses.replace(hosted, gms=_gms_after(order, before, context))
    title = "A GM steps down" if order.remove else "A GM is named"
    card = gm_card(f"{title}{of_campaign}", renamed.gms, discord_ids)
    if context.is_gm_of(hosted) and not context.is_gm_of(renamed) and not order.remove:
        name = text.escape(context.caller.name)
        card.lines.append(f"⚠️ **{name} is no longer a GM**: once anyone is named, Manage Server is not enough.")
        stay = NameGM(user=context.caller.discord_id, role=None, remove=False, campaign=order.campaign)
        card.controls.append(Button(f"Keep {text.clip(context.caller.name, 20)} as a GM too", stay, "main"))
    # History takes the headline alone, so that it holds no Discord id.
    await context.save(renamed, Accounts(Account(card.headline)))
    return [card]


def _gms_after(order: NameGM, before: GMs, context: Context) -> GMs:
    people = {context.person_for(order.user)} if order.user else set()
    roles = {order.role} if order.role else set()
    if order.remove:
        after = GMs(before.people - people, before.roles - roles)
    else:
        after = GMs(before.people | people, before.roles | roles)
    if after == before:
        raise Refusal("They are not named as a GM." if order.remove else "They are already named as a GM.")
    if len(after.people) + len(after.roles) > MAX_GMS:
        raise Refusal(f"A campaign names at most {MAX_GMS} GMs. A role can hold any number.")
    return after


@run_action.register
async def delete_campaign(order: DeleteCampaign, context: Context) -> list[Card]:
    hosted = campaign_meant(context, order.campaign)
    context.require_gm("delete the campaign", of=hosted)
    if not hosted.saved:
        raise Refusal("There is no campaign here to delete.")
    if not order.confirmed:
        return [delete_question(hosted, could_restore=context.is_gm_of(context.server.campaign_in()))]
    was_played_here = hosted.id == context.hosted.id
    await context.delete(hosted)
    if hosted.channel == WHOLE_SERVER:
        consequence = "The next command starts a new one."
    elif was_played_here:
        consequence = f"This channel is back in {campaign_name(context.hosted)}, and `/undo` now acts on that."
    else:
        consequence = "This channel's campaign is untouched."
    return [Card(f"Deleted: {campaign_name(hosted)}", [consequence], colour=Colour.DEAD)]


@run_action.register
async def forget_me(order: ForgetMe, context: Context) -> list[Card]:
    if not order.confirmed:
        warning = (
            "Your Discord id leaves this server's records, history and undo included. Your characters stay with the GM,"
            " and you stop being a named GM. **This cannot be undone.**"
        )
        return [confirmation("Forget you?", warning, ForgetMe(confirmed=True))]
    await context.forget_caller()
    return [Card("Forgotten", ["Nothing here points to you, until you next change something."], private=True)]
