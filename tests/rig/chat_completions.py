"""OpenAI's Chat Completions format, which Copilot and OpenCode speak."""

import json

from tests.rig.model import new_id

ENDPOINT = "/chat/completions"


def tool(name, /, **arguments):
    return {"name": name, "arguments": json.dumps(arguments)}


def stream(reply, body):
    """The events of one reply."""
    if isinstance(reply, str):
        delta, reason = {"content": reply}, "stop"
    else:
        call = {"index": 0, "id": new_id("call"), "type": "function", "function": reply}
        delta, reason = {"tool_calls": [call]}, "tool_calls"
    chunk = {"id": new_id("chat"), "object": "chat.completion.chunk", "created": 1, "model": body["model"]}
    usage = {"prompt_tokens": 10, "completion_tokens": 5, "total_tokens": 15}
    return [
        {**chunk, "choices": [{"index": 0, "delta": {"role": "assistant", **delta}}]},
        {**chunk, "choices": [{"index": 0, "delta": {}, "finish_reason": reason}], "usage": usage},
        "[DONE]",
    ]
