"""A changed mind retires the old memory, by the user's words or by an import, and `restore` undoes that."""

import json
import subprocess
import sys

import pytest

from tests.support.user import PASSALONG

NPM, PNPM = "Use npm for installing packages.", "We switched to pnpm."
SHORT, LONG = "The request timeout is 30 seconds.", "The request timeout is 60 seconds."


def lines(*rows):
    return "\n".join(json.dumps(row if isinstance(row, dict) else {"text": row}) for row in rows)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("we use zustand for state", "ok zustand was a mistake, switch to jotai"),
        (NPM, PNPM),
        ("Пакеты ставим через npm.", "кстати мы перешли на pnpm, поправь ридми"),
        ("用 npm 安装依赖。", "对了，我们已经换成 pnpm 了"),
    ],
)
def test_the_users_own_words_retire_the_old_memory(user, old, new):
    user.remember(old)
    user.chat("codex").turn(f"Remember this: {new}")
    assert user.texts() == [new]


def test_a_mind_can_change_back(user):
    for text in (NPM, PNPM, "pnpm was a mistake, back to npm"):
        user.remember(text)
    assert user.texts() == ["pnpm was a mistake, back to npm"]


def test_a_doubtful_memory_never_goes_out_without_the_later_words(user):
    rules = [f"Run npm run {task} before every {when}." for task, when in (("lint", "push"), ("audit", "release"))]
    rules += [f"The {name} image installs npm from the mirror." for name in ("alpha", "beta", "gamma", "delta")]
    user.run("import", "-", input=lines(*rules))
    user.remember(PNPM)
    assert all(memory["conflicts"] for memory in user.memories())
    assert PNPM in user.run("recall", "audit release").stdout
    for budget in (500, 700, 4000):
        user.run("config", "budget", budget)
        chat = user.chat()
        blocks = [chat.preload(), chat.ask("what do I run before every release? npm run audit?").context]
        blocks += [str(chat.tool("session_context")), str(chat.tool("recall", query="audit release"))]
        assert PNPM in blocks[-1] and PNPM in blocks[-2]
        assert all(PNPM in block for block in blocks if any(rule in block for rule in rules))


@pytest.mark.parametrize("name", ["rules.jsonl", "RULES.md"])
def test_an_imported_value_replaces_the_stored_one_and_a_restore_outlasts_the_next_import(user, tmp_path, name):
    file = tmp_path / name
    for text in (SHORT, LONG):
        file.write_text(f"# Network\n\n- {text}\n" if name.endswith(".md") else lines(text))
        report = user.run("import", file, "--yes").stderr
    (old,), (new,) = user.json("list", "--replaced")["items"], user.memories()
    assert old["text"].endswith(SHORT) and new["text"].endswith(LONG) and SHORT in report
    restored = user.json("restore", old["id"])
    assert (restored["replaced_by"], restored["successor"]["replaced_by"]) == ("", old["id"])
    user.run("import", file, "--yes")
    assert user.texts() == [old["text"]]


def test_one_file_holds_together_unless_its_lines_are_dated(user):
    user.run("import", "-", input=lines(NPM, PNPM))
    user.run(
        "import", "-", input=lines({"text": LONG, "created": "2025-02-01"}, {"text": SHORT, "created": "2025-01-01"})
    )
    assert set(user.texts()) == {NPM, PNPM, LONG}


def test_a_large_import_replaces_a_stored_value(user):
    user.remember(SHORT)
    user.run("import", "-", input=lines(LONG, *(f"Shelf s{number} is oak." for number in range(1_100))))
    assert [memory["text"] for memory in user.json("list", "--replaced")["items"]] == [SHORT]


def test_restoring_follows_a_chain_and_can_keep_both_through_an_export(user, tmp_path):
    first = user.remember(SHORT)
    user.remember(LONG)
    last = user.remember("The request timeout is 90 seconds.")
    assert "nothing to restore" in user.run("restore", last["id"], status=None).stderr
    assert last["text"] in user.run("restore", first["id"]).stdout
    assert user.texts() == [SHORT]
    user.run("restore", last["id"], "--both")
    assert [(memory["text"], memory["warnings"]) for memory in user.memories()] == [(last["text"], []), (SHORT, [])]
    exported = user.run("export").stdout
    elsewhere = {"HOME": str(tmp_path), "USERPROFILE": str(tmp_path), "PASSALONG_IDLE_SECONDS": "1"}
    user.run("import", "-", input=exported, env=elsewhere)
    assert user.run("export", env=elsewhere).stdout == exported


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux enforces a limit on address space.")
def test_import_works_within_a_gigabyte_of_address_space(user, tmp_path):
    (tmp_path / "rules.jsonl").write_text(lines(NPM))
    command = ["sh", "-c", 'ulimit -v 1000000; exec "$@"', "sh", PASSALONG, "import", tmp_path / "rules.jsonl"]
    subprocess.run(command, cwd=user.project(), env=user.environment, check=True)
    assert user.texts() == [NPM]
