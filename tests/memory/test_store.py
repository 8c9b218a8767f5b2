import signal
import subprocess
import sys

import pytest

from passalong.store import migrations

WRITER = """
import sys
from passalong.core.events import Origin
from passalong.core.home import Home
from passalong.memory.saving import notes
from passalong.memory.chats.caller import Store, identify
for n in range(int(sys.argv[2])):
    with Store(Home.find(), wait=120) as store:
        text = f"Queue q_{sys.argv[1]}_{n} is durable."
        print(notes.dictate(store, identify(store, Origin("cli")), text).memory.id, flush=True)
"""


def test_sixteen_writers_race_to_create_the_store_and_one_is_killed(user):
    writers = [
        subprocess.Popen(
            [sys.executable, "-c", WRITER, str(number), "12" if number else "9999"],
            env=user.environment,
            stdout=subprocess.PIPE,
            text=True,
        )
        for number in range(16)
    ]
    acknowledged = [writers[0].stdout.readline().strip()]
    writers[0].kill()
    for writer in writers:
        with writer:
            acknowledged += writer.stdout.read().split()
    assert [writer.returncode for writer in writers] == [-signal.SIGKILL] + [0] * 15
    assert len(set(acknowledged)) > 15 * 12
    assert set(acknowledged) <= {memory["id"] for memory in user.memories()}
    with user.store() as store:
        assert store.value("PRAGMA integrity_check") == "ok"
    assert not (user.state / "trace/store.failed").exists()


def test_every_file_is_private(user):
    user.state.mkdir(mode=0o755)
    user.run("config", "history", "on")
    user.chat().turn("Remember this: refunds take a day.")
    user.run("sync")
    assert [path.name for path in (user.state, *user.state.rglob("*")) if path.stat().st_mode & 0o077] == []


def test_a_later_migration_keeps_what_was_stored_and_an_older_program_refuses_it(user, monkeypatch):
    user.remember("Refunds take a day.")
    later = (*migrations.MIGRATIONS, "CREATE TABLE later (x);\n")
    monkeypatch.setattr("passalong.store.database.MIGRATIONS", later)
    with user.store() as store:
        assert store.column("SELECT text FROM memories") == ["Refunds take a day."]
        assert store.value("SELECT count(*) FROM later") == 0
    assert "newer passalong" in user.run("list", status=1).stderr


@pytest.mark.parametrize(
    "query, text",
    [
        ("签名", "所有发布版本都需要签名以后才能上传"),
        ("веток", "Мы удаляем ветки сразу после слияния."),
        ("сборку", "Сборка подписывается на сервере."),
        ("scripts/build-signed.sh", "Release through scripts/build-signed.sh only."),
        ("build-signed.sh", "Release through scripts/build-signed.sh only."),
        ("C++", "The codec is written in C++."),
        ("don't", "Don't rebase shared branches."),
        ("retry policy", "Set retryPolicy for each queue."),
        ('"unclosed AND (codec* NEAR', "The codec is written in C++."),
    ],
)
def test_words_are_found_in_any_script_and_form(user, query, text):
    user.run("import", "-", input="\n".join(f'{{"text": "{t}"}}' for t in ("The parser is written in C.", text)))
    assert user.json("recall", query)["items"][0]["text"] == text
