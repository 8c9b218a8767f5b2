"""Finding, reading and correcting memories, in Chromium."""

from playwright.sync_api import expect

from tests.support.stories import CONVENTION, FIX_PROMPT, FIX_REPLY, FIX_STEPS
from tests.viewer.lines import import_lines

INVOICES, REFUNDS = "Invoices are numbered per tenant.", "Refunds go through RefundLedger."


def listed(page):
    return page.locator(".memory .words")


def search(page, text):
    page.get_by_role("searchbox").fill(text)
    page.get_by_role("button", name="Search").click()


def test_an_empty_store_says_how_to_begin(page, viewer):
    page.goto(viewer.url)
    expect(page.locator("main")).to_contain_text("Nothing is remembered yet")
    expect(page.locator("main")).to_contain_text("passalong connect")


def test_a_replaced_memory_is_restored_with_a_button(user, page, viewer):
    user.remember("Use npm for installing packages.")
    user.remember("We switched to pnpm.")
    page.goto(viewer.url)
    page.get_by_role("link", name="We switched to pnpm.").click()
    page.get_by_role("link", name="Use npm for installing packages.").click()
    page.get_by_role("button", name="Restore", exact=True).click()
    expect(page.locator("body")).to_contain_text("It replaces")
    assert user.texts() == ["Use npm for installing packages."]


def test_a_memory_that_was_withdrawn_in_a_chat_is_restored_or_erased(user, page, viewer):
    chat = user.chat()
    for text, topic in ((INVOICES, "invoices"), (REFUNDS, "refunds")):
        user.remember(text)
        chat.turn(f"Forget what I said about {topic}")
    page.goto(viewer.url)
    page.get_by_role("link", name="2 withdrawn in a chat").click()
    expect(listed(page)).to_have_text([REFUNDS, INVOICES])
    expect(page.locator(".memory .quick").first).to_have_text("Restore Forget")
    search(page, "invoice")
    expect(listed(page)).to_have_text([INVOICES])
    page.get_by_role("button", name="Restore").click()
    expect(page.locator("body")).to_contain_text("Restored")
    assert user.texts() == [INVOICES]

    page.get_by_role("link", name="Clear").click()
    expect(listed(page)).to_have_text([INVOICES])
    page.get_by_label("Status").select_option("withdrawn")
    page.get_by_role("button", name="Filter").click()
    page.get_by_role("link", name=REFUNDS).click()
    expect(page.locator("main .actions")).to_have_text("Restore Forget")
    page.get_by_role("link", name="Forget").click()
    page.get_by_role("button", name="Forget for good").click()
    expect(page.locator("body")).to_contain_text("It is erased.")
    assert user.json("list", "--withdrawn")["items"] == [] and not user.files_holding("RefundLedger")


def test_search_and_filters(user, page, viewer):
    school, russian = "Invoices for lessons go out monthly.", "Релизные сборки подписывает скрипт. 数据库用 C++ 写。"
    import_lines(
        user,
        [
            {"text": russian, "agent": "dsh"},
            {"text": school, "agent": "codex", "project": "example.com/acme/school", "evidence": "noted"},
            {"text": INVOICES, "agent": "claude", "id": "3fa85f6457174562"},
        ],
    )
    page.goto(viewer.url)
    for field, label, expected in [
        ("Project", "example.com/acme/school", [school]),
        ("Agent", "Claude Code", [INVOICES]),
        ("Evidence", "noted", [school]),
        ("Kind", "shared", []),
    ]:
        page.get_by_label(field).select_option(label=label)
        page.get_by_role("button", name="Filter").click()
        expect(listed(page)).to_have_text(expected)
        page.get_by_role("link", name="Clear").click()
    for text, expected in [
        ("invoice", [INVOICES, school]),
        ("how should a tenant's bills be numbered?", [INVOICES]),
        ("invo numb", [INVOICES]),
        ("подписыв", [russian]),
        ("сборка", [russian]),
        ("数据", [russian]),
        ("C++", [russian]),
        ("3fa85f64", [INVOICES]),
        ("kubernetes", []),
    ]:
        search(page, text)
        expect(listed(page)).to_have_text(expected)
    expect(page.locator("main")).to_contain_text("Past chats were not searched")
    page.get_by_label("Agent").select_option("codex")
    search(page, "invoices")
    expect(listed(page)).to_have_text([school])
    search(page, "how should a tenant's bills be numbered?")
    expect(page.locator("main")).to_contain_text("No memory matches")


def test_a_memory_shows_its_source_proof_and_warnings_and_the_turn_only_with_history(user, page, viewer):
    user.run("config", "history", "on")
    user.remember("Releases are signed by scripts/sign.sh.")
    chat = user.chat("codex")
    chat.turn(FIX_PROMPT, FIX_REPLY, FIX_STEPS, saves=FIX_REPLY)
    page.goto(viewer.url)
    expect(page.locator(".memory").last).to_contain_text("Warning: scripts/sign.sh")
    page.get_by_role("link", name="Pillow silently").click()
    for shown in ("Codex", chat.id[:8], "example.com/acme/shop", "proven", "pytest tests/test_thumbs.py", FIX_PROMPT):
        expect(page.locator("main")).to_contain_text(shown)
    user.run("config", "history", "off")
    page.reload()
    expect(page.locator("main")).to_contain_text("history is off")
    expect(page.locator("main")).not_to_contain_text(FIX_PROMPT)


def test_a_memory_shows_what_it_replaced(user, page, viewer):
    old, new = "We use Redis for the job queue.", "We use RabbitMQ instead of Redis for the job queue."
    user.remember(old)
    user.remember(new)
    page.goto(viewer.url)
    expect(listed(page)).to_have_text([new])
    listed(page).click()
    page.get_by_role("link", name=old).click()
    expect(page.locator("main")).to_contain_text("Replaced by")
    page.goto(f"{viewer.url}&status=replaced")
    expect(listed(page)).to_have_text([old])


def test_an_edit_is_redacted_and_a_refused_one_keeps_what_was_typed(user, page, viewer):
    user.remember(INVOICES)
    page.goto(viewer.url)
    page.get_by_role("link", name="Edit").click()
    page.get_by_role("textbox").fill("word " * 500)
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("alert")).to_contain_text("at most 2,000 characters")
    expect(page.get_by_role("textbox")).to_have_value("word " * 500)
    assert user.texts() == [INVOICES]
    page.get_by_role("textbox").fill("Счета 🧾 live in\npostgres://app:Zq81xkPw4@db/billing")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("status")).to_have_text("Saved.")
    assert user.texts()[0].startswith("Счета 🧾 live in\npostgres://app:")
    assert not user.files_holding("Zq81xkPw4")
    assert not user.files_holding("numbered per tenant")


def test_forgetting_asks_first_and_leaves_nothing_while_the_viewer_runs(user, page, viewer):
    user.remember(REFUNDS)
    page.goto(viewer.url)
    page.get_by_role("link", name="Forget").click()
    page.get_by_role("link", name="Cancel").click()
    assert user.texts() == [REFUNDS]
    page.get_by_role("link", name="Forget").click()
    page.get_by_role("button", name="Forget for good").click()
    expect(page.get_by_role("status")).to_contain_text("It is erased.")
    assert not user.files_holding("RefundLedger")


def test_a_past_chat_is_found_and_forgotten(user, page, viewer):
    user.run("config", "history", "on")
    user.remember(INVOICES)
    user.chat().turn("why does the zeppelin job hang?")
    page.goto(viewer.url)
    search(page, "zeppelin")
    page.get_by_role("link", name="zeppelin job").click()
    page.get_by_role("link", name="Forget").click()
    page.get_by_role("button", name="Forget for good").click()
    expect(page.get_by_role("status")).to_contain_text("Forgot")
    user.run("sync")
    assert not user.files_holding("zeppelin")


def test_promoting_without_a_team_names_the_next_step(user, viewer):
    memory = user.remember(CONVENTION)
    assert "passalong login URL" in viewer.post("/promote", id=memory["id"]).text
    assert user.memories() == [memory]
