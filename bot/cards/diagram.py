"""The body diagram of /status, as a small PNG. Every mark has a shape and a word, so that none depends on colour."""

from io import BytesIO
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

from bot.cards.figure import Figure, Mark, Part
from bot.cards.silhouette import RIBS, SHAPES, SKULL_HOLLOWS, TEETH, Colour, Pen, Shape, curve, placed, points
from rules.body import Location

WIDTH, HEIGHT = 600, 400

_MIDLINE = WIDTH // 2
_FIGURE_REACH = 106
_MARGIN = 18
_COLUMN = 176
_LINE_HEIGHT = 22
_MARK_LINES = 3
_BAR_WIDTH = 58

_PAPER = (244, 235, 214)
_INK = (48, 36, 30)
_SEPIA = (134, 110, 84)
_SHADOW = (200, 170, 130)
_SKIN = (228, 203, 166)
_LINEN = (255, 255, 250)
_BLOOD = (170, 20, 24)
_RAW = (234, 142, 122)
_AMBER = (236, 180, 84)
_BILE = (66, 102, 24)
_ASH = (198, 198, 196)
_SLATE = (96, 94, 98)

_TINTS = {Mark.BLEEDING: _RAW, Mark.CONDEMNED: _SLATE, Mark.USELESS: _ASH} | dict.fromkeys(
    (Mark.BROKEN, Mark.DISLOCATED, Mark.INJURED), _AMBER
)
_DROP = curve("0,-9 2.5,-3.5 5.3,2 3.8,6.3 0,7.8 -3.8,6.3 -5.3,2 -2.5,-3.5 0,-9")
_CRACK = points("-1.25,-1 -0.55,-9 -0.1,-1 0.45,-9 1.25,-3 1.25,3 0.5,-2 -0.1,7 -0.6,-1 -1.25,5")
_CROSS = points("0,-4 9,-13 13,-9 4,0 13,9 9,13 0,4 -9,13 -13,9 -4,0 -13,-9 -9,-13")
_SOCKET = curve("-13,3 -12,-7 -4,-12 5,-10") + curve("3,-5 -3,-6 -7,-3 -8,3")

_Font = ImageFont.FreeTypeFont | ImageFont.ImageFont


class _Callout(NamedTuple):
    """`side` is -1 on the viewer's left. The name stands on a rule at `y`, whose leader ends at the target."""

    side: int
    y: int
    target: tuple[int, int]


_CALLOUTS = {
    Location.HEAD: _Callout(-1, 42, (24, 42)),
    Location.RIGHT_ARM: _Callout(-1, 166, (78, 166)),
    Location.RIGHT_LEG: _Callout(-1, 290, (42, 290)),
    Location.BODY: _Callout(1, 42, (22, 98)),
    Location.LEFT_ARM: _Callout(1, 166, (78, 166)),
    Location.LEFT_LEG: _Callout(1, 290, (42, 290)),
}


def draw(figure: Figure) -> bytes:
    paper = _ASH if figure.dead else _PAPER
    image = Image.new("RGB", (WIDTH, HEIGHT), paper)
    image.paste(_painted(figure, paper), (_MIDLINE - _FIGURE_REACH, 0))
    page = ImageDraw.Draw(image)
    # Fonts are loaded afresh because threads cannot safely share one.
    name_font, font = ImageFont.load_default(26), ImageFont.load_default(22)
    for part in figure.parts:
        _call_out(page, part, name_font, font)
    if figure.dead:
        page.rectangle((_MIDLINE - 72, HEIGHT - 46, _MIDLINE + 72, HEIGHT), _INK)
        page.text((_MIDLINE, HEIGHT - 23), "DEAD", _LINEN, ImageFont.load_default(36), "mm", stroke_width=0.6)
    return _framed_png(image, figure.dead)


def _painted(figure: Figure, paper: Colour) -> Image.Image:
    pen = Pen("RGB", (-_FIGURE_REACH, 0, _FIGURE_REACH, HEIGHT), paper)
    marks_at = {part.location: part.marks for part in figure.parts}
    remains = {}
    for location, shape in SHAPES.items():
        flesh: Shape | None = shape
        if Mark.MISSING in marks_at[location]:
            pen.dashes(shape.outline, _SEPIA)
            flesh = shape.stump
        if flesh:
            _paint_flesh(pen, flesh, marks_at[location], figure.dead)
            if figure.dead:
                _paint_bones(pen, location)
        remains[location] = flesh or shape
    for location, shape in remains.items():
        # The most pressing goes on last, so that nothing hides it.
        for mark in reversed(marks_at[location]):
            _paint_emblem(pen, shape, mark)
    return pen.reduced()


def _paint_bones(pen: Pen, location: Location) -> None:
    if location is Location.HEAD:
        for stroke in TEETH:
            pen.line(stroke, _INK, 1.3)
        for hollow in SKULL_HOLLOWS:
            pen.fill(hollow, _INK)
    elif location is Location.BODY:
        for rib in RIBS:
            pen.line(rib, _SLATE, 3)


def _paint_flesh(pen: Pen, shape: Shape, marks: tuple[Mark, ...], dead: bool) -> None:
    """Textures are drawn on a patch, which is then cut to the outline."""
    xs, ys = zip(*shape.outline, strict=True)
    box = left, top, right, bottom = int(min(xs)) - 1, int(min(ys)), int(max(xs)) + 1, int(max(ys)) + 1
    tint = next((_TINTS[mark] for mark in marks if mark in _TINTS), _LINEN if dead else None)
    patch = Pen("RGB", box, tint or _SHADOW)
    if not tint:
        patch.fill(placed(shape.outline, (-4.5, -1)), _SKIN)
    for contour in () if dead else shape.contours:
        patch.line(contour, _SEPIA, 1)
    span = right - left
    for y in range(top - span, bottom, 11):
        if Mark.USELESS in marks or Mark.IMPAIRED in marks:
            patch.line(((right, y), (left, y + span)), _SLATE, 2)
        if Mark.USELESS in marks:
            patch.line(((left, y), (right, y + span)), _SLATE, 2)
    if Mark.STRAPPED in marks:
        x, middle = shape.along(0.5)
        for offset in (-24, -16, -8, 0):
            patch.fill(placed(points("-40,8 40,-8 40,0 -40,16"), (x, middle + offset)), _LINEN, _INK)
    stencil = Pen("1", box, 0)
    stencil.fill(shape.outline, 1)
    pen.image.paste(patch.image, pen.scaled([(left, top)])[0], stencil.image)
    pen.line((*shape.outline, shape.outline[0]), _INK, 1.8)


def _paint_emblem(pen: Pen, shape: Shape, mark: Mark) -> None:
    """Each has its own place along the spine, so that several can be seen at once."""
    match mark:
        case Mark.BLEEDING:
            for centre in placed(points("0,-6 -8,12 7,20"), shape.along(0.85)):
                pen.fill(placed(_DROP, centre, 1.3, 1.3), _BLOOD, _LINEN)
        case Mark.STAUNCHED:
            pen.fill(placed(points("-15,-10 13,-14 15,11 -13,15"), shape.along(0.8)), _LINEN, _INK)
            pen.fill(placed(_DROP, shape.along(0.8)), _BLOOD)
        case Mark.CONDEMNED:
            pen.fill(placed(_CROSS, shape.along(0.12), 1.15, 1.15), _BLOOD, _LINEN)
        case Mark.BROKEN:
            pen.fill(placed(_CRACK, shape.along(0.3), shape.girth, 1.2), _INK)
        case Mark.DISLOCATED:
            x, y = shape.along(0.06)
            pen.fill(placed(_SOCKET, (x, y)), _INK, _INK)
            pen.disc((x + 4, y + 6), 8.5, _LINEN, _INK)
        case Mark.INJURED:
            for centre in placed(points("0,-8 0,0 0,8"), shape.along(0.62)):
                pen.fill(placed(points("-11,7 -1,-2 11,-7 1,2"), centre), _INK)
        case Mark.INFECTED:
            for share, side in ((0.04, 0.3), (0.2, -0.4), (0.42, 0.4), (0.58, -0.3), (0.76, 0.25)):
                x, y = shape.along(share)
                pen.disc((x + side * shape.girth, y), 6, _BILE, _LINEN)


def _call_out(page: ImageDraw.ImageDraw, part: Part, name_font: _Font, font: _Font) -> None:
    side, y, (reach, target_y) = _CALLOUTS[part.location]
    outer = _MIDLINE + side * (_MIDLINE - _MARGIN)
    target = _MIDLINE + side * reach, target_y
    elbow = target[0] + side * (target_y - y)
    page.line(((outer, y), (elbow, y), target), _SEPIA)
    page.circle(target, 2, _SEPIA)

    def write(text: str, indent: float, baseline: int, colour: Colour, font: _Font, weight: float = 0) -> None:
        page.text(
            (outer - side * indent, baseline), text, colour, font, "ls" if side < 0 else "rs", stroke_width=weight
        )

    write(part.location.capitalize(), 0, y - 7, _INK, name_font, 0.4)
    if part.pool:
        current, maximum = part.pool
        y += _LINE_HEIGHT + 2
        _draw_bar(page, min(outer, outer - side * _BAR_WIDTH), y, current / maximum if maximum else 0)
        write(f"{current}/{maximum}", _BAR_WIDTH + 8, y, _INK if current else _BLOOD, font, 0.3)
    for line in _wrapped(part.marks, font):
        y += _LINE_HEIGHT
        write(line, 0, y, _BLOOD if Mark.BLEEDING in line else _INK, font)


def _wrapped(marks: tuple[Mark, ...], font: _Font) -> list[str]:
    """The marks in as many lines as there is room for, ending with a count of any left out."""
    for shown in range(len(marks), 0, -1):
        words = [*marks[:shown], f"+{len(marks) - shown}"] if shown < len(marks) else marks
        lines: list[str] = []
        for word in words:
            if lines and font.getlength(longer := f"{lines[-1]}, {word}") <= _COLUMN:
                lines[-1] = longer
            else:
                lines.append(word)
        if len(lines) <= _MARK_LINES:
            return lines
    return []


def _draw_bar(page: ImageDraw.ImageDraw, left: int, bottom: int, share: float) -> None:
    page.rectangle((left, bottom - 15, left + _BAR_WIDTH, bottom - 1), _LINEN, _INK)
    if share > 0:
        colour = _SEPIA if share > 0.5 else _BLOOD
        page.rectangle((left + 2, bottom - 13, left + 3 + (_BAR_WIDTH - 5) * min(share, 1), bottom - 3), colour)


def _framed_png(image: Image.Image, dead: bool) -> bytes:
    bounds = (0, 0, WIDTH - 1, HEIGHT - 1)
    ImageDraw.Draw(image).rounded_rectangle(bounds, 14, None, _INK if dead else _SEPIA, 6 if dead else 2)
    indexed = image.quantize(palette=_palette(), dither=Image.Dither.NONE)
    colours = indexed.getpalette() or []
    clear = len(colours) // 3
    indexed.putpalette([*colours, *_SEPIA])
    corners = Image.new("1", image.size, 1)
    ImageDraw.Draw(corners).rounded_rectangle(bounds, 14, 0)
    indexed.paste(clear, mask=corners)
    png = BytesIO()
    indexed.save(png, "PNG", transparency=clear)
    return png.getvalue()


def _palette() -> Image.Image:
    """Few colours keep the file small. They are fixed, so that one part cannot recolour another."""
    paints = (_PAPER, _INK, _SEPIA, _SHADOW, _SKIN, _LINEN, _BLOOD, _RAW, _AMBER, _BILE, _ASH, _SLATE)
    # Keep more than 16 in all: Pillow packs fewer into four bits a pixel, which compresses worse.
    soft_edges = ((178, 168, 152), (112, 102, 90), (88, 72, 58), (198, 84, 78), (148, 144, 140))
    palette = Image.new("P", (1, 1))
    palette.putpalette([channel for colour in paints + soft_edges for channel in colour])
    return palette
