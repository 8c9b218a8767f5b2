import json

import pytest

from tests.support.stories import GOTCHA


def test_a_listing_has_the_promised_fields(user):
    user.remember("Refunds take a day.")
    (memory,) = user.json("list")["items"]
    promised = {"text": "Refunds take a day.", "agent": "cli", "chat": "", "project": "example.com/acme/shop"}
    promised |= {"kind": "personal", "evidence": "stated", "state": "saved", "warnings": [], "branch": "main"}
    assert promised.items() <= memory.items()
    assert memory["id"][:8] in user.run("list").stdout
    assert user.json("list", cwd=user.project("school"))["items"] == []
    assert user.json("recall", "refund", cwd=user.project("school"))["items"] == [memory]


def test_words_need_no_quotation_marks_and_a_replacement_is_said(user):
    old = user.json("remember", "we", "use", "yarn")
    user.run("edit", old["id"], "we", "use", "yarn", "for", "packages")
    assert [found["text"] for found in user.json("recall", "yarn", "packages")["items"]] == ["we use yarn for packages"]
    assert f"It replaces {old['id'][:8]}" in user.run("remember", "we", "switched", "to", "pnpm").stdout


def test_forgotten_text_leaves_every_file_and_no_import_brings_it_back(user):
    user.run("config", "history", "on")
    user.chat().turn(GOTCHA, "Good to know.")
    user.chat("codex").turn("what do we know?", f"As you said: {GOTCHA}")
    (memory,) = user.memories()
    backup = user.run("export").stdout
    assert "It is erased" in user.run("forget", memory["id"][:5]).stdout
    assert not user.files_holding("Quillbank")
    for content in (backup, json.dumps({"text": GOTCHA.upper()})):
        assert "1 forgotten" in user.run("import", "-", input=content).stdout
    user.run("import", "--chats")
    assert user.memories() == [] and not user.files_holding("Quillbank")
    assert "No memory has the id" in user.run("forget", memory["id"], status=1).stderr
    assert user.remember(GOTCHA)["text"] == GOTCHA


def test_edit_erases_the_old_words_and_pin_comes_first(user):
    old = user.remember("Deploy from the Zanzibar runner.")
    user.remember("Refunds take a day.")
    user.run("edit", old["id"], "Deploy from the Lisbon runner.")
    user.run("pin", old["id"])
    assert not user.files_holding("Zanzibar")
    block = user.chat().ask("hello").context
    assert block.index("Lisbon") < block.index("Refunds")
    user.run("pin", old["id"], "--off")
    assert not user.json("show", old["id"])["pinned"]


@pytest.mark.parametrize(
    "command, cause",
    [
        (["remember", " "], "nothing to remember"),
        (["remember", "word " * 401], "at most 2,000"),
        (["remember", "x", "--kind", "team"], "personal or shared"),
        (["remember", "x", "--kind", "shared"], "No team is configured"),
        (["remember", "x", "--project", "nowhere"], "No known project"),
        (["show", "zz"], "No memory has the id"),
        (["config", "budget", "199"], "from 200 to 20,000"),
        (["config", "history", "maybe"], "on or off"),
        (["config", "colour", "on"], "no setting"),
        (["connect", "emacs"], "no client 'emacs'"),
        (["import", "absent.jsonl"], "cannot be read"),
    ],
)
def test_bad_input_names_its_cause_and_changes_nothing(user, command, cause):
    assert cause in user.run(*command, status=1).stderr
    assert user.run("export").stdout == "" and not (user.state / "config.json").exists()


def test_promote_needs_a_team(user):
    memory = user.remember("Refunds take a day.")
    assert "No team is configured" in user.run("promote", memory["id"], status=1).stderr
    assert user.memories() == [memory]


def test_version_completion_and_colour(user):
    assert user.run("--version").stdout.startswith("passalong 0.")
    words = {"_PASSALONG_COMPLETE": "complete_bash", "COMP_WORDS": "passalong rem", "COMP_CWORD": "1"}
    assert user.run(env=words).stdout.split() == ["remember"]
    user.remember("Refunds take a day.")
    assert "\x1b" not in user.run("list", env={"NO_COLOR": "1", "FORCE_COLOR": "1"}).stdout
