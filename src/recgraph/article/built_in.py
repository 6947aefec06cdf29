"""Where the built-in templates are."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent.parent
# An editable install keeps a stale copy of the templates, so a checkout uses its own.
BUILT_IN_TEMPLATES = (_PACKAGE.parent.parent if _PACKAGE.parent.name == "src" else _PACKAGE) / "templates"
