"""Asking git: answers that are kept but never stale, and repositories that must not steer it."""

import os
import shutil
import subprocess

import pytest

from passalong.core import git
from passalong.core.git import Checkout
from passalong.core.project import find_project

SHOP = "example.com/acme/shop"


@pytest.fixture
def shop(user, monkeypatch):
    monkeypatch.setenv("HOME", str(user.home))
    monkeypatch.setattr(git, "_FILE_CLOCK_TICK_NS", 0)  # Keep even the answers about files that were just written.
    return user.project()


def test_git_is_asked_twice_and_then_not_again(user, shop, monkeypatch):
    started, run = [], subprocess.run
    monkeypatch.setattr(
        subprocess, "run", lambda command, **options: started.append(command) or run(command, **options)
    )
    (shop / "src").mkdir()
    assert find_project(str(shop)).id == SHOP
    (shop / ".git/index.lock").touch()
    assert find_project(str(shop / "src")).id == SHOP and len(started) == 2


@pytest.mark.parametrize("linked", [False, True])
def test_no_answer_is_stale(user, shop, linked):
    if linked:
        user.git(shop, "worktree", "add", shop := shop.with_name("tree"))
    commit = ("commit", "--allow-empty", "-m", "More")
    for change in [
        *(commit, ("switch", "-c", "a/b"), commit, ("pack-refs", "--all"), commit, ("reset", "HEAD~")),
        *(("branch", "-m", "c"), ("switch", "--detach"), commit, ("switch", "--orphan", "d/e"), commit),
        ("remote", "set-url", "origin", "git@example.com:acme/shed.git"),
    ]:
        find_project(str(shop))
        user.git(shop, *change)
        found = Checkout.around(str(shop))
        assert found.branch == user.git(shop, "branch", "--show-current").strip(), change
        assert found.head == user.git(shop, "rev-parse", "--revs-only", "HEAD").strip(), change
        assert found.remotes[0].url == user.git(shop, "remote", "get-url", "origin").strip(), change


def test_another_branch_is_followed(user, shop):
    assert not Checkout.around(str(shop)).tip("side")
    user.git(shop, "branch", "side")
    checkout = Checkout.around(str(shop))
    assert checkout.tip("side") == checkout.head and not checkout.has_own_commits("side")
    later = user.git(shop, "commit-tree", "HEAD^{tree}", "-m", "Later").strip()
    user.git(shop, "branch", "-f", "side", later)
    assert checkout.tip("side") == later and checkout.has_own_commits("side")


def test_a_git_folder_that_appears_empty_is_filled_and_goes(user, shop):
    (inner := shop / "inner").mkdir()
    assert find_project(str(inner)).id == SHOP
    (inner / ".git").mkdir()
    assert find_project(str(inner)).id == str(inner)
    user.git(inner, "init")
    user.git(inner, "remote", "add", "upstream", "git@example.com:acme/inner.git")
    assert find_project(str(inner)).id == "example.com/acme/inner"
    shutil.rmtree(inner / ".git")
    assert find_project(str(inner)).id == SHOP


def test_an_abbreviation_is_spelled_out_and_a_mirror_renames_nothing(user, shop):
    short = user.project("short", "ex:acme/shop")
    assert find_project(str(short)).id == "ex/acme/shop"
    user.git(shop, "config", "--global", "url.https://example.com/.insteadOf", "ex:")
    user.git(shop, "config", "--global", "url.https://mirror.example/.insteadOf", "git@example.com:")
    assert find_project(str(short)).id == find_project(str(shop)).id == SHOP


def test_inherited_variables_do_not_redirect_it(user, shop, monkeypatch):
    other = user.project("other") / ".git"
    for name, value in {"GIT_DIR": other, "GIT_COMMON_DIR": other, "GIT_CONFIG": other / "config"}.items():
        monkeypatch.setenv(name, str(value))
    assert find_project(str(shop)).id == SHOP


@pytest.mark.skipif(os.name != "posix", reason="uses a shell script")
def test_a_repository_runs_no_program_whoever_owns_it(user, shop):
    program, ran = user.folder / "program", user.folder / "ran"
    program.write_text(f"#!/bin/sh\ntouch '{ran}'\n")
    program.chmod(0o700)
    for name in ("core.fsmonitor", "core.pager", "diff.external", "remote.local.uploadpack"):
        user.git(shop, "config", name, program)
    for name, value in {"url": user.project("other"), "promisor": "true"}.items():
        user.git(shop, "config", f"remote.local.{name}", value)
    if not os.geteuid():
        for path in (shop, shop / ".git"):
            os.chown(path, 12345, 12345)
    checkout = Checkout.around(str(shop))
    assert find_project(str(shop)).id == SHOP and checkout.tip("main") and not checkout.has_own_commits("main")
    assert checkout.run("diff-tree", "-r", "--name-only", "1" * 40, "HEAD") is None
    assert checkout.run("merge-base", "--is-ancestor", "1" * 40, "HEAD") is None
    assert not ran.exists()


def test_without_git_the_folder_is_the_project_and_doctor_says_so(user, shop):
    no_git = {"PATH": str(user.home)}
    assert user.json("remember", "Tabs are wide.", env=no_git)["project"] == str(shop)
    assert "git is not installed" in user.run("doctor", env=no_git, status=None).stdout
