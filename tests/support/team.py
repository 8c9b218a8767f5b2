"""An organisation on a real server, and machines that are signed in to it."""

from contextlib import ExitStack

from tests.support.relay import Relay
from tests.support.team_server import Person, found
from tests.support.user import User


class Team(ExitStack):
    """Machines reach the server through `relay`. `admin` and each `member` speak to it directly, over HTTP."""

    def __init__(self, server, folder, scanner_cache):
        super().__init__()
        self._folder, self._scanner_cache, self._machines = folder, scanner_cache, 0
        self.relay = self.enter_context(Relay(server.url))
        self.url = self.relay.url
        self.admin = self.enter_context(Person(server.url, found(server.database)))

    def member(self, name):
        return self.enter_context(self.admin.add(f"{name}@example.com"))

    def machine(self, person=None, history=False):
        """A new HOME, signed in with a token of its own if a person is given."""
        self._machines += 1
        user = self.enter_context(User(self._folder / f"machine-{self._machines}"))
        user.environment["KF_RULE_CACHE_DIR"] = str(self._scanner_cache)  # The rules are compiled once for all.
        if history:
            user.run("config", "history", "on")
        if person:
            self.login(user, person.ask("POST", "/v1/tokens", {})["token"])
        return user

    def login(self, user, secret, *options, **how):
        return user.run("login", self.url, "--token-stdin", *options, input=secret, **how)

    def variables(self, person):
        return {"PASSALONG_API_URL": self.url, "PASSALONG_API_TOKEN": person.token}


def on_server(person):
    """The text of every memory and excerpt that the server gives this person."""
    person.cursor, texts = "", []
    while True:
        page = person.pull()
        texts += [record["text"] for record in page["memories"] + page["excerpts"]]
        if not page["more"]:
            return texts


def listed(user, **how):
    """Each memory's state by its text, on the very next read."""
    return {memory["text"]: memory["state"] for memory in user.json("list", "--all", **how)["items"]}
