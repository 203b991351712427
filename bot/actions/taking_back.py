"""`/undo character:`: taking back the last thing done to one character, and keeping what was done to others since."""

from collections import Counter
from collections.abc import AsyncIterator
from functools import partial
from typing import NamedTuple, NoReturn

from bot.actions.context import Context, Question
from bot.actions.finding import find
from bot.actions.naming import known_as
from bot.actions.time import without_blocking
from bot.cards.card import Card, Section
from bot.cards.history import account_lines, reversal_card, standings
from bot.cards.prompts import apology
from bot.cards.wording.text import escape
from bot.orders.history import Undo
from bot.parsing.names import fold
from bot.storage import history
from bot.storage.history import UndoStep
from rules.campaign import Campaign, World
from rules.campaign.character import Character
from rules.errors import Refusal
from rules.gametime import ROUND
from rules.reporting import players_log
from rules.roster import MAX_CHARACTERS, dismiss_carers, remove_characters
from rules.timeline import rerun_rounds
from rules.validation import faults


class _Change(NamedTuple):
    """A step of the undo stack, whose patch holds what was there before it, and the world that it left."""

    step: UndoStep
    world_after: World

    @property
    def is_combat_rounds(self) -> bool:
        before, after = self.step.patch.world, self.world_after
        return after.round > before.round and after.now - before.now == (after.round - before.round) * ROUND

    @property
    def changes_pools(self) -> bool:
        return self.step.patch.world.settings.pools != self.world_after.settings.pools


async def take_back(order: Undo, context: Context) -> list[Card]:
    context.require_gm("take back one character's last change")
    character = await _removed_character(order, context) or find(context, order, "character")
    context.concerns_the_hidden = character.hidden
    step, before = await _last_done_to(character, context), context.hosted
    restored = _restore(step, context)
    since = step.patch.world.now
    rerun = partial(rerun_rounds, context.scene, restored, since=since)
    await without_blocking(context.draft.as_it_stands(), before.campaign.now - since, rerun)

    card = reversal_card(step.entry, "Taken back", f"{before.campaign.date()} · /undo puts it back")
    cards = [card]
    if card.private and _shows_at_the_table(context):
        cards.append(Card("The GM runs the last rounds again", footer=before.campaign.date()))
    accounts = context.accounts(*cards, gm_notes=[card.headline] if len(cards) > 1 else [])
    await context.save(before, accounts, patch=context.draft.patch(), takes_back=step.entry.number)
    shown = cards[-1]
    shown.sections = [
        Section("The rounds since, run again", account_lines((accounts.public or accounts.fullest).abridged())),
        standings(before, context.hosted, ids=list(step.patch.characters), private=shown.private),
    ]
    return cards


def _shows_at_the_table(context: Context) -> bool:
    """Whether anything that the players can see happened in the rounds that ran again."""
    return bool(players_log(context.draft.as_it_stands(), context.scene.log))


async def _changes(context: Context) -> AsyncIterator[_Change]:
    """The changes that stand, the newest first. One that was taken back and the step that took it cancel out."""
    hosted = context.hosted
    world, depth, taken_back = hosted.campaign.world, hosted.undo_depth, set()
    while step := await history.step_at(context.store.database, hosted.id, depth):
        if step.takes_back:
            taken_back.add(step.takes_back)
        elif step.entry.number not in taken_back:
            yield _Change(step, world)
        world, depth = step.patch.world, depth - 1


async def _removed_character(order: Undo, context: Context) -> Character | None:
    """Someone who was removed within reach of undo, if the order gives their whole name and nobody else has it."""
    present = context.hosted.campaign.characters
    if not isinstance(order.character, str):
        return None
    wanted = fold(order.character)
    if any(fold(each.name) == wanted for each in present.values()):
        return None
    async for change in _changes(context):
        for each in change.step.patch.characters.values():
            if each and each.id not in present and fold(each.name) == wanted:
                return each
    return None


async def _last_done_to(character: Character, context: Context) -> UndoStep:
    """The step to take back. It refuses if anything since is in the way."""
    database, campaign = context.store.database, context.hosted.campaign
    changed_since: dict[int, UndoStep] = {}
    async for change in _changes(context):
        step, touched = change.step, change.step.patch.characters
        if change.is_combat_rounds:
            continue
        if step.patch.world.now != change.world_after.now:
            _refuse_for(step, character, "since it passed time")
        if change.changes_pools or (character.id in touched and step.patch.world != change.world_after):
            _refuse_for(step, character, "since it changed the whole campaign")
        if character.id in touched or await history.has_part(
            database, context.hosted.id, entry=step.entry, character_id=character.id
        ):
            for id in touched.keys() & changed_since.keys():
                other = campaign.characters.get(id) or changed_since[id].patch.characters[id]
                name = escape(other.name) if other else "someone"
                reason = f"since it changed {name}, who had a part in “{step.entry.accounts.fullest.headline}” too"
                _refuse_for(changed_since[id], character, reason)
            return step
        changed_since = dict.fromkeys(touched, step) | changed_since
    raise Refusal(f"Nothing was done to {{}} in the last {history.UNDO_DEPTH} changes.", character.name)


def _refuse_for(obstacle: UndoStep, character: Character, reason: str) -> NoReturn:
    """A card in place of a `Refusal`, since the headline and the reason are markdown already."""
    message = (
        f"I cannot take back the last thing done to {escape(character.name)}:"
        f" “{obstacle.entry.accounts.fullest.headline}” is in the way, {reason}."
        " A plain `/undo` goes back one change at a time, and `/gm set` corrects a number."
    )
    raise Question(apology(message))


def _restore(step: UndoStep, context: Context) -> list[Character]:
    """Put everyone whom the step changed back as they were before it, and return those who then exist."""
    draft, restored = context.draft, []
    for id, earlier in step.patch.characters.items():
        if earlier:
            draft.characters[id] = earlier
            restored.append(earlier)
        elif id in draft.characters:
            remove_characters(draft, [draft.characters[id]])
    for character in restored:
        carer = draft.carer_of(character)
        if character.bed and (not carer or carer.hidden):
            character.bed.carer = None
        if character.hidden:
            dismiss_carers(draft, [character])
    _require_sound(Campaign(step.patch.world, draft.as_it_stands().characters), restored, context.hosted.campaign)
    return restored


def _require_sound(campaign: Campaign, restored: list[Character], until_now: Campaign) -> None:
    """What was sound then may clash with what has come since."""
    if len(campaign.characters) > MAX_CHARACTERS:
        raise Refusal(f"That would bring someone back, and a campaign holds {MAX_CHARACTERS} characters.")
    names = Counter(map(known_as, campaign.characters.values()))
    for character in restored:
        present = until_now.characters.get(character.id)
        keeps_name = present and known_as(present) == known_as(character)
        if not keeps_name and names[known_as(character)] > 1:
            raise Refusal(
                "That would bring back the name {}, which another has now. Rename them first.", character.name
            )
        for _, cause in faults(campaign, character):
            raise Refusal("{} no longer fits the campaign as they were: {}.", character.name, cause)
