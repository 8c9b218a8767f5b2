"""Errors that a user can act on. Each message names the cause and the next step."""


class PassalongError(Exception):
    """Shown as it is by the command line, the tools and the hooks."""


class BadInput(PassalongError):
    """An argument or a file cannot be used. Nothing was changed."""


class NotFound(PassalongError):
    """No memory, chat or project goes by that name."""


class Declined(PassalongError):
    """A privacy command or a setting forbids this."""


class EditConflict(PassalongError):
    """A memory changed after it was shown for editing. Nothing was saved."""


class NoTeam(PassalongError):
    """Sharing needs a team account."""


class ServerFailure(PassalongError):
    """The team server was not reached, or said no. `reason` is its word for why, if it gave one.

    `status` is that of a refusal's HTTP reply.
    """

    def __init__(self, message: str, reason: str = "", retry_after: float = 0, status: int = 0) -> None:
        super().__init__(message)
        self.reason, self.retry_after, self.status = reason, retry_after, status


class ConfigUnreadable(PassalongError):
    """A configuration file, ours or a client's, is broken. It was left as it is."""


class CommandFailed(PassalongError):
    """A command from a client's configuration did not do its work."""


class StoreUnavailable(PassalongError):
    """The store cannot be opened or written."""


class StoreBusy(StoreUnavailable):
    """Another process held the write lock for too long."""


class StoreDamaged(StoreUnavailable):
    """The store's file is not a sound database."""

    @staticmethod
    def at(path: str) -> "StoreDamaged":
        """The error for the store in this file."""
        return StoreDamaged(f"The store {path} is damaged and was left as it is. Run `passalong doctor --recover`.")
