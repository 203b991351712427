"""Orders about a campaign as a whole."""

from bot.orders.base import Order

Which = str | int | None
"""A campaign's name as typed, its id, or None for the campaign of this channel."""


class ChangeSettings(Order, frozen=True, tag=26):
    changes: dict[str, str | bool]


class SetDate(Order, frozen=True, tag=34):
    date: str | None = None


class NameGM(Order, frozen=True, tag=27):
    user: int | None
    role: int | None
    remove: bool
    campaign: Which = None


class NewCampaign(Order, frozen=True, tag=28):
    name: str


class ExportCampaign(Order, frozen=True, tag=29):
    campaign: Which = None


class ImportCampaign(Order, frozen=True, tag=30):
    """Confirms or cancels an import. The uploaded file waits in the database under `pending_id`."""

    pending_id: int
    cancelled: bool = False


class DeleteCampaign(Order, frozen=True, tag=31):
    confirmed: bool = False
    campaign: Which = None


class ForgetMe(Order, frozen=True, tag=32):
    needs_campaign = False

    confirmed: bool = False
