"""What is erased while signed out is erased on the server at the next login, and no notice says so earlier."""

import pytest

from tests.support.stories import GOTCHA
from tests.support.team import listed, on_server

RULE = "Ask Ingeborg before each release."
STILL_THERE = "keep their copies until you sign in"


@pytest.mark.parametrize("how", ["forget", "private", "edit", "history"])
def test_an_erasure_after_logout_reaches_the_server_and_the_other_machine(team, how):
    ann = team.member("ann")
    desk, laptop = team.machine(ann, history=True), team.machine(ann, history=True)
    chat = desk.chat()
    chat.turn(GOTCHA, "Wombat agrees.")
    (memory,) = desk.memories()
    assert listed(laptop) and laptop.files_holding("Wombat")
    desk.run("logout", "--keep")
    assert STILL_THERE not in desk.run("forget", desk.remember("Refunds take a day.")["id"]).stdout
    command, left = {
        "forget": (("forget", memory["id"]), []),
        "private": (("chats", "--make-private", chat.id), []),
        "edit": (("edit", memory["id"], "Webhooks are small."), ["Webhooks are small."]),
        "history": (("config", "history", "off"), [GOTCHA]),
    }[how]
    said = desk.run(*command).stdout
    assert "erased here." in said and STILL_THERE in said
    assert "now erased on the server" in team.login(desk, ann.token).stdout
    assert desk.texts() == on_server(ann) == list(listed(laptop)) == left
    for user in (desk, laptop):
        assert not user.files_holding("Wombat") and bool(user.files_holding("Quillbank")) == (GOTCHA in left)


def test_a_chat_made_private_after_logout_takes_back_what_it_shared(team):
    user = team.machine(team.admin)
    user.run("config", "share", "on")
    chat = user.chat()
    chat.turn(GOTCHA)
    assert [memory["kind"] for memory in user.memories()] == ["shared"]
    user.run("logout")
    assert STILL_THERE in user.run("chats", "--make-private", chat.id).stdout
    team.login(user, team.admin.token)
    assert user.texts() == on_server(team.admin) == []


def test_an_edit_elsewhere_erases_the_old_wording_here_and_frees_a_teammates_repeat(team):
    ann = team.member("ann")
    desk, laptop, boss = team.machine(ann), team.machine(ann), team.machine(team.admin)
    desk.chat().turn(f"Remember this for the team: {RULE}", "Wombat agrees.")
    (memory,) = desk.memories()
    boss.chat().turn(f"Remember this for the team: {RULE}")
    assert [len(one["sources"]) for one in boss.memories()] == [2]
    laptop.run("edit", memory["id"], "Ask nobody before a release.")
    laptop.run("sync")
    assert [len(one["sources"]) for one in boss.memories()] == [1, 1]
    desk.run("sync")
    desk.run("config", "history", "on")
    desk.run("import", "--chats")
    assert not desk.files_holding("Wombat")


def test_an_erasure_whose_queue_was_lost_with_the_store_is_sent_again(team):
    user = team.machine(team.admin)
    memory = user.remember(RULE)
    user.run("sync")
    team.relay.cut()
    assert "is queued" in user.run("forget", memory["id"]).stdout
    user.stop_worker()
    for path in user.state.glob("memory.db*"):
        path.unlink()
    team.relay.heal()
    assert user.texts() == on_server(team.admin) == []
