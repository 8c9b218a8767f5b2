"""Connecting, where the client's command is missing or misbehaves."""

import pytest

from passalong.clients.connect import connect, disconnect, found
from passalong.clients.kit.machine import Machine
from passalong.core.connections import connections
from passalong.core.errors import BadInput, ConfigUnreadable
from passalong.core.home import Home
from tests.install.helpers import program, snapshot


@pytest.fixture
def state(tmp_path):
    return Home(str(tmp_path / ".passalong"))


@pytest.fixture
def machine(tmp_path):
    return Machine({"HOME": str(tmp_path), "PATH": str(tmp_path / "bin"), "ANTHROPIC_API_KEY": "made-up"})


def test_nothing_is_found_or_written_on_a_bare_machine(tmp_path, state, machine):
    assert found(state, machine=machine) == []
    assert connect(state, [], dry_run=False, machine=machine) == []
    assert disconnect(state, [], machine=machine) == []
    assert "`codex` command was not found" in connect(state, ["codex"], dry_run=False, machine=machine)[0].error
    assert snapshot(tmp_path) == {}


def test_an_unknown_client_is_refused_with_the_known_ones(state, machine):
    with pytest.raises(BadInput, match=r"'claud'.*claude"):
        connect(state, ["codex", "claud"], dry_run=False, machine=machine)


def test_one_failure_does_not_stop_the_next_client(tmp_path, state, machine):
    program(tmp_path / "bin/claude", "echo unknown command plugin >&2; exit 1")
    program(tmp_path / ".local/bin/codex", "true")
    claude, codex = connect(state, [], dry_run=False, machine=machine)
    assert "unknown command plugin" in claude.error
    assert claude.next_steps == []
    assert codex.error == ""
    assert list(connections(state)) == ["codex"]
    assert connections(state)["codex"].environment == {"HOME": str(tmp_path)}


def test_a_command_gets_no_input_no_key_and_not_our_folder(tmp_path, state, machine, monkeypatch):
    program(tmp_path / "bin/claude", ': > litter; ! read -r answer && [ -z "$ANTHROPIC_API_KEY" ]')
    monkeypatch.chdir(tmp_path)
    assert connect(state, ["claude"], dry_run=False, machine=machine)[0].error == ""
    assert not (tmp_path / "litter").exists()


def test_a_command_that_hangs_is_given_up(tmp_path, state, machine, monkeypatch):
    program(tmp_path / "bin/codex", "exec /bin/sleep 60")
    monkeypatch.setattr("passalong.clients.kit.install.COMMAND_SECONDS", 0.1)
    assert "did not finish" in connect(state, ["codex"], dry_run=False, machine=machine)[0].error


@pytest.mark.parametrize(
    ("name", "file", "text"),
    [
        ("claude", ".claude/settings.json", '{\n"model": }'),
        ("claude", ".claude/settings.json", "{\n// Claude Code ignores a file with comments.\n}"),
        ("codex", ".codex/config.toml", "a = 1\n[oops\n"),
    ],
)
def test_a_broken_file_is_refused_before_anything_changes(tmp_path, state, machine, name, file, text):
    program(tmp_path / "bin" / name, "true")
    (tmp_path / file).parent.mkdir()
    (tmp_path / file).write_text(text)
    before = snapshot(tmp_path)
    assert f"{tmp_path / file}, line 2" in connect(state, [name], dry_run=False, machine=machine)[0].error
    assert snapshot(tmp_path) == before


def test_a_damaged_list_of_connections_names_itself(tmp_path, state):
    state.folder()
    (tmp_path / ".passalong/connections.json").write_text('{"codex": 1}')
    with pytest.raises(ConfigUnreadable, match=r"connections\.json"):
        connections(state)
