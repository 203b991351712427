"""Random commands and presses, for properties that must hold whatever is played."""

import re

WORDS = {
    "who": ["Hans", "Hans", "Greta", "Erich", "Otto", "Goblin 1"],
    "healer": ["Erich", "Greta"],
    "limb": ["left arm", "right arm", "left leg", "right leg"],
    "place": ["head", "body", "left arm", "right leg"],
    "small": ["1", "2", "3", "5", "9"],
    "die": [str(face) for face in range(1, 101, 3)],
    "flag": ["True", "False"],
    "kind": ["bleeding", "broken", "broken", "dislocated", "severed", "other", "none", "fatal"],
    "operation": ["bleeding", "fracture", "amputation"],
    "aid": ["first-aid", "staunch", "infection", "other"],
    "stat": ["I", "Dex", "Int", "Cl", "T"],
    "old": ["infection", "migraines", "low blood pressure"],
    "setting": [
        *("pools:single", "pools:distributed", "treatment:basic", "treatment:tables", "shock:stagger"),
        *("toughness:off", "coma:flat", "secret_rolls:True", "secret_rolls:False"),
    ],
}
CHANGES = [
    "/character add name:Otto wounds:{small} toughness:3 hidden:{flag}",
    "/character add name:Goblin wounds:5 toughness:2 count:2",
    "/character edit character:{who} wounds:{small} fate:{small}",
    "/character edit character:Erich hidden:{flag}",
    "/character remove character:Otto",
    "/character clear",
    "/damage wounds:{small} character:{who}",
    "/hit damage:1{small} character:{who}",
    "/injury kind:{kind} character:{who} location:{limb}",
    "/injury kind:{kind} character:{who} location:{limb} critical:{small}",
    "/treat {operation}",
    "/treat {operation} patient:{who} roll:{die} secret:{flag}",
    "/treat amputation patient:{who} location:{limb}",
    "/treat {aid}",
    "/treat {aid} patient:{who} healer:{healer} roll:{die}",
    "/heal potion character:{who}",
    "/heal spell character:{who} location:{place}",
    "/test characteristic:{stat} character:{who}",
    "/care patient:{who} carer:{healer}",
    "/care stop:True",
    "/rest days:{small} carer:{healer}",
    "/rest hours:{small} active:{who}",
    "/advance hours:{small}",
    "/round count:{small}",
    "/fate",
    "/gm set character:{who} wounds:{small} insanity:{small} conscious:{flag}",
    "/gm clock character:{who} hours:{small}",
    "/gm clear character:{who}",
    "/gm effect character:{who} kind:{old}",
    "/gm effect character:{who} note:Cursed changes:I -{small} days:{small}",
    "/campaign settings {setting}",
]
VIEWS = ["/status", "/status character:{who} private:{flag}", "/party", "/history character:{who}", "/gm secrets"]


def random_line(chance, templates):
    return re.sub(r"{(\w+)}", lambda word: chance.choice(WORDS[word[1]]), chance.choice(templates))


async def play(seats, chance, commands, templates=(*CHANGES, *VIEWS)):
    """Yields each reply. Whoever typed a command usually goes on to press something on its answer."""
    for _ in range(commands):
        seat = chance.choice(seats)
        yield (reply := await seat.tries(random_line(chance, templates)))
        while reply.controls and chance.random() < 0.7:
            yield (reply := await seat.use(*chance.choice(list(reply.choices()))[1:]))
