"""What must hold between a relay and the service."""

import json
import os
import signal
import socket
import subprocess
import sys
import threading
from pathlib import Path

import passalong
from passalong.core.home import Home
from passalong.relay import channel, place
from passalong.service.handle import handle
from passalong.service.hooks import serving
from tests.support.stories import GOTCHA
from tests.support.user import eventually


def request(user, payload, **fields):
    made = place.request("hook", client="claude", payload=json.dumps(payload).encode())
    return made | {"home": str(user.state), "variables": {}} | fields


def through_the_service(user, sent, delivered=True):
    connection = channel.connect(str(user.state))
    output = connection.ask(sent, 60)["output"]
    connection.confirm() if delivered else connection.socket.close()
    return output.decode()


def test_an_event_that_both_routes_bring_is_applied_once_and_confirmed_by_both(user):
    user.start_service()
    chat = user.chat()
    chat.turn(GOTCHA)
    chat.turn("Our invoices are always numbered per tenant.")
    twice = request(user, chat.payload("UserPromptSubmit", prompt="Do not remember this") | {"prompt_id": ""})
    assert "Start remembering again" in through_the_service(user, twice)
    chat.stop("Understood.")
    reply = handle(twice)
    reply["finish"](True)
    assert b"Start remembering again" in reply["output"]
    assert user.texts() == [GOTCHA]
    with user.store() as store:
        assert store.value("SELECT count(*) FROM turns WHERE mark != 0") == 3


def test_what_a_lost_reply_held_is_handed_over_again(user):
    user.remember("Invoices are numbered per tenant.")
    user.start_service()
    chat = user.chat()
    assert "per tenant" in through_the_service(
        user, request(user, chat.payload("UserPromptSubmit", prompt="hi")), False
    )
    assert "per tenant" in chat.prompt("hello").context
    assert "per tenant" not in chat.prompt("go on").context


def test_a_command_holds_while_the_service_is_stalled(user):
    os.kill(service := user.start_service(), signal.SIGSTOP)
    chat = user.chat()
    try:
        assert "Start remembering again" in chat.turn("Do not remember this").notice
    finally:
        os.kill(service, signal.SIGCONT)
    chat.turn(GOTCHA)
    assert user.memories() == []


def test_a_slow_service_keeps_its_relay_waiting(user, monkeypatch):
    pulses, heard = [], threading.Event()
    monkeypatch.setattr(serving.events, "handle", lambda *_: heard.wait(5))
    user.keep_service_away()
    asked = request(user, user.chat().payload("UserPromptSubmit", prompt="hi"))
    reply = serving.answer(Home(user.state), asked | {"ask_for_time": lambda: (pulses.append(1), heard.set())})
    assert pulses
    assert b"not working" not in reply["output"]


def test_a_relay_sends_nothing_to_a_listener_that_cannot_prove_itself(user):
    user.keep_service_away()
    heard = []
    with socket.create_server(("127.0.0.1", 0)) as impostor:
        (user.state / "run/service.address").write_text(
            f"{place.build()} 1 {'a' * 32} {'b' * 32} {impostor.getsockname()[1]}"
        )

        def listen():
            with impostor.accept()[0] as connection:
                heard.append(connection.recv(32))
                connection.sendall(b"c" * 32)
                heard.append(connection.recv(1000))

        (listening := threading.Thread(target=listen)).start()
        assert "Remembered" in user.chat().prompt("Remember this: refunds take a day.").notice
        listening.join()
    assert heard == [b"a" * 32, b""]


def test_each_request_brings_its_own_variables_and_no_others(user, monkeypatch):
    user.environment["PASSALONG_REPO_REMOTE"] = "git@example.com:acme/other.git"
    user.start_service()
    user.chat().turn("Remember this: refunds take a day.")
    del user.environment["PASSALONG_REPO_REMOTE"]
    user.chat().turn("Remember this: invoices are numbered per tenant.")
    assert [memory["project"] for memory in user.memories()] == ["example.com/acme/shop", "example.com/acme/other"]
    monkeypatch.setenv("ANTHROPIC_API_KEY", "made-up-key")
    assert "made-up-key" not in repr(place.request("hook"))


def test_an_open_chats_tools_survive_the_death_of_the_service(user):
    user.remember("Invoices are numbered per tenant.")
    chat = user.chat()
    chat.ask("hello")
    for end in (user.kill_worker, user.stop_worker):
        assert "per tenant" in chat.tool("recall", query="invoices").text
        end()
    assert "per tenant" in chat.tool("recall", query="invoices").text


def test_a_known_handshake_is_answered_with_no_service(user):
    first = user.mcp("codex", user.project(), "codex")
    answers = first.greeting, first.request("tools/list")
    user.close_servers()
    user.keep_service_away()
    second = user.mcp("codex", user.project(), "codex")
    assert (second.greeting, second.request("tools/list")) == answers
    assert "pydantic" not in Path(f"/proc/{second.pid}/maps").read_text()


def test_a_hook_that_reaches_the_service_loads_only_the_relay(user):
    user.start_service()
    packages = str(Path(passalong.__file__).parents[1])
    start = f"import sys; sys.path.append({packages!r}); from passalong.__main__ import main; main()"
    payload = json.dumps(user.chat().payload("UserPromptSubmit", prompt="hello"))
    command = [sys.executable, "-X", "importtime", "-S", "-c", start, "hook", "claude"]

    launched = user.environment | {"PASSALONG_HOME": str(user.state)}

    def imported():
        done = subprocess.run(command, input=payload, env=launched, capture_output=True, text=True)
        return {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}

    eventually(lambda: not {"os", "re", "json", "passalong.core"} & imported())
