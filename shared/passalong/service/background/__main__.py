"""Become the one worker for a home, or leave at once if there is another."""

import os
import sys

from passalong.core import trace
from passalong.core.home import Home
from passalong.service.background import channel

# A rival gives up quickly. An outdated worker that was told to stop lets go within this time.
_LOCK_SECONDS = 0.5


def main(home: Home) -> None:
    """Take the lock before any slow import, so that hooks see that a worker is on its way."""
    os.closerange(3, 256)  # Pipes that a client left open in the hook.
    os.chdir(os.path.abspath(os.sep))  # Windows cannot delete a folder that a process stands in.
    if not os.path.isdir(home.path):
        return
    lock = channel.worker_lock(home)
    if not lock.acquire(_LOCK_SECONDS):
        return
    try:
        # The numeric libraries would each start a thread for every core.
        os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1", TOKENIZERS_PARALLELISM="false")
        from passalong.service.background.process import Worker

        Worker(home, lock).run()
    except Exception as error:
        if lock.is_intact():
            trace.note_failure(home, "worker", trace.describe(error))
    os._exit(0)  # A job that is cut short has committed nothing, and is done again.


main(Home(sys.argv[1]))
