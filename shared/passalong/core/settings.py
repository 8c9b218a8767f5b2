"""The user's choices, kept in `config.json` in the home."""

from __future__ import annotations

import json
from dataclasses import asdict, dataclass, replace
from typing import Any

from passalong.core.errors import BadInput, ConfigUnreadable
from passalong.core.home import Home, write_atomically

BUDGETS = range(200, 20_001)
DEFAULT_MODEL = "Xenova/all-MiniLM-L6-v2"


@dataclass(frozen=True)
class Settings:
    """`model` is a name on the model hub, a folder, or "none"."""

    capture: bool = True
    history: bool = False
    share: bool = False
    capture_headless: bool = False
    budget: int = 4_000
    model: str = DEFAULT_MODEL
    disabled_projects: tuple[str, ...] = ()

    @staticmethod
    def load(home: Home) -> Settings:
        """The saved choices. A broken file is an error: a guess could switch capture back on."""
        path = home.file("config.json")
        try:
            with open(path, encoding="utf-8-sig") as file:
                return Settings().changed(json.loads("".join("\n" if _is_comment(line) else line for line in file)))
        except FileNotFoundError:
            return Settings()
        except (ValueError, OSError, BadInput) as error:
            raise ConfigUnreadable(
                f"{path} cannot be read: {str(error).rstrip('.')}. Fix it, or delete it and run `passalong config`."
            ) from error

    def changed(self, values: object) -> Settings:
        """A copy with these values, each checked against its field."""
        if not isinstance(values, dict):
            raise BadInput("The settings must be a JSON object.")
        checked: dict[str, Any] = {name: tuple(v) if isinstance(v, list) else v for name, v in values.items()}
        for name, value in checked.items():
            if name not in self.__match_args__:
                raise BadInput(f"There is no setting {name!r}. The settings are {', '.join(self.__match_args__)}.")
            if type(value) is not type(getattr(self, name)):
                raise BadInput(f"{name} takes a value such as {json.dumps(getattr(self, name))}.")
        if checked.get("budget", self.budget) not in BUDGETS:
            raise BadInput(f"budget is a number of characters from {BUDGETS[0]} to {BUDGETS[-1]:,}.")
        return replace(self, **checked)

    def save(self, home: Home) -> None:
        """Write the choices for every later hook, tool call and command."""
        home.folder()
        content = json.dumps(asdict(self), indent=2, ensure_ascii=False) + "\n"
        write_atomically(home.file("config.json"), content.encode())


def _is_comment(line: str) -> bool:
    return line.lstrip().startswith(("//", "#"))
