"""`/undo character:`: taking back the last thing done to one character, and keeping what was done to others since."""

from collections import Counter
from collections.abc import AsyncIterator, Mapping
from typing import NamedTuple, NoReturn

from bot.account import Account, Accounts
from bot.actions.core.context import Context, Question
from bot.actions.core.finding import find
from bot.actions.history.reversals import reversal_cards
from bot.cards.core.card import Card, Section
from bot.cards.core.prompts import confirmation, error_card
from bot.cards.core.text import escape
from bot.cards.history.entries import account_lines, fate_buttons
from bot.orders.history import Undo
from bot.parsing.names import fold, name_key
from bot.storage import history
from bot.storage.history import SavedEntry, UndoStep
from rules.attacks.taking_back import Suffered, remove_suffered, suffered_between
from rules.campaign import Campaign, World
from rules.campaign.character import Character
from rules.errors import Refusal
from rules.roster import MAX_CHARACTERS, dismiss_carers, remove_characters
from rules.timeline import rerun_rounds
from rules.validation import faults
from rules.wounds import drop_waiting_hits


class _Change(NamedTuple):
    """An undo step and the world just after it. The step's patch holds the state from just before it."""

    step: UndoStep
    world_after: World
    is_taken_back: bool

    @property
    def suffered(self) -> dict[int, Suffered]:
        return suffered_between(self.step.patch.world, self.world_after)

    @property
    def is_combat_rounds(self) -> bool:
        before, after = self.step.patch.world, self.world_after
        return after.round > before.round and not self.step.facts.is_import

    @property
    def obstacle(self) -> str | None:
        """Why this change blocks taking back any earlier one, or None. It does not apply to combat rounds."""
        before, after = self.step.patch.world, self.world_after
        if self.step.facts.is_import or before.settings.pools != after.settings.pools:
            return "since it changed the whole campaign"
        return "since it passed time" if before.now != after.now else None


class _Rounds(NamedTuple):
    """A step that ran combat rounds: its depth in the undo stack, the world at its start, and the time at its end."""

    depth: int
    then: World
    until: int


async def take_back(order: Undo, context: Context) -> list[Card]:
    context.require_gm("take back one character's last change")
    character = await _removed_character(order, context) or find(context, order, "character")
    context.note_named(character)
    change, earlier, rounds = await _last_done_to(character, context)
    step = change.step
    _ask_before_removing(order, step, character, context)
    before, restored = context.hosted, _restore(change, earlier, context)
    for depth, then, until in rounds:
        throws = await history.throws_at(context.store.database, before.id, depth)
        rerun_rounds(context.scene, restored, then=then, until=until, throws=throws)

    for each in restored:
        if not each.is_alive_and_here:
            drop_waiting_hits(context.scene, each)
    patch = context.draft.patch()
    after = before.patched(patch)
    cards = reversal_cards(step, before, after, list(earlier), "Taken back")
    cards[0].footer = f"{after.campaign.date()} · /undo puts it back"
    if cards[0].private and context.players_view().log:
        cards[0].notes = [cards[0].headline]
        controls = fate_buttons(after.view, list(earlier))
        cards.append(Card("The GM runs the last rounds again", controls=controls, footer=after.campaign.date()))
    accounts = context.accounts(*cards)
    await context.save(before, accounts, patch=patch, takes_back=step.entry.number)
    for card in cards:
        card.sections.insert(0, _rerun_section(accounts, for_gm=card.private))
    return cards


def _rerun_section(accounts: Accounts, for_gm: bool) -> Section:
    """What happened in the replayed rounds. The GM's card has only the characters whom the public card omits."""
    public, gm = accounts
    parts = public.parts if public else {}
    if for_gm:
        parts = {id: part for id, part in gm.parts.items() if id not in parts} if gm else {}
    return Section("The rounds since, run again", account_lines(Account("", parts=parts).abridged()))


def _ask_before_removing(order: Undo, step: UndoStep, character: Character, context: Context) -> None:
    """Taking back the adding of a player's character removes them, which always needs Confirm."""
    if order.confirmed == step.entry.number:
        return
    if order.confirmed:
        raise Refusal("The last thing done to {} has changed since I asked. Type the command again.", character.name)
    current = context.hosted.campaign.characters
    added = [current[id] for id, earlier in step.patch.characters.items() if not earlier and id in current]
    if theirs := next((each for each in added if not context.is_npc(each)), None):
        question = f"Remove {escape(theirs.name)}?"
        warning = "The last thing done to them was adding them, and they are a player's character."
        raise Question(confirmation(question, warning, Undo(character=character.id, confirmed=step.entry.number)))


async def _changes(context: Context) -> AsyncIterator[_Change]:
    """The undo stack, newest first, without the take-backs themselves."""
    hosted = context.hosted
    world, depth, taken_back = hosted.campaign.world, hosted.undo_depth, set()
    while step := await history.step_at(context.store.database, hosted.id, depth):
        if step.facts.takes_back:
            taken_back.add(step.facts.takes_back)
        else:
            yield _Change(step, world, step.entry.number in taken_back)
        world, depth = step.patch.world, depth - 1


async def _removed_character(order: Undo, context: Context) -> Character | None:
    """A removed character still in the undo stack, if the order gives their full name and nobody has it now."""
    current = context.hosted.campaign.characters
    if not isinstance(order.character, str):
        return None
    wanted = fold(order.character)
    if any(fold(each.name) == wanted for each in current.values()):
        return None
    async for change in _changes(context):
        for each in change.step.patch.characters.values():
            if each and not change.is_taken_back and each.id not in current and fold(each.name) == wanted:
                return each
    return None


async def _last_done_to(
    character: Character, context: Context
) -> tuple[_Change, dict[int, Character | None], list[_Rounds]]:
    """The change to take back, those whom it changed as they were before it, and the rounds since, the oldest first.

    It refuses if anything since is in the way.
    """
    changed_since: dict[int, SavedEntry] = {}
    earliest: dict[int, Character | None] = {}
    rounds: list[_Rounds] = []
    async for change in _changes(context):
        step = change.step
        earliest |= step.patch.characters
        if change.is_combat_rounds:
            rounds.insert(0, _Rounds(step.depth, then=step.patch.world, until=change.world_after.now))
            continue
        if change.obstacle:
            _refuse_because_of(step.entry, character, change.obstacle)
        suffered = change.suffered
        if not change.is_taken_back and not await _was_done_to(character, change, context):
            changed_since = dict.fromkeys([*step.patch.characters, *suffered], step.entry) | changed_since
            continue
        # A hit that a round has landed since must not land when that round is run again.
        landed = [id for each in rounds for id in remove_suffered(each.then, suffered)]
        if not change.is_taken_back:
            touched = {id: earliest[id] for id in (*step.patch.characters, *landed) if id in earliest}
            for id in touched.keys() & changed_since.keys():
                other = context.hosted.campaign.characters.get(id) or touched[id]
                name = escape(other.name) if other else "someone"
                reason = f"since it changed {name}, who had a part in “{step.entry.accounts.fullest.headline}” too"
                _refuse_because_of(changed_since[id], character, reason)
            return change, touched, rounds
    raise Refusal(f"Nothing was done to {{}} in the last {history.UNDO_DEPTH} changes.", character.name)


async def _was_done_to(character: Character, change: _Change, context: Context) -> bool:
    """A change of weapon alters only the fight's record, and is done by them and not to them."""
    step = change.step
    if character.id in change.suffered:
        return True
    if step.patch.world != change.world_after and not step.patch.characters and not step.entry.accounts.fullest.parts:
        return False
    return await history.was_done_to(context.store.database, context.hosted.id, step, character.id)


def _refuse_because_of(obstacle: SavedEntry, character: Character, reason: str) -> NoReturn:
    """Refuse with a card, since a `Refusal` would escape the markdown in the headline and the reason."""
    message = (
        f"I cannot take back the last thing done to {escape(character.name)}:"
        f" “{obstacle.accounts.fullest.headline}” is in the way, {reason}."
        " A plain `/undo` goes back one change at a time, and `/gm set` corrects a number."
    )
    raise Question(error_card(message))


def _restore(change: _Change, characters: Mapping[int, Character | None], context: Context) -> list[Character]:
    """Put back these characters, and what the change did to the world. Returns those of them who then exist."""
    step, draft, restored = change.step, context.draft, []
    remove_suffered(draft.world, change.suffered)
    draft.world.take_back_templates(step.patch.world, change.world_after)
    for id, earlier in characters.items():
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
    _require_valid(Campaign(step.patch.world, draft.as_it_stands().characters), restored, context.hosted.campaign)
    return restored


def _require_valid(campaign: Campaign, restored: list[Character], until_now: Campaign) -> None:
    """Refuse if the restored characters clash with later changes, such as a name that another has taken since."""
    if len(campaign.characters) > MAX_CHARACTERS:
        raise Refusal(f"That would bring someone back, and a campaign holds {MAX_CHARACTERS} characters.")
    names = Counter(map(name_key, campaign.characters.values()))
    for character in restored:
        current = until_now.characters.get(character.id)
        keeps_name = current and name_key(current) == name_key(character)
        if not keeps_name and names[name_key(character)] > 1:
            raise Refusal(
                "That would bring back the name {}, which another has now. Rename them first.", character.name
            )
        for _, cause in faults(campaign, character):
            raise Refusal("{} no longer fits the campaign as they were: {}.", character.name, cause)
