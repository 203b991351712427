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
from bot.orders.combat import (
    Damage,
    Fall,
    Hit,
    Injure,
    NameCritical,
    ResolveCritical,
    ResolveCriticals,
    SpendFate,
    TakeTest,
)
from bot.orders.gm import AddEffect, Correct, Overrule, mark_of_held
from bot.orders.history import ShowHistory, ShowSecrets, Undo
from bot.orders.operations import (
    Consent,
    Operate,
    Operation,
    PreviewOperation,
    ReleasedOperate,
    RollOperation,
    RollTable,
    Step,
    mark_of,
)
from bot.orders.time import ClearField, EndFight, FirstAidAllRound, PassTime
from bot.orders.treatment import Care, GiveAid, Heal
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
    "ClearField",
    "Consent",
    "Correct",
    "Damage",
    "DeleteCampaign",
    "Details",
    "EditCharacter",
    "EndFight",
    "ExportCampaign",
    "Fall",
    "FirstAidAllRound",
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
    "Operation",
    "Order",
    "Overrule",
    "PassTime",
    "PreviewOperation",
    "ReleasedOperate",
    "RemoveCharacter",
    "ResolveCritical",
    "ResolveCriticals",
    "RollOperation",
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
    "mark_of",
    "mark_of_held",
]
