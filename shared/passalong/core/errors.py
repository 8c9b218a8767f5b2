"""Errors that a user can act on. Each message names the cause and the next step."""


class PassalongError(Exception):
    """Shown as it is by the command line, the tools and the hooks."""


class BadInput(PassalongError):
    """An argument or a file cannot be used. Nothing was changed."""


class NotFound(PassalongError):
    """No memory, chat or project goes by that name."""


class Declined(PassalongError):
    """A privacy command or a setting forbids this."""


class NoTeam(PassalongError):
    """Sharing needs a team account."""


class ConfigUnreadable(PassalongError):
    """A configuration file, ours or a client's, is broken. It was left as it is."""


class StoreUnavailable(PassalongError):
    """The store cannot be opened or written."""


class StoreBusy(StoreUnavailable):
    """Another process held the write lock for too long."""


class StoreDamaged(StoreUnavailable):
    """The store's file is not a sound database."""
