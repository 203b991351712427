"""Exporting and importing a whole campaign."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial

from bot.actions.campaign.campaigns import campaign_for_channel, campaign_meant, has_own_campaign
from bot.actions.core.context import SECONDS_FOR_DISCORD, Action, Context, run_action
from bot.actions.core.workload import in_thread
from bot.cards.campaign.campaigns import campaign_name, import_question
from bot.cards.core import text
from bot.cards.core.card import Attachment, Card
from bot.orders.campaign import ExportCampaign, ImportCampaign
from bot.parsing.exports import Export, check_size, read_export, write_export
from bot.storage import pending
from bot.storage.pending import kept_import
from bot.storage.records import as_json
from bot.storage.state import HostedCampaign
from rules.campaign.draft import Patch
from rules.errors import Refusal
from rules.gametime import count, day_of
from rules.record import MAX_NAME
from rules.views import gm_view


@run_action.register
async def export_campaign(order: ExportCampaign, context: Context) -> list[Card]:
    hosted = campaign_meant(context, order.campaign)
    context.require_gm("export the campaign", of=hosted)
    campaign = (await context.store.with_characters(context.server, hosted)).campaign
    data = write_export(hosted.name, campaign, context.server.discord_ids())
    lines = [
        f"{count(len(campaign.characters), 'character')} at {campaign.date()}, secrets included, history not.",
        "`/campaign import` reads it back, here or on another server.",
    ]
    file = Attachment(f"sawbones-day-{day_of(campaign.now)}.json", data)
    return [Card(f"Packed: {campaign_name(hosted)}", lines, private=True, attachment=file)]


async def prepare_import(size: int, download: Callable[[], Awaitable[bytes]], context: Context) -> Action:
    """Download the file, which needs no lock, and return the action that imports it."""
    context.require_gm("import a campaign")
    check_size(size)
    data = await asyncio.wait_for(download(), SECONDS_FOR_DISCORD)
    return partial(_receive_import, data)


async def _receive_import(data: bytes, context: Context) -> list[Card]:
    context.require_gm("import a campaign")
    # Read under the server's lock, so that one server's imports cannot take all the worker threads.
    export = await in_thread(partial(read_export, data))
    hosted = context.hosted
    if export.name and not has_own_campaign(context):
        # The file is a channel's campaign, and must not replace the whole server's.
        hosted = campaign_for_channel(context, text.clip(export.name, MAX_NAME))
    if not hosted.campaign.characters:
        # Discord shows the command's file beside the first reply, so that reply must be private.
        return [Card("", ["The file is sound."], private=True), await _replace_campaign(hosted, export, context)]
    id = await context.store.keep_import(hosted, as_json(export))
    return [import_question(hosted, gm_view(export.campaign()), pending_id=id)]


@run_action.register
async def answer_import(order: ImportCampaign, context: Context) -> list[Card]:
    store, hosted = context.store, context.hosted
    file = await kept_import(store.database, hosted.id, order.pending_id)
    if order.cancelled:
        if file:
            await store.discard_import(hosted)
        return [Card("", ["Cancelled. Nothing has changed, and I have not kept the file."], private=True)]
    context.require_gm("import a campaign")
    if not file:
        raise Refusal("That file is no longer waiting: it was answered, or another came after it. Import it again.")
    return [await _replace_campaign(hosted, await in_thread(partial(read_export, file.encode())), context)]


async def _replace_campaign(hosted: HostedCampaign, export: Export, context: Context) -> Card:
    for character in export.characters:
        discord_id = export.players.get(character.owner or 0)
        character.owner = context.person_for(int(discord_id)) if discord_id and not character.hidden else None
    imported = export.campaign()
    visible = count(sum(not character.hidden for character in export.characters), "character")
    card = Card("Campaign imported", [f"{visible} at {imported.date()}. `/party` shows them."])
    if imported.in_a_fight:
        card.lines.append("A fight is on: `/fight` shows it.")
    if not hosted.board:
        card.footer = "A file holds no live board. /party live:True posts one."
    if hosted.id != context.hosted.id:
        card.lines.append(f"**{text.escape(hosted.name)}** is this channel's own campaign. The server's is untouched.")
    card.notes = card.lines
    await context.save(
        hosted,
        context.accounts(card),
        patch=Patch(imported.world, dict.fromkeys(hosted.campaign.characters) | dict(imported.characters)),
        is_import=True,
        also=[pending.delete_import(hosted.id)],
    )
    await context.store.scrub()
    return card
