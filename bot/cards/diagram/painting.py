"""The body in the diagram: flesh, bones, and a shape for each mark."""

from PIL import Image

from bot.cards.diagram.figure import Figure, Mark
from bot.cards.diagram.silhouette import RIBS, SHAPES, SKULL_HOLLOWS, TEETH, Paint, Pen, Shape, curve, placed, points
from rules.body import Location

HEIGHT = 400
FIGURE_REACH = 106

PAPER = (244, 235, 214)
INK = (48, 36, 30)
SEPIA = (134, 110, 84)
SHADOW = (200, 170, 130)
SKIN = (228, 203, 166)
LINEN = (255, 255, 250)
BLOOD = (170, 20, 24)
RAW = (234, 142, 122)
AMBER = (236, 180, 84)
BILE = (66, 102, 24)
ASH = (198, 198, 196)
SLATE = (96, 94, 98)
PAINTS = (PAPER, INK, SEPIA, SHADOW, SKIN, LINEN, BLOOD, RAW, AMBER, BILE, ASH, SLATE)

_TINTS = {Mark.BLEEDING: RAW, Mark.CONDEMNED: SLATE, Mark.USELESS: ASH} | dict.fromkeys(
    (Mark.BROKEN, Mark.DISLOCATED, Mark.INJURED), AMBER
)
_DROP = curve("0,-9 2.5,-3.5 5.3,2 3.8,6.3 0,7.8 -3.8,6.3 -5.3,2 -2.5,-3.5 0,-9")
_CRACK = points("-1.25,-1 -0.55,-9 -0.1,-1 0.45,-9 1.25,-3 1.25,3 0.5,-2 -0.1,7 -0.6,-1 -1.25,5")
_CROSS = points("0,-4 9,-13 13,-9 4,0 13,9 9,13 0,4 -9,13 -13,9 -4,0 -13,-9 -9,-13")
_SOCKET = curve("-13,3 -12,-7 -4,-12 5,-10") + curve("3,-5 -3,-6 -7,-3 -8,3")


def painted(figure: Figure, paper: Paint) -> Image.Image:
    pen = Pen("RGB", (-FIGURE_REACH, 0, FIGURE_REACH, HEIGHT), paper)
    marks_at = {part.location: part.marks for part in figure.parts}
    remains = {}
    for location, shape in SHAPES.items():
        flesh: Shape | None = shape
        if Mark.MISSING in marks_at[location]:
            pen.dashes(shape.outline, SEPIA)
            flesh = shape.stump
        if flesh:
            _paint_flesh(pen, flesh, marks=marks_at[location], dead=figure.dead)
            if figure.dead:
                _paint_bones(pen, location)
        remains[location] = flesh or shape
    for location, shape in remains.items():
        # The most urgent mark is painted last, so that nothing hides it.
        for mark in reversed(marks_at[location]):
            _paint_mark(pen, shape, mark)
    return pen.reduced()


def _paint_bones(pen: Pen, location: Location) -> None:
    if location is Location.HEAD:
        for stroke in TEETH:
            pen.line(stroke, INK, 1.3)
        for hollow in SKULL_HOLLOWS:
            pen.fill(hollow, INK)
    elif location is Location.BODY:
        for rib in RIBS:
            pen.line(rib, SLATE, 3)


def _paint_flesh(pen: Pen, shape: Shape, *, marks: tuple[Mark, ...], dead: bool) -> None:
    """Textures are drawn on a rectangle, which is then masked by the shape's outline."""
    xs, ys = zip(*shape.outline, strict=True)
    box = left, top, right, bottom = int(min(xs)) - 1, int(min(ys)), int(max(xs)) + 1, int(max(ys)) + 1
    tint = next((_TINTS[mark] for mark in marks if mark in _TINTS), LINEN if dead else None)
    patch = Pen("RGB", box, tint or SHADOW)
    if not tint:
        patch.fill(placed(shape.outline, (-4.5, -1)), SKIN)
    for contour in () if dead else shape.contours:
        patch.line(contour, SEPIA, 1)
    span = right - left
    for y in range(top - span, bottom, 11):
        if Mark.USELESS in marks or Mark.IMPAIRED in marks:
            patch.line(((right, y), (left, y + span)), SLATE, 2)
        if Mark.USELESS in marks:
            patch.line(((left, y), (right, y + span)), SLATE, 2)
    if Mark.STRAPPED in marks:
        x, middle = shape.along(0.5)
        for offset in (-24, -16, -8, 0):
            patch.fill(placed(points("-40,8 40,-8 40,0 -40,16"), (x, middle + offset)), LINEN, INK)
    stencil = Pen("1", box, 0)
    stencil.fill(shape.outline, 1)
    pen.image.paste(patch.image, pen.scaled([(left, top)])[0], stencil.image)
    pen.line((*shape.outline, shape.outline[0]), INK, 1.8)


def _paint_mark(pen: Pen, shape: Shape, mark: Mark) -> None:
    """Each mark has its own place along the shape's spine, so that several can be seen at once."""
    match mark:
        case Mark.BLEEDING:
            for centre in placed(points("0,-6 -8,12 7,20"), shape.along(0.85)):
                pen.fill(placed(_DROP, centre, stretch_x=1.3, stretch_y=1.3), BLOOD, LINEN)
        case Mark.STAUNCHED:
            pen.fill(placed(points("-15,-10 13,-14 15,11 -13,15"), shape.along(0.8)), LINEN, INK)
            pen.fill(placed(_DROP, shape.along(0.8)), BLOOD)
        case Mark.CONDEMNED:
            pen.fill(placed(_CROSS, shape.along(0.12), stretch_x=1.15, stretch_y=1.15), BLOOD, LINEN)
        case Mark.BROKEN:
            pen.fill(placed(_CRACK, shape.along(0.3), stretch_x=shape.girth, stretch_y=1.2), INK)
        case Mark.DISLOCATED:
            x, y = shape.along(0.06)
            pen.fill(placed(_SOCKET, (x, y)), INK, INK)
            pen.disc((x + 4, y + 6), radius=8.5, colour=LINEN, edge=INK)
        case Mark.INJURED:
            for centre in placed(points("0,-8 0,0 0,8"), shape.along(0.62)):
                pen.fill(placed(points("-11,7 -1,-2 11,-7 1,2"), centre), INK)
        case Mark.INFECTED:
            for share, side in ((0.04, 0.3), (0.2, -0.4), (0.42, 0.4), (0.58, -0.3), (0.76, 0.25)):
                x, y = shape.along(share)
                pen.disc((x + side * shape.girth, y), radius=6, colour=BILE, edge=LINEN)
