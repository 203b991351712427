"""`.env` as people and their editors save it."""

import pytest

from tests.process.kit import assert_gave_up
from tests.standin.payloads import TOKEN

PATH = "Würfel spiele/élan.db"
STYLES = {
    "Notepad": f"\ufeffDISCORD_TOKEN={TOKEN}\r\nSAWBONES_DB={PATH}\r\n",
    "old Mac line ends and none at the end": f"SAWBONES_DB={PATH}\rDISCORD_TOKEN={TOKEN}",
    "spaces and comments": f"# Sawbones\n\n  DISCORD_TOKEN = {TOKEN}  # secret\n\tSAWBONES_DB =  {PATH} \t\n",
    "shell": f"export DISCORD_TOKEN='{TOKEN}'\nexport SAWBONES_DB=\"{PATH}\"\n",
    "curly quotes": f"DISCORD_TOKEN=“{TOKEN}”\nSAWBONES_DB=“{PATH}”\n",
    "a header and a home folder": f"DISCORD_TOKEN=Bot {TOKEN}\nSAWBONES_DB=~/{PATH}\n",
}


@pytest.fixture
def save(host):
    host.settings = dict.fromkeys(host.settings) | {"HOME": str(host.folder)}
    return (host.folder / ".env").write_bytes


@pytest.mark.parametrize("style", STYLES)
async def test_it_logs_in_and_uses_the_database_named(host, save, style):
    save(STYLES[style].encode())
    await host.start()
    assert (host.folder / PATH).is_file(), list(host.folder.rglob("*"))


async def test_the_environment_wins_and_the_database_has_a_default(host, save):
    save(b"DISCORD_TOKEN=an.old.token\n")
    host.settings["DISCORD_TOKEN"] = TOKEN
    await host.start()
    assert (host.folder / "sawbones.db").is_file()


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
async def test_another_encoding_is_explained(host, save, encoding):
    save(STYLES["shell"].encode(encoding))
    assert_gave_up(await host.run(), ".env", "UTF-8")


async def test_a_windows_path_in_double_quotes_is_explained(host, save):
    save(f'DISCORD_TOKEN={TOKEN}\nSAWBONES_DB="C:\\new\\bot.db"\n'.encode())
    assert_gave_up(await host.run(), "SAWBONES_DB", "quotes")
