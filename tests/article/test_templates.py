import re

import pytest
from jinja2 import nodes

from article.gallery import TEMPLATES, article_of, findings_of
from recgraph.article import BUILT_IN_TEMPLATES
from recgraph.errors import InputError

NUMBER = re.compile(
    r"(?<![a-z])\d|\b(four|five|six|seven|eight|nine|ten|twenty|dozen|hundred|thousand|million)\b", re.I
)
ALLOWED = re.compile(
    r"\$\$.*?\$\$|\$[^$\n]+\$"  # formulas
    r"|\]\(https://[^)]*\)"  # the addresses of sources
    r"|\b(19|20)\d\d\b"  # years
    r"|\b([Oo]f|in) 100\b"  # the unit of counts, as "per cent" is that of shares
    r"|each event weighs 1\b",  # a definition
    re.S,
)


def typed_numbers(source):
    """Numbers in the text, in strings that are printed, or printed as they are."""
    tree = TEMPLATES.prose.parse(source)
    prose = "".join(node.data for node in tree.find_all(nodes.TemplateData))
    for node in tree.find_all((nodes.Output, nodes.Concat, nodes.CondExpr, nodes.Filter)):
        if isinstance(node, nodes.Filter):
            printed = [node.node]
        else:
            printed = [node.expr1, node.expr2] if isinstance(node, nodes.CondExpr) else node.nodes
        prose += "".join(f" {each.value}" for each in printed if isinstance(each, nodes.Const))
    prose += "".join(f" {node.value}" for node in tree.find_all(nodes.Const) if isinstance(node.value, str))
    return [match[0] for match in NUMBER.finditer(ALLOWED.sub("", prose))]


@pytest.mark.parametrize("path", sorted(BUILT_IN_TEMPLATES.rglob("*.md")), ids=lambda path: path.name)
def test_no_number_is_typed_into_the_prose(path):
    assert typed_numbers(path.read_text("utf-8")) == []


@pytest.mark.parametrize(
    "source",
    ["It has 6,040 users.", "The top twenty.", '{{ "7%" if a }}', "{{ 0.63|fixed(2) }}", "{{ a ~ 3 }}"],
)
def test_a_typed_number_would_be_found(source):
    assert typed_numbers(source)


def built_with(tmp_path, name, source):
    (tmp_path / "sections").mkdir(exist_ok=True)
    (tmp_path / name).write_text(source, "utf-8")
    return article_of(findings_of("tastes"), tmp_path)


def test_a_section_is_added_in_the_order_of_its_name(tmp_path):
    source = '## Ours\n\n{{ graph.users|counted(user) }}, {{ numbers["graph.users"] }}, $x^2$, $5 and $6.'
    article = built_with(tmp_path, "sections/15-ours.md", source)
    assert re.findall("^## (.*)", article.markdown, re.M)[:3] == ["In short", "Ours", "The log as a graph"]
    assert '<a href="#ours">Ours</a>' in article.html
    assert re.search(
        r"<p>500 users, 500, <span class=.unbroken.><math>.*</math>,</span> \$5 and \$6.</p>", article.html
    )


def test_the_examples_in_the_docs_work(tmp_path):
    docs = (BUILT_IN_TEMPLATES.parent / "docs" / "templates.md").read_text("utf-8")
    section = re.search(r"<<'END'\n(.*?)END\n", docs, re.S)[1]
    with_picture = re.search(r"```jinja\n(.*?)```", docs, re.S)[1]
    (tmp_path / "shelf.png").write_bytes(findings_of("tastes").figures["lorenz"].png)
    markdown = built_with(tmp_path, "sections/45-targets.md", section + with_picture).markdown
    assert re.search(r"Jaccard shows \d+% of our 200 items\.\nMuch of the attention goes to \*i1\*", markdown)
    assert "own-shelf.png" in markdown
    assert "| Model | Coverage ↑ | nDCG@10 ↑ |" in markdown


def test_a_long_title_is_shortened_and_keeps_its_full_text(tmp_path):
    html = built_with(tmp_path, "sections/15-ours.md", """{{ works(['"<b>' ~ "x" * 99]) }}""").html
    assert re.search(r'<em><span title="&#34;&#60;b&#62;x{99}">[^<>]*x…</span></em>', html)


def test_a_section_is_replaced_or_removed_by_its_name(tmp_path):
    assert "The log as a graph" not in built_with(tmp_path, "sections/20-graph.md", "").html


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("{{ numbers.items.gino }}", "there is no number 'items.gino'"),
        ("{{ numbers.items.gino|fixed(2) }}", "there is no number 'items.gino'"),
        ("{{ numbers.items }}", "items.gini"),
        ("{% if %}", "Expected an expression"),
        ("{{ 1|nonesuch }}", "nonesuch"),
        ("{{ 1 / 0 }}", "division by zero"),
        ("$\\frca{a}{b}$", "formula"),
        ('{{ interval(numbers.items, "nothing") }}', "items.nothing"),
    ],
)
def test_an_error_names_the_file_and_the_line(tmp_path, line, reason):
    with pytest.raises(InputError, match=rf"15-ours\.md, line 3: .*{re.escape(reason)}"):
        built_with(tmp_path, "sections/15-ours.md", f"## Ours\n\n{line}\n")


def test_a_template_that_is_not_utf_8_is_named(tmp_path):
    (tmp_path / "article.md").write_bytes("café".encode("cp1252"))
    with pytest.raises(InputError, match=r"article\.md.*UTF-8"):
        article_of(findings_of("tastes"), tmp_path)
