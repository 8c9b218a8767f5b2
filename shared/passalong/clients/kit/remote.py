"""A client's configuration for the team server's `/mcp`. It names the variable that holds the token."""

import json
import os
from collections.abc import Callable
from dataclasses import dataclass
from urllib.parse import quote

from passalong.core.memory import EVERYWHERE
from passalong.core.project import Project
from passalong.core.sign_in import CLIENT_HEADER, PROJECT_HEADER, TOKEN_VARIABLE

SERVER = "passalong-team"


@dataclass(frozen=True)
class RemoteFormat:
    """`render` takes the address and the headers besides the token. `file` is in the project, unless it has a `~`."""

    file: str
    render: Callable[[str, dict[str, str]], str]

    def text(self, client: str, server_url: str, project: Project) -> str:
        """What goes into the file. One that serves every project names none."""
        named = is_known_elsewhere(project) and not self.file.startswith("~")
        headers = {CLIENT_HEADER: client} | ({PROJECT_HEADER: quote(project.id)} if named else {})
        return self.render(f"{server_url}/mcp", headers).strip()


def json_format(file: str, variable: str, section: str = "mcpServers", url: str = "url", **more: str) -> RemoteFormat:
    """The usual list of servers. `variable` is how the client refers to a variable called NAME."""

    def render(address: str, headers: dict[str, str]) -> str:
        token = {"Authorization": f"Bearer {variable.replace('NAME', TOKEN_VARIABLE)}"}
        return json.dumps({section: {SERVER: {**more, url: address, "headers": token | headers}}}, indent=2)

    return RemoteFormat(file, render)


def is_known_elsewhere(project: Project) -> bool:
    """Whether a project's id means the same on another machine, as a remote does and a folder does not."""
    return project.id != EVERYWHERE and not os.path.isabs(project.id)
