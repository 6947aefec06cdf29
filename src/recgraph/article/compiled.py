"""Keeping the built-in templates compiled, as Python does its modules. Compiling is most of rendering."""

from contextlib import suppress
from pathlib import Path

import jinja2
from jinja2.bccache import Bucket, FileSystemBytecodeCache

from recgraph.article.built_in import BUILT_IN_TEMPLATES

HERE = Path(__file__).parent
FOLDER = HERE / "__pycache__"


class CompiledTemplates(FileSystemBytecodeCache):
    """Jinja's cache, for the environment called `kind`. The user's own templates are never stored."""

    def __init__(self, kind: str) -> None:
        super().__init__(str(FOLDER), f"{kind}-%s.jinja")
        # Jinja applies filters to constants as it compiles, so recompile when a module with filters changes.
        modules = sorted([*HERE.glob("*.py"), *HERE.parent.glob("*.py")])
        self._stamp = repr([jinja2.__version__, *(module.stat().st_mtime_ns for module in modules)])

    def get_bucket(
        self, environment: jinja2.Environment, name: str, filename: str | None, source: str
    ) -> Bucket:
        if filename and Path(filename).is_relative_to(BUILT_IN_TEMPLATES):
            return super().get_bucket(environment, name, filename, self._stamp + source)
        return Bucket(environment, key="", checksum="")

    def load_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):  # then it is compiled afresh
            super().load_bytecode(bucket)

    def dump_bytecode(self, bucket: Bucket) -> None:
        if bucket.key:
            with suppress(OSError):  # a read-only install compiles each time
                FOLDER.mkdir(exist_ok=True)
                super().dump_bytecode(bucket)
