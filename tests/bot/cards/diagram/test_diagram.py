from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from itertools import combinations

import pytest
from PIL import Image, ImageChops, ImageFont

from bot.cards.diagram.drawing import WIDTH, _wrapped, draw
from bot.cards.diagram.figure import BodyPart, Figure, Mark
from bot.cards.diagram.painting import HEIGHT
from rules.body import Location

BETWEEN_CALLOUTS = (WIDTH // 2 - 75, 0, WIDTH // 2 + 75, HEIGHT)


def figure(*marks, at=tuple(Location), pool=None, dead=False):
    return Figure(tuple(BodyPart(where, marks, pool) if where in at else BodyPart(where) for where in Location), dead)


def picture(*marks, **details):
    return Image.open(BytesIO(draw(figure(*marks, **details)))).convert("RGBA")


def contrast(first, second):
    """White where the two differ plainly even without colour."""
    return ImageChops.difference(first.convert("L"), second.convert("L")).point(lambda gap: 255 * (gap > 60))


def test_the_panel_is_opaque_with_rounded_corners():
    alpha = picture().getchannel("A")
    assert alpha.size == (WIDTH, HEIGHT)
    assert alpha.getpixel((0, 0)) == alpha.getpixel((WIDTH - 1, HEIGHT - 1)) == 0
    assert alpha.crop((8, 8, WIDTH - 8, HEIGHT - 8)).getextrema() == (255, 255)


@pytest.mark.parametrize("location", Location)
def test_every_mark_has_its_own_shape_on_the_body(location):
    bodies = {mark: picture(mark, at=[location]).crop(BETWEEN_CALLOUTS) for mark in Mark}
    bodies[None] = picture().crop(BETWEEN_CALLOUTS)
    for first, second in combinations(bodies, 2):
        assert contrast(bodies[first], bodies[second]).histogram()[255] > 40, (first, second)


@pytest.mark.parametrize("mark", Mark)
def test_the_characters_right_is_on_the_viewers_left(mark):
    def changed(location):
        return ImageChops.difference(picture(), picture(mark, at=[location], pool=(1, 2))).getbbox(alpha_only=False)

    assert changed(Location.RIGHT_ARM)[2] < WIDTH // 2 < changed(Location.LEFT_ARM)[0]


@pytest.mark.parametrize("marks", [tuple(Mark), tuple(mark for mark in Mark if mark is not Mark.MISSING)])
def test_the_worst_case_stays_inside_the_frame(marks):
    left, top, right, bottom = contrast(picture(), picture(*marks, pool=(1499, 1499))).getbbox()
    assert min(left, top, WIDTH - right, HEIGHT - bottom) >= 6


def test_marks_that_do_not_fit_are_counted():
    font = ImageFont.load_default(22)
    *words, left_out = ", ".join(_wrapped(tuple(Mark), font)).split(", ")
    assert words == list(Mark)[: len(words)]
    assert left_out == f"+{len(Mark) - len(words)}"
    four = (Mark.BLEEDING, Mark.BROKEN, Mark.INFECTED, Mark.IMPAIRED)
    assert ", ".join(_wrapped(four, font)) == "bleeding, broken, infected, impaired"


def test_the_bar_grows_with_the_pool():
    def bar(current, maximum):
        return picture(at=[Location.HEAD], pool=(current, maximum)).crop((0, 44, 80, 70))

    filled = [contrast(bar(0, 1499), bar(current, 1499)).histogram()[255] for current in (1, 700, 1499)]
    assert 0 < filled[0] < filled[1] < filled[2]
    assert bar(0, 0) == bar(0, 1499)


def test_the_dead_have_a_skull():
    face = (WIDTH // 2 - 14, 34, WIDTH // 2 + 14, 56)
    assert contrast(picture().crop(face), picture(dead=True).crop(face)).histogram()[255] > 100


def test_a_wounded_figure_is_a_small_upload():
    assert len(draw(figure(Mark.BLEEDING, Mark.BROKEN, at=[Location.LEFT_LEG], pool=(2, 9)))) < 12_000


def test_threads_draw_the_same_pictures():
    figures = [figure(mark) for mark in Mark]
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(draw, figures)) == list(map(draw, figures))
