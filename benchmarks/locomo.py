"""Is the right past chat found? LoCoMo's conversations go in through `import --chats`, one store for each.

Usage: python -m benchmarks.locomo FILE

FILE is a JSON list of {id, sessions: [{date, turns}], qa: [{question, evidence}]}, cut from
github.com/snap-research/locomo, whose licence keeps it out of this repository. A session becomes a Claude Code chat
in which the first speaker is the user. History and capture are on, and a chat ranks by the first memory or excerpt of
it that `recall` prints. hit@k: a chat with evidence is among the
first k. recall@10: the share of such chats among the first ten.
"""

import argparse
import json
import re
from collections import defaultdict
from datetime import datetime, timedelta
from pathlib import Path

from benchmarks.plain_bm25 import PlainBm25
from benchmarks.searching import new_user, print_table, recall, share
from tests.support.model import give_model
from tests.support.payloads.base import append, new_id
from tests.support.user import User


def spoken(turn: dict) -> str:
    """A turn's speaker, words and photo caption."""
    caption = f" [{turn['blip_caption']}]" if turn.get("blip_caption") else ""
    return f"{turn['speaker']}: {turn['text']}{caption}"


def write_chat(user: User, session: dict) -> str:
    """Write a session as a transcript, and return its chat's id."""
    chat, began = user.chat(), datetime.strptime(session["date"], "%I:%M %p on %d %B, %Y")
    for number, turn in enumerate(session["turns"]):
        at = (began + timedelta(seconds=number)).isoformat()
        row = {"uuid": new_id(), "sessionId": chat.id, "cwd": str(chat.project), "timestamp": f"{at}.000Z"}
        if turn["speaker"] == session["turns"][0]["speaker"]:
            message = {"role": "user", "content": spoken(turn)}
            row |= {"promptId": new_id(), "promptSource": "typed"}
        else:
            content = [{"type": "text", "text": spoken(turn)}]
            message = {"role": "assistant", "content": content, "stop_reason": "end_turn"}
        append(chat.transcript, {**row, "type": message["role"], "message": message})
    return chat.id


def outcome(ranked: list[str], right: set[str]) -> tuple[bool, bool, float]:
    """hit@1, hit@5 and recall@10, given the chat of each result in order."""
    chats = list(dict.fromkeys(ranked))
    return bool(right & set(chats[:1])), bool(right & set(chats[:5])), len(right & set(chats[:10])) / len(right)


def score(conversation: dict, outcomes: dict[str, list[tuple[bool, bool, float]]]) -> None:
    """Add the outcomes of one conversation's questions, by method."""
    with new_user() as user:
        turns = [
            (turn, chat) for s in conversation["sessions"] for chat in [write_chat(user, s)] for turn in s["turns"]
        ]
        chat_of = {turn["dia_id"]: chat for turn, chat in turns}
        cited = ((qa["question"], re.findall(r"D\d+:\d+", " ".join(qa["evidence"]))) for qa in conversation["qa"])
        asked = [(question, right) for question, ids in cited if (right := {chat_of[i] for i in ids if i in chat_of})]

        def measure(name: str) -> None:
            for question, right in asked:
                printed = (getattr(result, "memory", result).chat for result in recall(user, question).results)
                outcomes[name].append(outcome(list(printed), right))

        plain = PlainBm25(spoken(turn) for turn, _ in turns)
        for question, right in asked:
            outcomes["plain BM25"].append(outcome([turns[n][1] for n in plain.best(question, len(turns))], right))
        user.run("config", "history", "on")
        user.run("import", "--chats")
        print(f"{conversation['id']}: {len(user.memories())} memories were captured.")
        measure("no model")
        give_model(user).run("sync")
        measure("default model")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("file", type=Path, metavar="FILE")
    results: dict[str, list[tuple[bool, bool, float]]] = defaultdict(list)
    for one in json.loads(parser.parse_args().file.read_text("utf-8-sig")):
        score(one, results)
    rows = ([name, str(len(each)), *map(share, zip(*each, strict=True))] for name, each in results.items())
    print_table(["Method", "Questions", "hit@1", "hit@5", "recall@10"], rows)
