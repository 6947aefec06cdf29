"""Writing the files of a report, and recognising them in a later build.

Each file carries a mark: a comment that gives the file's name and says that recgraph wrote it. Unlike a
separate list of files, a mark survives a killed build, a clone and a partial copy. A figure that someone
saved under another name no longer matches its mark, so it is never replaced or removed.
"""

import zlib
from collections.abc import Mapping
from pathlib import Path

from recgraph.article import Article
from recgraph.errors import InputError
from recgraph.findings.figures import Figure
from recgraph.store.writing import require_replaceable, require_writable, write_all, writing

PAGE = Path("report/index.html")
MARKDOWN = Path("report/article.md")
NUMBERS = Path("report/numbers.json")
FIGURES = Path("figures")
IMAGE_SUFFIXES = ".svg", ".png", ".jpg", ".jpeg", ".pdf"


def out_folder(chosen: str | None, dataset_name: str) -> Path:
    """Return the folder that holds report/ and figures/."""
    out = Path(chosen) if chosen else Path("out", dataset_name)
    if out.exists() and not out.is_dir():
        raise InputError(f"{out} is not a folder. --out takes the folder for report/ and figures/.")
    return out


def require_room_for_report(out: Path) -> None:
    """Raise `InputError` before any measuring, if it is already clear that the report cannot be written."""
    for folder in (NUMBERS.parent, FIGURES):
        require_writable(out / folder)
    for path in (PAGE, MARKDOWN, NUMBERS):
        require_replaceable(out / path, _is_ours)


def write_report(out: Path, article: Article, numbers_json: str, figures: Mapping[str, Figure]) -> None:
    """Write the report's files, and remove the figures of an earlier build that it no longer has."""
    unmarked = {FIGURES / name: content for name, content in article.images.items()}
    for name, figure in figures.items():
        unmarked[FIGURES / f"{name}.svg"] = figure.svg.encode()
        unmarked[FIGURES / f"{name}.png"] = figure.png
        if figure.pdf:
            unmarked[FIGURES / f"{name}.pdf"] = figure.pdf
    unmarked |= {MARKDOWN: article.markdown.encode(), PAGE: article.html.encode()}
    contents = {out / path: _marked(path, body) for path, body in unmarked.items()}
    contents[out / NUMBERS] = [numbers_json.encode()]  # written last, so if it is new, every other file is
    write_all(contents, may_replace=_is_ours)

    for path in (out / FIGURES).glob("*"):
        if path.suffix in IMAGE_SUFFIXES and path not in contents and _is_ours(path):
            with writing(path):
                path.unlink(missing_ok=True)


def _mark(path: Path) -> bytes:
    # Reports on people's disks hold these words. Change them, and builds will refuse to replace those.
    return f"recgraph wrote this {path.name}, and the next build replaces it.".encode(errors="replace")


def _marked(path: Path, body: bytes) -> list[bytes]:
    """Return the file's pieces, with its mark as a comment in the file's own format."""
    comment = b"<!-- " + _mark(path) + b" -->\n"
    if path.suffix == ".md":
        return [body, b"\n", comment]
    if path.suffix == ".png":
        text = b"Comment\0" + _mark(path)
        chunk = len(text).to_bytes(4) + b"tEXt" + text + zlib.crc32(b"tEXt" + text).to_bytes(4)
        last_chunk = body.rfind(b"IEND") - 4  # its length comes before its name
        return [body[:last_chunk], chunk, body[last_chunk:]]
    if path.suffix == ".pdf":
        before, keyword, after = body.rpartition(b"startxref")  # past every offset that the file records
        return [before, b"% " + _mark(path) + b"\n", keyword, after]
    if path.suffix in (".jpg", ".jpeg"):
        return [body, _mark(path)]  # nothing reads past the end of the picture
    before, closing_tag, after = body.rpartition(f"</{path.suffix[1:]}>".encode())
    return [before, comment, closing_tag, after]


def _is_ours(path: Path) -> bool:
    try:
        body = b"" if path.is_symlink() or not path.is_file() else path.read_bytes()
    except OSError:
        return False
    if path.name == NUMBERS.name:  # JSON has no comments. Its keys outlast even a merge conflict.
        return all(key in body for key in (b'"claims"', b'"fingerprint"', b'"format"', b'"numbers"'))
    return _mark(path) in body
