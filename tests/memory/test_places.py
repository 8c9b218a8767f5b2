"""A rule for one package or one branch holds there, and leaves the others alone."""

import pytest

from passalong.core import merges
from passalong.core.git import Checkout
from passalong.text import place_words

PNPM, YARN = "we use pnpm here, not yarn", "we use yarn here, not pnpm"
PRISMA, DRIZZLE = "We use prisma for the database.", "on this branch we use drizzle instead of prisma"


@pytest.fixture
def packages(user):
    web, pay = user.project() / "apps/web", user.project() / "pay"
    for package in (web, pay):
        (package / "src").mkdir(parents=True)
        (package / "package.json").touch()
    return web, pay


def places(user):
    return {(m["text"], m["folder"], m["folder_only"]) for m in user.memories()}


def commit(user, name):
    (user.project() / name).write_text(name)
    user.git(user.project(), "add", ".")
    user.git(user.project(), "commit", "-m", f"Add {name}")


def test_each_package_has_its_own_rule(user, packages):
    web, pay = packages
    user.chat(project=web / "src").turn(PNPM)
    (first,) = user.memories()
    chat = user.chat(project=pay)
    assert "pnpm" not in chat.ask(YARN).context
    assert "does not replace" in chat.tool("remember", note=YARN, replaces=first["id"]).text
    chat.stop("Done.")
    assert places(user) == {(PNPM, "apps/web", True), (YARN, "pay", True)}
    assert not any(memory["warnings"] for memory in user.memories())
    assert PNPM in chat.ask("does apps/web use pnpm or yarn?").context

    above = user.chat().preload()
    assert "Holds only in apps/web." in above and "Holds only in pay." in above
    assert user.json("recall", "pnpm", cwd=pay)["items"][0]["text"] == YARN
    assert user.json("recall", "pnpm", cwd=web)["items"][0]["text"] == PNPM

    # A change of mind within the package takes the old rule's place, and the same words elsewhere are no repeat.
    user.remember("We switched from pnpm to bun.", cwd=web)
    user.remember(YARN, cwd=web.parent.parent)
    expected = {("We switched from pnpm to bun.", "apps/web", True), (YARN, "pay", True), (YARN, "", False)}
    assert places(user) == expected
    exported = user.run("export").stdout
    assert "only in pay" in user.run("export", "--markdown").stdout
    with type(user)(user.folder / "other") as other:
        other.run("import", "-", input=exported)
        assert places(other) == expected


def test_from_the_top_this_package_is_the_one_worked_in(user, packages):
    user.remember("Tests in this package need a browser.", cwd=packages[0])
    chat = user.chat()
    chat.turn("fix the rounding", steps=["pay/src/round.ts"])
    chat.turn("Remember this: amounts in this package are in cents.")
    chat.turn("Remember this: we squash commits here.")
    assert {place[1:] for place in places(user)} == {("apps/web", True), ("pay", True), ("", False)}
    assert "browser" not in user.chat(project=packages[1]).ask("which tests need a browser?").context


def test_a_branch_has_its_rule_until_it_is_merged(user):
    shop = user.project()
    user.remember(PRISMA)
    user.git(shop, "switch", "-c", "spike")
    user.chat().turn(f"{DRIZZLE}.", saves="we use drizzle instead of prisma")
    assert "Holds only on the branch spike." in user.chat().preload()
    commit(user, "schema.ts")
    user.git(shop, "switch", "main")
    on_main = user.chat().ask("do we use drizzle or prisma?").context
    assert PRISMA in on_main and "drizzle" not in on_main
    user.git(shop, "merge", "spike")
    merged = user.chat().preload()
    assert "drizzle" in merged and PRISMA not in merged and "Holds only" not in merged


@pytest.mark.parametrize("merge", [None, "--ff", "--no-ff", "--squash"])
def test_a_branch_has_reached_main_only_by_a_merge(user, merge):
    shop = user.project()

    def has_reached():
        return merges.has_reached(Checkout.around(str(shop)), "spike")

    user.git(shop, "branch", "spike")
    assert not has_reached()
    user.git(shop, "switch", "spike")
    commit(user, "one")
    commit(user, "two")
    user.git(shop, "switch", "main")
    assert not has_reached()
    if merge:
        user.git(shop, "merge", "--no-edit", merge, "spike")
    commit(user, "three")
    (shop / "one").write_text("changed since")
    commit(user, "four")
    assert has_reached() == bool(merge)
    user.git(shop, "branch", "-D", "spike")
    assert has_reached() == bool(merge)


def test_edit_changes_the_place_and_what_the_memory_replaced(user, packages):
    old, new = (user.remember(f"The request timeout is {n} seconds.") for n in (30, 60))
    assert "only in apps/web" in user.run("edit", new["id"], "--folder", "apps/web/").stdout
    assert places(user) == {(old["text"], "", False), (new["text"], "apps/web", True)}
    for bad in (("--folder", "../x"), ("--folder", "nope"), ("--branch", "a b"), ()):
        user.run("edit", new["id"], *bad, status=1)
    user.run("edit", new["id"], "--folder", "", "--branch", "spike")
    assert "only on the branch spike" in user.run("show", new["id"]).stdout
    user.run("edit", new["id"], "--branch", "")
    assert user.texts() == [new["text"]]
    user.run("edit", new["id"], "--project", user.project("school"))
    assert [memory["text"] for memory in user.json("list")["items"]] == [old["text"]]


def test_words_that_bind_nothing():
    assert not any(map(place_words.means_here, ("Here is the rule: tabs.", "here's how", "From here on, use tabs.")))
    for text in ("Always rebase your feature branch.", "Never push to the current branch.", "On branch other, use x."):
        assert not place_words.means_branch(text, "spike")
    assert place_words.means_branch("while on try/orm skip the slow tests", "try/orm")
    assert not place_words.means_branch("On staging we log more.", "staging")
    assert place_words.means_branch("On the spike branch we use drizzle.", "spike")
    assert not place_words.opening_path("Put shared types in packages/types.")
