"""The outbox: what is said to be delivered is on the server, once, and nothing else leaves the machine."""

import json
import os
import random
import signal
import string
import threading

import httpx
import psycopg

from passalong.core.home import Home
from passalong.service import control
from passalong.service.background.team_link import back_off
from passalong.store import outbox
from tests.support.postgres import Postgres
from tests.support.stories import GOTCHA
from tests.support.team import Team, listed, on_server
from tests.support.team_server import TeamServer, found
from tests.support.user import eventually

OPERATIONS = "/v1/operations"
RULE = "Invoices are numbered per tenant."


def lines(records):
    return "".join(json.dumps(record) + "\n" for record in records)


def test_queued_until_the_receipt_and_then_delivered_with_nobody_asking(team):
    user = team.machine(team.admin)
    team.relay.cut(OPERATIONS)
    assert "(personal, queued," in user.chat().tool("remember", note=RULE).text
    assert "cannot be reached" in user.run("sync", status=1).stderr
    assert listed(user) == {RULE: "queued"}
    assert "1 queued, 0 delivered" in (status := user.run("status").stdout) and "cannot be reached" in status
    team.relay.heal()
    assert eventually(lambda: on_server(team.admin)) == [RULE]
    eventually(lambda: listed(user) == {RULE: "delivered"})
    team.relay.cut(OPERATIONS)
    (memory,) = user.json("list")["items"]
    assert "queued" in user.run("edit", memory["id"], "Invoices are numbered per year.").stdout


def test_retries_slow_down_and_never_stop():
    waits = [back_off(failures) for failures in (0, 2, 4, 6, 8, 10_000)]
    assert waits[:-1] == sorted(waits[:-1]) and waits[0] <= 1 and 150 <= waits[-1] <= 300


def test_a_reply_that_holds_no_receipts_delivers_nothing(team):
    user = team.machine(team.admin)
    team.relay.fault = lambda path, forward: httpx.Response(200, json={"receipts": []})
    user.remember(RULE)
    assert "receipt" in user.run("sync", status=1).stderr
    assert listed(user) == {RULE: "queued"}


def test_a_rejected_item_says_why_and_holds_up_nothing(team):
    user = team.machine(team.admin)
    huge = {"text": "It names too much.", "files": [[f"{'a/' * 1000}{number}.py", ""] for number in range(40)]}
    user.git(user.project("odd"), "checkout", "-b", "/".join(["branch" * 30] * 3))
    user.remember("Odd branch.", cwd=user.project("odd"))
    user.run("import", "-", input=lines([huge, {"text": RULE}]))
    assert "too_large" in user.run("sync").stderr
    assert listed(user) == {"It names too much.": "rejected", "Odd branch.": "rejected", RULE: "delivered"}
    rejected = {item["reason"]: item for item in user.json("status")["outbox"]["rejected"]}
    assert "bytes" in rejected["too_large"]["detail"] and "branch" in rejected["invalid"]["detail"]
    user.run("edit", rejected["too_large"]["id"], "It names little.")
    user.run("forget", rejected["invalid"]["id"])
    assert user.run("sync").stderr == ""
    assert sorted(on_server(team.admin)) == [RULE, "It names little."]


def test_what_is_forgotten_or_hidden_while_it_waits_is_never_sent(team):
    user = team.machine(team.admin, history=True)
    user.environment["PASSALONG_API_TOKEN"] = team.admin.token
    team.relay.cut()  # The token's account is unknown so far, so not even an attempt is made.
    user.run("forget", user.remember(RULE)["id"])
    chat = user.chat()
    chat.turn(GOTCHA)
    user.run("sync", status=1)
    assert "hidden" in chat.turn("keep this between us").notice
    assert not user.files_holding("numbered per tenant")
    team.relay.heal()
    user.run("sync")
    assert team.relay.count(OPERATIONS) and "tenant" not in team.relay.sent() and "Quillbank" not in team.relay.sent()


def test_an_edit_made_while_the_memory_is_on_its_way_is_not_taken_for_delivered(team):
    user, arrived, edited = team.machine(team.admin), threading.Event(), threading.Event()

    def hold(path, forward):
        reply = forward()
        if path == OPERATIONS:
            arrived.set()
            edited.wait(120)
        return reply

    team.relay.fault = hold
    memory = user.remember(RULE)
    assert arrived.wait(120)
    user.run("edit", memory["id"], "Invoices are numbered per year.")
    edited.set()
    user.run("sync")
    assert on_server(team.admin) == list(listed(user)) == ["Invoices are numbered per year."]


def test_a_second_scan_catches_what_the_first_missed(team):
    secret = "pnu_" + "".join(random.Random(1).choices(string.ascii_letters + string.digits, k=36))
    user = team.machine(team.admin)
    assert secret in user.remember(f"Планировщик uses {secret} on staging.")["text"]
    user.run("sync")
    assert on_server(team.admin) == ["Планировщик uses [redacted] on staging."]
    assert secret not in team.relay.sent() and not user.files_holding(secret)


def test_of_a_thousand_memories_none_is_lost_or_doubled_whatever_dies(tmp_path, scanner_cache):
    with Postgres() as postgres:
        database = postgres.new_database()
        found(database)
        with TeamServer(database) as server, Team(server, tmp_path, scanner_cache) as team:
            user, done, receipted = team.machine(team.admin), threading.Event(), []

            def dies_inside_the_transaction(victim):
                def fault(forward):
                    blocker = psycopg.connect(postgres.url(database.rpartition("/")[2]))
                    blocker.execute("LOCK personal.records IN EXCLUSIVE MODE")
                    writing = threading.Thread(target=forward)
                    writing.start()
                    eventually(lambda: postgres.sql("SELECT 1 FROM pg_locks WHERE NOT granted"))
                    victim.kill()
                    blocker.close()
                    writing.join()
                    victim.start()
                    eventually(lambda: team.admin.get("/health").is_success)

                return fault

            def loses_the_reply(forward):
                assert eventually(lambda: forward().is_success)

            def kills_the_client(forward):
                reply = forward()
                os.kill(control.running(Home(str(user.state))), signal.SIGKILL)
                done.set()
                return reply

            def works(forward):
                return eventually(lambda: (reply := forward()).is_success and reply)

            dying = map(dies_inside_the_transaction, (server, postgres))
            faults = [*dying, loses_the_reply, works, kills_the_client]

            def next_fault(path, forward):
                if path != OPERATIONS or not faults:
                    return forward()
                with user.store() as store:
                    receipted.append(1000 - outbox.count_waiting(store))
                return faults.pop(0)(forward)

            team.relay.fault = next_fault
            texts = [f"Service {number} listens on port {9000 + number}." for number in range(1000)]
            user.run("import", "-", input=lines({"text": text} for text in texts))
            assert done.wait(240)
            assert receipted == [0, 0, 0, 0, 500]
            with user.store() as store:
                assert outbox.count_waiting(store) == 500
            user.run("sync")
            assert sorted(on_server(team.admin)) == sorted(texts)
            for machine in (user, team.machine(team.admin)):
                items = machine.json("list", "--all")["items"]
                assert sorted((m["text"], m["state"]) for m in items) == sorted((t, "delivered") for t in texts)
