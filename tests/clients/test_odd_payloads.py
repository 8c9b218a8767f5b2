"""Payloads that lack what their client's documentation promises."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from passalong.clients.registry import NAMES, client_named
from passalong.core.events import Reply

PROMPTS = {
    "cursor": {"hook_event_name": "beforeSubmitPrompt", "prompt": "hi", "workspace_roots": [], "cwd": ""},
    "dsh": {"event": "agent/pre-step", "message": {"content": "hi"}, "header": {"cwd": ""}, "transcript": None},
    "gemini": {"hook_event_name": "BeforeAgent", "prompt": "hi", "cwd": ""},
    "copilot": {"hook_event_name": "UserPromptSubmit", "prompt": "hi", "cwd": ""},
    "opencode": {"hook": "chat.message", "args": {"output": {"parts": [{"type": "text", "text": "hi"}]}}},
    "windsurf": {"hook_event_name": "UserPromptSubmit", "prompt": "hi", "cwd": ""},
    "antigravity": {"workspacePaths": [], "transcriptPath": None},
    "claude-desktop": {},
}
EVENTS = """sessionStart beforeSubmitPrompt preToolUse postToolUse postToolUseFailure stop sessionEnd PostToolUse
    agent/created agent/pre-step tools/result turn/end tool BeforeAgent AfterTool AfterAgent UserPromptSubmit
    PreToolUse chat.message tool.execute.after"""
KEYS = """conversation_id generation_id workspace_roots cwd transcript_path tool_input tool_output attachments
    file_path header origin message content result arguments questions reason tool_response session_id
    parent_agent_id transcriptPath llmContent args input output parts chat"""
keys = st.sampled_from(KEYS.split())
values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(max_size=4),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(keys, inner, max_size=3),
    max_leaves=5,
)


@pytest.mark.parametrize("name", PROMPTS)
def test_no_chat_no_folder_a_byte_order_mark_or_a_new_event_is_no_failure(user, name):
    prompt = {"transcript_path": None, **PROMPTS[name]}
    assert "not working" not in str(user.hook(name, "\ufeff" + json.dumps(prompt)))
    assert user.hook(name, prompt | dict.fromkeys(("event", "hook", "hook_event_name"), "somethingNew")) == {}


@given(
    fields=st.dictionaries(keys, values, max_size=8),
    event=st.sampled_from(EVENTS.split()),
    tool=st.sampled_from(["Shell", "Write", "MCP:recall", "bash", "ask_user_question", "exec", "ask_user"]),
)
def test_any_field_may_have_any_type(fields, event, tool):
    payload = {**fields, "hook_event_name": event, "event": event, "hook": event, "tool_name": tool, "name": tool}
    for client in map(client_named, NAMES):
        assert all(event.origin.agent == client.name for event in client.parse(payload))
        assert json.dumps(client.render(payload, Reply("context", "notice"))).startswith("{")
