"""Templates, in which every value is escaped, and the wording that several of them share."""

from collections.abc import Mapping

import jinja2
from markupsafe import Markup

from passalong.clients.registry import NAMES, client_named
from passalong.core import local_time
from passalong.core.frame import SHORT_ID
from passalong.memory.chats.caller import CLI
from passalong.memory.recall import context

_OCCASIONS = {
    context.AT_START: "at its start",
    context.ON_THE_CHANCE: "at its start, which this client does not confirm",
    context.AT_PROMPT: "with a prompt",
    context.TO_SUBAGENT: "to a subagent",
    context.AT_FAILURE: "when a command failed with its error",
    context.BY_TOOL: "when the agent asked",
}


def render(template: str, values: Mapping[str, object]) -> str:
    """A whole page."""
    return _JINJA.get_template(template).render(values)


def _agent_title(agent: str) -> str:
    if agent == CLI:
        return "Command line"
    return client_named(agent).title if agent in NAMES else agent


def _project_title(project: str) -> str:
    """Owner and name, since two repositories may share a name."""
    return "/".join(project.replace("\\", "/").split("/")[-2:])


def _hue(agent: str) -> str:
    """The stylesheet's class for an agent's colour."""
    return f"hue-{NAMES.index(agent)}" if agent in NAMES else "hue-other"


def _with_code(message: str) -> Markup:
    """One of our own messages, with the commands that it has in backticks set as code."""
    parts = message.split("`")
    return Markup().join(Markup("<code>{}</code>").format(part) if n % 2 else part for n, part in enumerate(parts))


_JINJA = jinja2.Environment(
    loader=jinja2.PackageLoader("passalong.viewer"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_JINJA.filters.update(
    agent_title=_agent_title,
    hue=_hue,
    with_code=_with_code,
    paired=lambda values, labels=None: list(zip(values, labels or values, strict=True)),
    project_title=_project_title,
    short_id=lambda id: id[:SHORT_ID],
    day=local_time.day,
    moment=local_time.minute,
    number=lambda count: f"{count:,}",
    occasion=lambda how: _OCCASIONS.get(how, how),
)
