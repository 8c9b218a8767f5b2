"""Running a command in the service, which has the store and the search model at hand already."""

import os
import sys

from passalong.relay import channel, place

# These ask no questions, read no input and can safely be run twice.
COMMANDS = ("recall", "list", "show", "remember", "resume", "projects")
# With one of these, `resume` starts a client and `projects` changes a link.
_NOT_WITH = {"resume": ("--to",), "projects": ("link", "unlink")}
_SECONDS = 40


def run(arguments: list[str]) -> None:
    """Exit with the command's status if the service ran it. Otherwise return, for the caller to run it."""
    if not _can_be_relayed(arguments) or not (connection := channel.connect(place.home())):
        return
    try:
        width = os.get_terminal_size(1).columns if os.isatty(1) else None
        reply = connection.ask(place.request("command", arguments=arguments, width=width), _SECONDS)
    except OSError:
        return
    finally:
        connection.socket.close()
    if "status" in reply:
        for stream, text in ((sys.stderr, reply["errors"]), (sys.stdout, reply["output"])):
            stream.buffer.write(text.replace("\n", os.linesep).encode(errors="replace"))
            stream.flush()
        sys.exit(reply["status"])


def _can_be_relayed(arguments: list[str]) -> bool:
    name, *rest = arguments or [""]
    return name in COMMANDS and not any(word.startswith(_NOT_WITH.get(name, ())) for word in rest)
