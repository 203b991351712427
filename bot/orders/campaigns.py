"""Orders about a campaign as a whole."""

from bot.orders.base import Order


class ChangeSettings(Order, frozen=True, tag=26):
    changes: dict[str, str | bool]


class SetDate(Order, frozen=True, tag=34):
    date: str | None = None


class NameGM(Order, frozen=True, tag=27):
    user: int | None
    role: int | None
    remove: bool


class NewCampaign(Order, frozen=True, tag=28):
    name: str


class ExportCampaign(Order, frozen=True, tag=29):
    pass


class ImportCampaign(Order, frozen=True, tag=30):
    checked_file: str


class DeleteCampaign(Order, frozen=True, tag=31):
    confirmed: bool = False


class ForgetMe(Order, frozen=True, tag=32):
    confirmed: bool = False
