"""The cards about a campaign as a whole: its start, its GMs, its date, and the questions before it is lost."""

from bot.cards.core import text
from bot.cards.core.card import Button, Card, Section
from bot.cards.core.prompts import confirmation
from bot.cards.overview.party import FIRST_COMMAND
from bot.orders.campaign import DeleteCampaign, ImportCampaign
from bot.storage.state import WHOLE_SERVER, GMs, HostedCampaign
from rules.gametime import count
from rules.views import GMView, PlayersView

SERVERS_CAMPAIGN = "the server's campaign"


def campaign_name(hosted: HostedCampaign) -> str:
    return text.escape(hosted.name) or SERVERS_CAMPAIGN


def new_campaign_card(name: str, view: PlayersView) -> Card:
    lines = ["This channel and its threads have their own campaign now. Other channels keep the server's."]
    sections = [Section("Next", [FIRST_COMMAND])]
    return Card(text.escape(name), lines, sections, kicker="New campaign", footer=view.date())


def gm_card(title: str, gms: GMs, discord_ids: dict[int, int]) -> Card:
    mentions = [f"<@{discord_ids[person]}>" for person in gms.people] + [f"<@&{role}>" for role in gms.roles]
    section = Section("GMs", sorted(mentions) or ["Whoever has Manage Server"])
    return Card(title, sections=[section], footer="Manage Server may always name a GM.")


def date_card(view: PlayersView, title: str) -> Card:
    if view.world.calendar is None:
        footer = "The GM starts the Imperial calendar with /campaign date date:24 Jahrdrung 2512"
    else:
        footer = "The GM goes back to counting days with /campaign date date:none"
    return Card(title, [f"It is **{view.date()}**."], footer=footer)


def delete_question(hosted: HostedCampaign, could_restore: bool) -> Card:
    characters = count(len(hosted.campaign.characters), "character")
    if hosted.channel == WHOLE_SERVER:
        loss = f"Its {characters} and its history go for good. Its GMs stay."
    else:
        loss = f"Its {characters}, its history and its GMs go for good."
    warning = f"{loss} **This cannot be undone.** `/campaign export` keeps a copy."
    if not could_restore:
        warning += " Only the server's GM could import that again."
    order = DeleteCampaign(confirmed=True, campaign=hosted.id)
    return confirmation(f"Delete {campaign_name(hosted)}?", warning, order)


def import_question(hosted: HostedCampaign, incoming: GMView, pending_id: int) -> Card:
    current = hosted.campaign
    warning = (
        f"The file's {count(len(incoming.characters), 'character')} at {incoming.date()} replace this campaign's"
        f" {len(current.characters)} at {current.date()}. The GMs stay, and `/undo` takes it back."
    )
    card = confirmation(f"Import over {campaign_name(hosted)}?", warning, ImportCampaign(pending_id))
    # Unlike the usual Cancel, this one must also delete the uploaded file.
    card.controls[-1] = Button("Cancel", ImportCampaign(pending_id, cancelled=True), replaces=True)
    return card
