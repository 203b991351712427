"""What the demo's tests share. Each opens its own table, since the simulator must end in the task that began it."""

import random
from functools import partial

from bot.demo.plain_text import post_as_text


def highest(sides):
    return sides


def lowest(sides):
    return 1


def seeded(seed):
    return partial(random.Random(seed).randint, 1)


def text_of(posts):
    return "\n".join(post_as_text(post, width=1000) for post in posts)
