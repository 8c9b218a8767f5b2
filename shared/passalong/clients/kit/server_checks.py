"""The clients that have our server as one entry of a list: Windsurf, Antigravity, Claude Desktop and Copilot."""

from collections.abc import Iterator
from pathlib import Path
from typing import TypeVar

from passalong.clients.antigravity.install import AntigravityInstaller
from passalong.clients.kit.checks import NAME, ClientSetup
from passalong.clients.kit.commands import Command
from passalong.clients.kit.config.values import read, server_in
from passalong.clients.kit.fields import at
from passalong.clients.kit.finding import Finding
from passalong.clients.kit.server_list import ServerListInstaller
from passalong.clients.windsurf.install import WindsurfInstaller

ListingT = TypeVar("ListingT", bound=ServerListInstaller, covariant=True)


class ServerListSetup(ClientSetup[ListingT]):
    # A project's own lists, in which a server with our name takes the place of ours.
    project_lists: tuple[str, ...] = ()

    def servers(self) -> list[Command]:
        installer = self.installer
        return [found for path in installer.server_files for found in server_in(path, *installer.server_keys(path))]

    def overrides(self) -> Iterator[Finding]:
        for path in self.installer.server_files:
            keys = self.installer.server_keys(path)
            if at(read(path), *keys, "disabled"):
                yield self.disabled("Our server is", '"disabled": true', path)
            yield from self.other_servers(path, keys[0], ours=NAME)
        for path in self.in_project(*self.project_lists):
            yield from self.other_servers(path, "mcpServers", shadowing=NAME)


class WindsurfSetup(ServerListSetup[WindsurfInstaller]):
    project_lists = (".devin/mcp_config.local.json", ".devin/mcp_config.json")

    def rule_files(self) -> list[Path]:
        return self.installer.rule_files


class AntigravitySetup(ServerListSetup[AntigravityInstaller]):
    always = "trigger: always_on"
    project_lists = (".agents/mcp_config.json",)

    def rule_files(self) -> list[Path]:
        return [self.installer.rule_file]
