"""The entry point. A hook leaves before the command line's libraries are imported."""

import gc
import sys


def main() -> None:
    """Run `passalong`."""
    if sys.argv[1:2] == ["hook"] and "--help" not in sys.argv:
        gc.disable()  # The process is over before it could gain from a collection.
        from passalong.service.hooks.main import run

        run(sys.argv[2:])
    else:
        from passalong.cli.app import run as run_command

        run_command()


if __name__ == "__main__":
    main()
