"""A project that is switched off stays off, whatever happens to its remote."""

import json

import pytest

RULE = "Invoices are numbered per tenant."


def assert_off(user, folder):
    chat = user.chat(project=folder)
    assert "off for this project" in chat.turn("Remember this: the Zanzibar runner deploys.").notice
    assert not user.files_holding("Zanzibar")


def is_on(user, folder):
    return user.json("config", "enabled", cwd=folder)["enabled"]


def recalled_elsewhere(user):
    return [item["text"] for item in user.json("recall", "invoices", cwd=user.project("school"))["items"]]


@pytest.mark.parametrize(
    "remote, change",
    [
        (None, ("set-url", "origin", "git@example.org:new/store.git")),
        (None, ("remove", "origin")),
        ("", ("add", "origin", "git@example.org:new/store.git")),
    ],
)
def test_it_stays_off_when_its_remote_changes(user, remote, change):
    shop, tree = user.project(remote=remote), user.folder / "work/tree"
    user.git(shop, "worktree", "add", tree)
    user.remember(RULE)
    user.run("config", "enabled", "off", cwd=tree)
    user.git(shop, "remote", *change)
    assert_off(user, shop)
    assert not is_on(user, tree)
    assert user.chat().tool("recall").failed
    assert recalled_elsewhere(user) == []

    user.run("config", "enabled", "on")
    assert is_on(user, shop) and is_on(user, tree)
    assert recalled_elsewhere(user) == [RULE]


def test_settings_that_name_only_the_remote_hold_for_each_clone_that_was_used(user):
    shop, clone = user.project(), user.project("clone", "https://example.com/acme/shop")
    user.remember(RULE)
    (user.state / "config.json").write_text(json.dumps({"disabled_projects": ["example.com/acme/shop"]}))
    user.chat(project=clone).start()
    for folder in (shop, clone):
        user.git(folder, "remote", "remove", "origin")
        assert not is_on(user, folder)
    user.run("config", "enabled", "on", "--project", "acme/shop")
    assert is_on(user, shop) and is_on(user, clone)


def test_a_folder_without_git_is_off_with_all_below_it(user):
    notes, below, beside = (user.folder / path for path in ("notes", "notes/2026/may", "notes-public"))
    below.mkdir(parents=True)
    beside.mkdir()
    user.remember(RULE, cwd=below)
    user.chat(project=below).turn("hello")
    user.run("config", "history", "on")
    user.run("config", "enabled", "off", cwd=notes)
    assert_off(user, below)
    user.run("import", "--chats")
    assert not user.files_holding("Zanzibar")
    assert recalled_elsewhere(user) == []
    assert is_on(user, beside)
    assert f"lies within {notes}" in user.run("config", "enabled", "on", cwd=below, status=1).stderr


def test_the_home_folder_claims_nothing_below_it(user):
    (user.home / "notes").mkdir()
    user.run("config", "enabled", "off", cwd=user.home)
    assert is_on(user, user.home / "notes") and not is_on(user, user.home)


def test_another_project_cannot_save_to_it(user):
    user.run("config", "enabled", "off")
    school = user.project("school")
    for command in (("remember", RULE), ("import", "-")):
        done = user.run(*command, "--project", "acme/shop", cwd=school, input=json.dumps({"text": RULE}), status=1)
        assert "off for example.com/acme/shop" in done.stderr
    assert user.chat(project=school).tool("remember", note=RULE, project="acme/shop").failed
    assert not user.files_holding("per tenant")
