"""The commands that the random player types, to begin a game and now and then to change the scene."""

from tests.bot.random_play import WORDS as COMMON_WORDS
from tests.bot.random_play import random_line
from tests.bot.random_player.table import GM

_LONG_NAME = "Wilhelmina von Hohenzollern-Sigmaringen the Younger"
_WORDS = COMMON_WORDS | {
    "arms": ["sword, dagger", "crossbow, sword", "bow", "fists", "halberd", "two-handed sword, sling"],
    "weapon": [*COMMON_WORDS["weapon"], "crossbow"],
    "fate": ["0", "1", "3"],
    "wound": ["bleeding", "broken", "dislocated", "severed", "other"],
    "setting": [*COMMON_WORDS["setting"], "shock:on", "shock:off"],
}
_HANS = "name:Hans profile:WS 55, BS 40, S 4, T 3, W 7, I 45, A 2, Dex 30, Int 30, Cl 30 skills:Dodge Blow"
_GRETA = "name:Greta profile:WS 35, BS 55, S 3, T 3, W 6, I 35, Dex 40, Int 50 skills:Heal Wounds"
_FOES = [
    "/character add name:Goblin profile:WS 45, S 3, T 3, W 4, I 20 count:2 hidden:{flag}",
    "/character add name:Archer profile:WS 30, BS 60, S 3, T 3, W 4, I 30 count:2 weapons:{arms}",
    "/character add name:Drunk profile:WS 60, S 6, T 1, W 1, I 20 count:2 weapons:fists",
    "/character add name:Grom profile:WS 65, BS 50, S 5, T 4, W 9, I 30, A 2 side:foe fate:{fate} weapons:{arms}",
    "/character add name:Assassin profile:WS 60, BS 60, S 4, T 3, W 5, I 60 side:foe hidden:True fate:1 weapons:{arms}",
]
_HARM = [
    "/damage wounds:{small} character:{who}",
    "/damage wounds:{small} character:{foe}",
    "/hit damage:D10+{small} character:{who}, {foe}",
    "/fall yards:{small} character:party",
    "/injury kind:{wound} character:{who} location:{limb}",
    "/injury kind:{wound} character:{who} location:{limb} critical:{small}",
    "/critical character:{who} result:{entry} location:{place}",
    "/critical character:{foe} result:{entry} location:{place}",
    "/gm effect character:{who} note:Burning oil from the gatehouse loses:D4 rounds:{small}",
    "/gm effect character:{foe} note:Fire loses:1",
    "/gm effect character:{who} note:Poison fatal:True hours:{small}",
    "/gm effect character:{who} note:Cursed changes:WS -10",
    "/gm effect character:{who} kind:{old}",
]
_OTHER_CHANGES = [
    "/campaign settings {setting}",
    "/character add name:Rat profile:WS 25, S 1, T 1, W 1, I 30 count:11 weapons:bite",
    "/character edit character:{who} side:away",
    "/character edit character:{who} weapons:{arms}",
    "/care patient:{who} carer:{healer}",
    "/rest days:{small}",
    "/rest days:{small} carer:{healer}",
    "/advance hours:{small}",
    "/attack target:{foe} attacker:{who} weapon:{weapon} modifier:30",
    "/attack target:{who} attacker:{foe} modifier:30",
    "/attack target:{foe} attacker:{who} weapon:fists modifier:90",
    "/gm set character:{who} conscious:{flag}",
    # A wrong name brings a menu of names.
    "/damage wounds:{small} character:Nobody",
    "/rest carer:Nobody",
    "/undo",
    "/undo character:{who}",
]
CHANGES = [*_FOES, *_HARM, *_OTHER_CHANGES]
# Anyone may type these.
VIEWS = [
    *["/fight", "/status character:{who}"] * 3,
    "/status",
    "/status character:{who} private:True",
    "/status character:{foe}",
    "/party",
]


def line_for(campaign, chance, templates):
    """A command from one of the templates that can be filled with the living."""
    living = campaign.those(lambda each: not each.death)
    names = {
        "who": [each.name for each in living if each.is_companion and not each.left_as_foe],
        "foe": [each.name for each in living if not each.is_companion],
        "healer": [each.name for each in living if each.name in ("Erich", "Greta")],
    }
    lacking = [f"{{{word}}}" for word in names if not names[word]]
    fitting = [each for each in templates if not any(word in each for word in lacking)]
    return random_line(chance, fitting or ["/party"], _WORDS | names)


def opening(chance):
    """The seat and the template of each command that sets up a game."""
    has_players = chance.random() < 0.75
    lines = [
        ("Anna" if has_players else GM, f"/character add {_HANS} fate:{{fate}} weapons:{{arms}} armour:{{armour}}"),
        ("Ben" if has_players else GM, f"/character add {_GRETA} fate:{{fate}} weapons:{{arms}}"),
        (GM, "/character add name:Erich wounds:6 toughness:3 dex:61 int:55 skills:Heal Wounds, Surgery"),
        (chance.choice([GM, "Anna"]), f"/character add name:{_LONG_NAME} profile:WS 40, S 3, T 2, W 4, I 30 fate:1"),
    ]
    lines = lines[:1] + [line for line in lines[1:] if chance.random() < 0.7]
    lines += [(GM, "/campaign settings {setting}")] * chance.randrange(4)
    if chance.random() < 0.6:
        return [*lines, *((GM, each) for each in chance.sample(_FOES, 2)), (GM, "/fight")]
    return [*lines, *((GM, each) for each in chance.sample(_HARM, 3)), (GM, "/status character:{who}")]
