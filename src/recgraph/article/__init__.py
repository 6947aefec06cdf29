"""From `Findings` to the article: templates give the Markdown, and the Markdown gives the page."""

from dataclasses import dataclass
from pathlib import Path

from recgraph.findings import Findings

_PACKAGE = Path(__file__).resolve().parent.parent
# An editable install keeps a stale copy of the templates, so a checkout uses its own.
BUILT_IN_TEMPLATES = (_PACKAGE.parent.parent if _PACKAGE.parent.name == "src" else _PACKAGE) / "templates"


@dataclass(frozen=True)
class Article:
    html: str
    markdown: str


def render(findings: Findings, numbers_json: str, templates: Path | None = None) -> Article:
    """A file in `templates` replaces the built-in one of the same name, or adds a section."""
    # Imported here, since a rebuild with nothing changed needs only the folder above.
    from recgraph.article.templating import filled

    folders = [templates, BUILT_IN_TEMPLATES] if templates else [BUILT_IN_TEMPLATES]
    return Article(*filled(findings, numbers_json, folders))
