"""One seeded game: choosing each step, checking it, and cutting a game that fails down to the steps that matter."""

import random
from contextlib import suppress
from itertools import count
from typing import NamedTuple
from unittest.mock import patch

from bot.orders.time import EndFight
from tests.bot.random_player import scenes
from tests.bot.random_player.invariants import Fault, check_answer, check_import, check_offers
from tests.bot.random_player.offers import defaults_of, menus_of, offers_in
from tests.bot.random_player.recovery import check_recovery
from tests.bot.random_player.table import GM, SEATS, Table

_STEPS_BETWEEN_RECOVERIES = 20
_OFFERS_IN_REACH = 40
# The weight of an offer, by how its label begins. Unweighted, few fights would last, and few wounds be treated.
_INTEREST = {
    **dict.fromkeys(["Correct", "Edit my answers", "I play", "Make a foe"], 0.05),
    **dict.fromkeys(["End the fight", "GM screen", "Send off", "Hire"], 0.7),
    **dict.fromkeys(["Foes attack", "Roll", "Parry", "Dodge", "Shield", "Staunch", "Confirm", "Rest"], 5),
    **dict.fromkeys(["Knock out", "Operate", "Set the limb", "Amputate", "Leave"], 8),
}
_USUAL_INTEREST = 2
_server_ids = count(1)


class Step(NamedTuple):
    """A command to type, a label to press, or with neither the open form to send. `entries` are chosen by label."""

    seed: int
    seat: str
    line: str = ""
    label: str = ""
    entries: tuple = ()

    def __str__(self):
        what = self.line or (f"presses {self.label}" if self.label else "sends the form")
        return f"{self.seat}: {what} {list(self.entries) or ''}".strip()


class Game:
    def __init__(self, table):
        self.table, self.steps, self.answer = table, [], None
        # The newest first.
        self.offers, self.newest_offers, self.fight_card = [], [], []

    @classmethod
    async def begin(cls, store):
        return cls(Table(store, await store.load(next(_server_ids))))

    async def take(self, step, *, checks=()):
        """Take a step, and then run these checks. Its dice and ids depend on its own seed alone."""
        self.steps.append(step)
        self.table.chance.seed(step.seed)
        with patch("secrets.randbits", random.Random(f"{step.seed} {len(self.steps)}").getrandbits):
            try:
                self._note(check_answer(await self._answer_to(step)))
                for check in checks:
                    await check(self)
            except (Fault, NotOffered):
                raise
            except Exception as error:
                raise Fault(f"A crash with {type(error).__name__}", error) from error

    async def _answer_to(self, step):
        if step.line:
            return await self.table.type(step.seat, step.line)
        if step.label:
            offer = _one(each for each in self.offers if each.label == step.label and step.seat in each.seen_by)
            entries = [_one(each for each in offer.entries if each.label == label) for label in step.entries]
            return await self.table.send(step.seat, offer.order(entries))
        if not (form := self.answer and self.answer.form):
            raise NotOffered
        try:
            chosen = {key: menus_of(form)[key][label] for key, label in step.entries}
        except KeyError:
            raise NotOffered from None
        return await self.table.submit(step.seat, form, defaults_of(form) | chosen)

    def _note(self, answer):
        self.answer, offers = answer, offers_in(answer)
        self.newest_offers = offers or ([] if answer.acted else self.newest_offers)
        self.offers = [*offers, *self.offers][:_OFFERS_IN_REACH]
        if any(isinstance(each.control.order, EndFight) for each in offers):
            self.fight_card = offers

    def next_step(self, chance):
        seed = chance.getrandbits(32)
        if form := self.answer.form:
            menus = menus_of(form)
            entries = tuple((key, chance.choice(list(menus[key]))) for key in menus if chance.random() < 0.5)
            return Step(seed, self.answer.seat, entries=entries)
        if chance.random() < 0.1:
            return Step(seed, GM, scenes.line_for(self.table.campaign, chance, scenes.CHANGES))
        # The less a card has of interest, the likelier it is that someone asks for another.
        if chance.random() * (0.5 + sum(map(_interest, self.newest_offers))) < 0.5:
            return Step(seed, chance.choice(list(SEATS)), scenes.line_for(self.table.campaign, chance, scenes.VIEWS))
        # Now and then someone scrolls back, or presses what is not meant for them.
        is_careless = chance.random() < 0.05
        offers = self.offers if is_careless else self.newest_offers
        (offer,) = chance.choices(offers, weights=[*map(_interest, offers)])
        offer = next((each for each in self.offers if each.label == offer.label), offer)
        seat = chance.choice(offer.seen_by if is_careless else offer.meant_for(self.table))
        how_many = chance.randint(1, 3) if offer.entries and offer.control.several else 1
        entries = chance.sample(offer.entries, min(how_many, len(offer.entries)))
        return Step(seed, seat, label=offer.label, entries=tuple(each.label for each in entries))


def _interest(offer):
    return next((weight for opening, weight in _INTEREST.items() if offer.label.startswith(opening)), _USUAL_INTEREST)


class NotOffered(Exception):
    """A step cannot be taken, since an earlier one was left out."""


def _one(candidates):
    if (found := next(candidates, None)) is None:
        raise NotOffered
    return found


async def _offers(game):
    await check_offers(game.table, game.answer, random.Random(game.steps[-1].seed))


async def _import(game):
    if game.answer.export_changed:
        await check_import(game.table)


async def _recovery(game):
    await check_recovery(game.table, game.fight_card)


async def play(game, seed, steps):
    """Raises `Fault` if an invariant fails."""
    chance = random.Random(seed)
    for seat, template in scenes.opening(chance):
        line = scenes.line_for(game.table.campaign, chance, [template])
        await game.take(Step(chance.getrandbits(32), seat, line), checks=[_offers, _import])
    while len(game.steps) < steps:
        is_due = (len(game.steps) + 1) % _STEPS_BETWEEN_RECOVERIES == 0
        with suppress(NotOffered):
            await game.take(game.next_step(chance), checks=[_offers, _import, *([_recovery] if is_due else [])])


async def shrink(store, steps, fault):
    """Leave out as many steps as can be, while the last still breaks the same invariant. Returns a report."""
    size, first_seen = len(steps) // 2, f"At step {len(steps)}: {fault}"
    while size:
        for end in range(len(steps) - 1, 0, -size):
            fewer = steps[: max(0, end - size)] + steps[end:]
            found = end < len(steps) and await _fault_in(store, fewer)
            if found and found.invariant == fault.invariant:
                steps, fault = fewer, found
        size //= 2
    return "\n".join([first_seen, "", "In fewer steps:", *map(str, steps), str(fault)])


async def _fault_in(store, steps):
    game = await Game.begin(store)
    try:
        for step in steps[:-1]:
            with suppress(NotOffered, Fault):
                await game.take(step)
        await game.take(steps[-1], checks=[_offers, _import, _recovery])
    except NotOffered:
        return None
    except Fault as fault:
        return fault
    return None
