"""Machines unlike this one: fewer compiled libraries, a SOCKS proxy, and what Windows is documented to do."""

import socket
import subprocess
import sys
import sysconfig
import venv
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from unittest.mock import Mock

import pytest
import Stemmer
from snowballstemmer.english_stemmer import EnglishStemmer
from snowballstemmer.russian_stemmer import RussianStemmer

from passalong.core import words
from passalong.relay import channel
from tests.support.stories import ASK_NORTH, DICTATE_NORTH, GOTCHA, NORTH
from tests.support.user import eventually

ROOT = Path(__file__).parents[2]


def python_without(folder, *prefixes):
    """A Python with all of this one's libraries, except those whose names begin so."""
    venv.create(folder, symlinks=True)
    (libraries,) = folder.glob("lib/*/site-packages")
    for path in Path(sysconfig.get_path("platlib")).iterdir():
        if not path.name.startswith(prefixes):
            (libraries / path.name).symlink_to(path)
    return str(folder / "bin" / "python")


@pytest.mark.skipif(sys.platform == "win32", reason="makes an environment of symbolic links")
def test_the_handoff_works_without_the_libraries_that_some_systems_lack(user):
    python = python_without(user.folder / "lean", "onnxruntime", "kingfisher", "Stemmer")
    user.command = [python, "-m", "passalong"]
    warnings = user.run("connect", "cursor", "--yes").stderr
    assert "Search by meaning is left out" in warnings and "second scan for secrets is left out" in warnings
    user.command = [str(user.state / "bin" / "passalong")]

    assert "Remembered" in user.chat("claude", user.project("school")).ask(DICTATE_NORTH).notice
    eventually(lambda: channel.address(str(user.state)))
    chat = user.chat("codex")
    assert NORTH in chat.ask(ASK_NORTH).context
    assert not chat.tool("remember", note=f"{GOTCHA} See build 9f8e7d6c5b4a39281706f5e4.").failed
    private = user.chat("claude")
    private.ask("Make this chat private")
    private.tool("remember", note="The nightly export needs 6 GB of RAM.")
    assert len(user.texts()) == 2
    assert "Quillbank" in user.json("recall", "dropping a webhook")["items"][0]["text"]

    status = user.json("status")
    assert status["worker"] and status["missing"] == warnings.splitlines()
    assert status["search"] == "lexical only: onnxruntime is not installed"
    assert "left out" in user.run("config", "model", "acme/other", status=1).stderr


def test_both_stemmers_agree_so_that_an_index_survives_a_change_of_python():
    texts = (path.read_text("utf-8").lower() for path in (ROOT / "tests/text").glob("*.py"))
    vocabulary = {word for text in texts for word in words.tokens(text) if word.isalpha()}
    for language, plain in (("english", EnglishStemmer()), ("russian", RussianStemmer())):
        chosen = [word for word in vocabulary if word.isascii() == (language == "english")]
        assert chosen and plain.stemWords(chosen) == Stemmer.Stemmer(language).stemWords(chosen)


def test_the_model_is_asked_for_through_a_socks_proxy(user):
    def first_request(proxy):
        with proxy.accept()[0] as client:
            client.recv(256)
            client.sendall(b"\x05\x00")  # No password is needed.
            client.recv(256)
            client.sendall(b"\x05\x00\x00\x01" + bytes(6))  # Connected.
            request = client.recv(4096)
            client.sendall(b"HTTP/1.1 404 Not Found\r\nX-Error-Code: RepoNotFound\r\nContent-Length: 0\r\n\r\n")
            proxy.close()
            return request

    loopback = ("127.0.0.1", 0)
    with socket.create_server(loopback) as proxy, socket.create_server(loopback) as hub, ThreadPoolExecutor() as pool:
        proxy.settimeout(30)
        request = pool.submit(first_request, proxy)
        environment = {
            "ALL_PROXY": f"socks5://127.0.0.1:{proxy.getsockname()[1]}",
            "HF_ENDPOINT": f"http://127.0.0.1:{hub.getsockname()[1]}",
            "HF_HUB_OFFLINE": "0",
        }
        assert "RepositoryNotFound" in user.run("config", "model", "acme/missing", env=environment, status=1).stderr
        assert b"/acme/missing/" in request.result()


def test_on_windows_the_service_leaves_the_clients_job_if_it_may(tmp_path, monkeypatch):
    breakaway, hidden = 0x1000000, 0x8000000 | 0x200
    flags = {"CREATE_BREAKAWAY_FROM_JOB": breakaway, "CREATE_NO_WINDOW": 0x8000000, "CREATE_NEW_PROCESS_GROUP": 0x200}
    popen = Mock(side_effect=[PermissionError(), Mock()])
    with monkeypatch.context() as windows:
        for name, value in {**flags, "Popen": popen}.items():
            windows.setattr(subprocess, name, value, raising=False)
        windows.setattr(sys, "platform", "win32")
        assert channel.start_service(str(tmp_path))
    assert [call.kwargs["creationflags"] for call in popen.call_args_list] == [hidden | breakaway, hidden]


@pytest.mark.skipif(sys.platform == "win32", reason="sets a POSIX locale")
def test_text_survives_a_system_whose_encoding_is_not_utf_8(user):
    user.command = [sys.executable, "-X", "utf8=0", "-m", "passalong"]
    user.environment["LC_ALL"] = "C"
    user.keep_service_away()
    user.chat().ask("Запомни: сборки подписывает Jenkins.")
    assert user.texts() == ["сборки подписывает Jenkins."]
