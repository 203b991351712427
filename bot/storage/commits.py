"""A change to one campaign: the resulting state in memory, and the SQL statements that save it."""

from dataclasses import replace

from msgspec import Struct

from bot.storage import campaigns, history
from bot.storage.database import Statement
from bot.storage.history import NewEntry, StepFacts, UndoStep
from bot.storage.state import HostedCampaign
from rules.campaign.draft import Patch
from rules.scene import SavedRoll


class Commit(Struct):
    """One change. `hosted` is the campaign before it, except that new GMs or a new board are already in place.

    `newcomers` maps the Discord ids of users new to the server to their internal ids. A change with a `patch`
    becomes an undo step, unless it `reverses` one.
    """

    hosted: HostedCampaign
    newcomers: dict[int, int] = {}
    entry: NewEntry | None = None
    patch: Patch | None = None
    facts: StepFacts = StepFacts()
    throws: list[SavedRoll] = []
    reverses: UndoStep | None = None

    def outcome(self) -> HostedCampaign:
        hosted, depth, length = self.hosted, self.hosted.undo_depth, self.hosted.history_length
        if self.patch:
            hosted = hosted.patched(self.patch)
            depth += -1 if self.reverses and not self.reverses.undone else 1
        if self.entry:
            length += 1
        return replace(hosted, undo_depth=depth, history_length=length, saved=True)

    def statements(self, outcome: HostedCampaign) -> list[Statement]:
        before, patch = self.hosted.campaign, self.patch
        statements = [campaigns.save_people(outcome.server, self.newcomers)]
        if not patch or not self.hosted.saved or patch.world != before.world:
            statements.append(campaigns.save_campaign(outcome))
        if self.entry:
            statements += history.add_entry(outcome, self.entry, game_time=before.now)
        if patch:
            statements += campaigns.save_characters(outcome.id, patch.characters)
            overwritten = patch.inverse(before)
            if self.reverses:
                statements += history.reverse_step(outcome, self.reverses, overwritten)
            else:
                statements += history.push_step(outcome, overwritten, self.facts, self.throws)
        return statements
