import io
import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from bot.demo.guide import BANDITS
from bot.demo.plain_text import wrap
from bot.demo.table import open_table
from bot.demo.terminal import Terminal
from tests.bot.demo.kit import highest, lowest

DEMO = [sys.executable, "-m", "bot", "demo", "--terminal"]
PIPES = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8", "cwd": Path(__file__).parents[3]}
FIRST_EVENING = ["/treat amputation", "press Roll", "/status", "/rest days:7"]


@pytest.fixture
def play(monkeypatch, capsys):
    """Pipe lines in, and get what was printed after each command's prompt."""

    async def play(*lines, dice=highest):
        monkeypatch.setattr(sys, "stdin", io.StringIO("".join(f"{line}\n" for line in lines)))
        monkeypatch.setenv("COLUMNS", "100")
        async with open_table(dice=dice) as table:
            await Terminal(table).play()
        return re.split(r"\n\w+> ", capsys.readouterr().out)[1:-1]

    return play


def test_it_plays_piped_and_ends_with_its_input():
    played = subprocess.run(DEMO, input="\n".join(FIRST_EVENING), timeout=120, **PIPES)
    assert (played.returncode, played.stderr) == (0, "")
    assert "Net modifier +48" in played.stdout
    assert "Not sent" not in played.stdout


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send Ctrl-C to one process")
def test_ctrl_c_ends_it_quietly():
    with subprocess.Popen(DEMO, stdin=subprocess.PIPE, **PIPES) as demo:
        assert any(line.startswith("Try:") for line in demo.stdout)
        demo.send_signal(signal.SIGINT)
        assert demo.wait(timeout=60) == 0
        assert demo.stderr.read() == ""


@pytest.mark.parametrize(("dice", "roll"), [(highest, "100 + 48 = 148"), (lowest, "1 + 48 = 49")])
async def test_cards_print_as_readable_text(play, dice, roll):
    preview, result, status, rest = await play(*FIRST_EVENING, dice=dice)
    assert "│  +58 Skill (Dex 61, Int 55)" in preview
    assert "press: [Roll]" in preview
    assert roll in result
    assert "Greta" in status
    assert "┌ Sawbones" in rest
    assert not set("*`\\") & set(preview + result + status + rest)


async def test_a_mistake_is_explained_and_play_goes_on(play):
    mistake, instructions, party = await play("/rest 7", "?", "/party")
    assert "Not sent" in mistake and "/rest days:7" in mistake
    assert "press Roll" in instructions and "/status" in instructions
    assert "Erich" in party


async def test_the_player_is_not_the_gm(play):
    _, refused, _, rested = await play("as player", "/rest hours:1", "as gm", "/rest hours:1")
    assert "only you can see this" in refused and "GM" in refused
    assert "Day 1, 09:00" in rested


async def test_an_export_is_saved_and_imported_and_never_overwritten(play, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    exported, saved, again = await play("/campaign export", "save", "save")
    (file,) = tmp_path.iterdir()
    assert f"save {file.name}" in exported and "Saved as" in saved and "Cannot write" in again
    missing, asked = await play("/campaign import file:lost.json", f"/campaign import file:{file.name}")
    assert "no file “lost.json”" in missing
    assert "[Confirm" in asked


def test_nothing_printed_can_steer_the_terminal():
    assert wrap("a\x1b[2Jb\x07\rc", width=20) == ["a[2Jbc"]


async def test_a_form_asks_for_each_box_and_takes_a_pasted_block(play):
    block = [
        "M WS BS S T W I A Dex Ld Int Cl WP Fel",
        "4 39 30 4 4 9 35 1 31 27 30 38 30 26",
        "",
        "Skills: Surgery",
        ".",
    ]
    (added,) = await play("/character add side:party", "Otto", *block, "", "")
    assert "WS 39" in added and "│ Surgery" in added


async def test_a_required_box_is_asked_for_again(play):
    _, rolled = await play("/treat amputation", "press My dice", "", "91", "92")
    assert "cannot be left empty" in rolled and "92 + 48 = 140" in rolled


async def test_a_boxs_default_is_kept_or_cleared(play):
    add = "/character add name:Otto profile:T 4, W 9 armour:helmet weapons:halberd"
    _, _, status = await play(add, "press Correct", "", "", "", "-", "", "/status character:Otto")
    assert "Halberd" in status and "9/9 W" in status and "Armour" not in status


async def test_a_command_or_cancel_leaves_a_form(play):
    cancelled, left, party = await play("/character add", "cancel", "/character add", "Otto", "/party")
    assert "Not sent. The form was closed." in cancelled and "Not sent. The form was closed." in left
    assert "Erich" in party and "Otto" not in party


async def test_a_fight_is_played_with_presses_and_a_form_with_menus(play):
    form = ["Nobody", "bandit 2", "gre", "", "", "+10"]
    lines = [BANDITS, "/fight", "press Attack", *form, "as Ann", "press Dodge", "press Bandit 1"]
    _, card, hit, seat, dodge, attack = await play(*lines, dice=lowest)
    assert "press: [Bandit 1] [Bandit 2]\npress: [Attack…]" in card
    assert "Type one of" in hit and "keeps “Normal”" in hit
    assert "Bandit 2 hits Greta" in hit and "@Ann" in hit and "mentions you" not in hit
    assert "mentions you" in seat and "[Dodge 44%" in seat
    assert "dodges" in dodge
    assert "Greta hits Bandit 1" in attack


async def test_several_entries_of_the_gms_screen_are_chosen_with_commas(play):
    screen, sent, again = await play("/gm secrets", "choose send off: Greta, erich, Greta", "/gm secrets")
    assert re.search(r"choose one or more, with commas \(Send off.*\): \[Hans] \[Greta] \[Erich]", screen)
    assert "Greta and Erich leave" in sent
    assert re.search(r"\(Bring in.*\):\s+\[Greta] \[Erich]\n", again)
