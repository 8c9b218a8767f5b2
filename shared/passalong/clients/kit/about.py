"""The facts about a client that are needed without loading any of its code."""

from dataclasses import dataclass


@dataclass(frozen=True)
class About:
    """A client's `ABOUT`, which stands in its package's `__init__.py`."""

    name: str
    title: str
    # The folder of its own settings: the one that this variable names, or else this one in the user's home.
    folder_variable: str = ""
    folder: str = ""
    # The variables that name the chat in the shell where its model runs commands. The last one is the surest.
    chat_variables: tuple[str, ...] = ()
    # The variable that marks that shell where none names the chat, and whether its own hooks get it too.
    shell_mark: str = ""
    marks_own_hooks: bool = False
    # The variables that it sets for its hooks, which a trial must not inherit.
    hook_variables: tuple[str, ...] = ()
    # Whether it has memory files of its own, which its module `notes` reads.
    has_notes: bool = False
    # The files that can switch our hooks off: in its own folder, and in a project with the strongest first.
    own_switches: tuple[str, ...] = ()
    project_switches: tuple[str, ...] = ()
    # The command that opens a chat with the prompt that follows it.
    started_with: tuple[str, ...] = ()
