"""Running a plugin's code, and laying what goes wrong at its file and line."""

import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from inspect import unwrap
from threading import RLock

from recgraph.errors import InputError
from recgraph.plugins.declaring import Declaration
from recgraph.text import one_line, shortened

# A plugin need not be safe on several threads, though a build uses several.
_ONE_AT_A_TIME = RLock()


def fault_in(declaration: Declaration, problem: str) -> InputError:
    """The error for what a function is or returns. `problem` reads on from the function's name."""
    return InputError(f"{place_of(declaration)}: the {declaration.kind} {declaration.name} {problem}")


def place_of(declaration: Declaration) -> str:
    code = unwrap(declaration.function).__code__
    return f"{code.co_filename}, line {code.co_firstlineno}"


@contextmanager
def running(declaration: Declaration) -> Iterator[None]:
    """Run a function of a plugin, and turn what it raises into a message with the plugin's last line."""
    code = unwrap(declaration.function).__code__
    with (
        _ONE_AT_A_TIME,
        blaming(code.co_filename, code.co_firstlineno, f"the {declaration.kind} {declaration.name}"),
    ):
        yield


@contextmanager
def blaming(file: str, first_line: int, subject: str) -> Iterator[None]:
    try:
        yield
    except (Exception, SystemExit) as error:
        lines = [
            frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == file
        ]
        line, detail = lines[-1] if lines else first_line, one_line(error)
        if isinstance(error, SyntaxError) and error.filename == file:
            line, detail = error.lineno, error.msg
        raised = f"{type(error).__name__}: {shortened(detail, 400)}".removesuffix(": ")
        raise InputError(f"{file}, line {line}: {subject} raised {raised}") from error
