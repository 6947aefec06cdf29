"""The built-in templates are compiled once, and never served stale."""

import os

import pytest
from jinja2 import Environment

from recgraph.article import compiled
from recgraph.article.templating import templates_in


@pytest.fixture
def install(tmp_path, monkeypatch):
    """A stand-in for the package, with one template and one module."""
    for folder in ("article", "templates", "mine"):
        (tmp_path / folder).mkdir()
    (tmp_path / "templates" / "a.md").write_text("{{ 'a' ~ star }}")
    (tmp_path / "text.py").touch()
    monkeypatch.setattr(compiled, "HERE", tmp_path / "article")
    monkeypatch.setattr(compiled, "FOLDER", tmp_path / "article" / "__pycache__")
    monkeypatch.setattr(compiled, "BUILT_IN_TEMPLATES", tmp_path / "templates")
    return tmp_path


@pytest.fixture
def compilations(monkeypatch):
    sources, compile_ = [], Environment.compile
    monkeypatch.setattr(Environment, "compile", lambda *given: sources.append(given[1]) or compile_(*given))
    return sources


def rendered(install, kind="prose"):
    templates = templates_in([install / "mine", install / "templates"])
    return getattr(templates, kind).get_template("a.md").render(star="*")


def test_a_template_is_compiled_again_only_when_it_or_the_code_changes(install, compilations):
    assert [rendered(install), rendered(install), len(compilations)] == ["a&#42;", "a&#42;", 1]
    os.utime(install / "text.py", (0, 0))
    assert [rendered(install), len(compilations)] == ["a&#42;", 2]
    (install / "templates" / "a.md").write_text("b")
    assert rendered(install) == "b"


def test_prose_and_pages_keep_their_own_escapes(install):
    assert [rendered(install), rendered(install, "pages")] == ["a&#42;", "a*"]


def test_the_users_templates_are_not_stored(install):
    (install / "mine" / "a.md").write_text("private")
    assert rendered(install) == "private"
    assert not compiled.FOLDER.exists()


def test_rendering_needs_no_place_to_store_them(install, monkeypatch):
    monkeypatch.setattr(compiled, "FOLDER", install / "text.py" / "not a folder")
    assert rendered(install) == "a&#42;"
