"""The dice that are used in play."""

import os
import random
from array import array
from functools import partial

from rules.dice import Dice

_BITS_IN_A_WORD = 64
_BYTES_IN_A_BLOCK = 16384


class BufferedSystemRandom(random.SystemRandom):
    """The operating system's randomness, read a block at a time.

    Each read releases the GIL and takes it straight back, which restarts other threads' wait for it. With a read for
    each die, a long rest in a worker thread would starve the event loop.
    """

    def __init__(self) -> None:
        super().__init__()
        self._words = array("Q")

    def getrandbits(self, k: int) -> int:
        while True:  # Another thread may take the last word first.
            try:
                return self._words.pop() >> (_BITS_IN_A_WORD - k)
            except IndexError:
                self._words.frombytes(os.urandom(_BYTES_IN_A_BLOCK))


FAIR_DICE: Dice = partial(BufferedSystemRandom().randint, 1)
