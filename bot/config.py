"""The host's settings, from the environment or from `.env` in the working folder."""

import os
import re
from dataclasses import dataclass, field
from pathlib import Path

from dotenv import dotenv_values

from bot.errors import HostError

WHERE_TOKENS_ARE = "https://discord.com/developers/applications, under Bot, Reset Token"


@dataclass(frozen=True)
class Config:
    database: Path
    raw_token: str = field(repr=False)

    @property
    def token(self) -> str:
        token = self.raw_token.strip("<>").removeprefix("Bot ")
        if not token:
            raise HostError(
                f"There is no DISCORD_TOKEN. Put the line DISCORD_TOKEN=… in a file named .env in this folder.\n"
                f"Get a token at {WHERE_TOKENS_ARE}. To try Sawbones without one, run `sawbones demo`."
            )
        if not re.fullmatch(r"[\w.-]+", token, re.ASCII):
            raise HostError(f"DISCORD_TOKEN has characters that no token has. Copy it again from {WHERE_TOKENS_ARE}.")
        return token


def _env_file() -> dict[str, str | None]:
    # Opened here, since dotenv silently treats a file in an unreadable folder as missing.
    try:
        with open(".env", encoding="utf-8-sig") as file:
            return dotenv_values(stream=file, interpolate=False)
    except (FileNotFoundError, IsADirectoryError):
        return {}
    except UnicodeDecodeError:
        raise HostError("Cannot read .env: it is not UTF-8 text. Save it again as UTF-8.") from None
    except OSError as error:
        raise HostError(
            f"Cannot read .env: {error.strerror}. Run Sawbones in its own folder, as the user who owns that."
        ) from None


def load_config() -> Config:
    from_file = _env_file()

    def setting(name: str) -> str:
        return (os.environ.get(name) or from_file.get(name) or "").strip().strip("\"'“”‘’ ")

    database = setting("SAWBONES_DB") or "sawbones.db"
    if not database.isprintable():
        # In double quotes, the \n of C:\new is a line break.
        raise HostError("SAWBONES_DB holds a control character. Write the path in .env without double quotes.")
    try:
        os.fsencode(database)
    except UnicodeEncodeError:
        raise HostError("SAWBONES_DB has letters that this locale cannot spell. Set LANG=C.UTF-8.") from None
    return Config(Path(os.path.expanduser(database)), setting("DISCORD_TOKEN"))
