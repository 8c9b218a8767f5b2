"""Whether a client's configured commands really reach passalong."""

from collections.abc import Iterator
from concurrent.futures import Future

from passalong import __version__
from passalong.clients.kit.checks import Setup
from passalong.clients.kit.commands import ConfiguredCommand
from passalong.clients.kit.fields import items, text
from passalong.clients.kit.finding import Finding
from passalong.clients.kit.payloads import PROMPT, START, STOP, Turn
from passalong.clients.registry import client_named
from passalong.core.bundle import rule
from passalong.core.errors import CommandFailed
from passalong.core.tools import TOOLS
from passalong.doctor.trial import Trial, trial

_PROTOCOL = "2025-06-18"


def servers(setup: Setup, shared: Future[Trial]) -> Iterator[Finding]:
    """Start each MCP command, and list its tools. That writes nothing, so all clients share one trial."""
    tried: list[tuple[object, ...]] = []
    for command in setup.servers():
        if (same := (command.argv, command.environment)) in tried:
            continue
        tried.append(same)
        try:
            listed = _tools(shared.result(), setup, command)
        except CommandFailed as error:
            yield setup.problem("mcp", f"The MCP server in {command.source} does not work. {error}")
            continue
        if missing := [tool.name for tool in TOOLS if tool.name not in listed]:
            yield setup.problem("mcp", f"The MCP server in {command.source} lacks the tools {', '.join(missing)}.")
        else:
            yield setup.ok("mcp", f"The MCP server in {command.source} starts and lists {', '.join(listed)}.")


def hooks(setup: Setup, seconds: float) -> Iterator[Finding]:
    """Run the hooks of one turn."""
    if not setup.events:
        yield setup.ok("hooks", "It has MCP only: nothing is preloaded or captured, and no privacy command is heard.")
        return
    try:
        with trial(setup.installer.home, seconds) as where:
            turn = Turn(where.project("project"), "Hello.")
            context = where.fire(setup, turn, START, PROMPT)
            if setup.has_native_tools:
                where.send(setup, "tool", setup.payload("tool", turn) | {"name": "session_context"})
                yield setup.ok("tools", "The command behind its native tools answers.")
            where.fire(setup, turn, STOP)
            for event in setup.one_way_events:
                where.send(setup, event, setup.payload(event, turn))
    except CommandFailed as error:
        yield setup.problem("hooks", str(error))
        return
    tried = ", ".join((*setup.events.values(), *setup.one_way_events))
    yield setup.ok("hooks", f"The installed hooks for {tried} run and reach passalong.")
    if not client_named(setup.name).rule_in_context:
        return
    if rule() in context:
        yield setup.ok("rule", "The hook hands the rule to every new chat.")
    else:
        message = "The hook leaves the rule out, because the budget is too small for it."
        yield setup.warning("rule", message, "Run `passalong config budget 1000`, or give a larger number.")


def _tools(where: Trial, setup: Setup, command: ConfiguredCommand) -> list[str]:
    with where.start(setup, command) as server:
        client = {"name": "passalong-doctor", "version": __version__}
        server.call("initialize", protocolVersion=_PROTOCOL, capabilities={}, clientInfo=client)
        server.send({"jsonrpc": "2.0", "method": "notifications/initialized"})
        return [text(tool, "name") for tool in items(server.call("tools/list"), "tools")]
