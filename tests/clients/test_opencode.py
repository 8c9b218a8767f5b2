import json
from pathlib import Path

import pytest

from passalong.clients.registry import client_named
from passalong.core.events import StepFinished
from passalong.core.turn import ANSWER, EDIT, SHELL

RECORDINGS = Path(__file__).parents[1] / "data/recordings/opencode"


def steps(*payloads):
    events = (event for payload in payloads for event in client_named("opencode").parse(payload))
    return [(e.step.kind, e.step.subject, e.step.exit) for e in events if isinstance(e, StepFinished)]


def recorded(name):
    return map(json.loads, (RECORDINGS / f"{name}.jsonl").read_text().splitlines())


def test_recorded_steps():
    assert steps(*recorded("session"), *recorded("shell-timeout")) == [
        (SHELL, "echo 1 failed; exit 3", 3),
        (SHELL, "echo 2 passed", 0),
        (EDIT, "/home/dev/shop/a.py", None),
        (SHELL, "sleep 5", None),
    ]


def test_patches_and_answers_are_steps():
    patch = {"input": {"tool": "apply_patch"}, "output": {"metadata": {"files": [{"filePath": "a.py"}]}}}
    asked = {"tool": "question", "args": {"questions": [{"question": "Skipped?"}, {"question": "Which?"}]}}
    question = {"input": asked, "output": {"metadata": {"answers": [[], ["SQLite"]]}}}
    found = steps(*({"hook": "tool.execute.after", "args": args} for args in (patch, question)))
    assert found == [(EDIT, "a.py", None), (ANSWER, "Which?", None)]


@pytest.mark.parametrize(
    ("given", "typed"),
    [
        ('"Do not use memory"', "Do not use memory"),
        ('"say \\"hi\\""\npiped text', 'say "hi"\npiped text'),
        ('"Do not use memory" is a command', '"Do not use memory" is a command'),
        ('passalong:remember "We use \\"pnpm\\"."', 'passalong:remember We use "pnpm".'),
        ('"a" or "b"', '"a" or "b"'),
        ('"unclosed', '"unclosed'),
    ],
)
def test_the_prompt_is_what_was_typed(given, typed):
    parts = [{"type": "text", "text": given}, {"type": "text", "synthetic": True, "text": "Remember this: a file"}]
    (event,) = client_named("opencode").parse({"hook": "chat.message", "args": {"output": {"parts": parts}}})
    assert event.prompt == typed


@pytest.mark.parametrize(
    ("arguments", "prompt", "typed"),
    [
        ('"the login page"', 'Never skip a test. Review "the login page"', "the login page"),
        ("", "Never skip a test.", "/review"),
        ('"We use pnpm."', 'passalong:remember "We use pnpm."', "passalong:remember We use pnpm."),
        ("Do not remember this", "", "Do not remember this"),
        ("Do not remember this", "Never skip a test. Do not remember this", "Do not remember this"),
        ("my pay", "Do not remember this. my pay", "Do not remember this. my pay"),
        ("my pay", "<private>my pay</private>", "<private>my pay</private>"),
    ],
)
def test_a_commands_template_counts_only_if_it_asks_for_privacy(arguments, prompt, typed):
    output, command = {"parts": [{"type": "text", "text": prompt}]}, {"command": "review", "arguments": arguments}
    (event,) = client_named("opencode").parse({"hook": "chat.message", "args": {"output": output, "typed": command}})
    assert event.prompt == typed


@pytest.mark.parametrize(
    ("info", "counts"),
    [
        ({"finish": "stop"}, True),
        ({"finish": "stop", "error": {"name": "MessageAbortedError"}}, False),
        ({"finish": "stop", "summary": True}, False),
        ({"finish": "tool-calls"}, False),
        ({"finish": "stop", "role": "user"}, False),
    ],
)
def test_only_a_finished_answer_is_the_reply(info, counts):
    last = {"info": {"role": "assistant", **info}, "parts": [{"type": "text", "text": "Fixed."}]}
    (event,) = client_named("opencode").parse({"hook": "event", "args": {"type": "session.idle"}, "last": last})
    assert (event.completed and event.reply == "Fixed.") == counts
