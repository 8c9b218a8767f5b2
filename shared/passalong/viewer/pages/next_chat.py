"""The block that the next chat in a project will start with."""

from passalong.clients.kit.hooks import Client
from passalong.clients.registry import NAMES, client_named
from passalong.core.connections import connections
from passalong.core.events import Origin
from passalong.memory import projects
from passalong.memory.chats.caller import Caller, is_enabled
from passalong.memory.recall import context, pins
from passalong.viewer.visit import Show, Visit


def preview(visit: Visit) -> Show:
    """The start block as the hook makes it for a new chat. Nothing is recorded as handed."""
    store, here = visit.store, visit.caller.project
    project = projects.look_up(store, visit["project"], here) if visit["project"] else here
    agents = [name for name in NAMES if _has_hooks(client_named(name))]
    connected = [name for name in connections(visit.home) if name in agents]
    client = client_named(visit["agent"] if visit["agent"] in agents else (connected or agents)[0])
    caller = Caller(Origin(client.name), project, None, enabled=is_enabled(store, project))
    return Show(
        "next_chat.html",
        {
            "project": project.id,
            "projects": projects.every(store),
            "agent": client.name,
            "agents": agents,
            "enabled": caller.enabled,
            "start": context.start_block(store, caller, client.context_limit, client.rule_in_context),
            "overflow": pins.overflow(store, project, client),
            "budget": store.settings.budget,
        },
    )


def _has_hooks(client: Client) -> bool:
    return type(client).parse is not Client.parse
