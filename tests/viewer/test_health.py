"""The doctor's page, and the viewer with a team: promoting, the outbox and teammates' memories."""

import pytest
from playwright.sync_api import expect

from passalong.service import background
from passalong.viewer.patience import Patience
from tests.support.team import on_server
from tests.viewer.lines import import_lines

INVOICES = "Invoices are numbered per tenant."


def test_the_doctors_page_puts_what_is_wrong_first_with_its_fix(user, page, viewer):
    user.run("config", "enabled", "off")
    page.goto(viewer.url)
    page.get_by_role("link", name="Outbox", exact=True).click()
    expect(page.locator("main")).to_contain_text("No team is configured")
    page.get_by_role("link", name="Doctor").click()
    wrong, sound = page.locator(".rows").all()
    expect(wrong).to_contain_text("Fix: Run passalong config enabled on")
    expect(sound).to_contain_text("integrity check")


def test_pages_stop_waiting_for_a_server_that_has_stalled_and_try_again_later(monkeypatch):
    now, waits = [100.0], []

    def stalled(_, seconds):
        waits.append(seconds)
        now[0] += seconds
        return ("Team memory is unavailable.",)

    monkeypatch.setattr(background, "exchange", stalled)
    patience = Patience(clock=lambda: now[0])
    for pause in (0, 1, 1, 60):
        now[0] += pause
        patience.exchange(None)
    assert waits == [3, 0.3, 0.3, 3]


class TestWithATeam:
    @pytest.fixture
    def ada(self, team):
        return team.member("ada")

    @pytest.fixture
    def user(self, team, ada):
        return team.machine(ada)

    def test_promoting_asks_first_and_reaches_the_team(self, team, user, page, viewer):
        user.remember(INVOICES)
        page.goto(viewer.url)
        page.get_by_role("link", name=INVOICES).click()
        page.get_by_role("link", name="Promote to the team").click()
        user.run("sync")
        assert on_server(team.admin) == []
        page.get_by_role("button", name="Share with the team").click()
        expect(page.locator("main")).to_contain_text("shared by ada@example.com")
        user.run("sync")
        assert on_server(team.admin) == [INVOICES]
        page.get_by_role("link", name="Outbox", exact=True).click()
        expect(page.locator(".counts b")).to_have_text(["0", "1", "0"])

    def test_without_the_server_shared_memory_is_withheld_and_the_outbox_shows_what_waits(
        self, team, user, page, viewer
    ):
        teammate = team.machine(team.admin)
        shared = teammate.remember(INVOICES, "--kind", "shared")
        teammate.run("sync")
        chat = user.chat()
        assert INVOICES in chat.turn("hello").context
        pages = [("/", {}), ("/", {"text": "invoices"}), ("/next", {}), ("/chat", {"agent": "claude", "id": chat.id})]
        assert all(INVOICES in viewer.get(path, **query).text for path, query in pages)
        for path in ("/edit", "/forget"):
            assert "Only its author" in viewer.post(path, id=shared["id"], words="Other words.").text
        for address in (viewer.url, viewer.address("/memory", id=shared["id"])):
            page.goto(address)
            expect(page.locator(".quick > *, .actions > *")).to_have_text(["Pin"])
        team.relay.cut()
        user.remember("Refunds go through RefundLedger.")
        for path, query in [*pages, ("/memory", {"id": shared["id"]})]:
            text = viewer.get(path, **query).text
            assert "Team memory is unavailable" in text
            assert INVOICES not in text
        page.goto(viewer.address("/outbox"))
        expect(page.locator(".counts b").first).to_have_text("1")
        expect(page.locator(".rows")).to_contain_text("RefundLedger")

    def test_a_server_that_hangs_holds_up_no_page(self, team, user, viewer):
        memory = user.remember(INVOICES)
        team.relay.stall()
        first = viewer.get().text
        assert INVOICES in first and "did not finish in time" in first
        assert "did not answer in time" in viewer.get("/doctor").text
        assert "Forgot" in viewer.post("/forget", id=memory["id"]).text

    def test_a_rejected_memory_says_why(self, user, page, viewer):
        import_lines(user, [{"text": INVOICES, "files": [[f"{'a/' * 1000}{n}.py", ""] for n in range(40)]}])
        user.run("sync")
        page.goto(viewer.address("/outbox"))
        expect(page.locator(".rows")).to_contain_text("too_large")
        page.locator(".rows").get_by_role("link").click()
        expect(page.locator("main")).to_contain_text(INVOICES)
        expect(page.locator("dl")).to_contain_text("rejected")
