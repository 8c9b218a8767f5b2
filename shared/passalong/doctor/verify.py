"""Proving handoffs through the installed hook commands, in a trial that is deleted whole."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from passalong.clients.kit.checks import Setup
from passalong.clients.kit.finding import guarded
from passalong.clients.kit.machine import Machine
from passalong.clients.kit.payloads import PROMPT, START, STOP, Turn
from passalong.clients.registry import NAMES, client_named
from passalong.clients.setups import setup_of, with_hooks
from passalong.core import frame
from passalong.core.connections import connections
from passalong.core.errors import BadInput, CommandFailed, ConfigUnreadable, NotFound, StoreUnavailable
from passalong.core.home import Home
from passalong.core.memory import STATED, Memory
from passalong.core.settings import Settings
from passalong.doctor import own
from passalong.doctor.decision import Decision
from passalong.doctor.trial import Trial, trial
from passalong.memory.chats.caller import Store
from passalong.memory.saving import trial_memories

_UNPROVEN = (
    "That the clients call these commands and that their models use the answer. "
    "`passalong verify FROM TO --live` shows that.",
    "Capture without being asked, search by meaning, and the team server: the check used a temporary store.",
    "That a real chat's transcript can be read for its brief. `passalong resume` shows that.",
)
_CONTINUE = "Continue where I left off."


@dataclass(frozen=True)
class Handoff:
    """`failure` is empty if the decision arrived in its own words and with its source."""

    writer: str
    reader: str
    failure: str = ""


@dataclass(frozen=True)
class Verdict:
    handoffs: list[Handoff]
    unproven: list[str]


def verify(home: Home, pair: Sequence[str], folder: Path, *, machine: Machine | None = None) -> Verdict:
    """Try the handoff from one client to another, or with no pair between all that have hooks."""
    names = checked(home, pair) or [name for name in with_hooks() if name in connections(home)]
    if not names:
        raise NotFound("No client with hooks is connected, so there is no handoff to try. Run `passalong connect`.")
    Settings.load(home)
    for finding in guarded("", "store", own.store_health(home)):
        if finding.level == "problem":
            raise StoreUnavailable(f"{finding.message} {finding.fix}")
    setups = {name: setup_of(home, name, machine or Machine.current(), folder) for name in names}
    pairs = [(names[0], names[1])] if pair else [(writer, reader) for writer in names for reader in names]
    with trial(home) as where:
        handoffs = _hand_over(where, setups, pairs)
    mcp_only = [client_named(name).title for name in connections(home) if name in NAMES and name not in with_hooks()]
    unproven = [*_UNPROVEN, *filter(None, (setup.unproven for setup in setups.values()))]
    if mcp_only and not pair:
        unproven.append(f"Anything about the clients that have MCP only: {', '.join(mcp_only)}.")
    return Verdict(handoffs, unproven)


def checked(home: Home, pair: Sequence[str]) -> list[str]:
    """The names of two connected clients that have hooks, or none."""
    if len(pair) not in (0, 2):
        raise BadInput("Name two clients, as in `passalong verify claude codex`, or none to try them all.")
    for client in map(client_named, map(str.lower, pair)):
        if client.name not in with_hooks():
            raise BadInput(
                f"{client.title} has MCP only, so no hook can prove it. `passalong doctor` starts its server."
            )
        if client.name not in connections(home):
            raise NotFound(f"{client.title} is not connected. Run `passalong connect {client.name}`.")
    return [name.lower() for name in pair]


def _hand_over(where: Trial, setups: dict[str, Setup], pairs: list[tuple[str, str]]) -> list[Handoff]:
    broken = {name: _switched_off(setup) for name, setup in setups.items()}
    sent: dict[str, tuple[Decision, Turn, Memory]] = {}
    for name in dict.fromkeys(writer for writer, _ in pairs):
        with _noting(broken, name):
            sent[name] = _dictate(where, setups[name])
    elsewhere, lost = where.project("elsewhere"), {}
    for writer, reader in pairs:
        if writer in sent and not broken[reader]:
            decision, _, memory = sent[writer]
            with _noting(broken, reader):
                context = where.fire(setups[reader], Turn(elsewhere, decision.question), START, PROMPT)
                lost[writer, reader] = _lacking(context, memory)
    for writer in sent:
        task, folder = f"Add leap days to the {writer} export.", where.project(writer)
        with _noting(broken, writer):
            where.fire(setups[writer], Turn(folder, task), PROMPT)
        for reader in (reader for one, reader in lost if one == writer and not lost[one, reader]):
            with _noting(broken, reader):
                if task not in where.fire(setups[reader], Turn(folder, _CONTINUE), PROMPT):
                    lost[writer, reader] = "The brief of an unfinished chat was not handed to the chat that asked."
    for name, (_, turn, _) in sent.items():
        with _noting(broken, name):
            where.fire(setups[name], turn, STOP)
    return [Handoff(one, other, broken[one] or broken[other] or lost[one, other]) for one, other in pairs]


def _switched_off(setup: Setup) -> str:
    problems = (f for f in guarded(setup.name, "", setup.hook_switches()) if f.level == "problem")
    return " ".join(f"{setup.installer.title}: {problem.message} {problem.fix}" for problem in problems)


@contextmanager
def _noting(broken: dict[str, str], name: str) -> Iterator[None]:
    try:
        yield
    except (CommandFailed, ConfigUnreadable) as error:
        broken[name] = broken[name] or f"{client_named(name).title}: {error}"


def _dictate(where: Trial, setup: Setup) -> tuple[Decision, Turn, Memory]:
    decision = Decision()
    turn = Turn(where.project(decision.code_word), decision.dictation)
    with Store(where.home) as store:
        trial_memories.await_code_word(store, decision.code_word)
        where.fire(setup, turn, START, PROMPT)
        saved = trial_memories.saved(store, decision.code_word)
    if len(saved) != 1:
        raise CommandFailed(f"Its hook saved the decision {len(saved)} times.")
    expected = {"text": decision.text, "agent": setup.name, "chat": turn.chat, "project": turn.folder}
    for name, value in (expected | {"evidence": STATED}).items():
        if getattr(saved[0], name) != value:
            raise CommandFailed(f"Its hook saved the decision with the {name} {getattr(saved[0], name)!r}.")
    return decision, turn, saved[0]


def _lacking(context: str, memory: Memory) -> str:
    if memory.text not in context:
        return "The decision was saved, and was not handed to the chat that asked for it."
    whole = frame.entry(memory) in context and frame.label(memory.project) in context
    return "" if whole else "The decision arrived without its source."
