"""What someone asks for, as data. A slash command makes an order; a button or a menu carries one."""

from bot.orders.base import Order, Several, Who
from bot.orders.campaigns import (
    ChangeSettings,
    DeleteCampaign,
    ExportCampaign,
    ForgetMe,
    ImportCampaign,
    NameGM,
    NewCampaign,
    SetDate,
)
from bot.orders.characters import AddCharacter, ClearExtras, Details, EditCharacter, RemoveCharacter
from bot.orders.combat import Damage, Hit, Injure, NameCritical, SpendFate, TakeTest
from bot.orders.gm import AddEffect, Correct, Overrule
from bot.orders.history import ShowHistory, ShowSecrets, Undo
from bot.orders.time import PassTime
from bot.orders.treatment import Care, GiveAid, Heal, Operate, RollTable, Step
from bot.orders.views import Cancel, ShowHelp, ShowParty, ShowStatus

NEED_NO_CAMPAIGN = (RollTable, ShowHelp, ForgetMe, Cancel)

__all__ = [
    "NEED_NO_CAMPAIGN",
    "AddCharacter",
    "AddEffect",
    "Cancel",
    "Care",
    "ChangeSettings",
    "ClearExtras",
    "Correct",
    "Damage",
    "DeleteCampaign",
    "Details",
    "EditCharacter",
    "ExportCampaign",
    "ForgetMe",
    "GiveAid",
    "Heal",
    "Hit",
    "ImportCampaign",
    "Injure",
    "NameCritical",
    "NameGM",
    "NewCampaign",
    "Operate",
    "Order",
    "Overrule",
    "PassTime",
    "RemoveCharacter",
    "RollTable",
    "SetDate",
    "Several",
    "ShowHelp",
    "ShowHistory",
    "ShowParty",
    "ShowSecrets",
    "ShowStatus",
    "SpendFate",
    "Step",
    "TakeTest",
    "Undo",
    "Who",
]
