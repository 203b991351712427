"""The slash commands. Each declares its options, makes an order of them, and hands it to the dispatcher."""

from bot.cogs.campaign import CampaignCommands
from bot.cogs.characters import CharacterCommands
from bot.cogs.fight import FightCommands
from bot.cogs.gm import GMCommands
from bot.cogs.harm import HarmCommands
from bot.cogs.history import HistoryCommands
from bot.cogs.overview import OverviewCommands
from bot.cogs.time import TimeCommands
from bot.cogs.treatment import HealCommands, TreatCommands, TreatmentCommands

COGS = (
    CharacterCommands,
    FightCommands,
    HarmCommands,
    HealCommands,
    TreatCommands,
    TreatmentCommands,
    TimeCommands,
    OverviewCommands,
    HistoryCommands,
    GMCommands,
    CampaignCommands,
)
