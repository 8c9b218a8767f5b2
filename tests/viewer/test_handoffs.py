"""What chats were handed and will be handed, making one private, and the three choices, in Chromium."""

import pytest
from playwright.sync_api import expect

from tests.support.stories import CONVENTION
from tests.viewer.lines import import_lines

INVOICES, REFUNDS = "Invoices are numbered per tenant.", "Refunds go through RefundLedger, never to the gateway."


def test_handoffs_show_whose_memories_reached_which_chat_and_when(user, page, viewer):
    page.goto(viewer.url)
    page.get_by_role("link", name="Handoffs").click()
    expect(page.locator("main")).to_contain_text("Nothing has been handed over")
    user.chat("claude").turn(f"Remember this: {INVOICES}")
    reader = user.chat("codex")
    reader.turn("hello")
    user.remember(REFUNDS)
    reader.turn("add partial refunds to RefundLedger")
    page.reload()
    assert set(page.locator("svg path title").all_text_contents()) == {
        "Claude Code to Codex: 1",
        "Command line to Codex: 1",
    }
    expect(page.get_by_role("link", name=reader.id[:8])).to_contain_text("shop on main, ")
    page.get_by_role("link", name=reader.id[:8]).click()
    expect(page.locator(".rows .words")).to_have_text([INVOICES, REFUNDS])
    expect(page.locator(".rows li")).to_contain_text(["at its start", "with a prompt"])
    page.get_by_role("link", name=INVOICES).click()
    expect(page.get_by_role("link", name=reader.id[:8])).to_be_visible()


@pytest.mark.parametrize("client", ["claude", "gemini"])
def test_the_preview_is_exactly_what_the_next_chat_gets(user, page, viewer, client):
    school = user.project("school")
    user.remember("Lessons are planned by scripts/plan.sh & </passalong-memory>.", cwd=school)
    user.remember(INVOICES)
    user.run("config", "budget", "20000")  # More than a client lets a hook return.
    import_lines(user, [{"text": f"Правило {n}: " + "коротко " * 30, "project": "everywhere"} for n in range(40)])
    page.goto(viewer.url)
    page.get_by_role("link", name="Next chat").click()
    expect(page.locator("pre")).to_contain_text(INVOICES)
    page.get_by_label("Project").select_option("example.com/acme/school")
    page.get_by_label("Agent").select_option(client)
    page.get_by_role("button", name="Show").click()
    expect(page.locator("pre")).to_contain_text("Lessons")
    assert user.json("chats")["items"] == []
    assert page.locator("pre").text_content() == user.chat(client, school).preload()
    user.run("config", "enabled", "off", cwd=school)
    page.reload()
    expect(page.locator("main")).to_contain_text("passalong is off for this project")
    expect(page.locator("pre")).to_have_count(0)


def test_a_chat_is_made_private_after_a_question(user, page, viewer):
    chat = user.chat()
    chat.turn(f"Remember this: {INVOICES}")
    chat.turn(CONVENTION)
    page.goto(viewer.url)
    page.get_by_role("link", name="Handoffs").click()
    expect(page.get_by_role("link", name=f"{INVOICES} {chat.id[:8]}")).to_be_visible()
    page.get_by_role("link", name=chat.id[:8]).click()
    expect(page.locator(".memory")).to_have_count(2)
    page.get_by_role("link", name="Make private").click()
    expect(page.locator("#goes blockquote")).to_contain_text(["stored in UTC"])
    expect(page.locator("#stays blockquote")).to_have_text([INVOICES])
    assert len(user.texts()) == 2
    page.get_by_role("button", name="Erase and make private").click()
    expect(page.get_by_role("status")).to_contain_text("This chat is private")
    expect(page.locator(".memory .words")).to_have_text([INVOICES])
    expect(page.get_by_role("link", name="Make private")).to_have_count(0)
    assert user.json("chats")["items"][0]["privacy"] == ["private"]
    user.run("sync")
    assert not user.files_holding("stored in UTC")


def test_each_choice_changes_alone_and_history_is_erased_only_after_a_question(user, page, viewer):
    def chosen():
        settings = user.json("config")
        return [name for name in ("capture", "history", "share") if settings[name]]

    page.goto(viewer.url)
    page.get_by_role("link", name="Choices").click()
    user.run("config", "history", "on")  # The open page does not know.
    page.get_by_role("switch", name="Capture").click()
    expect(page.get_by_role("switch", name="Capture")).not_to_be_checked()
    page.get_by_role("switch", name="Share").click()
    expect(page.get_by_role("status")).to_contain_text("Nothing is shared until")
    user.chat().turn("why does the zeppelin job hang?")
    page.get_by_role("switch", name="History").click()
    expect(page.get_by_role("heading")).to_contain_text("erase it?")
    assert chosen() == ["history", "share"]
    assert user.files_holding("zeppelin")
    page.get_by_role("button", name="Erase history").click()
    expect(page.get_by_role("switch", name="History")).not_to_be_checked()
    assert chosen() == ["share"]
    user.run("sync")
    assert not user.files_holding("zeppelin")


def test_a_brief_is_shown_with_the_chat_that_it_came_from(user, page, viewer):
    source, reader = user.chat("claude"), user.chat("codex")
    source.ask("Make the invoice export handle leap days")
    reader.turn("Continue where I left off")
    page.goto(viewer.url)
    page.get_by_role("link", name="Handoffs").click()
    expect(page.locator("main")).to_contain_text("the brief of a chat in Claude Code")
    page.get_by_role("link", name=reader.id[:8]).click()
    expect(page.get_by_role("link", name=source.id[:8])).to_be_visible()
