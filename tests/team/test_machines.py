"""What one machine does, the owner's other machines and the team see on their next read."""

import json

from passalong.core import clock
from tests.support.stories import CONVENTION, GOTCHA
from tests.support.team import listed, on_server
from tests.support.team_server import put_excerpt, put_memory

RULE = "Invoices are numbered per tenant."


def test_personal_memory_and_history_follow_their_owner_and_nobody_else(team):
    ann = team.member("ann")
    desk, laptop, boss = team.machine(ann, history=True), team.machine(ann), team.machine(team.admin, history=True)
    desk.chat().turn(f"Remember this: {RULE}", "The wombat approves.")
    (memory,) = desk.memories()
    (copy,) = laptop.json("list")["items"]
    assert copy == memory and copy["state"] == "delivered"
    assert not laptop.files_holding("wombat")
    laptop.run("config", "history", "on")
    assert "wombat" in laptop.run("show", memory["id"]).stdout
    assert boss.json("recall", "wombat invoices")["items"] == []

    laptop.run("promote", memory["id"])
    laptop.run("sync")
    (shared,) = boss.json("recall", "wombat invoices")["items"]
    assert (shared["id"], shared["author"], shared["agent"]) == (memory["id"], "ann@example.com", "claude")
    assert [one["kind"] for one in desk.json("list")["items"]] == ["shared"]

    laptop.run("config", "history", "off")
    laptop.run("sync")
    assert "wombat" not in desk.run("recall", "wombat").stdout and not desk.files_holding("wombat")
    assert on_server(ann) == [RULE]


def test_forgetting_and_editing_erase_the_words_on_every_machine(team):
    desk, laptop = team.machine(team.admin, history=True), team.machine(team.admin)
    desk.chat().turn(f"Remember this: {RULE}")
    port = desk.remember("The numbat service listens on port 80.")
    desk.run("sync")
    (memory,) = laptop.json("recall", "invoices")["items"]
    laptop.run("forget", memory["id"])
    laptop.run("edit", port["id"], "The gateway listens on port 81.")
    laptop.run("sync")
    assert list(listed(desk)) == ["The gateway listens on port 81."]
    assert not desk.files_holding("per tenant") and not desk.files_holding("numbat")
    assert "1 forgotten" in desk.run("import", "-", input=json.dumps({"text": RULE})).stdout
    desk.run("sync")
    assert on_server(team.admin) == ["The gateway listens on port 81."]


def test_a_chat_that_is_hidden_shown_and_made_private_is_so_everywhere(team):
    desk, laptop = team.machine(team.admin, history=True), team.machine(team.admin, history=True)
    chat = desk.chat()
    chat.turn(f"Remember this: {RULE}")
    chat.turn(GOTCHA)

    def laptop_has_it():
        desk.run("sync")
        found = [item["type"] for item in laptop.json("recall", "Quillbank")["items"] if "Quillbank" in item["text"]]
        assert bool(found) == bool(laptop.files_holding("Quillbank")) == ("Quillbank" in str(on_server(team.admin)))
        return found

    assert laptop_has_it() == ["memory", "history"]
    assert "hidden" in chat.turn("keep this between us").notice
    assert laptop_has_it() == []
    chat.turn("Make this chat not private")
    assert laptop_has_it() == ["memory", "history"]
    chat.turn("Make this chat private")
    assert laptop_has_it() == []
    assert list(listed(laptop)) == [RULE]


def test_a_memory_that_is_withdrawn_in_a_chat_leaves_the_server_until_it_is_restored(team):
    ann = team.member("ann")
    desk, laptop = team.machine(ann), team.machine(ann)
    desk.remember(RULE)
    desk.run("sync")
    assert list(listed(laptop)) == [RULE]
    notice = desk.chat().turn("forget what I said about invoices").notice
    desk.run("sync")
    assert list(listed(laptop)) == [] and RULE not in str(on_server(ann))
    desk.run("restore", notice.partition("passalong restore ")[2][:8])
    desk.run("sync")
    assert list(listed(laptop)) == [RULE]


def test_only_its_author_or_an_admin_changes_a_shared_memory(team):
    ann, bob = team.member("ann"), team.member("bob")
    ann.deliver(put_memory(RULE, id="Made-By-API", kind="shared"))
    teammate, boss = team.machine(bob), team.machine(team.admin)
    for command in (("forget", "Made-By-"), ("edit", "Made-By-", "Mine now.")):
        assert "Only its author" in teammate.run(*command, status=1).stderr
    teammate.run("pin", "Made-By-")
    teammate.chat().turn(f"Remember this for the team: {RULE}")
    assert [len(memory["sources"]) for memory in teammate.memories()] == [2]
    assert teammate.json("status")["outbox"]["rejected"] == []
    boss.run("forget", "Made-By-")
    boss.run("sync")
    assert [memory["author"] for memory in teammate.memories()] == ["bob@example.com"]
    assert [memory["author"] for memory in boss.memories()] == ["bob@example.com"]


def test_captured_outcomes_are_shared_only_by_choice_and_never_preferences(team):
    user = team.machine(team.member("ann"))
    user.chat().turn(GOTCHA)
    user.run("sync")
    user.run("config", "share", "on")
    user.chat().turn(CONVENTION)
    user.chat().turn("I always prefer short answers, never write a summary at the end for me.")
    assert sorted(memory["kind"] for memory in user.memories()) == ["personal", "personal", "shared"]
    assert on_server(team.admin) == [CONVENTION]


def test_what_two_machines_said_apart_ends_as_one_current_memory_on_both(team):
    desk, laptop = team.machine(team.admin), team.machine(team.admin)
    team.relay.cut()
    for user, tool in ((desk, "npm"), (laptop, "pnpm")):
        user.remember(RULE)
        user.remember(f"We use {tool} for package management.")
    team.relay.heal()
    for user in (desk, laptop, desk):
        user.run("sync")
    assert listed(desk).keys() == listed(laptop).keys() == {RULE, "We use pnpm for package management."}
    assert len(desk.json("list")["items"]) == 2


def test_a_personal_edit_of_a_memory_since_shared_is_neither_lost_nor_published(team):
    ann = team.member("ann")
    ann.deliver(put_memory(RULE, id="abcdef12"))
    user = team.machine(ann)
    team.relay.cut()
    user.run("edit", "abcdef12", "The client pays late, which is for my eyes.")
    ann.deliver({"op": "promote", "id": "abcdef12"})
    team.relay.heal()
    assert {(m["kind"], m["state"]) for m in user.memories()} == {("personal", "delivered"), ("shared", "delivered")}
    assert on_server(team.admin) == [RULE] and len(on_server(ann)) == 2


def test_saying_again_what_was_forgotten_elsewhere_keeps_it(team):
    user = team.machine(team.admin)
    first = user.remember(RULE)
    user.run("sync")
    team.admin.deliver({"op": "forget", "id": first["id"], "words": True})
    user.remember(RULE)
    assert user.texts() == on_server(team.admin) == [RULE]


def test_forgetting_reaches_repeats_that_another_machine_had_not_sent(team):
    desk, laptop = team.machine(team.admin, history=True), team.machine(team.admin)
    edited, port = "Backups run at noon on the quokka host.", "The numbat service listens on port 80."
    first = [laptop.remember(text)["id"] for text in (RULE, edited, GOTCHA)]
    assert len(laptop.memories()) == len(desk.memories()) == 3
    team.relay.cut()
    first.append(laptop.remember(port)["id"])  # The desk never gets this one.
    desk.run("pin", first[1])
    desk.chat().turn("\n\n".join(f"Remember this: {text}" for text in (RULE, edited, port)))
    laptop.run("forget", *first, "--yes")
    desk.chat().ask(f"Remember this: {GOTCHA}")
    team.relay.heal()
    for machine in (laptop, desk, laptop):
        machine.run("sync")
    assert desk.texts() == laptop.texts() == on_server(team.admin) == [GOTCHA]
    for words in ("per tenant", "quokka", "numbat"):
        assert not desk.files_holding(words) and not laptop.files_holding(words)


def test_a_late_repeat_is_forgotten_though_its_machine_stays_away(team):
    user = team.machine(team.admin)
    first, before = user.remember(RULE), clock.now()
    user.run("forget", first["id"])
    team.admin.deliver(
        put_memory("Invoices get their numbers per tenant.", repeats=first["id"], created=before),
        put_memory(RULE, created=before, project="github.com/acme/other"),
    )
    user.run("sync")
    assert on_server(team.admin) == [RULE] and not user.files_holding("their numbers")


def test_a_lost_store_is_filled_again_from_the_server(team):
    team.admin.deliver(put_memory(RULE), put_excerpt())
    user = team.machine(team.admin)
    user.stop_worker()
    for path in user.state.glob("memory.db*"):
        path.unlink()
    assert listed(user) == {RULE: "delivered"}


def test_a_restored_memory_is_current_on_every_machine(team):
    desk, laptop = team.machine(team.admin), team.machine(team.admin)
    old = desk.remember("Use npm for installing packages.")
    desk.remember("We switched to pnpm.")
    assert desk.texts() == laptop.texts() == ["We switched to pnpm."]
    laptop.run("restore", old["id"])
    assert laptop.texts() == desk.texts() == [old["text"]]
