"""The body diagram of /status, as a small PNG. Every mark has a shape and a word, so that none depends on colour."""

from io import BytesIO
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

from bot.cards.diagram.figure import BodyPart, Figure, Mark
from bot.cards.diagram.painting import (
    ASH,
    BLOOD,
    FIGURE_REACH,
    HEIGHT,
    INK,
    LINEN,
    PAINTS,
    PAPER,
    SEPIA,
    SLATE,
    painted,
)
from bot.cards.diagram.silhouette import Paint
from rules.body import Location

WIDTH = 600

_MIDLINE = WIDTH // 2
_MARGIN = 18
_COLUMN = 176
_LINE_HEIGHT = 22
_MARK_LINES = 3
_BAR_WIDTH = 58
_GAP = 8

_Font = ImageFont.FreeTypeFont | ImageFont.ImageFont


class _Callout(NamedTuple):
    """Where a location's label goes.

    `side` is -1 on the viewer's left and 1 on the right. The name is underlined at `y`, and that line runs on to
    `target` on the body.
    """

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
    paper = ASH if figure.dead else PAPER
    image = Image.new("RGB", (WIDTH, HEIGHT), paper)
    image.paste(painted(figure, paper), (_MIDLINE - FIGURE_REACH, 0))
    page = ImageDraw.Draw(image)
    # Fonts are loaded for each picture, because threads cannot safely share one.
    name_font, font = ImageFont.load_default(26), ImageFont.load_default(22)
    for part in figure.parts:
        _call_out(page, part, name_font=name_font, font=font)
    if figure.dead:
        page.rectangle((_MIDLINE - 72, HEIGHT - 46, _MIDLINE + 72, HEIGHT), INK)
        page.text(
            (_MIDLINE, HEIGHT - 23), "DEAD", fill=LINEN, font=ImageFont.load_default(36), anchor="mm", stroke_width=0.6
        )
    return _framed_png(image, figure.dead)


def _call_out(page: ImageDraw.ImageDraw, part: BodyPart, *, name_font: _Font, font: _Font) -> None:
    side, y, (reach, target_y) = _CALLOUTS[part.location]
    outer = _MIDLINE + side * (_MIDLINE - _MARGIN)
    target = _MIDLINE + side * reach, target_y
    elbow = target[0] + side * (target_y - y)
    page.line(((outer, y), (elbow, y), target), SEPIA)
    page.circle(target, 2, SEPIA)

    def write(text: str, *, indent: float, baseline: int, colour: Paint, font: _Font, weight: float = 0) -> None:
        anchor = "ls" if side < 0 else "rs"
        page.text((outer - side * indent, baseline), text, fill=colour, font=font, anchor=anchor, stroke_width=weight)

    write(part.location.capitalize(), indent=0, baseline=y - 7, colour=INK, font=name_font, weight=0.4)
    if part.armour:
        indent = name_font.getlength(part.location.capitalize()) + _GAP
        _draw_armour(page, part.armour, (outer - side * indent, y), side=side, font=font)
    if part.pool:
        current, maximum = part.pool
        y += _LINE_HEIGHT + 2
        _draw_bar(page, left=min(outer, outer - side * _BAR_WIDTH), bottom=y, share=current / maximum if maximum else 0)
        colour = INK if current else BLOOD
        write(f"{current}/{maximum}", indent=_BAR_WIDTH + _GAP, baseline=y, colour=colour, font=font, weight=0.3)
    for line in _wrapped(part.marks, font):
        y += _LINE_HEIGHT
        write(line, indent=0, baseline=y, colour=BLOOD if Mark.BLEEDING in line else INK, font=font)


def _draw_armour(page: ImageDraw.ImageDraw, points: str, corner: tuple[float, int], *, side: int, font: _Font) -> None:
    """A small shield with the armour points on it, beside the location's name."""
    half = font.getlength(points) / 2 + 6
    x, y = corner[0] - side * half, corner[1]
    page.polygon(
        ((x - half, y - 32), (x + half, y - 32), (x + half, y - 11), (x, y - 3), (x - half, y - 11)), SLATE, INK
    )
    page.text((x, y - 20), points, fill=LINEN, font=font, anchor="mm", stroke_width=0.3)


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


def _draw_bar(page: ImageDraw.ImageDraw, *, left: int, bottom: int, share: float) -> None:
    page.rectangle((left, bottom - 15, left + _BAR_WIDTH, bottom - 1), LINEN, INK)
    if share > 0:
        colour = SEPIA if share > 0.5 else BLOOD
        page.rectangle((left + 2, bottom - 13, left + 3 + (_BAR_WIDTH - 5) * min(share, 1), bottom - 3), colour)


def _framed_png(image: Image.Image, dead: bool) -> bytes:
    bounds = (0, 0, WIDTH - 1, HEIGHT - 1)
    ImageDraw.Draw(image).rounded_rectangle(bounds, radius=14, outline=INK if dead else SEPIA, width=6 if dead else 2)
    indexed = image.quantize(palette=_palette(), dither=Image.Dither.NONE)
    colours = indexed.getpalette() or []
    clear = len(colours) // 3
    indexed.putpalette([*colours, *SEPIA])
    corners = Image.new("1", image.size, 1)
    ImageDraw.Draw(corners).rounded_rectangle(bounds, radius=14, fill=0)
    indexed.paste(clear, mask=corners)
    png = BytesIO()
    indexed.save(png, "PNG", transparency=clear)
    return png.getvalue()


def _palette() -> Image.Image:
    """Few colours keep the file small. They are fixed, so that one part cannot recolour another."""
    # Keep more than 16 in all: Pillow packs fewer into four bits a pixel, which compresses worse.
    soft_edges = ((178, 168, 152), (112, 102, 90), (88, 72, 58), (198, 84, 78), (148, 144, 140))
    palette = Image.new("P", (1, 1))
    palette.putpalette([channel for colour in PAINTS + soft_edges for channel in colour])
    return palette
