"""Filters, forgetting many at once, `review`, and importing the clients' own memory files."""

import json
import re

from passalong.core import clock
from tests.rig import terminal
from tests.support.user import PASSALONG
from tests.viewer.lines import import_lines

DAY = 24 * 3600


def line(letter, text, days_ago=0, **fields):
    return {"id": letter * 16, "text": text, "created": clock.now(-DAY * days_ago - 60), **fields}


def typing(user, *arguments):
    return terminal.opened([PASSALONG, *arguments], user.project(), user.environment)


def test_filters_choose_the_same_memories_to_list_export_and_forget(user):
    codex = {"agent": "codex", "via": "agent", "evidence": "noted"}
    import_lines(
        user,
        [
            line("a", "Invoices are numbered per tenant.", 30, **codex),
            line("b", "The zeppelin job needs 4 GB.", 2, replaced_by="c" * 16, **codex),
            line("c", "The zeppelin job needs 6 GB.", 1, **codex),
            line("d", "Refunds go through RefundLedger.", agent="claude", via="dictated"),
            line("e", "Lessons last an hour.", project="example.com/acme/school", **codex),
        ],
    )

    def listed(*options):
        return "".join(item["id"][0] for item in user.json("list", *options)["items"])

    assert listed("--since", "last week", "--via", "agent") == "c"
    assert listed("--agent", "Claude Code", "--evidence", "stated") == "d"
    assert listed("--project", "school") == "e"
    exported = user.run("export", "--since", "3d", "--agent", "codex").stdout.splitlines()
    assert [json.loads(row)["id"][0] for row in exported] == ["b", "c", "e"]
    for bad in (["--all"], ["--agent", "", "-y"], ["aaaa", "--since", "3d"], ["aaaa", "ffff", "-y"]):
        user.run("forget", *bad, status=1)
    unasked = user.run("forget", "aaaa", "cccc", status=1)
    assert "Becomes current again: bbbbbbbb" in unasked.stdout and "--yes" in unasked.stderr
    with typing(user, "forget", "--since", "3d", "--agent", "codex") as screen:
        screen.wait("Erase these 2 for good?")
        assert screen.shows("needs 4 GB") and screen.shows("needs 6 GB")
        screen.press("y\r")
        screen.wait("Forgot 2 memories.")
    assert listed("--all") == "eda"
    assert not user.files_holding("zeppelin")


def test_review_takes_one_key_for_each_capture_and_offers_only_the_rest_again(user):
    import_lines(
        user,
        [
            line("a", "Invoices are numbered per tenant.", 1, via="agent", branch="spike", branch_only=True),
            line("b", "Refunds go through RefundLedger.", 2, via="captured"),
            line("c", "The export needs 6 GB", 3, via="agent"),
            line("d", "Sounds good, go ahead with the zeppelin.", 4, via="captured", category="approved-proposal"),
            line("e", "Timestamps are in UTC.", 5, via="agent"),
            line("f", "Lessons last an hour.", via="dictated"),
        ],
    )
    with typing(user, "review") as screen:
        screen.wait("1 of 5")
        screen.wait("Holds only on the branch spike.")
        for keys, shown in [
            ("f", "2 of 5"),
            ("b", "1 of 5"),
            ("k", "2 of 5"),
            ("p", "3 of 5"),
            ("e", "New words"),
            ("\x15The export needs 8 GB.\r", "Version 0.1.0 captured this"),
            ("f", "5 of 5"),
            ("\x03", "1 left for the next review."),
        ]:
            screen.press(keys)
            screen.wait(shown)
    kept = {memory["id"][0]: memory for memory in user.memories()}
    assert sorted(kept) == [*"abcef"] and kept["b"]["pinned"] and kept["c"]["text"] == "The export needs 8 GB."
    again = user.run("review").stdout
    assert "Timestamps" in again and "1 to review" in again


def test_the_clients_own_memory_files_are_imported_on_request_after_a_preview(user):
    shop, school, secret = (user.project(name).resolve() for name in ("shop", "high_school", "secret"))
    user.run("config", "enabled", "off", cwd=secret)
    private = user.chat("codex")
    private.turn("Make this chat private")
    claude = user.home / ".claude" / "projects" / re.sub(r"[^A-Za-z0-9]", "-", str(school))
    codex = user.home / ".codex" / "memories"
    files = {
        claude / "chat.jsonl": json.dumps({"type": "user", "cwd": str(school / "src")}) + "\n",
        claude / "memory/MEMORY.md": "- [Testing](testing.md) — real database\n- Lessons last an hour.\n",
        claude / "memory/testing.md": "---\nname: Testing\n---\nTests use a real database.\n\n**Why:** mocks lied.\n",
        claude.parent / "-gone/memory/MEMORY.md": "- Nobody knows this project.\n",
        codex / "memory_summary.md": "## User preferences\n- Small commits.\n## What's in Memory\nx\n",
        codex / "MEMORY.md": "".join(
            f"# Task Group: Work\napplies_to: cwd={folder}; reuse_rule=always\n\n## Task 1: Done\n\n"
            f"### rollout_summary_files\n\n- a (thread_id={chat})\n\n## Reusable knowledge\n\n- {lesson} [Task 1]\n\n"
            for folder, chat, lesson in [
                (shop, "1", "Billing is at postgres://app:Zq81xkPw4@db/billing"),
                (shop, private.id, "The zeppelin is late."),
                (secret, "2", "The zeppelin is red."),
            ]
        ),
    }
    for path, content in files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(content, encoding="utf-8")
    preview = user.run("import", "--notes", status=1)
    assert "example.com/acme/high_school:\n- Lessons last an hour. (claude)" in preview.stdout
    assert preview.stderr.count("Skipped") == 3 and user.json("list", "--all")["items"] == []
    assert "Imported 4." in user.run("import", "--notes", "--yes").stdout
    found = {(m["agent"], m["project"].split("/")[-1], m["evidence"], m["text"][:50]) for m in user.memories()}
    assert {entry for entry in found if "Billing" not in entry[3]} == {
        ("claude", "high_school", "noted", "Lessons last an hour."),
        ("claude", "high_school", "noted", "Tests use a real database.\n\n**Why:** mocks lied."),
        ("codex", "everywhere", "noted", "Small commits."),
    }
    assert not user.files_holding("Zq81xkPw4") and not user.files_holding("zeppelin")
    assert "Imported 0. Skipped 1 already" in user.run("import", "--notes", "--project", "shop").stdout


def test_a_project_takes_in_those_linked_to_it_and_a_refused_command_changes_nothing(user):
    former = line("b", "Lessons last an hour.", project="example.com/acme/former")
    import_lines(user, [line("a", "Use tabs.", 1, folder="apps/web", folder_only=True), former])
    user.run("projects", "link", "former")

    assert "takes no --project" in user.run("import", "--chats", "--project", "shop", status=1).stderr
    assert "Both of these mean" in user.run("projects", "unlink", "shop", ".", status=1).stderr
    user.run("edit", "id aaaa", "Use <private>wide</private> tabs.", "--folder", "", status=1)

    listed = user.json("list", "--project", "shop", "--evidence", "Stated")["items"]
    assert [(item["id"][0], item["folder_only"]) for item in listed] == [("b", False), ("a", True)]
    assert len(user.run("export", "--project", "shop").stdout.splitlines()) == 2
    assert "Forgot 2 memories" in user.run("forget", "--project", "shop", "--via", "IMPORTED", "--yes").stdout
