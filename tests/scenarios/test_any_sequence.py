"""Whatever happens, in any order: no file holds a forbidden word, and no acknowledged write is missing."""

import itertools
import json
import sqlite3
import subprocess
import tempfile
import time

from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from tests.support.user import PASSALONG, User

chats = st.integers(0, 1)
unlocked = precondition(lambda self: self.lock is None)


class Day(RuleBasedStateMachine):
    """Each sentence holds a word of its own, which is then either promised to be kept or promised not to be."""

    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        self.user = User(self.folder.name)
        self.user.run("config", "history", "on")
        self.chats = [self.user.chat(), self.user.chat()]
        self.words = (f"zq{'x'.join(letters)}lemur" for letters in itertools.product("abcdefghij", repeat=2))
        self.flags, self.said, self.secrets = [set(), set()], [[], []], [[], []]
        self.never_written, self.erased, self.dictated = set(), set(), set()
        self.lock = None

    def say(self, chat, prompt, word=""):
        """A turn in which the agent repeats all that it has been told in confidence."""
        retold = " ".join(self.secrets[chat])
        answer = self.chats[chat].turn(prompt, f"Done with {retold}", [(f"echo {retold}", 0, retold)] if retold else ())
        if word:
            (self.never_written.add if self.flags[chat] else self.said[chat].append)(word)
        return answer

    @rule(chat=chats)
    def state_a_rule(self, chat):
        word = next(self.words)
        self.say(chat, f"We always use {word} for queues in this repo.", word)

    @rule(chat=chats, form=st.sampled_from(["the db password is {}", "look at <private>{}</private> please"]))
    def confide(self, chat, form):
        secret = f"{next(self.words)}-7Q"
        self.secrets[chat].append(secret)
        self.never_written.add(secret)
        self.say(chat, form.format(secret))

    @rule(chat=chats)
    def dictate(self, chat):
        word = next(self.words)
        assert "remembered" in self.say(chat, f"Remember this: {word} shelf{word}.").notice.lower()
        self.dictated.add(word)

    @rule(chat=chats)
    def stop_capture(self, chat):
        self.say(chat, "Do not remember this. Now tidy the imports in the cart module, please.")
        self.flags[chat].add("no-capture")

    @rule(chat=chats)
    def make_private(self, chat):
        self.say(chat, "Make this chat private")
        self.flags[chat].add("private")
        self.erased.update(self.said[chat])

    @rule(chat=chats)
    def lift(self, chat):
        self.say(chat, "Start remembering again. Make this chat not private.")
        self.flags[chat].clear()

    @rule()
    def lock_or_unlock(self):
        if self.lock:
            self.lock = self.lock.close()
        else:
            self.lock = sqlite3.connect(self.user.state / "memory.db", timeout=60)
            self.lock.execute("BEGIN IMMEDIATE")

    @rule(chat=chats, delay=st.sampled_from([0.01, 0.03, 0.06]))
    def kill_a_hook(self, chat, delay):
        payload = self.chats[chat].payload("PostToolUse", tool_name="Bash", tool_input={"command": "ls"})
        pipe = subprocess.PIPE
        with subprocess.Popen(
            [PASSALONG, "hook", "claude"], env=self.user.environment, stdin=pipe, stdout=pipe
        ) as hook:
            hook.stdin.write(json.dumps(payload).encode())
            hook.stdin.close()
            time.sleep(delay)
            hook.kill()

    @rule()
    def kill_the_background_process(self):
        self.user.kill_worker()

    @unlocked
    @rule(editing=st.booleans())
    def correct(self, editing):
        for word in sorted(self.dictated)[:1]:
            (memory,) = [memory for memory in self.user.memories() if word in memory["text"]]
            if editing:
                self.user.run("edit", memory["id"], f"{next(self.words)} is the new wording")
            self.user.run("forget", memory["id"])
            self.dictated.remove(word)
            self.erased.add(word)

    @unlocked
    @rule(command=st.sampled_from([("sync",), ("import", "--chats")]))
    def catch_up(self, command):
        self.user.run(*command)

    @invariant()
    def nothing_forbidden_is_ever_written(self):
        assert not [word for word in self.never_written if self.user.files_holding(word)]

    def teardown(self):
        with self.folder, self.user:
            if self.lock:
                self.lock.close()
            self.user.run("import", "--chats")
            kept = " ".join(self.user.texts())
            assert not [word for word in self.dictated if word not in kept]
            assert not [word for word in self.erased | self.never_written if self.user.files_holding(word)]


TestDay = Day.TestCase
TestDay.settings = settings(max_examples=5, stateful_step_count=20, phases=[Phase.generate])
