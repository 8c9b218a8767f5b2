"""A project follows its repository, and unrelated repositories stay apart."""

import json
import os
import shutil
import subprocess

import pytest

from passalong.core import folders
from passalong.core.addresses import normalised_remote
from passalong.core.events import Origin
from passalong.core.project import find_project
from passalong.memory import identity, linking, projects
from passalong.memory.browse import lookup
from passalong.memory.chats.caller import CLI, identify
from passalong.memory.saving import notes
from passalong.service.tools import settings

RULE, OTHER = "Invoices are numbered per tenant.", "Releases are signed on Fridays."
SHOP = "example.com/acme/shop"


class Desk:
    """What commands do in a folder, without a process for each."""

    def __init__(self, store):
        self.store = store

    def enter(self, folder):
        caller = identify(self.store, Origin(CLI, folder=str(folder)))
        projects.visit(self.store, caller.project)
        return caller

    def say(self, folder, text=RULE):
        return notes.dictate(self.store, self.enter(folder), text).memory

    def texts(self, folder):
        return {memory.text for memory in lookup.newest(self.store, self.enter(folder).scope)}

    def stranded(self, folder):
        return linking.stranded(self.store, self.enter(folder).project)


@pytest.fixture
def desk(user, monkeypatch):
    monkeypatch.setenv("HOME", str(user.home))
    monkeypatch.setattr(settings.background, "wake_if_useful", lambda store: None)
    with user.store() as store:
        yield Desk(store)


def commit(user, folder):
    user.git(folder, "commit", "--allow-empty", "-m", f"Work in {folder.name}")


def test_each_host_has_one_address_for_its_spellings():
    for address, urls in {
        "dev.azure.com/org/web/shop": (
            "https://org@dev.azure.com/org/web/_git/shop",
            "git@ssh.dev.azure.com:v3/org/web/shop",
            "https://org.visualstudio.com/DefaultCollection/web/_git/shop",
            "org@vs-ssh.visualstudio.com:v3/org/web/shop",
        ),
        "dev.azure.com/org/shop/shop": (
            "https://dev.azure.com/org/_git/shop",
            "https://org.visualstudio.com/_git/shop",
        ),
        "git-codecommit.eu-west-1.amazonaws.com/v1/repos/shop": (
            "ssh://KEYID@git-codecommit.eu-west-1.amazonaws.com/v1/repos/shop",
            "codecommit::eu-west-1://work@shop",
            "codecommit::eu-west-1://shop",
        ),
        "review.example.com/web/shop": (
            "https://review.example.com/a/web/shop",
            "ssh://review.example.com:29418/web/shop",
        ),
        "git.example.com/web/shop": ("https://git.example.com/scm/web/shop.git", "ssh://git.example.com:7999/web/shop"),
        **{
            f"{host}/{owner}/shop": (f"https://{host}/{owner}/shop", f"git@{host}:{owner}/shop.git")
            for host in ("github.com", "example.com")
            for owner in ("scm", "v3", "a")
        },
    }.items():
        assert {normalised_remote(url) for url in (*urls, address)} == {address}


def test_an_ssh_alias_is_its_host_and_keeps_what_was_filed_under_it(user, desk):
    aliased = user.project("aliased", "git@work:acme/shop.git")
    assert desk.say(aliased).project == "work/acme/shop"
    (user.home / ".ssh").mkdir()
    (user.home / ".ssh/more").write_text("Host w* !web\n  HostName=example.com\nHost example.org\n HostName 10.0.0.5\n")
    (user.home / ".ssh/config").write_text("Include more\nHost *\n  HostName %h\n")
    assert desk.say(aliased, OTHER).project == SHOP
    assert desk.texts(user.project()) == {RULE, OTHER}
    for host in ("web", "example.org"):
        assert find_project(str(user.project(host, f"git@{host}:acme/shop"))).id == f"{host}/acme/shop"


def test_a_reftable_repository_without_origin(user, desk):
    (folder := user.folder / "table").mkdir()
    try:
        user.git(folder, "init", "--ref-format=reftable", "-b", "spike")
    except subprocess.CalledProcessError:
        pytest.skip("needs git 2.45")
    user.git(folder, "remote", "add", "company", f"https://{SHOP}")
    memory = desk.say(folder)
    assert (memory.project, memory.branch) == (SHOP, "spike")
    commit(user, folder)
    user.git(folder, "switch", "-c", "next")
    assert desk.say(folder, OTHER).branch == "next"


def test_memories_follow_a_fork_and_a_new_owner_until_unlinked(user, desk):
    shop, second = user.project(), user.project("second", f"https://{SHOP}")
    desk.say(shop)
    user.git(shop, "remote", "rename", "origin", "upstream")
    user.git(shop, "remote", "add", "origin", "git@example.com:me/shop.git")
    assert desk.say(shop, OTHER).project == SHOP and desk.texts(shop) == {RULE, OTHER}

    desk.enter(second)
    user.git(second, "remote", "set-url", "origin", "git@example.com:newco/shop.git")
    assert desk.texts(second) == {RULE, OTHER}
    desk.say(second, "Invoices are not numbered per tenant.")
    assert desk.texts(shop) == desk.texts(second) == {OTHER, "Invoices are not numbered per tenant."}

    for folder in (second, shop):
        linking.unlink(desk.store, desk.enter(folder).project, None)
    assert desk.texts(second) == {"Invoices are not numbered per tenant."}
    assert desk.enter(shop).project.id == "example.com/me/shop" and not desk.texts(shop) and not desk.stranded(shop)


def test_a_wrong_remote_that_is_put_right_mixes_no_projects(user, desk):
    shop, blog = user.project(), user.project("blog")
    user.git(blog, "commit", "--amend", "--allow-empty", "-m", "Another beginning")
    desk.say(shop)
    desk.say(blog, OTHER)
    for address in (SHOP, "example.com/acme/blog"):
        user.git(blog, "remote", "set-url", "origin", f"https://{address}")
        desk.enter(blog)
        assert desk.texts(shop) == {RULE}
    assert desk.texts(blog) == {OTHER}


def test_copies_of_a_template_stay_apart(user, desk):
    template = user.project("starter")
    for name, text in (("blog", RULE), ("wiki", OTHER)):
        user.git(template.parent, "clone", template, name)
        desk.enter(copy := template.with_name(name))
        user.git(copy, "remote", "set-url", "origin", f"git@example.com:me/{name}.git")
        user.git(copy, "remote", "add", "upstream", "git@example.com:acme/starter.git")
        desk.say(copy, text)
    assert [desk.texts(template.with_name(name)) for name in ("blog", "wiki", "starter")] == [{RULE}, {OTHER}, set()]
    assert not desk.stranded(template.with_name("blog"))


def test_a_repository_without_a_remote_is_not_its_path(user, desk):
    first = user.project("draft", "")
    desk.say(first)
    moved = first.rename(first.with_name("moved"))
    successor = user.project("draft", "")
    assert desk.say(successor, OTHER).project == f"{successor} (2)" and desk.texts(successor) == {OTHER}
    assert desk.texts(moved) == {RULE} and desk.texts(successor) == {OTHER}

    # Another repository with the very same first commit takes the folder.
    user.git(first.parent, "clone", "-o", "old", moved, "twin")
    user.git(twin := first.with_name("twin"), "remote", "remove", "old")
    moved.rename(kept := first.with_name("kept"))
    assert desk.texts(twin.rename(moved)) == set() and desk.texts(kept) == {RULE}

    # A backup that is restored without its file times has the commits.
    commit(user, kept)
    desk.enter(kept)
    os.utime(kept / ".git/description", (1, 1))
    assert desk.texts(kept) == {RULE}

    # A clone that gains a remote of its own does not carry off its source's memories.
    user.git(first.parent, "clone", kept, "clone")
    clone = first.with_name("clone")
    assert desk.texts(clone) == {RULE}
    user.git(clone, "remote", "set-url", "origin", f"https://{SHOP}")
    assert desk.texts(clone) == desk.texts(kept) == {RULE}


def test_another_remote_in_the_same_folder_is_another_project(user, desk):
    desk.say(shop := user.project())
    shutil.rmtree(shop)
    assert desk.texts(user.project(remote="git@example.org:other/shop.git")) == set()


@pytest.mark.parametrize("remote", ["", None])
def test_a_project_stays_off_when_it_is_moved_and_its_remote_changes(user, desk, remote):
    desk.say(shop := user.project(remote=remote))
    settings.switch_project(desk.store, desk.enter(shop).project, on=False)
    moved = shop.rename(shop.with_name("moved"))
    assert not desk.enter(moved).enabled
    user.git(moved, "config", "remote.origin.url", "git@example.org:new/store.git")
    assert not desk.enter(moved).enabled
    settings.switch_project(desk.store, desk.enter(moved).project, on=True)
    assert desk.enter(moved).enabled and desk.texts(moved) == {RULE}


def test_a_subfolder_without_git_belongs_to_its_project(user, desk):
    notes_folder, shelf = user.folder / "notes", user.folder / "work"
    for folder in (notes_folder / "2026/may", shelf / "site/src", shelf / "scraps", user.home / "letters"):
        folder.mkdir(parents=True)
    (shelf / "site/package.json").touch()
    user.project()
    for folder in (notes_folder, shelf, user.home):
        desk.say(folder)
    assert desk.texts(notes_folder / "2026/may") == {RULE}
    assert desk.say(shelf / "site/src", OTHER).project == str(shelf / "site")
    assert desk.texts(shelf / "scraps") == desk.texts(user.home / "letters") == set()


def test_a_folder_without_git_is_followed_when_it_is_renamed_or_becomes_a_repository(user, desk):
    (folder := user.folder / "notes").mkdir()
    if not folders.birth(str(folder)):
        pytest.skip("the file system keeps no times of creation")
    desk.say(folder)
    renamed = folder.rename(folder.with_name("journal"))
    assert desk.texts(renamed) == {RULE}
    user.git(renamed, "init")
    assert desk.texts(renamed) == {RULE}

    folder.mkdir()
    desk.say(folder, OTHER)
    folder.rmdir()
    (unrelated := folder.with_name("letters")).mkdir()
    assert desk.texts(unrelated) == set()


def test_memories_from_before_checkouts_were_recorded_follow_too(user, desk):
    shop, draft = user.project(), user.project("draft", "")
    commit(user, draft)
    desk.say(shop)
    desk.say(draft, OTHER)
    desk.store.run("DELETE FROM checkouts")
    user.git(shop, "remote", "set-url", "origin", "git@example.com:newco/shop.git")
    assert desk.texts(shop) == {RULE}
    assert desk.texts(draft.rename(draft.with_name("final"))) == {OTHER}


def test_a_chat_that_starts_above_a_repository_joins_it(user):
    shop, secret = user.project(), user.project("secret")
    user.remember(RULE)
    chat = user.chat(project=shop.parent)
    assert RULE not in chat.ask(f"Remember this: {OTHER}").context
    chat.edit("shop/app.py")
    chat.stop("Done.")
    assert RULE in chat.ask("go on").context
    assert {memory["project"] for memory in user.memories()} == {SHOP}

    user.run("config", "history", "on")
    user.run("config", "enabled", "off", cwd=secret)
    user.chat(project=shop.parent).turn("We always deploy with Zanzibar.", steps=[("cd secret && make", 0)])
    assert len(user.memories()) == 2 and "Zanzibar" not in user.run("recall", "deploy").stdout


def test_each_turn_of_a_chat_above_repositories_belongs_where_its_work_begins(user):
    shop, _, secret = (user.project(name) for name in ("shop", "blog", "secret"))
    user.run("config", "enabled", "off", cwd=secret)
    chat = user.chat(project=shop.parent)
    chat.turn("tidy up", steps=["shop/app.py"])
    chat.turn("We always use Tailwind in this repo.", steps=["blog/site.css", "shop/app.py"])
    chat.turn("We always deploy with Zanzibar in this repo.", steps=["secret/Makefile"])
    assert [memory["project"] for memory in user.memories()] == ["example.com/acme/blog"]


def test_a_chat_is_imported_from_a_removed_worktree(user, desk):
    shop, tree = user.project(), user.folder / "work/spike"
    user.project("school")
    user.git(shop, "worktree", "add", "-b", "spike", tree)
    user.git(shop, "worktree", "remove", tree)
    assert identity.of_removed_worktree(desk.store, str(tree), "main") is None
    row = {"sessionId": "a" * 8, "cwd": str(tree), "gitBranch": "spike", "timestamp": "2026-01-05T10:00:00Z"}
    rows = [
        {
            "type": "user",
            "uuid": "1",
            "promptId": "p",
            "message": {"role": "user", "content": f"Remember this: {RULE}"},
        },
        {"type": "assistant", "uuid": "2", "message": {"role": "assistant", "content": [], "stop_reason": "end_turn"}},
    ]
    (folder := user.home / ".claude/projects/spike").mkdir(parents=True)
    (folder / "aaaaaaaa.jsonl").write_text("".join(json.dumps(row | one) + "\n" for one in rows))
    user.run("config", "history", "on")
    user.run("import", "--chats")
    assert {item["project"] for item in user.json("recall", "invoices")["items"]} == {SHOP}


def test_doctor_notices_a_former_address_and_link_and_unlink_settle_it(user):
    commit(user, shop := user.project())
    user.remember(RULE)
    user.git(shop.parent, "clone", shop, "fresh")
    user.git(fresh := shop.with_name("fresh"), "remote", "set-url", "origin", "git@example.org:new/store.git")
    assert f"passalong projects link {SHOP} example.org/new/store" in user.run("doctor", cwd=fresh, status=None).stdout
    user.run("projects", "link", "acme/shop", cwd=fresh)
    assert RULE in user.chat(project=fresh).preload()
    assert RULE in user.run("recall", "invoices", "--project", "new/store").stdout
    listed = [(one["id"], one["memories"], one["linked"]) for one in user.json("projects")["items"] if one["here"]]
    assert listed == [(SHOP, 1, ["example.org/new/store"])]
    assert "Only projects" in user.run("projects", "link", "everywhere", status=1).stderr
    user.run("projects", "unlink", "acme/shop", "new/store")
    assert user.json("list", cwd=fresh)["items"] == []
    assert "former address" not in user.run("doctor", cwd=fresh, status=None).stdout
