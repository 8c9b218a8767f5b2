"""What a newcomer reads is true, whole, and names the next step."""

import json
import re

from typer.main import get_group

from passalong.cli.app import application
from tests.support.stories import GOTCHA


def modules_loaded(user, *arguments, **options):
    """What a command prints, and the modules that its own process loaded."""
    done = user.run(*arguments, env={"PYTHONVERBOSE": "1"}, **options)
    return done.stdout, set(re.findall(r"(?m)^import '([\w.]+)'", done.stderr))


def test_the_list_of_commands_cuts_no_summary_short_and_loads_no_command(user):
    printed, loaded = modules_loaded(user, "--help")
    commands = " ".join(printed.partition("Commands:")[2].split())
    for name, command in get_group(application()).commands.items():
        assert f"{name} {command.get_short_help_str(200)}" in commands
    assert "..." not in commands
    assert {name for name in loaded if name.startswith("passalong.cli.")} == {
        "passalong.cli.app",
        "passalong.cli.output",
    }
    completing = {"_PASSALONG_COMPLETE": "complete_bash", "COMP_WORDS": "passalong resume --t", "COMP_CWORD": "2"}
    assert user.run(env=completing).stdout.split() == ["--to"]


def test_the_service_answers_resume_and_projects_but_starts_no_client(user):
    user.start_service()
    user.chat("claude").turn("Make the invoice export handle leap days")
    user.remember(GOTCHA)
    for command, expected in (("resume", "leap days"), ("projects", "acme/shop (here)")):
        printed, loaded = modules_loaded(user, command)
        assert expected in printed and "typer" not in loaded
    assert "typer" in modules_loaded(user, "resume", "--to=windsurf", status=1)[1]


def test_connect_tells_what_it_did_from_what_it_would_do(user):
    assert "`passalong connect NAME`" in user.run("connect", "--yes", status=1).stderr
    assert "  Would write " in user.run("connect", "cursor", "--dry-run").stdout
    assert "  Wrote " in user.run("connect", "cursor", "--yes").stdout
    assert "  Deleted " in user.run("disconnect").stdout


def test_a_replaced_memory_is_never_said_to_be_in_use_and_its_return_is_told(user):
    old = user.remember("The orders table lives in Postgres.")["id"][:8]
    assert "Nothing has been replaced here" in user.run("list", "--replaced").stdout
    new = user.remember("The orders table lives in SQLite now, not Postgres.")["id"][:8]
    assert f"{new} replaced it" in user.run("pin", old, status=1).stderr
    assert f"{new} replaced it" in user.run("edit", old, "Orders live in Postgres.").stdout
    assert f"current again: {old}" in user.run("forget", new).stdout
    assert user.texts() == ["Orders live in Postgres."]


def test_a_listed_chat_id_can_be_pasted(user):
    user.chat("dsh").turn("hello")
    listed = user.run("chats").stdout.splitlines()[1].split()[0]
    assert "This chat is private" in user.run("chats", "--make-private", listed).stdout
    assert "No chat has" in user.run("chats", "--make-private", "none", status=1).stderr


def test_two_notices_that_a_model_passes_on_carry_no_quoting_marks(user):
    notice = user.chat("dsh").turn("Do not use memory. Do not remember this.").notice
    assert notice.count("To lift this, say") == 2 and "|" not in notice


def test_history_names_the_import_which_counts_the_turns_that_it_adds(user):
    chat = user.chat("codex")
    chat.turn(GOTCHA, "Good to know.")
    with chat.transcript.open("a") as file:
        file.writelines(json.dumps({"type": kind}) + "\n" for kind in ("token_usage_record", "world_state"))
    user.run("sync")
    assert "`passalong import --chats`" in user.run("config", "history", "on").stdout
    assert "Read 1 new turns in 1 chat files, and skipped 0" in user.run("import", "--chats").stdout


def test_prose_under_another_name_is_told_how_to_be_imported(user):
    rules = user.project() / ".cursorrules"
    rules.write_text("Never push to main.\n")
    assert "in .md" in user.run("import", rules, status=1).stderr


def test_an_approved_proposal_is_handed_over_as_approved(user):
    line = {"text": "I suggest Redis for the cache.", "via": "agent", "category": "approved-proposal"}
    user.run("import", "-", input=json.dumps(line))
    assert "stated, approved by the user" in user.chat().preload()


def test_no_previous_turn_is_said_to_be_erased_where_there_is_none(user):
    chat = user.chat()
    assert "previous turn" not in chat.turn("Do not remember this").notice
    assert "The previous turn is erased" in chat.turn("Do not remember this").notice


def test_a_lift_in_a_fork_that_is_not_yet_tied_asks_to_be_repeated_and_then_works(user):
    parent = user.chat()
    parent.turn("Do not use memory")
    fork = parent.fork()
    assert "once more" in fork.turn("Use memory again").notice
    user.run("sync")  # The service ties the fork, from its transcript, sooner than a person types again.
    assert "Memory is in use again" in fork.turn("Use memory again").notice


def test_settings_may_hold_comments_and_a_broken_line_is_named_with_its_column(user):
    user.run("config", "budget", "500")
    (user.state / "config.json").write_text('// Mine.\n{\n  # Quiet.\n  "capture": false\n}\n')
    assert user.json("config", "capture") == {"capture": False}
    assert "column 16" in user.run("import", "-", input='{"text": "a b" "id": 1}', status=1).stderr
