"""Becoming the one service for a home, or leaving at once if there is another."""

import os

from passalong.core import lock, trace
from passalong.core.errors import StoreBusy
from passalong.core.home import Home
from passalong.relay import Handler, channel
from passalong.service import control

# A rival gives up quickly. An outdated service that was told to stop lets go within this time.
_LOCK_SECONDS = 1


def run(path: str, run_command: Handler) -> None:
    """Serve until there is no reason to stay, and exit."""
    home = Home(path, must_exist=True)
    os.chdir(os.path.abspath(os.sep))  # Windows cannot delete a folder that a process stands in.
    # The numeric libraries would each start a thread for every core.
    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1", TOKENIZERS_PARALLELISM="false")
    starting = home.file("run", channel.STARTING_FILE)
    try:
        if os.path.exists(starting):
            with lock.holding(home, control.LOCK, _LOCK_SECONDS):
                if os.path.exists(starting):
                    from passalong.service.process import Service  # Only the one that stays loads the core.

                    Service(home, run_command).run()
                    os._exit(0)  # A job that is cut short has committed nothing, and is done again.
    except StoreBusy:
        pass
    except Exception as error:
        trace.note_failure(home, "worker", trace.describe(error))
    os._exit(0)
