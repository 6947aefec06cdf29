"""From `Findings` to the article: templates give the Markdown, and the Markdown gives the page."""

from dataclasses import dataclass, field
from pathlib import Path

from recgraph.article.built_in import BUILT_IN_TEMPLATES
from recgraph.findings import Findings

__all__ = ["BUILT_IN_TEMPLATES", "Article", "render"]


@dataclass(frozen=True)
class Article:
    html: str
    markdown: str
    images: dict[str, bytes] = field(default_factory=dict)  # the user's own, to be copied to figures/


def render(findings: Findings, numbers_json: str, templates: Path | None = None) -> Article:
    """Write the article. A file in `templates` replaces the built-in one of its name, or adds a section."""
    # Imported here, since a rebuild with nothing changed needs only to know where the templates are.
    from recgraph.article.pictures import Pictures
    from recgraph.article.templating import page_and_markdown

    folders = [templates, BUILT_IN_TEMPLATES] if templates else [BUILT_IN_TEMPLATES]
    pictures = Pictures(findings.figures, templates)
    html, markdown = page_and_markdown(findings, numbers_json, folders, pictures)
    return Article(html, markdown, pictures.own_files())
