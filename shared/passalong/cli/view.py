"""`passalong view`."""

import os
import sys
import threading
import webbrowser
from typing import Annotated

import typer

from passalong.cli.output import say, warn
from passalong.cli.session import session
from passalong.core.errors import ConfigUnreadable, StoreUnavailable
from passalong.core.home import Home


def view(
    port: Annotated[int, typer.Option(min=0, max=65535, help="The port. By default, a free one.")] = 0,
    no_open: Annotated[bool, typer.Option("--no-open", help="Only print the address.")] = False,
) -> None:
    """See and correct what is remembered, on a page that only this machine can reach. Ctrl-C ends it.

    Example: passalong view --no-open --port 8765
    """
    from passalong.viewer.server import Viewer  # It brings uvicorn, which no other command should wait for.

    try:
        with session(up_to_date=False) as (_, caller):
            caller.require_reading_allowed()
    except (StoreUnavailable, ConfigUnreadable) as error:
        warn(str(error))  # The pages say it too, and the doctor's page still works.
    with Viewer(Home.find(), os.getcwd(), port) as viewer:
        try:
            say(viewer.url)
            sys.stdout.flush()
            warn("Whoever has this address on this machine can read and change your memory. Ctrl-C ends the viewer.")
            if not no_open:
                # A browser that runs in the terminal does not return until it is closed.
                threading.Thread(target=webbrowser.open, args=(viewer.single_use_url,), daemon=True).start()
            viewer.serve_forever()
        except KeyboardInterrupt:
            pass
