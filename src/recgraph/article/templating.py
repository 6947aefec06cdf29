"""Filling the templates, and saying in which file and line one went wrong."""

import re
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined, TemplateSyntaxError
from markupsafe import Markup

from recgraph.article.compiled import CompiledTemplates
from recgraph.article.context import FILTERS, variables_of
from recgraph.article.filters import text
from recgraph.article.formulas import FormulaError
from recgraph.article.markup import body_of
from recgraph.article.pictures import Pictures, data_url
from recgraph.errors import InputError
from recgraph.findings import Findings

SECTION = re.compile(r"sections/[^./][^/]*\.md")


@dataclass(frozen=True)
class Templates:
    """The same files, in two environments that escape what is put in them differently."""

    prose: Environment  # for Markdown
    pages: Environment  # for HTML


class Loader(FileSystemLoader):
    """Jinja's loader, with an error that names any template that is not UTF-8."""

    def get_source(self, environment: Environment, template: str) -> tuple[str, str, Callable[[], bool]]:
        try:
            return super().get_source(environment, template)
        except UnicodeError as error:
            raise InputError(f"The template {template} cannot be read. Save it as UTF-8.") from error


def templates_in(folders: list[Path]) -> Templates:
    """Open the templates in those folders. Of two with one name, that in the earlier folder counts."""
    pages = Environment(
        loader=Loader(folders, encoding="utf-8-sig"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        optimized=False,  # each template is rendered once, so folding constants only costs time
        bytecode_cache=CompiledTemplates("pages"),
    )
    pages.filters |= FILTERS
    return Templates(pages.overlay(finalize=text, bytecode_cache=CompiledTemplates("prose")), pages)


def markdown_of(templates: Templates, findings: Findings, pictures: Pictures | None = None) -> str:
    """Fill article.md and its sections."""
    variables = _variables(templates, findings, pictures or Pictures(findings.figures, None))
    sections = [name for name in templates.prose.list_templates() if SECTION.fullmatch(name)]
    article = templates.prose.get_template("article.md")
    markdown = article.render(variables, sections=sections)
    return re.sub(r"\n{3,}", "\n\n", markdown).strip() + "\n"


def page_and_markdown(
    findings: Findings, numbers_json: str, folders: list[Path], pictures: Pictures
) -> tuple[str, str]:
    """Fill every template. A fault in one is an `InputError` that gives its file and line."""
    templates = templates_in(folders)
    try:
        markdown = markdown_of(templates, findings, pictures)
        numbers_url = data_url("application/json", numbers_json.encode())
        html = templates.pages.get_template("page.html").render(
            _variables(templates, findings, pictures),
            body=body_of(markdown, pictures.by_path(), numbers_url),
            numbers_url=numbers_url,
            numbers_json=Markup(numbers_json.replace("<", "\\u003c")),  # so that it cannot end its <script>
        )
    except Exception as error:  # a template can raise anything that Python can
        place = _place_of(error, folders)
        if place is None or isinstance(error, InputError):
            raise
        reason = error.message if isinstance(error, TemplateSyntaxError) else error
        raise InputError(f"{place}: {reason}") from error
    return html + "\n", markdown


def _variables(templates: Templates, findings: Findings, pictures: Pictures) -> dict[str, Any]:
    """Give what every template sees: the findings, and all that macros.md defines."""
    variables = variables_of(findings) | {"picture_of": pictures.find}
    macros = templates.prose.get_template("macros.md").make_module(variables)
    return variables | {name: value for name, value in vars(macros).items() if not name.startswith("_")}


def _place_of(error: Exception, folders: list[Path]) -> str | None:
    """Name the innermost line of a template that led to the error, the user's own templates first."""
    if isinstance(error, FormulaError):
        places = _lines_with(error.formula.splitlines()[0], folders)
        if not places:
            return str(folders[0])  # it was put together from parts
    else:
        # Jinja rewrites tracebacks so that their frames name the templates.
        frames = reversed(traceback.extract_tb(error.__traceback__))
        places = [(Path(frame.filename), frame.lineno or 0) for frame in frames]
    for folder in folders:
        for path, line in places:
            if path.is_relative_to(folder):
                return f"{path}, line {line}"
    return None


def _lines_with(wanted: str, folders: list[Path]) -> list[tuple[Path, int]]:
    """Find the lines of Markdown templates that hold a text."""
    paths = [path for folder in folders for path in sorted(folder.rglob("*.md"))]
    return [
        (path, number)
        for path in paths
        for number, line in enumerate(path.read_text("utf-8", errors="replace").splitlines(), 1)
        if wanted in line
    ]
