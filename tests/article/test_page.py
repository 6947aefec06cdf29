"""The page as a browser shows it."""

import json
import re

import pandas as pd
import pytest

import recgraph
from article.gallery import LOGS, article_of, findings_of, rated, with_tastes
from recgraph.findings.figures import FIGURE_NAMES
from recgraph.store.record import record_of, to_json

TITLES = ["</script>", "<img src=x>", "M*A*S*H", "Ba$$in", "a|b", "{{ 7*7 }}", "_x", "千と千尋", "W" * 500]
CONTRAST = """element => {
    const luminance = color => color.match(/[\\d.]+/g).slice(0, 3).map(value => value / 255)
        .map(value => value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4)
        .reduce((sum, value, channel) => sum + value * [0.2126, 0.7152, 0.0722][channel], 0.05);
    const ratio = luminance(getComputedStyle(element).color)
        / luminance(getComputedStyle(document.documentElement).backgroundColor);
    return Math.max(ratio, 1 / ratio);
}"""

TEXT_SIZES = "all => all.map(text => parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a)"

NUMBERED = re.compile(r"(?:Figure|Table) \d+")
IS_ON_TOP = """element => {
    const box = element.getBoundingClientRect(), middle = (box.left + box.right) / 2;
    return [box.top + 2, box.bottom - 2].every(y => element.contains(document.elementFromPoint(middle, y)));
}"""


def is_in_view(element):
    """Whether it is on the screen from its top to its bottom, and nothing covers it."""
    return element.evaluate(IS_ON_TOP)


@pytest.fixture(scope="module")
def opened(browser, tmp_path_factory):
    """Opens a page with JavaScript off, and gives it with the requests that it made."""

    def open_page(html, width=1200, scheme="light", height=680):
        file = tmp_path_factory.mktemp("page") / "index.html"
        file.write_text(html, "utf-8")
        screen = {"width": width, "height": height}
        page = browser.new_page(viewport=screen, color_scheme=scheme, offline=True, java_script_enabled=False)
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
        == len(FIGURE_NAMES)
    )
    for link in page.locator("nav li a").all():
        assert page.locator(link.get_attribute("href")).text_content() == link.text_content()


def test_every_internal_link_leads_to_what_it_names(opened, sample):
    page, _ = opened(sample, 1366)
    ids = page.locator("[id]").evaluate_all("all => all.map(element => element.id)")
    assert len(ids) == len(set(ids))
    links = page.locator("a[href^='#']:visible").all()
    assert len(links) > 50
    for link in links:
        address, words = link.get_attribute("href"), link.text_content()
        link.press("Enter")
        target = page.locator(":target")
        assert f"#{target.get_attribute('id')}" == address
        assert 0 <= target.bounding_box()["y"] < 680
        if NUMBERED.fullmatch(words):
            assert target.locator("figcaption").text_content().startswith(f"{words}.")


@pytest.mark.parametrize("log", LOGS)
def test_no_link_leads_nowhere_whatever_the_log(log):
    article = article_of(findings_of(log))
    assert set(re.findall('href="#(.*?)"', article.html)) <= set(re.findall(' id="(.*?)"', article.html))
    mentioned = re.findall(r"\]\(#((?:figure|table)-.*?)\)", article.markdown)
    assert set(mentioned) <= set(re.findall('<a id="(.*?)">', article.markdown))


def test_every_heading_figure_and_table_has_a_link_and_every_mention_is_one(opened, sample):
    page, _ = opened(sample)
    links_to_itself = "all => all.map(each => Boolean(each.querySelector(`a[href='#${each.id}']`)))"
    assert set(page.locator("h1, h2, h3, figure").evaluate_all(links_to_itself)) == {True}
    linked = " ".join(page.locator("a").all_text_contents())
    assert NUMBERED.findall(page.locator("article").text_content()) == NUMBERED.findall(linked)


@pytest.mark.parametrize("width", [360, 1366])
def test_the_contents_are_within_reach_from_the_end(opened, sample, width):
    page, _ = opened(sample, width)
    page.locator("pre").last.scroll_into_view_if_needed()
    button = page.locator(".to-contents")
    if button.is_visible():
        assert is_in_view(button)
        button.click()
    assert all(is_in_view(link) for link in page.locator("nav a").all())


def test_the_numbers_can_be_downloaded_from_the_page_alone(opened, sample):
    page, requests = opened(sample)
    for words in ("numbers.json", "Download the numbers"):
        with page.expect_download() as started:
            page.get_by_role("link", name=words).first.click()
        assert started.value.suggested_filename == "numbers.json"
        assert started.value.path().read_text("utf-8") == to_json(record_of(findings_of("sample")))
    assert requests == []


@pytest.mark.parametrize("width", [360, 1366])
def test_a_long_table_keeps_its_header_and_its_names_in_view(opened, sample, width):
    page, _ = opened(sample, width, height=500)
    table = page.locator("table:has(tr:nth-child(20))").first
    table.locator("td").last.evaluate("cell => cell.scrollIntoView({block: 'end', inline: 'end'})")
    assert not is_in_view(table.locator("td").first)
    for cell in table.locator("th").first, table.locator("th").last, table.locator("td:first-child").last:
        assert is_in_view(cell)


@pytest.mark.parametrize("log", ["sample", "drifting"])  # the second has all three pieces of advice
def test_a_laptops_first_screen_holds_the_whole_opening(opened, log):
    page, _ = opened(article_of(findings_of(log)).html, 1366)  # 680 px of its 768 are left by the browser
    paragraphs = page.locator("article > p:has(~ nav)").all()
    assert all(map(is_in_view, paragraphs))
    assert "For lists" in paragraphs[1].inner_text()
    assert "What to do" in paragraphs[-1].inner_text()


def test_print_cuts_no_table_short(opened, sample):
    page, _ = opened(sample, 700)  # about the width of a sheet within its margins
    page.emulate_media(media="print")
    whole = "all => all.map(it => it.scrollWidth <= it.clientWidth && it.scrollHeight <= it.clientHeight)"
    assert set(page.locator(".scrolls").evaluate_all(whole)) == {True}
    assert page.locator("nav:visible, .to-contents:visible").count() == 0


@pytest.mark.parametrize("width", [600, 688])  # the second is an A4 sheet within its margins
def test_no_figure_prints_under_seven_points(opened, sample, width):
    page, _ = opened(sample, width)
    page.emulate_media(media="print")
    assert min(page.locator("svg text").evaluate_all(TEXT_SIZES)) * 72 / 96 >= 7
    assert page.evaluate("document.documentElement.scrollWidth") <= width


@pytest.mark.parametrize("width", [360, 940])
def test_the_button_for_the_contents_covers_no_cell(opened, sample, width):
    page, _ = opened(sample, width)
    page.locator("table:has(tr:nth-child(20))").first.locator("tr").nth(10).evaluate(
        "row => row.scrollIntoView({block: 'end'})"
    )
    box = page.locator(".to-contents").bounding_box()
    for x in (box["x"] + 8, box["x"] + box["width"] - 8):
        at_button = f"document.elementFromPoint({x}, {box['y'] + box['height'] / 2})"
        assert page.evaluate(f"{at_button}.closest('figure')?.className") == "table"


def test_figures_follow_dark_mode(opened, sample):
    paints = """all => all.map(it => getComputedStyle(it)).flatMap(style => [style.fill, style.stroke])"""
    light, dark = (
        set(opened(sample, scheme=scheme)[0].locator("svg :is(text, use, g > path)").evaluate_all(paints))
        for scheme in ("light", "dark")
    )
    assert len(light) > 15
    assert light & dark == {"none"}


def test_formulas_are_laid_out(opened, sample):
    page, _ = opened(sample)
    above, below = (part.bounding_box() for part in page.locator("mfrac").first.locator("> *").all())
    assert above["y"] + above["height"] <= below["y"]
    assert "$" not in page.locator("article").inner_text()


@pytest.mark.parametrize("width", [360, 700, 940, 1280])
def test_nothing_scrolls_sideways_and_figures_stay_legible(opened, sample, width):
    page, _ = opened(sample, width)
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    assert page.locator("math[display]").evaluate_all("all => all.every(m => m.scrollWidth <= m.clientWidth)")
    assert min(page.locator("svg text").evaluate_all(TEXT_SIZES)) >= 10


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
    assert f"a node for every user and every {noun}" in page.locator("article").inner_text()
    assert noun in page.locator("[role=img]").first.get_attribute("aria-label")
    assert page.locator("img, i, a[href='y']").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
