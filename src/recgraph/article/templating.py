"""Filling the templates, and saying in which file and line one went wrong."""

import re
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined, TemplateSyntaxError
from markupsafe import Markup

from recgraph.article.context import FILTERS, variables_of
from recgraph.article.filters import text
from recgraph.article.markup import FormulaError, body_of
from recgraph.errors import InputError
from recgraph.findings import Findings

SECTION = re.compile(r"sections/[^./][^/]*\.md")


@dataclass(frozen=True)
class Templates:
    """The same files, escaping what is put in them in two ways."""

    prose: Environment
    pages: Environment


class Loader(FileSystemLoader):
    def get_source(self, environment: Environment, template: str) -> tuple[str, str, Callable[[], bool]]:
        try:
            return super().get_source(environment, template)
        except UnicodeError as error:
            raise InputError(f"The template {template} cannot be read. Save it as UTF-8.") from error


def templates_in(folders: list[Path]) -> Templates:
    pages = Environment(
        loader=Loader(folders, encoding="utf-8-sig"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        optimized=False,  # each template is rendered once, so folding constants only costs time
    )
    pages.filters |= FILTERS
    return Templates(pages.overlay(finalize=text), pages)


def markdown_of(templates: Templates, findings: Findings) -> str:
    sections = [name for name in templates.prose.list_templates() if SECTION.fullmatch(name)]
    article = templates.prose.get_template("article.md")
    markdown = article.render(_variables(templates, findings), sections=sections)
    return re.sub(r"\n{3,}", "\n\n", markdown).strip() + "\n"


def filled(findings: Findings, numbers_json: str, folders: list[Path]) -> tuple[str, str]:
    """The page and the Markdown."""
    templates = templates_in(folders)
    try:
        markdown = markdown_of(templates, findings)
        html = templates.pages.get_template("page.html").render(
            _variables(templates, findings),
            body=body_of(markdown, findings.figures),
            numbers_json=Markup(numbers_json.replace("<", "\\u003c")),
        )
    except Exception as error:  # a template can raise anything that Python can
        place = _place_of(error, folders)
        if place is None or isinstance(error, InputError):
            raise
        reason = error.message if isinstance(error, TemplateSyntaxError) else error
        raise InputError(f"{place}: {reason}") from error
    return html + "\n", markdown


def _variables(templates: Templates, findings: Findings) -> dict[str, Any]:
    variables = variables_of(findings)
    macros = templates.prose.get_template("macros.md").make_module(variables)
    return variables | {name: value for name, value in vars(macros).items() if not name.startswith("_")}


def _place_of(error: Exception, folders: list[Path]) -> str | None:
    """The innermost line of a template that led to the error, the user's own templates first."""
    if isinstance(error, FormulaError):
        places = [
            (path, number)
            for folder in folders
            for path in sorted(folder.rglob("*.md"))
            for number, line in enumerate(path.read_text("utf-8").splitlines(), 1)
            if error.formula.splitlines()[0] in line
        ] or [(folders[0], 0)]
    else:
        # Jinja rewrites tracebacks so that their frames name the templates.
        frames = reversed(traceback.extract_tb(error.__traceback__))
        places = [(Path(frame.filename), frame.lineno or 0) for frame in frames]
    found = ((path, line) for folder in folders for path, line in places if path.is_relative_to(folder))
    return next((f"{path}, line {line}" if line else str(path) for path, line in found), None)
