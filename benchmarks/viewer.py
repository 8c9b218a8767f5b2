"""Time of the viewer's pages with 100,000 memories against 1,000, over HTTP."""

import http.client
import random
import statistics
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from passalong.core import clock
from passalong.core.home import Home
from passalong.core.memory import Memory
from passalong.core.settings import Settings
from passalong.memory.chats.caller import Store
from passalong.memory.saving import keeping
from passalong.store import chats, memory_writes
from passalong.viewer.server import Viewer

SMALL, LARGE, ROUNDS = 1_000, 100_000, 21
AGENTS = ("claude", "codex", "cursor", "dsh")
# In both stores this many of the oldest memories have a rare agent, evidence and word, and are pinned.
RARE = 30
CHATS_PER_MEMORY, HANDED_PER_CHAT = 0.05, 20
BEGINNING = 1_700_000_000
PAGES: dict[str, tuple[str, dict[str, str]]] = {
    "first page": ("/", {}),
    "last page": ("/", {"cursor": f"older_26_{clock.stamp(BEGINNING)}"}),
    "one project": ("/", {"project": "example.com/acme/service3"}),
    "rare agent": ("/", {"agent": "gemini"}),
    "rare evidence": ("/", {"evidence": "noted"}),
    "pinned": ("/", {"status": "pinned"}),
    "shared, none": ("/", {"kind": "shared"}),
    "replaced, none": ("/", {"status": "replaced"}),
    "two filters that never meet": ("/", {"agent": "codex", "evidence": "noted"}),
    "search, rare word": ("/", {"text": "zeppelin"}),
    "search, word in every memory": ("/", {"text": "release"}),
    "one memory": ("/memory", {"id": f"{40:016x}"}),
    "handoffs": ("/handoffs", {}),
    "next chat": ("/next", {"project": "example.com/acme/service3"}),
}


def fill(store: Store, size: int) -> None:
    """Memories in ten projects, the older half from one import, and the chats that were handed them."""
    chance = random.Random(1)
    batch = [
        Memory(
            id=f"{n:016x}",
            text=f"Before a release, {'zeppelin' if n < RARE else 'worker'} {n} drains queue {chance.randrange(999)}.",
            project=f"example.com/acme/service{n % 10}",
            created=clock.stamp(BEGINNING + max(n - size // 2, 0) * 60),
            agent="gemini" if n < RARE else chance.choice(AGENTS),
            evidence="noted" if n < RARE else "stated",
            pinned=n < RARE,
        )
        for n in range(size)
    ]
    with store.transaction():
        keeping.add(store, list(map(memory_writes.prepared, batch)))
        for n in range(int(size * CHATS_PER_MEMORY)):
            at = clock.stamp(BEGINNING + n)
            chat = chats.add(store, agent=chance.choice(AGENTS), id=f"chat-{n}", created=at, seen=at)
            chats.hand(store, chat, [m.id for m in chance.sample(batch, HANDED_PER_CHAT)], at, "start", True)


@contextmanager
def serving(size: int) -> Iterator[Viewer]:
    """A viewer of a new store with this many memories, searched by words alone."""
    with tempfile.TemporaryDirectory() as folder:
        home = Home(folder)
        Settings(model="none").save(home)
        with Store(home) as store:
            fill(store, size)
        with Viewer(home, folder, 0) as viewer:
            thread = threading.Thread(target=viewer.serve_forever)
            thread.start()
            try:
                yield viewer
            finally:
                viewer.server.should_exit = True
                thread.join()


def milliseconds(viewer: Viewer, path: str, query: dict[str, str]) -> float:
    """Processor time for one page, the server's and the client's together."""
    started = time.process_time()
    connection = http.client.HTTPConnection(*viewer.socket.getsockname())
    connection.request("GET", viewer.site.link(path, **query))
    reply = connection.getresponse()
    body = reply.read()
    connection.close()
    assert reply.status == 200, body
    return (time.process_time() - started) * 1000


def main() -> None:
    """Print each page's median in both stores, asked in turns, and their ratio."""
    with ExitStack() as stack:
        viewers = [stack.enter_context(serving(size)) for size in (SMALL, LARGE)]
        print(f"{'page':32}{SMALL:>10,}{LARGE:>10,}{'ratio':>8}")
        for name, page in PAGES.items():
            rounds = [[milliseconds(viewer, *page) for viewer in viewers] for _ in range(ROUNDS)]
            small, large = map(statistics.median, zip(*rounds, strict=True))
            print(f"{name:32}{small:7.1f} ms{large:7.1f} ms{large / small:7.1f}x", flush=True)


if __name__ == "__main__":
    main()
