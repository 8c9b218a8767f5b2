"""Makes docs/viewer.png from invented projects: `python -m tests.viewer.screenshot`."""

import tempfile

from passalong.core import clock
from tests.support.user import User
from tests.viewer.launch import RunningViewer, chromium
from tests.viewer.lines import import_lines

DAY = 24 * 3600
MEMORIES = [
    ("claude", "checkout", "Refunds go through RefundLedger, never straight to the gateway.", {"pinned": True}),
    (
        "codex",
        "checkout",
        "Pillow builds without WebP support unless libwebp-dev is installed before pip runs.",
        {"evidence": "proven", "via": "captured", "category": "fix", "proof": "pytest tests/test_thumbs.py"},
    ),
    ("cursor", "field-app", "Release builds are signed by scripts/build-signed.sh, never by hand.", {}),
    ("dsh", "checkout", "The nightly export needs 6 GB of RAM.", {"evidence": "noted", "via": "agent"}),
    ("claude", "everywhere", "I prefer pnpm to npm, and small commits to large ones.", {}),
    ("codex", "field-app", "All timestamps are stored in UTC. We never keep local time in the database.", {}),
]


def furnish(user):
    """Give a user a few days of memories and chats."""
    lines = [
        {
            "text": text,
            "agent": agent,
            "project": project if project == "everywhere" else f"example.com/acme/{project}",
            "created": clock.now(-DAY * age),
            "via": "dictated",
            **rest,
        }
        for age, (agent, project, text, rest) in enumerate(MEMORIES)
    ]
    import_lines(user, lines)
    for client, project in [("codex", "checkout"), ("cursor", "checkout"), ("claude", "field-app")]:
        user.chat(client, user.project(project)).turn("hello")


def main():
    with tempfile.TemporaryDirectory() as folder, User(folder) as user:
        furnish(user)
        with RunningViewer(user, "--no-open", cwd=user.project("checkout")) as viewer, chromium() as browser:
            page = browser.new_page(viewport={"width": 1000, "height": 600}, device_scale_factor=1.5)
            page.goto(viewer.url)
            for box in page.get_by_role("checkbox").all()[2:4]:
                box.check()
            page.screenshot(path="docs/viewer.png", full_page=True)


if __name__ == "__main__":
    main()
