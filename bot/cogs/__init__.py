"""The slash commands. Each declares its options, makes an order of them, and hands it to the dispatcher."""

from bot.cogs.campaign import CampaignCommands
from bot.cogs.characters import CharacterCommands
from bot.cogs.combat import CombatCommands, HealCommands
from bot.cogs.fight import FightCommands
from bot.cogs.general import GeneralCommands
from bot.cogs.gm import GMCommands
from bot.cogs.history import HistoryCommands
from bot.cogs.time import TimeCommands
from bot.cogs.treat import TreatCommands

COGS = (
    CharacterCommands,
    FightCommands,
    CombatCommands,
    HealCommands,
    TreatCommands,
    TimeCommands,
    GeneralCommands,
    HistoryCommands,
    GMCommands,
    CampaignCommands,
)
