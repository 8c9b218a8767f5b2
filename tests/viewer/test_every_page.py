"""What holds on every page: stored text stays text, both colour schemes can be read, and the keyboard is enough."""

import pytest
from playwright.sync_api import expect

from tests.viewer.lines import import_lines

MARKUP = "\"'></textarea></pre></title></option><x-planted onclick=alert(1)><script>alert(1)</script>{{7*7}}&amp;"
# The least contrast of any visible text against what is behind it, as WCAG defines contrast.
LEAST_CONTRAST = """() => {
  const light = colour => colour.match(/[\\d.]+/g).slice(0, 3).map(c => c / 255)
    .map(c => c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4)
    .reduce((sum, c, i) => sum + c * [0.2126, 0.7152, 0.0722][i], 0.05);
  const behind = element => {
    const colour = getComputedStyle(element).backgroundColor;
    return colour == "rgba(0, 0, 0, 0)" ? behind(element.parentElement) : colour;
  };
  return Math.min(...[...document.querySelectorAll("body *")]
    .filter(element => element.checkVisibility())
    .filter(element => [...element.childNodes].some(node => node.nodeType == 3 && node.data.trim()))
    .map(element => light(getComputedStyle(element).color) / light(behind(element)))
    .map(ratio => Math.max(ratio, 1 / ratio)));
}"""


@pytest.fixture
def addresses(user, viewer):
    """Every page, of a store with markup in each field that a file or a client can fill."""
    user.run("config", "history", "on")
    fields = dict.fromkeys(("agent", "agent_version", "chat", "turn", "author", "branch", "commit", "proof"), MARKUP)
    fields |= {"folder": MARKUP, "folder_only": True}
    text = f"{MARKUP} <img src=/planted> [link](javascript:alert(1)) {'w' * 300}"
    lines = [
        {"text": text, "id": "a" * 16, "pinned": True, "about": MARKUP, **fields},
        {"text": "Noted elsewhere.", "project": f"/{MARKUP}", "evidence": "noted"},
    ]
    import_lines(user, lines)
    chat = user.chat("codex")
    chat.id = "<x-planted>\"'&amp;"
    chat.turn(f"what is this zeppelin {MARKUP}", MARKUP)
    excerpt = next(item for item in user.json("recall", "zeppelin")["items"] if item["type"] == "history")
    pages = [
        *((path, {}) for path in ("/", "/handoffs", "/next", "/choices", "/outbox", "/doctor")),
        *((path, {"id": "a" * 16}) for path in ("/memory", "/edit", "/forget")),
        *((path, {"id": excerpt["id"]}) for path in ("/memory", "/forget")),
        *((path, {"agent": "codex", "id": chat.id}) for path in ("/chat", "/make-private")),
        ("/", {"text": MARKUP}),
        ("/", {"ticked": "all", "row": MARKUP}),
        ("/memory", {"id": "a" * 16, "back": f"/?text={MARKUP}"}),
        ("/", dict.fromkeys(("project", "agent", "chat", "kind", "evidence"), MARKUP)),
    ]
    missing = viewer.address("/memory", id="`<x-planted>`<x-planted>")
    return {viewer.address(path, **query): 200 for path, query in pages} | {missing: 404}


def test_every_page_keeps_text_as_text_and_is_readable_in_both_schemes_and_on_a_phone(page, viewer, addresses):
    page.set_viewport_size({"width": 360, "height": 700})
    for address, status in addresses.items():
        assert page.goto(address).status == status, address
        assert page.locator("x-planted, script, main img, [onclick]").count() == 0, address
        assert "planted" not in page.title()
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, address
        backgrounds = set()
        for scheme in ("light", "dark"):
            page.emulate_media(color_scheme=scheme)
            assert page.evaluate(LEAST_CONTRAST) >= 4.5, (address, scheme)
            backgrounds.add(page.evaluate("getComputedStyle(document.body).backgroundColor"))
        assert len(backgrounds) == 2
    page.goto(viewer.url)
    expect(page.locator(".memory .words").last).to_contain_text(MARKUP)
    page.get_by_role("link", name="Edit").last.click()
    assert page.get_by_role("textbox").input_value().startswith(MARKUP)


def test_the_keyboard_is_enough_to_search_pin_edit_and_forget(user, page, viewer):
    def press(key):
        with page.expect_navigation():
            page.keyboard.press(key)

    def choose(label):
        for _ in range(40):
            page.keyboard.press("Tab")
            if page.evaluate("document.activeElement.textContent.trim()") == label:
                assert page.evaluate("getComputedStyle(document.activeElement).outlineStyle") == "solid"
                return press("Enter")
        pytest.fail(f"Tab never reaches {label}")

    user.remember("Invoices are numbered per tenant.")
    user.remember("Refunds go through RefundLedger.")
    page.goto(viewer.url)
    choose("Skip to the content")
    page.keyboard.press("Tab")
    expect(page.get_by_role("searchbox")).to_be_focused()
    page.keyboard.type("invoices")
    press("Enter")
    choose("Pin")
    choose("Edit")
    expect(page.get_by_role("textbox")).to_be_focused()
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.type("Invoices are numbered per year.")
    choose("Save")
    assert [memory["text"] for memory in user.memories() if memory["pinned"]] == ["Invoices are numbered per year."]
    choose("Forget")
    choose("Forget for good")
    assert user.texts() == ["Refunds go through RefundLedger."]
    choose("Choices")
    choose("On")
    assert user.json("config")["capture"] is False
