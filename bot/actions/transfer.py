"""Exporting and importing a whole campaign."""

import asyncio
from collections.abc import Awaitable, Callable

import msgspec

from bot import orders
from bot.actions.context import SECONDS_FOR_DISCORD, Context, carry_out
from bot.cards.card import Attachment, Card
from bot.cards.prompts import confirmation
from bot.parsing.exports import Export, check_size, read_export, write_export
from rules.gametime import count, date, day_of


@carry_out.register
async def export_campaign(order: orders.ExportCampaign, context: Context) -> list[Card]:
    context.require_gm("export the campaign")
    campaign = context.hosted.campaign
    data = write_export(context.hosted.name, campaign, context.server.discord_ids())
    lines = [
        f"{count(len(campaign.characters), 'character')} at {date(campaign.now)}, secrets included, history not.",
        "`/campaign import` reads it back, here or on another server.",
    ]
    file = Attachment(f"sawbones-day-{day_of(campaign.now)}.json", data)
    return [Card("The campaign, packed", lines, private=True, attachment=file)]


async def receive_import(size: int, download: Callable[[], Awaitable[bytes]], context: Context) -> list[Card]:
    context.require_gm("import a campaign")
    check_size(size)
    export = await asyncio.to_thread(read_export, await asyncio.wait_for(download(), SECONDS_FOR_DISCORD))
    campaign = context.hosted.campaign
    if not campaign.characters:
        # The options beside a public answer would show everyone the file, secrets and all.
        return [Card("", ["The file is sound."], private=True), *await _replace_campaign(export, context)]
    warning = (
        f"The file's {count(len(export.characters), 'character')} at {date(export.now)} replace this campaign's"
        f" {len(campaign.characters)} at {date(campaign.now)}. The GMs stay, and `/undo` takes it back."
    )
    order = orders.ImportCampaign(msgspec.json.encode(export).decode())
    return [confirmation("Import over this campaign?", warning, order)]


@carry_out.register
async def import_campaign(order: orders.ImportCampaign, context: Context) -> list[Card]:
    context.require_gm("import a campaign")
    return await _replace_campaign(await asyncio.to_thread(read_export, order.checked_file.encode()), context)


async def _replace_campaign(export: Export, context: Context) -> list[Card]:
    for character in export.characters:
        discord_id = export.players.get(character.owner or 0)
        character.owner = context.person_for(int(discord_id)) if discord_id and not character.hidden else None
    imported = export.campaign()
    context.draft.world = imported.world
    context.draft.characters.clear()
    context.draft.characters.update(imported.characters)
    visible = count(sum(not character.hidden for character in export.characters), "character")
    return await context.commit(Card("Campaign imported", [f"{visible} at {date(imported.now)}. `/party` shows them."]))
