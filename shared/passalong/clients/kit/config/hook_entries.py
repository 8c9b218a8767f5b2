"""Our entries in a JSON file that lists the user's own hooks too, by event, under `hooks`."""

import re
from collections.abc import Mapping, Sequence

from passalong.clients.kit.config import jsonc
from passalong.clients.kit.fields import at, items, mapping, text


def events(content: str) -> list[str]:
    """The events that a file has hooks for."""
    return list(mapping(jsonc.load(content), "hooks"))


def put(content: str, client: str, hooks: Mapping[str, Sequence[object]]) -> str:
    """Make these the only entries that call us as this client. An entry is a handler, or a group of handlers."""
    our_command = re.compile(rf"(?=.*bin[/\\]passalong\b).* hook {client}\b", re.DOTALL)

    def is_ours(entry: object) -> bool:
        return bool(our_command.match(text(entry, "command"))) or any(map(is_ours, items(entry, "hooks")))

    for event in dict.fromkeys((*hooks, *events(content))):
        # A handler that the user added to a group of ours stays, in a group of its own.
        groups = filter(is_ours, items(at(jsonc.load(content), "hooks"), event))
        rests = ((group, [one for one in items(group, "hooks") if not is_ours(one)]) for group in groups)
        theirs = [mapping(group) | {"hooks": rest} for group, rest in rests if rest]
        content = jsonc.set_entries(content, ["hooks", event], [*theirs, *hooks.get(event, ())], is_ours)
    return content
