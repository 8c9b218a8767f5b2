from dataclasses import astuple

import pytest

from passalong.core.addresses import normalised_remote

RULE = "Invoices are numbered per tenant."


def listed(user, folder, **options):
    return [memory["text"] for memory in user.json("list", cwd=folder, **options)["items"]]


@pytest.mark.parametrize(
    "url",
    [
        "git@example.com:Acme/Shop.git",
        "https://example.com/acme/shop",
        "https://www.example.com/acme/shop.git/",
        "ssh://git@example.com:2222/acme/shop.git",
        "https://jo:p%40ss@example.com/acme/shop.git?token=abc",
        "git://example.com/acme/shop",
        "example.com/acme/shop",
    ],
)
def test_spellings_of_a_remote_agree(url):
    assert normalised_remote(url) == "example.com/acme/shop"


def test_a_worktree_a_subfolder_a_clone_and_a_renamed_folder_are_one_project(user):
    shop, work = user.project(), user.folder / "work"
    user.remember(RULE)
    (shop / "src/deep").mkdir(parents=True)
    user.git(shop, "worktree", "add", work / "tree")
    user.git(work, "clone", shop, "local-clone")
    second = user.project("second", "https://example.com/acme/shop")
    for folder in (shop / "src/deep", work / "tree", work / "local-clone", second):
        assert listed(user, folder) == [RULE]
    assert listed(user, second.rename(work / "renamed")) == [RULE]


def test_folders_with_one_name_are_not_one_project(user):
    user.remember(RULE)
    user.remember("No remote here.", cwd=user.project("a/shop", ""))
    assert listed(user, user.project("b/shop", "")) == []
    assert listed(user, user.project("c/shop", "git@example.org:acme/shop.git")) == []
    assert "may mean" in user.run("recall", "--project", "acme/shop", cwd=user.home, status=1).stderr


def test_memories_follow_a_project_that_gains_a_remote(user):
    draft = user.project("draft", "")
    user.remember(RULE, cwd=draft)
    user.git(draft, "remote", "add", "origin", "https://jo:Tr0ub4dor-x91@example.com/acme/shop.git")
    assert RULE in user.chat(project=draft).preload()
    assert listed(user, user.project()) == [RULE]
    assert not user.files_holding("Tr0ub4dor")


def test_the_remote_can_be_overridden(user):
    user.remember(RULE)
    assert listed(user, user.home, env={"PASSALONG_REPO_REMOTE": "git@example.com:acme/shop.git"}) == [RULE]


@pytest.mark.parametrize("place", ["remote", "folder"])
def test_control_characters_in_a_remote_a_branch_or_a_folder_are_shown_as_text(user, place):
    escapes = "\x1b]0;title\x07\x9b2J\u202e"
    if place == "remote":
        folder = user.project("odd", f"git@example.com:acme/odd{escapes}.git")
        (folder / ".git/HEAD").write_text(f"ref: refs/heads/odd{escapes}\n", encoding="utf-8")
    else:
        folder = user.folder / f"odd{escapes}\nforged"
        folder.mkdir()
    chat = user.chat(project=folder)
    shown = [
        *astuple(chat.turn(f"Remember this: {RULE}") + user.chat(project=folder).ask("how are invoices numbered?"))
    ]
    (memory,) = user.memories()
    shown += [chat.tool("read_source", id=memory["id"]).text, chat.tool("remember", note="Tabs are wide.").text]
    for command in (("list", "--all"), ("show", memory["id"]), ("status",), ("chats",), ("config",), ("doctor",)):
        done = user.run(*command, cwd=folder, status=None)
        shown += [done.stdout, done.stderr]
    everything = "\n".join(shown)
    assert "odd\\x1b]0;title\\x07" in everything
    assert not set("\x1b\x07\x9b\u202e") & set(everything) and "\nforged" not in everything
