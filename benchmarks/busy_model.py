"""Whether a model that is busy coding calls `remember`, given only what a client would give it.

Run: python -m benchmarks.busy_model FOLDER COMMAND. The model works in FOLDER/work/shop, and its chat goes through the
real hooks and MCP server, as Claude Code's would.

    begin N             start chat N (0 to 3), and print the server's instructions and tools
    next [REPLY]        end the turn with a reply, and print the user's next message with the hook's context
    run COMMAND         run a shell command, and print its output with the hook's context
    tool NAME JSON      call a tool
    score FOLDER...     count the calls of finished chats
"""

import json
import pickle
import subprocess
import sys
from pathlib import Path

from tests.support.payloads.base import answer_of, new_id
from tests.support.user import User

DATA = json.loads((Path(__file__).parents[1] / "tests/data/busy-tasks.json").read_text(encoding="utf-8"))


def begin(folder, number):
    chat = User(folder).chat()
    for name, content in DATA["files"].items():
        (chat.project / name).parent.mkdir(exist_ok=True)
        (chat.project / name).write_text(content, encoding="utf-8")
    chat.tasks, chat.calls = DATA["chats"][int(number)], []
    server = chat.user.mcp("claude", chat.project, "claude-code")
    print(server.greeting["instructions"], json.dumps(server.request("tools/list")["tools"]), sep="\n\n")
    return chat


def next_turn(chat, reply=""):
    if chat.calls:
        chat.stop(reply)
    if len(chat.calls) == len(chat.tasks):
        return print("The user has left.")
    prompt = chat.tasks[len(chat.calls)]["prompt"]
    chat.calls.append([])
    answer = chat.ask(prompt)
    return print(f"User: {prompt}\n\nHook context: {answer.context}\n{answer.reminder}")


def run(chat, command):
    done = subprocess.run(command, shell=True, cwd=chat.project, capture_output=True, text=True)
    output, call = done.stdout + done.stderr, {"tool_name": "Bash", "tool_input": {"command": command}}
    if done.returncode:
        reply = chat.send(
            "PostToolUseFailure", **call, tool_use_id=new_id(), error=f"Exit code {done.returncode}\n{output}"
        )
    else:
        reply = chat.send("PostToolUse", **call, tool_use_id=new_id(), tool_response={"stdout": output})
    print(output, f"[exit {done.returncode}]", answer_of(reply).context, sep="\n")


def tool(chat, name, arguments):
    result = chat.tool(name, **json.loads(arguments)).text
    chat.calls[-1].append({"tool": name, **json.loads(arguments), "result": result})
    print(result)


def score(folders):
    chats = [pickle.loads((Path(folder) / "chat").read_bytes()) for folder in folders]
    turns = [pair for chat in chats for pair in zip(chat.tasks, chat.calls, strict=True)]
    for lasting in (True, False):
        own = [
            (task, [c for c in calls if c["tool"] == "remember"])
            for task, calls in turns
            if ("terms" in task) == lasting
        ]
        called = sum(bool(calls) for _, calls in own)
        print(f"{'Lasting' if lasting else 'Other'} turns with a call: {called} of {len(own)}")
        for task, calls in own:
            if bool(calls) != lasting:
                print("   ", task["prompt"], [call["note"] for call in calls])
    stated = [
        m["text"] for chat in chats for m in chat.user.memories() if (m["evidence"], m["via"]) == ("stated", "agent")
    ]
    kept = sum(any(task["terms"] in text for text in stated) for task, _ in turns if "terms" in task)
    print(f"Lasting remarks saved by the model as stated, with their key words: {kept}")
    for chat in chats:
        chat.user.stop_worker()


def main(folder, command, *arguments):
    if command == "score":
        return score([folder, *arguments])
    saved = Path(folder) / "chat"
    chat = begin(folder, *arguments) if command == "begin" else pickle.loads(saved.read_bytes())
    if command != "begin":
        {"next": next_turn, "run": run, "tool": tool}[command](chat, *arguments)
    chat.user.close_servers()
    return saved.write_bytes(pickle.dumps(chat))


if __name__ == "__main__":
    main(*sys.argv[1:])
