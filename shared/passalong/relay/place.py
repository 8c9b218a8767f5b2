"""Where passalong's state is, and what a request says about the process that it comes from."""

import sys
import time

import passalong
from passalong.relay import Message

if sys.platform == "win32":
    import os as system
else:
    import posix as system  # The built-in half of `os`. The rest would add a sixth to a hook's time.

# Set by `doctor` and `verify` for the commands that they try, whose launcher overrides PASSALONG_HOME.
TRIAL_VARIABLE = "PASSALONG_TRIAL"
# The variables that travel with a request. The rest of a client's environment, with its API key, stays behind.
VARIABLES = (
    *("PASSALONG_REPO_REMOTE", "PASSALONG_API_URL", "PASSALONG_API_TOKEN", "NO_COLOR", "TZ"),
    *("PASSALONG_CLAUDE_CHAT", "CLAUDE_CODE_SESSION_ID", "CLAUDE_CODE_ENTRYPOINT", "CLAUDE_PROJECT_DIR"),
    *("CLAUDE_ENV_FILE", "CODEX_SESSION_ID", "CODEX_INTERNAL_ORIGINATOR_OVERRIDE", "DSH_SESSION_ID"),
    *("COPILOT_AGENT_SESSION_ID", "COPILOT_CLI", "COPILOT_HOME", "COPILOT_PROJECT_DIR", "PASSALONG_OPENCODE_CHAT"),
    *("CURSOR_AGENT", "CURSOR_PROJECT_DIR", "GEMINI_CLI", "GEMINI_PROJECT_DIR", "DEVIN_PROJECT_DIR"),
    *("GEMINI_CLI_HOME", "XDG_DATA_HOME"),
)


def variable(name: str) -> str:
    """One of this process's variables, or nothing."""
    if sys.platform == "win32":
        return system.environ.get(name, "")
    return decoded(system.environ.get(name.encode(), b""))


def decoded(content: bytes) -> str:
    """A path or a variable as text."""
    return content.decode(sys.getfilesystemencoding(), sys.getfilesystemencodeerrors())


def home() -> str:
    """`PASSALONG_HOME`, or `~/.passalong`."""
    path, trial = variable("PASSALONG_HOME"), variable(TRIAL_VARIABLE)
    if not path.startswith("/") or {"", ".", ".."} & {*path.split("/")[1:]}:  # The launcher gives a plain path.
        import os

        path = os.path.abspath(os.path.expanduser(path or "~/.passalong"))
    return trial_home(path, trial) if trial else path


def trial_home(path: str, folder: str) -> str:
    """A home's stand-in within a trial. Each home has its own, so that a command which uses another one shows."""
    import os

    return os.path.join(folder, f"home-{int.from_bytes(os.fsencode(os.path.realpath(path))) % (2**31 - 1):x}")


def build() -> str:
    """Changes whenever the package is installed again, also as seen from a relay that was running then."""
    return str(system.stat(passalong.__file__).st_ctime_ns)


def request(operation: str, **fields: object) -> Message:
    """A request from this process. Its id and time are the same on every route, so that it is applied once."""
    try:
        folder = system.getcwd()
    except OSError:
        folder = ""  # It has been deleted.
    return {
        "operation": operation,
        "id": system.urandom(8).hex(),
        "time": time.time(),
        "home": home(),
        "variables": {name: value for name in VARIABLES if (value := variable(name))},
        "folder": folder,
        "parent": system.getppid(),
        **fields,
    }


def leave() -> None:
    """Exit with status 0 at once, leaving open files and threads to the system."""
    system._exit(0)
