from datetime import datetime

import pytest

from bot.cards.core.text import escape
from bot.demo.markup import Span, spans


def test_emphasis_and_code():
    assert spans("**Net *modifier***\n` +58` ~~gone~~", {}) == [
        Span("Net ", styles=("strong",)),
        Span("modifier", styles=("strong", "em")),
        Span("\n"),
        Span(" +58", "code"),
        Span(" "),
        Span("gone", styles=("s",)),
    ]


def test_quoted_lines_make_one_block():
    quote = Span("", "quote", quoted=(Span("a\n"), Span("b", styles=("strong",))))
    assert spans("before\n> a\n> **b**\nafter", {}) == [Span("before"), quote, Span("after")]


@pytest.mark.parametrize(
    ("markdown", "span"),
    [
        ("`/rest days:7`", Span("/rest days:7", "command")),
        ("</treat first-aid:123>", Span("/treat first-aid", "command")),
        ("<@5>", Span("@Ann", "mention")),
        ("<@&5>", Span("@Ann", "mention")),
        ("<#6>", Span("#unknown", "mention")),
        (f"<t:{int(datetime(2027, 3, 4, 12).timestamp())}:d>", Span("04 Mar 2027", "time")),
    ],
)
def test_discords_own_tags(markdown, span):
    assert spans(markdown, {5: "Ann"}) == [span]


@pytest.mark.parametrize(
    "name", ["<img src=x>", "**a** _b_ `c`", "<@5> </rest:1> <t:1>", "[a](http://b.c)", "&amp; \\", "> a"]
)
def test_users_text_stays_text(name):
    assert spans(escape(name), {5: "Ann"}) == [Span(name)]
