"""The entry point: run a command, and turn whatever ends it into an exit status."""

import sys
from collections.abc import Sequence
from pathlib import Path

from recgraph.cli import building, options, process
from recgraph.cli.terminal import tell
from recgraph.errors import InputError


def main(argv: Sequence[str] | None = None, launcher: Path | None = None) -> int:
    """Run a command and return its exit status. `launcher` is a checkout's build.py, if that was run."""
    if argv is None:
        process.prepare()
    try:
        return _run(list(sys.argv[1:] if argv is None else argv), launcher)
    except process.Stopped as stopped:
        return stopped.status
    except BrokenPipeError:  # as under `| head`
        process.discard(sys.stdout)
        return process.PIPE_CLOSED
    except Exception as error:
        if launcher and isinstance(error, ModuleNotFoundError):
            raise  # build.py knows the command that installs what is missing
        return _explain(error)


def _run(words: list[str], launcher: Path | None) -> int:
    arguments = options.parsed(["build", *words] if launcher else words or ["--help"])
    if arguments.command == "build":
        return building.build(arguments, words, launcher)
    from recgraph.cli import comparing, log_commands  # which would slow a rebuild

    commands = {
        "inspect": log_commands.inspect,
        "split": log_commands.split,
        "recommend": log_commands.recommend,
        "diff": comparing.diff,
        "table": comparing.table,
    }
    return commands[arguments.command](arguments)


def _explain(error: Exception) -> int:
    """Say what went wrong, and return BAD_INPUT if the user can mend it or FAILED if it is a bug."""
    match error:
        case InputError():
            tell(f"recgraph: {error}")
        case OSError():
            tell(f"recgraph: {error}. Check that path, its permissions and the disk.")
        case MemoryError():
            tell("recgraph: Out of memory. Try a smaller --eval-users, or a part of the log.")
        case _:
            import traceback

            tell("".join(traceback.format_exception(error)))
            tell("recgraph: This is a fault in recgraph or in its installation, not in what you gave it.")
            return process.FAILED
    return process.BAD_INPUT
