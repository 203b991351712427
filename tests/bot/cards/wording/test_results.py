"""A row's words follow its figures."""

import pytest
from msgspec.structs import replace

from bot.cards.wording.results import result_words
from rules.campaign.effects import EffectKind
from rules.dice import formula
from rules.tables.treatment import BLEEDING, FRACTURE, STUMP


@pytest.mark.parametrize(
    ("row", "changes", "brief"),
    [
        (STUMP.row_for(120), {}, "Up in D6+6 days"),
        (STUMP.row_for(120), {"convalescence_days": formula("D6+20")}, "Up in D6+20 days"),
        (FRACTURE.row_for(75), {}, "Set, but stiff"),
        (FRACTURE.row_for(75), {"lasting": EffectKind.DISABLED}, "Set, but disabled"),
        (BLEEDING.row_for(160), {}, "Recovers, perhaps +D3 W"),
        (BLEEDING.row_for(180), {"sleep_hours": 6, "bonus": formula("D6")}, "Up in 6 hours, +D6 W"),
    ],
)
def test_a_changed_row_changes_its_words(row, changes, brief):
    assert result_words(replace(row.outcome, **changes)) == brief
