"""What the adapters say of a turn: who started it, how it ended, what it read, and whether it was taken back."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from passalong.clients.kit.transcript import Transcript
from passalong.clients.registry import client_named, hook_events, recorded_turns
from passalong.core.turn import READ

CHAT = "00000000-0000-7000-8000-000000000001"


def write(path, *rows):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


def read(client, path, offset=0):
    return list(recorded_turns(client, Transcript(str(path), offset)))


def row(uuid, parent, kind="user", content="words", **fields):
    return {"type": kind, "uuid": uuid, "parentUuid": parent, "message": {"content": content}, **fields}


def exchange(name, parent):
    """A prompt, its reply, and the row that Claude Code adds at a turn's end."""
    return [row(name, parent), row(f"{name}-reply", name, "assistant"), row(f"{name}-end", f"{name}-reply", "system")]


def event(kind, **fields):
    return {"type": "event_msg", "payload": {"type": kind, **fields}}


def codex_turn(name, *rows, trigger=None, **end):
    prompt = {"type": "UserMessage", "content": [{"text": name}]}
    start = event("task_started", turn_id=name, turn_attribution={"turn_trigger": trigger})
    return [start, event("item_completed", turn_id=name, item=prompt), *rows, event("task_complete", **end)]


def header(**fields):
    return {"type": "session_meta", "payload": {"id": CHAT, **fields}}


@pytest.mark.parametrize(
    ("rows", "rewound"),
    [
        (exchange("d", "c-end"), ()),
        (exchange("d", "c-reply"), ()),
        (exchange("d", "a row that is gone"), ()),
        (exchange("d", "a-end"), ("b", "c")),
        ([row("context", "b-end", "attachment"), *exchange("d", "context")], ("c",)),
        (exchange("d", None), ("a", "b", "c")),
        ([row("summary", None, "system", subtype="compact_boundary"), *exchange("d", "summary")], ()),
    ],
)
def test_claude_code_rewinds_by_branching(tmp_path, rows, rewound):
    path = write(tmp_path / "chat.jsonl", *exchange("a", None), *exchange("b", "a-end"), *exchange("c", "b-end"), *rows)
    turns = read("claude", path)
    assert [turn.rewound for turn in turns] == [(), (), (), rewound]
    assert read("claude", path, turns[-1].start)[0].rewound == rewound


def test_codex_once_noted_a_rollback(tmp_path):
    back = event("thread_rolled_back", num_turns=1)
    rows = [*codex_turn("a"), *codex_turn("b"), *codex_turn("c"), back, back, *codex_turn("d"), *codex_turn("e")]
    turns = read("codex", path := write(tmp_path / "rollout.jsonl", header(), *rows))
    assert [turn.rewound for turn in turns] == [(), (), (), ("c", "b"), ()]
    assert read("codex", path, turns[3].start)[0].rewound == ("c", "b")


def test_codex_goes_on_in_a_new_file_after_a_rewind(tmp_path):
    first = write(tmp_path / f"2027/01/01/rollout-1-{CHAT}.jsonl", header(), *codex_turn("a"), *codex_turn("b"))
    base = {"thread_id": CHAT, "end_byte_offset": read("codex", first)[0].end}
    second = write(tmp_path / f"2027/01/02/rollout-2-{CHAT}_1.jsonl", header(history_base=base), *codex_turn("c"))
    third = write(tmp_path / f"2027/01/02/rollout-3-{CHAT}_2.jsonl", header(), *codex_turn("d"), *codex_turn("e"))
    assert read("codex", second)[0].rewound == ("b",)
    assert [sorted(turn.rewound) for turn in read("codex", third)] == [["a", "b", "c"], []]


@settings(derandomize=True, deadline=None, max_examples=25)
@given(st.lists(st.integers(0, 150_000), max_size=6))
def test_rows_read_backward_are_the_same_rows(tmp_path_factory, sizes):
    path = write(tmp_path_factory.mktemp("rows") / "chat.jsonl", *({"text": "x" * size} for size in sizes))
    assert list(Transcript(str(path)).rows_backward()) == list(Transcript(str(path)).rows())[::-1]


def test_a_turn_that_ends_in_an_error_has_no_reply(tmp_path):
    guess = event("item_completed", item={"type": "AgentMessage", "content": [{"text": "It may be the cache."}]})
    rows = [*codex_turn("a", guess, error={"message": "limit"}), *codex_turn("b", guess, error=None)]
    turns = read("codex", write(tmp_path / "rollout.jsonl", header(), *rows))
    assert [(turn.cut_off, turn.turn.reply) for turn in turns] == [(True, ""), (False, "It may be the cache.")]
    rows = [*exchange("a", None), row("error", "a-end", "assistant", isApiErrorMessage=True)]
    (turn,) = read("claude", write(tmp_path / "chat.jsonl", *rows))
    assert (turn.cut_off, turn.turn.reply) == (True, "")
    (end,) = client_named("claude").parse({"hook_event_name": "StopFailure", "last_assistant_message": "API Error"})
    assert (end.completed, end.reply) == (False, "")


def test_only_a_one_shot_run_is_headless(tmp_path):
    rows = [row(name, name, entrypoint=name) for name in ("sdk-cli", "cli", "sdk-ts", "claude-vscode")]
    assert [turn.origin.headless for turn in read("claude", write(tmp_path / "a", *rows))] == [True] + [False] * 3
    rows = [*codex_turn("run", trigger="exec"), *codex_turn("resumed by a person")]
    for originator, headless in (("codex_exec", [True, False]), ("codex_sdk_ts", [False, False])):
        turns = read("codex", write(tmp_path / "b", header(originator=originator), *rows))
        assert [turn.origin.headless for turn in turns] == headless


def test_other_tools_results_are_read_steps_and_push_out_no_command(tmp_path):
    rows = [row("a", None)]
    for n, tool in enumerate(["Bash", *["Read"] * 300, "mcp__plugin_passalong_memory__recall", "ExitPlanMode"]):
        rows.append(row("", "", "assistant", [{"type": "tool_use", "id": str(n), "name": tool}]))
        rows.append(row("", "", "user", [{"type": "tool_result", "tool_use_id": str(n), "content": "text"}]))
    report = {"type": "queued_command", "prompt": "<task-notification>found it</task-notification>"}
    (turn,) = read("claude", write(tmp_path / "chat.jsonl", *rows, row("r", "", "attachment", attachment=report)))
    assert turn.turn.steps[0].kind == "shell"
    assert {(step.kind, step.subject) for step in turn.turn.steps[1:]} == {(READ, "Read"), (READ, "Agent")}


@pytest.mark.parametrize(
    ("client", "environment", "parent"),
    [
        ("claude", {"CLAUDE_CODE_SESSION_ID": "own", "PASSALONG_CLAUDE_CHAT": "own"}, ""),
        ("claude", {"CLAUDE_CODE_SESSION_ID": "own", "PASSALONG_CLAUDE_CHAT": "first"}, "claude first"),
        ("claude", {"CLAUDE_CODE_SESSION_ID": "own", "CODEX_SESSION_ID": "first"}, "codex first"),
        ("codex", {"CLAUDE_CODE_SESSION_ID": "first"}, "claude first"),
        ("codex", {"GEMINI_CLI": "1"}, "gemini "),
    ],
)
def test_the_environment_names_the_chat_that_started_this_one(client, environment, parent):
    (prompt,) = hook_events(
        client_named(client), {"hook_event_name": "UserPromptSubmit", "session_id": "own"}, environment
    )
    assert prompt.origin.started_by == parent


@pytest.mark.parametrize(
    ("client", "file", "content"),
    [
        ("claude", "home/settings.json", '{"enabledPlugins": {"passalong@passalong": false}}'),
        ("claude", "home/settings.json", '{"enabledPlugins": {}}'),
        ("claude", "shop/.claude/settings.local.json", '{"enabledPlugins": {"passalong@passalong": false}}'),
        ("claude", "shop/.claude/settings.json", '{"disableAllHooks": true}'),
        ("codex", "home/config.toml", '[plugins."passalong@passalong"]\nenabled = false'),
        ("codex", "shop/.codex/config.toml", "features.hooks = false"),
        ("copilot", "shop/.github/copilot/settings.json", '// off\n{"url": "a://b", "disableAllHooks": true,}'),
        ("dsh", "home/cordis.patch.yml", "- insert: [{id: passalong}]\n- {id: passalong, disabled: true}"),
    ],
)
def test_a_client_says_where_we_are_switched_off(tmp_path, client, file, content):
    environment = dict.fromkeys(("CLAUDE_CONFIG_DIR", "CODEX_HOME", "COPILOT_HOME", "DSH_HOME"), str(tmp_path / "home"))
    write(tmp_path / "shop/.git")
    is_on = client_named(client).is_switched_on
    assert is_on(str(tmp_path / "shop/src"), environment)
    write(tmp_path / file).write_text(content)
    assert not is_on(str(tmp_path / "shop/src"), environment)
    assert is_on(str(tmp_path / "school"), environment) == file.startswith("shop")
