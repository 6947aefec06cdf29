"""The page as a browser shows it."""

import json

import pandas as pd
import pytest

import recgraph
from article.gallery import article_of, findings_of, rated, with_tastes

TITLES = ["</script>", "<img src=x>", "M*A*S*H", "Ba$$in", "a|b", "{{ 7*7 }}", "_x", "千と千尋", "W" * 500]
CONTRAST = """element => {
    const luminance = color => color.match(/[\\d.]+/g).slice(0, 3).map(value => value / 255)
        .map(value => value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4)
        .reduce((sum, value, channel) => sum + value * [0.2126, 0.7152, 0.0722][channel], 0.05);
    const ratio = luminance(getComputedStyle(element).color)
        / luminance(getComputedStyle(document.documentElement).backgroundColor);
    return Math.max(ratio, 1 / ratio);
}"""


@pytest.fixture(scope="module")
def opened(browser, tmp_path_factory):
    """Opens a page without JavaScript of its own, and gives it with the requests that it made."""

    def open_page(html, width=1200, scheme="light"):
        file = tmp_path_factory.mktemp("page") / "index.html"
        file.write_text(html, "utf-8")
        page = browser.new_page(viewport={"width": width, "height": 800}, color_scheme=scheme, offline=True)
        requests = []
        page.on("request", lambda request: requests.append(request.url))
        page.goto(file.as_uri())
        return page, [url for url in requests if url != file.as_uri()]

    return open_page


@pytest.fixture(scope="module")
def sample():
    return article_of(findings_of("sample")).html


def test_the_page_stands_alone(opened, sample):
    page, requests = opened(sample)
    assert requests == []
    assert len(sample.encode()) < 1_500_000
    assert page.locator("script:not([type='application/json'])").count() == 0
    assert json.loads(page.locator("#numbers").text_content())["numbers"]["graph.users"] == 671
    assert (
        page.locator("figure.plot [role=img][aria-label] svg").count()
        > page.locator("figure.plot").count()
        == 7
    )
    for link in page.locator("nav a").all():
        assert page.locator(link.get_attribute("href")).text_content() == link.text_content()


def test_formulas_are_laid_out(opened, sample):
    page, _ = opened(sample)
    above, below = (part.bounding_box() for part in page.locator("mfrac").first.locator("> *").all())
    assert above["y"] + above["height"] <= below["y"]
    assert "$" not in page.locator("article").inner_text()


@pytest.mark.parametrize("width", [360, 700, 1200])
def test_nothing_scrolls_sideways_and_figures_stay_legible(opened, sample, width):
    page, _ = opened(sample, width)
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    assert page.locator("math[display]").evaluate_all("all => all.every(m => m.scrollWidth <= m.clientWidth)")
    sizes = "all => all.map(text => parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a)"
    assert min(page.locator("svg text").evaluate_all(sizes)) >= 10


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_text_stands_out_from_the_paper(opened, sample, scheme):
    page, _ = opened(sample, scheme=scheme)
    for selector in ("p", "p a", "figcaption", "td", "nav li"):
        assert page.locator(selector).first.evaluate(CONTRAST) >= 4.5


@pytest.mark.parametrize("first", range(0, len(TITLES), 3))
def test_users_text_stays_text(opened, first):
    log = rated(with_tastes(200, 60))
    titles = TITLES[first:] + TITLES[:first]
    log["title"] = log["item"].map(
        dict(zip(log.drop_duplicates(["user", "item"])["item"].value_counts().index, titles, strict=False))
    )
    noun = "<i>*[x](y)*$"
    findings = recgraph.measure(
        pd.DataFrame(log), title=titles[1], author=titles[2][:20], nouns={"item": noun, "items": noun + "s"}
    )
    page, requests = opened(article_of(findings).html, width=360)
    assert requests == []
    assert page.title() == page.locator("h1").inner_text() == titles[1]
    assert titles[0] in page.locator("p em").all_inner_texts()
    assert titles[0] in page.locator("svg text").all_text_contents()
    assert f"every user and every {noun} a node" in page.locator("article").inner_text()
    assert noun in page.locator("[role=img]").first.get_attribute("aria-label")
    assert page.locator("img, i, a[href='y']").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
