"""Starting and ending the viewer, and what it refuses."""

import socket
import sys

import pytest

from passalong.core.home import Home
from passalong.viewer.server import Viewer
from tests.support.user import eventually
from tests.viewer.launch import RunningViewer

TEXT = "Invoices are numbered per tenant."
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="uses a POSIX signal or a shell script")


@pytest.fixture
def opener(user):
    """The environment of a user whose browser only writes down its address, and the file that it writes."""
    script, opened = user.folder / "browser", user.folder / "opened"
    script.write_text(f'#!/bin/sh\necho "$1" > "{opened}"\n')
    script.chmod(0o700)
    return {"BROWSER": str(script)}, opened


def raw_status(viewer, head, body=""):
    with socket.create_connection(("127.0.0.1", viewer.port), timeout=30) as connection:
        connection.sendall(f"{head}\r\n\r\n{body}".encode())
        connection.shutdown(socket.SHUT_WR)
        return int(connection.makefile("rb").readline().split()[1])


def test_it_listens_on_loopback_only(tmp_path):
    with Viewer(Home(str(tmp_path)), str(tmp_path), 0) as viewer:
        assert viewer.socket.getsockname()[0] == "127.0.0.1"


@posix_only
def test_ctrl_c_ends_it_cleanly_and_the_next_launch_has_the_port_but_not_the_token(user, opener):
    environment, opened = opener
    with RunningViewer(user, "--no-open", env=environment) as first:
        # Browsers hold connections open that they never use.
        with socket.create_connection(("127.0.0.1", first.port)):
            assert first.get().status_code == 200
            assert "cannot be used" in user.run("view", "--no-open", "--port", first.port, status=1).stderr
            assert first.interrupt() == 0
        assert first.token not in first.process.stderr.read()
    assert not opened.exists()
    with RunningViewer(user, "--no-open", "--port", first.port) as second:
        assert second.http.get(first.url).status_code == 403
        assert second.get().status_code == 200


@posix_only
def test_the_browser_is_given_an_address_that_works_once(user, opener):
    environment, opened = opener
    with RunningViewer(user, env=environment) as viewer:
        address = eventually(lambda: opened.exists() and opened.read_text().strip())
        assert viewer.token not in address
        assert viewer.http.get(address, follow_redirects=True).url == viewer.url
        assert viewer.http.get(address).status_code == 403


def test_a_chat_that_refuses_memory_cannot_start_it(user):
    chat = user.chat("codex")
    chat.ask("Do not use memory")
    refused = user.run("view", "--no-open", env={"CODEX_SESSION_ID": chat.id}, status=1)
    assert "not to use memory" in refused.stderr
    assert not refused.stdout


def test_nothing_is_read_or_changed_without_the_token_the_host_and_the_origin(user, viewer):
    memory = user.remember(TEXT)
    right, own = {"token": viewer.token}, {"Origin": viewer.origin}
    for query, headers in [
        ({}, own),
        ({"token": viewer.token[:-1]}, own),
        ({"token": "é", "ticket": "x"}, own),
        (right, {"Host": f"site.example:{viewer.port}", "Origin": f"http://site.example:{viewer.port}"}),
        (right, {"Origin": "https://site.example"}),
        (right, {"Origin": "http://127.0.0.1"}),
        (right, {"Origin": "null"}),
    ]:
        for method, path in [("GET", "/"), ("GET", "/style.css"), ("POST", "/forget")]:
            reply = viewer.http.request(method, path, params={"id": memory["id"], **query}, headers=headers)
            assert reply.status_code == 403
            assert TEXT not in reply.text
            assert viewer.token not in reply.text
    assert viewer.http.post("/forget", params={"id": memory["id"], **right}).status_code == 403
    assert raw_status(viewer, f"GET /?token={viewer.token} HTTP/1.0") == 403
    assert TEXT in viewer.http.get("/", params=right, headers={"Host": f"localhost:{viewer.port}"}).text


def test_no_get_changes_anything(user, viewer):
    chat = user.chat()
    chat.turn(f"Remember this: {TEXT}")

    def everything():
        return user.memories(), user.json("chats"), user.json("config")

    before = everything()
    for path in ("/forget", "/edit", "/pin", "/promote", "/choices"):
        viewer.get(path, id=before[0][0]["id"], words="Other words.", pinned="on", name="capture", value="off")
    viewer.get("/make-private", agent="claude", id=chat.id)
    assert everything() == before


def test_every_reply_forbids_scripts_frames_and_caching(viewer):
    for reply in (viewer.get(), viewer.get("/nowhere"), viewer.http.get("/"), viewer.http.put("/")):
        policy = reply.headers["Content-Security-Policy"]
        assert "default-src 'none'" in policy
        assert "frame-ancestors 'none'" in policy
        assert "unsafe" not in policy
        assert reply.headers["Cache-Control"] == "no-store"
        assert "Set-Cookie" not in reply.headers


def test_requests_past_a_limit_or_malformed_are_refused(user, viewer):
    memory = user.remember(TEXT)
    head = (
        f"POST /edit?id={memory['id']}&token={viewer.token} HTTP/1.1\r\n"
        f"Host: 127.0.0.1:{viewer.port}\r\nOrigin: {viewer.origin}"
    )
    assert raw_status(viewer, f"{head}\r\nContent-Length: 5000000") == 413
    assert raw_status(viewer, f"{head}\r\nContent-Length: -1") == raw_status(viewer, head) == 411
    assert raw_status(viewer, f"{head}\r\nContent-Length: 100", "words=Cut+short") == 400
    chunked = f"{head}\r\nContent-Length: 5\r\nTransfer-Encoding: chunked"
    assert raw_status(viewer, chunked, "7\r\nwords=x\r\n0\r\n\r\n") == 411
    assert viewer.get(text="a" * 20_000).status_code == 414
    for reply in (
        viewer.get(text="a" * 501),
        viewer.get(**{f"field{n}": 1 for n in range(130)}),
        viewer.get(cursor="older_" + "9" * 30),
        viewer.get(status="lost"),
        viewer.get("/handoffs", offset="-1"),
        viewer.post("/pin", id=memory["id"], pinned="maybe"),
        viewer.post("/choices", name="model", value="on"),
    ):
        assert reply.status_code == 400
    for path in ("/memory", "/chat", "/edit", "/%2e%2e/memory.db"):
        assert viewer.get(path, id="ffff\0").status_code == 404
    assert user.memories() == [memory]


def test_a_damaged_store_gives_a_page_that_says_what_to_do_and_is_left_alone(user):
    user.remember(TEXT)
    (user.state / "memory.db").write_bytes(b"not a database" * 100)
    with RunningViewer(user, "--no-open") as viewer:
        for path in ("/", "/handoffs", "/next", "/choices", "/outbox"):
            reply = viewer.get(path)
            assert reply.status_code == 503
            assert "<code>passalong doctor --recover</code>" in reply.text
        doctor = viewer.get("/doctor")
        assert doctor.status_code == 200
        assert "damaged" in doctor.text
    assert (user.state / "memory.db").read_bytes() == b"not a database" * 100


def test_broken_settings_are_named_and_the_pages_return_once_they_are_mended(user, viewer):
    (user.state / "config.json").write_text("{")
    assert "config.json cannot be read" in viewer.get().text
    (user.state / "config.json").unlink()
    assert viewer.get().status_code == 200
