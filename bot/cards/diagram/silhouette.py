"""A figure facing the viewer, and a pen to draw it with. x is pixels from its midline, y from the picture's top."""

from collections.abc import Iterable
from itertools import pairwise
from math import ceil, dist
from typing import NamedTuple

from PIL import Image, ImageDraw

from rules.body import Location

Paint = tuple[int, int, int]
Point = tuple[float, float]
Path = tuple[Point, ...]

_SCALE = 3
_STEPS_PER_SPAN = 4


class Shape(NamedTuple):
    """One part of the body.

    `spine` is the start, middle and end of the line along which marks are placed. `girth` is about half of the part's
    width, and `contours` are lines that suggest anatomy.
    """

    outline: Path
    spine: Path
    girth: float
    contours: tuple[Path, ...] = ()
    stump: "Shape | None" = None

    def along(self, share: float) -> Point:
        root, middle, end = self.spine
        return _between(root, middle, share * 2) if share < 0.5 else _between(middle, end, share * 2 - 1)

    def mirrored(self) -> "Shape":
        return Shape(
            outline=_mirror(self.outline),
            spine=_mirror(self.spine),
            girth=self.girth,
            contours=tuple(map(_mirror, self.contours)),
            stump=self.stump and self.stump.mirrored(),
        )


class Pen:
    """Draws in the silhouette's coordinates. It draws large and then scales down, since Pillow does not anti-alias."""

    def __init__(self, mode: str, box: tuple[int, int, int, int], ground: Paint | int) -> None:
        self._left, self._top, right, bottom = box
        self.image = Image.new(mode, self.scaled([(right, bottom)])[0], ground)
        self._draw = ImageDraw.Draw(self.image)

    def scaled(self, path: Iterable[Point]) -> list[tuple[int, int]]:
        return [(round((x - self._left) * _SCALE), round((y - self._top) * _SCALE)) for x, y in path]

    def line(self, path: Iterable[Point], colour: Paint, width: float) -> None:
        self._draw.line(self.scaled(path), colour, round(width * _SCALE))

    def fill(self, path: Path, colour: Paint | int, edge: Paint | None = None) -> None:
        self._draw.polygon(self.scaled(path), colour)
        if edge:
            self.line((*path, path[0]), edge, 1.6)

    def disc(self, centre: Point, radius: float, colour: Paint, edge: Paint | None = None) -> None:
        self._draw.circle(self.scaled([centre])[0], radius * _SCALE, fill=colour, outline=edge, width=2 * _SCALE)

    def dashes(self, path: Path, colour: Paint) -> None:
        travelled = 0.0
        for start, end in pairwise(path):
            length = dist(start, end)
            for step in range(ceil(length)):
                if (travelled + step) % 9 < 5:
                    self.disc(_between(start, end, step / length), 0.8, colour)
            travelled += length

    def reduced(self) -> Image.Image:
        return self.image.reduce(_SCALE)


def placed(path: Path, at: Point, *, stretch_x: float = 1, stretch_y: float = 1) -> Path:
    return tuple((at[0] + x * stretch_x, at[1] + y * stretch_y) for x, y in path)


def _between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def _mirror(path: Iterable[Point]) -> Path:
    return tuple((-x, y) for x, y in path)


def points(text: str) -> Path:
    return tuple((float(x), float(y)) for x, y in (pair.split(",") for pair in text.split()))


def curve(text: str) -> Path:
    """A Catmull-Rom spline through the points."""
    knots = [complex(*point) for point in points(text)]
    padded = [knots[0], *knots, knots[-1]]
    shares = [step / _STEPS_PER_SPAN for step in range(_STEPS_PER_SPAN)]
    spline = [
        b + t * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a))) / 2
        for a, b, c, d in zip(padded, padded[1:], padded[2:], padded[3:], strict=False)
        for t in shares
    ]
    return tuple((point.real, point.imag) for point in [*spline, knots[-1]])


def _symmetric(half: Path) -> Path:
    return half + _mirror(reversed(half))


def _paired(*texts: str) -> tuple[Path, ...]:
    return tuple(path for text in texts for path in (curve(text), _mirror(curve(text))))


_SHOULDER_SEAM = curve("35,121 32,108 32,96 36,86")
_HIP_SEAM = curve("2,214 11,204 23,195 33,185")

_HEAD = Shape(
    outline=_symmetric(
        curve("0,17 9,19 15.5,25 17.5,34 17,42") + curve("17,42 19.5,42 19,49 16,53") + curve("16,53 13,61 7,67 0,69")
    ),
    spine=points("0,24 0,32 0,50"),
    girth=17,
    contours=(*_paired("4,41 7.5,39.5 11.5,41"), curve("-2.5,51 0,52 2.5,51"), curve("-5,58 0,58.5 5,58")),
)
_BODY = Shape(
    outline=_symmetric(
        points("0,58")
        + curve("11,58 11,69 14,76 25,81.5 36,86")
        + _SHOULDER_SEAM[::-1]
        + curve("35,121 32.5,140 28.5,158 29.5,172 33,185")
        + _HIP_SEAM[::-1]
    ),
    spine=points("0,92 0,132 0,172"),
    girth=27,
    contours=(
        *_paired("4,88 11,86.5 19,87.5 27,87", "3,114 8,120 18,121 27,116", "18,140 17,158 15,175 10,189"),
        points("0,96 0,160"),
        points("0,168 0,172"),
    ),
)
_LEFT_ARM = Shape(
    outline=curve("36,86 46,90 52.5,101 55,116 60,131 64,147 71,160 77,179 83,197")
    + curve("83,197 90,202 96,209 100,215 97,216 90,211")
    + curve("90,211 93,221 95.5,232 93,233 88.5,222")
    + curve("88.5,222 91,236 88,237 84.5,224")
    + curve("84.5,224 86,236 83,236 80.5,224")
    + curve("80.5,224 80.5,233 78,232 74.5,217 72,202 64,187 53,170 47,155 40,139 35,121")
    + _SHOULDER_SEAM,
    spine=points("42,98 56,152 74,192"),
    girth=11,
    contours=(curve("52,154 56,154 60,151"), curve("38,114 45,116 51,113")),
    stump=Shape(
        outline=curve("36,86 46,90 52.5,101 55,116 56,127 49,134 40,132 35,121") + _SHOULDER_SEAM,
        spine=points("41,94 44,112 50,142"),
        girth=10,
    ),
)
_LEFT_LEG = Shape(
    outline=curve("33,185 37,203 39.5,226 38,252 35,275 35.5,290 39,309 37,332 32.5,355 33,365 38,374 43,381 39,384")
    + curve("39,384 28,384 21,381 20,372 20,363 20.5,354 16,331 13,312 14.5,294 12,280 8,258 3.5,234 2,214")
    + _HIP_SEAM,
    spine=points("21,212 24,284 26,336"),
    girth=14,
    contours=(curve("19,282 21,289 26,290 30,284"), curve("14,232 16,252 20,270"), curve("25,300 25,320 26,340")),
    stump=Shape(
        outline=curve("33,185 37,203 39.5,226 36,244 23,251 8,246 3.5,234 2,214") + _HIP_SEAM,
        spine=points("21,205 21,227 22,259"),
        girth=16,
    ),
)

# Back to front: the chin covers the neck.
SHAPES = {
    Location.RIGHT_LEG: _LEFT_LEG.mirrored(),
    Location.LEFT_LEG: _LEFT_LEG,
    Location.RIGHT_ARM: _LEFT_ARM.mirrored(),
    Location.LEFT_ARM: _LEFT_ARM,
    Location.BODY: _BODY,
    Location.HEAD: _HEAD,
}
SKULL_HOLLOWS = (*_paired("3,42 6,37 12,38 13,44 8,47.5 4,46 3,42"), points("0,47 3,54 -3,54"))
TEETH = (curve("-10,58 0,60.5 10,58"), *_paired("2,57 2,63", "6,57 6,63"))
RIBS = (
    points("0,88 0,186"),
    *_paired(*(f"0,{y} 9,{y + 3} 19,{y + 3} 25,{y - 2}" for y in range(96, 141, 11))),
    *(points(f"-5,{y} 5,{y}") for y in range(154, 182, 9)),
)
