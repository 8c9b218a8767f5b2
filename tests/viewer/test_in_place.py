"""Cleaning up in Chromium: selecting several rows, staying in place, stale tabs, and what is said of pins."""

from concurrent.futures import ThreadPoolExecutor

from playwright.sync_api import expect

from tests.viewer.lines import import_lines


def listed(page):
    return page.locator(".memory .words")


def rules(numbers):
    return [f"Rule {n}." for n in numbers]


def test_every_action_returns_to_the_same_filter_page_and_row(user, page, viewer):
    import_lines(user, [{"text": f"Rule {n}.", "agent": ("claude", "codex")[n % 2]} for n in range(100)])
    second_page, here = rules(range(48, -1, -2)), page.locator("#here")
    page.set_viewport_size({"width": 360, "height": 700})
    page.goto(f"{viewer.url}&agent=claude")
    expect(page.locator(".total")).to_contain_text("50 memories match")
    page.get_by_role("link", name="Older").click()

    page.get_by_role("link", name="Rule 10.").click()
    page.get_by_role("button", name="Pin").click()
    page.get_by_role("link", name="Forget").click()
    page.get_by_role("link", name="Cancel").click()
    page.get_by_role("link", name="Back to the list").click()
    expect(here).to_contain_text("Rule 10.")
    here.get_by_role("link", name="Edit").click()
    page.get_by_role("textbox").fill("Rule ten.")
    page.get_by_role("button", name="Save").dblclick()
    expect(here).to_contain_text("Rule ten.")
    expect(here).to_be_in_viewport()
    expect(page.get_by_role("status")).to_have_text("Saved.")
    expect(page.get_by_role("status")).to_be_in_viewport()

    for box in page.get_by_role("checkbox").all()[:2]:
        box.check()
    page.get_by_role("button", name="Pin the selected", exact=True).click()
    expect(page.get_by_role("status")).to_contain_text("Pinned 2 memories.")
    second_page.remove("Rule 10.")
    expect(listed(page)).to_have_text(second_page)

    page.get_by_role("link", name="Select this page").click()
    for box in page.get_by_role("checkbox").all()[:4]:
        box.uncheck()
    page.get_by_role("button", name="Forget the selected").click()
    page.get_by_role("link", name="Cancel").click()
    expect(page.get_by_role("checkbox", checked=True)).to_have_count(20)
    page.get_by_role("button", name="Forget the selected").click()
    expect(page.locator("blockquote")).to_have_text(second_page[4:])
    page.get_by_role("button", name="Forget for good").click()
    expect(page.get_by_role("status")).to_contain_text("Forgot 20 memories.")
    expect(here).to_contain_text(second_page[3])
    page.go_back()
    expect(listed(page)).to_have_text(second_page[:4])
    expect(page.locator(".total")).to_contain_text("30 memories match")
    expect(page.get_by_label("Agent")).to_have_value("claude")


def test_a_form_that_is_sent_twice_at_once_never_ends_in_an_error(user, viewer):
    old, new = (user.remember(text)["id"] for text in ("Use npm for installing packages.", "We switched to pnpm."))
    with ThreadPoolExecutor() as pool:
        for path, form in [("/restore", {"id": old, "both": "on"}), ("/forget", {"id": new})]:
            replies = [pool.submit(viewer.post, path, **form) for _ in range(2)]
            assert [reply.result().status_code for reply in replies] == [200, 200]
    assert [viewer.get(path, id=new).status_code for path in ("/memory", "/edit", "/forget")] == [303] * 3
    assert str(viewer.post("/pin", id=old, pinned="on", back="//example.com/").url).startswith(f"{viewer.origin}/?")
    assert user.texts() == ["Use npm for installing packages."]


def test_a_stale_tab_overwrites_nothing_and_editing_a_replaced_memory_restores_it(user, page, viewer):
    address = viewer.address("/edit", id=user.remember("Use npm for installing packages.")["id"])
    other = page.context.new_page()
    for tab, words in [(page, "Use npm 10 for installing packages."), (other, "Use npm for\ninstalling tools.")]:
        tab.goto(address)
        tab.get_by_role("textbox").fill(words)
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("status")).to_have_text("Saved.")
    other.get_by_role("button", name="Save").click()
    expect(other.get_by_role("alert")).to_contain_text("changed while you were editing")
    expect(other.locator("blockquote")).to_have_text("Use npm 10 for installing packages.")
    user.remember("We switched to pnpm.")
    other.get_by_role("button", name="Save").click()
    expect(other.locator("main")).to_contain_text("a later one replaced it")
    other.get_by_role("button", name="Save and restore").click()
    expect(other.get_by_role("status")).to_contain_text("Restored")
    assert user.texts() == ["Use npm for\ninstalling tools."]


def test_pins_that_do_not_fit_are_named_wherever_pins_are_set_or_shown(user, viewer):
    lines = [{"id": f"{n}" * 16, "text": f"Rule {n}: {'careful ' * 200}", "pinned": n < 2} for n in range(3)]
    import_lines(user, [*lines, {"id": "a" * 16, "text": "Short.", "project": "example.com/acme/school"}])
    assert "New chats get it in their start block" in viewer.post("/pin", id="a" * 16, pinned="on").text
    said = user.run("pin", "2222").stdout
    block = user.chat().preload()
    left_out = [line["id"][:8] for line in lines if line["id"][:8] not in block]
    assert left_out and f"room for {3 - len(left_out)} of 3 pins" in said
    assert all(id in said.partition("leaves out")[2] for id in left_out)
    for reply in (viewer.post("/pin", id="2222", pinned="on"), viewer.get(status="pinned"), viewer.get("/next")):
        assert "of 3 pins, and leaves out" in reply.text
