import re

import pytest

from bot.cards.core.card import Card, Section
from bot.cards.core.layout import as_content, lay_out
from bot.cards.core.text import escape

IDS = {"rest": 1234567890123456789, "treat bleeding": 22}
SKULL = "\N{SKULL}"


def texts(card):
    for embed in lay_out(card, IDS).embeds:
        yield embed.get("description", "")
        yield from (field["value"] for field in embed.get("fields", []))


def test_commands_are_tappable_only_where_mentions_are_drawn():
    words = "`/treat bleeding`"
    (embed,) = lay_out(Card(words, [words], [Section(words, [words])], footer=words), IDS).embeds
    assert embed["description"] == embed["fields"][0]["value"] == "</treat bleeding:22>"
    assert embed["title"] == embed["fields"][0]["name"] == embed["footer"]["text"] == words
    assert as_content(Card("", [words]), IDS) == "</treat bleeding:22>"


@pytest.mark.parametrize(
    "words",
    [
        "`/rest days:2`",
        "`/treat`",
        "`/party`",
        "/rest",
        "`a`/rest`b`",
        "```\n`/rest`\n```",
        escape("`/rest`"),
        escape("\\`/rest`"),
    ],
)
def test_all_else_is_left_as_it_is(words):
    assert list(texts(Card("Title", [words]))) == [words]


def test_limits_are_measured_with_the_mentions_in():
    card = Card("Title", sections=[Section("Next", ["`/rest`"] * 100)])
    assert all(len(words) <= 1024 for words in texts(card))
    assert "".join(texts(card)).count("</rest:1234567890123456789>") == 100


@pytest.mark.parametrize("span", [SKULL, "⚠️", "**a**", "`a`", "<@1>"])
@pytest.mark.parametrize("separator", ["\n", ", ", ""])
def test_no_text_holds_200_spans_and_none_is_lost(span, separator):
    lines = separator.join([span] * 450).split("\n") if separator or len(span) < 3 else [f"{span} " * 450]
    for card in (Card("Title", lines), Card("Title", sections=[Section("Heading", lines)])):
        counts = [words.count(span) for words in texts(card)]
        assert max(counts) < 200 and sum(counts) == 450


def test_a_title_holds_under_200_spans():
    assert lay_out(Card(SKULL * 220), IDS).embeds[0]["title"].count(SKULL) < 200


def test_a_long_line_is_never_broken_inside_an_escape():
    pieces = list(texts(Card("Title", sections=[Section("Heading", ["a" + escape("*" * 1100)])])))
    assert "".join(re.sub(r"\\\*", "!", piece) for piece in pieces) == "a" + "!" * 1100


def test_a_long_refusal_is_cut_to_fit_and_a_long_notice_becomes_an_embed():
    lines = ["word " * 600]
    content = as_content(Card("", lines, refusal=True), IDS)
    assert len(content) <= 2000 and content.startswith("word word") and content.endswith("…")
    assert as_content(Card("", lines), IDS) is None
    assert as_content(Card("Title", ["Short"]), IDS) is None


def test_a_card_too_long_for_three_messages_is_attached_whole_as_markdown():
    lines = [f"**Rat {number}** is {escape('*very*')} ill" for number in range(1000)]
    name, data = lay_out(Card("Title", sections=[Section("Rats", lines)]), IDS).overflow
    assert name == "report.md"
    assert data.decode().splitlines()[-1001:] == ["## Rats", *lines]
