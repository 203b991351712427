"""Random commands and presses, for properties that must hold whatever is played."""

import re

WORDS = {
    "who": ["Hans", "Hans", "Greta", "Erich", "Otto", "Goblin 1"],
    "several": ["party", "Hans, Greta", "Goblin 1-2", "Goblin 1, Hans", "Goblin 2-1", "Hans, Otto"],
    "entry": [str(number) for number in range(1, 17)],
    "side": ["party", "party", "foe", "away"],
    "armour": ["mail shirt, helmet & shield", "leather jacket", "2", "none"],
    "fighter": ["Hans", "Orc 1", "Orc 1", "Orc 2", "Erich"],
    "weapon": ["sword", "dagger", "halberd", "bow", "fists"],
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
        *("criticals:roll", "criticals:ask"),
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
    "/character edit character:Erich side:{side}",
    "/character edit character:{who} armour:{armour} profile:S 4, WS 60",
    "/hit",
    "/hit attacker:{who} character:Hans bonus:{small}",
    "/hit character:{several} bonus:{small}",
    "/hit damage:1{small} character:{several}",
    "/damage wounds:{small} character:{several}",
    "/fall yards:{small} character:{several}",
    "/test characteristic:T character:{several}",
    "/critical",
    "/critical character:{who} result:{entry}",
    "/critical character:{who} result:{entry} location:{place}",
    "/critical character:{who} value:{small} roll:{die} sudden_death:{flag}",
    "/injury kind:severed character:{who} location:{limb} bleeding:none",
    "/fate character:{who}",
    "/gm effect character:{who} note:Fire loses:D4 rounds:{small}",
    "/gm effect character:{who} note:Poison fatal:True rounds:{small}",
    "/round",
    "/round roll:{die}",
    "/fight",
    "/character add name:Orc profile:WS 70, BS 50, S 4, T 3, W 6, I 20 count:2",
    "/character edit character:{who} weapons:{weapon} skills:Dodge Blow profile:WS 60, BS 50, S 3, I 40",
    "/attack target:{who} attacker:{fighter} modifier:50",
    "/attack target:{fighter} attacker:{who} weapon:{weapon} stun:{flag} roll:{die}",
    "/aftermath",
    "/undo character:{who}",
]
VIEWS = ["/status", "/status character:{who} private:{flag}", "/party", "/history character:{who}", "/gm secrets"]


def random_line(chance, templates, words=WORDS):
    return re.sub(r"{(\w+)}", lambda word: chance.choice(words[word[1]]), chance.choice(templates))


async def press_something(seat, reply, chance):
    """If that opens a form, each empty field that must be filled gets a die, or an entry of its menu."""
    answer = await seat.use(*chance.choice(list(reply.choices()))[1:])
    if answer.form:
        fitting = {
            label: [each["label"] for each in field["options"]] if "options" in field else WORDS["die"]
            for label, field in answer.fields.items()
            if field.get("required", True) and not answer.defaults[label]
        }
        return await seat.fill(answer, {label: chance.choice(words) for label, words in fitting.items()})
    return answer


async def play(seats, chance, commands, templates=(*CHANGES, *VIEWS)):
    """Yields each reply. Whoever typed a command usually goes on to press something on its answer."""
    for _ in range(commands):
        seat = chance.choice(seats)
        yield (reply := await seat.tries(random_line(chance, templates)))
        while reply.controls and chance.random() < 0.7:
            yield (reply := await press_something(seat, reply, chance))
