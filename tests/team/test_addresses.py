"""A team's memories reach a member whose checkout has another address."""

RULE, OTHER = "In apps/web invoices are numbered per tenant.", "Releases are signed on Fridays."


def test_they_follow_a_fork_and_a_new_owner_with_their_folder(team):
    boss, ann = team.machine(team.admin), team.machine(team.member("ann"))
    shop = ann.project()
    ann.git(shop, "remote", "rename", "origin", "upstream")
    ann.git(shop, "remote", "add", "origin", "git@example.com:ann/shop.git")
    ann.run("promote", ann.remember(OTHER)["id"])
    ann.run("sync")
    ann.git(shop, "remote", "set-url", "upstream", "git@example.org:newco/shop.git")
    (boss.project() / "apps/web").mkdir(parents=True)
    boss.run("promote", boss.remember(RULE)["id"])
    boss.run("sync")
    for member in (ann, boss):
        block = member.chat().preload()
        assert OTHER in block and RULE in block and "Holds only in apps/web." in block
