import pytest

from passalong.core.project import normalised_remote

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
    assert RULE in user.chat(project=draft).start().context
    assert listed(user, user.project()) == [RULE]
    assert not user.files_holding("Tr0ub4dor")


def test_the_remote_can_be_overridden(user):
    user.remember(RULE)
    assert listed(user, user.home, env={"PASSALONG_REPO_REMOTE": "git@example.com:acme/shop.git"}) == [RULE]
