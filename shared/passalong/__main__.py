"""The entry point. It loads as little as it can, since the service does most of the work."""

import gc
import sys

from passalong.relay import Message


def main() -> None:
    """Run `passalong`."""
    name, *arguments = sys.argv[1:] or [""]
    if name == "hook" and "--help" not in arguments:
        from passalong.relay import hook

        gc.disable()  # The process is gone in a moment, and collecting would slow its imports.
        hook.run(arguments[0] if arguments else "", _handle_here)
    elif name == "mcp" and (not arguments or (len(arguments), arguments[0]) == (2, "--client")):
        from passalong.relay import mcp

        mcp.run(arguments[1] if arguments else "", _handle_here)
    elif name == "--service":
        from passalong.service import start

        start.run(arguments[0], _run_command)
    else:
        from passalong.relay import command

        command.run(sys.argv[1:])
        _find_libraries()
        from passalong.cli import app

        app.run()


def _handle_here(request: Message) -> Message:
    """Do in this process what the service would have done."""
    _find_libraries()
    from passalong.service.handle import handle

    return handle(request)


def _run_command(request: Message) -> Message:
    from passalong.cli import app

    return app.run_relayed(request)


def _find_libraries() -> None:
    """The launcher starts Python without its search for installed packages, which a relay does not need."""
    if sys.flags.no_site and "site" not in sys.modules:
        import site

        site.main()


if __name__ == "__main__":
    main()
