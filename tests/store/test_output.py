import errno
import io
import json
import os
import shutil
from pathlib import Path
from xml.etree import ElementTree

import pytest
from PIL import Image

from recgraph import InputError
from recgraph.article import Article
from recgraph.findings.figures import Figure
from recgraph.store.report_files import write_report
from recgraph.store.writing import write_all

OUT = Path("site")
KILLED_BUILD = """
import os, sys
from recgraph.cli.commands import main

call, calls_left = sys.argv[1], int(sys.argv[2])
original = getattr(os, call)

def die_in_time(*arguments):
    global calls_left
    if not calls_left:
        os._exit(9)  # as under a kill, nothing gets to clean up
    calls_left -= 1
    original(*arguments)

setattr(os, call, die_in_time)
main(sys.argv[3:])
"""


def write(version, figures=("degrees", "lorenz"), out=OUT, pdf=None):
    png = io.BytesIO()
    Image.new("L", (version, 1)).save(png, "PNG")
    figure = Figure((), f'<?xml version="1.0"?>\n<svg><text>{version}</text></svg>\n', png.getvalue(), pdf)
    numbers = {"format": 1, "dataset": {"fingerprint": version}, "numbers": {}, "claims": {}}
    article = Article(f"<html>{version}</html>\n", f"# {version}\n")
    write_report(out, article, json.dumps(numbers), dict.fromkeys(figures, figure))


def test_marked_files_are_still_valid(workspace):
    write(3)
    Image.open(OUT / "figures/degrees.png").verify()
    assert ElementTree.parse(OUT / "figures/degrees.svg").findtext("text") == "3"
    assert (OUT / "report/index.html").read_text().endswith("</html>\n")


def test_a_pdf_is_replaced_and_goes_when_it_is_no_longer_asked_for(workspace):
    for version in (1, 2):
        write(version, pdf=b"%%PDF-1.%d\ntrailer\n<< >>\nstartxref\n9\n%%%%EOF\n" % version)
    marked = (OUT / "figures/lorenz.pdf").read_bytes()
    assert marked.startswith(b"%PDF-1.2\ntrailer\n<< >>\n% recgraph wrote")
    assert marked.endswith(b".\nstartxref\n9\n%%EOF\n")
    (OUT / "figures/for-the-paper.pdf").write_bytes(marked)
    write(3)
    assert [path.name for path in OUT.glob("figures/*.pdf")] == ["for-the-paper.pdf"]


def test_a_figure_that_is_no_longer_drawn_goes_and_other_files_stay(workspace, bytes_under):
    write(1)
    theirs = {"figures/logo.png": b"logo", "figures/tradeoff.svg": b"<svg/>", "report/notes.md": b"notes"}
    theirs["figures/lorenz-2026.png"] = (OUT / "figures/lorenz.png").read_bytes()
    for name, content in theirs.items():
        (OUT / name).write_bytes(content)
    write(2, ["degrees"])
    write(2, ["degrees"], Path("fresh"))
    assert bytes_under(OUT) == bytes_under("fresh") | theirs


@pytest.mark.parametrize(
    "name", ["report/index.html", "report/article.md", "report/numbers.json", "figures/lorenz.png"]
)
def test_someone_elses_file_is_never_replaced(workspace, bytes_under, name):
    (OUT / name).parent.mkdir(parents=True)
    (OUT / name).write_bytes(b'{"mine": 1}')
    with pytest.raises(InputError, match=f"{Path(name).name} is in the way"):
        write(1)
    assert bytes_under(OUT) == {name: b'{"mine": 1}'}


def test_a_folder_in_a_files_place_changes_nothing(workspace, bytes_under):
    (OUT / "report/numbers.json").mkdir(parents=True)
    with pytest.raises(InputError, match="is in the way"):
        write(1)
    assert bytes_under(OUT) == {}


def test_half_a_report_and_a_merge_conflict_are_still_known(workspace, bytes_under):
    write(1)
    shutil.rmtree(OUT / "figures")
    numbers = OUT / "report/numbers.json"
    numbers.write_text("<<<<<<< HEAD\n" + numbers.read_text())
    write(2)
    write(2, out=Path("fresh"))
    assert bytes_under(OUT) == bytes_under("fresh")


def test_a_file_with_the_right_bytes_is_not_touched(workspace):
    write(1)
    os.utime(OUT / "report/index.html", (1, 1))
    write(1)
    assert (OUT / "report/index.html").stat().st_mtime == 1


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such permissions")
def test_a_private_file_stays_private(workspace):
    write(1)
    (OUT / "report/index.html").chmod(0o600)
    write(2)
    assert (OUT / "report/index.html").stat().st_mode & 0o777 == 0o600


def test_numbers_json_is_renamed_last(workspace, monkeypatch):
    renamed = []
    monkeypatch.setattr(Path, "replace", lambda staged, path: renamed.append(path.name))
    write(1)
    assert (len(renamed), renamed[-1]) == (7, "numbers.json")


@pytest.mark.parametrize("files_that_fit", [0, 3, 6])
def test_a_full_disk_changes_nothing(workspace, monkeypatch, bytes_under, files_that_fit):
    write(1)
    before = bytes_under(OUT)
    room = iter(range(files_that_fit))

    def flush_to_a_small_disk(descriptor):
        if next(room, None) is None:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", flush_to_a_small_disk)
        with pytest.raises(InputError, match=r"Cannot write site.*No space left"):
            write(2)
        with pytest.raises(InputError):
            write(2, out=Path("new/site"))
    assert bytes_under(OUT) == before
    assert not Path("new").exists()
    write(2)
    write(2, out=Path("fresh"))
    assert bytes_under(OUT) == bytes_under("fresh")


@pytest.mark.parametrize(("call", "calls_that_succeed"), [("fsync", 2), ("replace", 1), ("replace", 4)])
def test_after_a_kill_each_file_is_whole_and_the_next_build_is_right(
    workspace, run, run_python, bytes_under, call, calls_that_succeed
):
    rebuild = "build", "log.csv", "--k", "3", "--out"
    write(1)
    old = bytes_under(OUT)
    run(*rebuild, "fresh")
    new = bytes_under("fresh")
    run_python("-m", "recgraph", *rebuild, "fresh")  # so that the calls counted are not the cache's

    assert run_python("-c", KILLED_BUILD, call, calls_that_succeed, *rebuild, OUT).returncode == 9
    left = bytes_under(OUT)
    assert any(name.endswith(".part") for name in left)
    assert all(left[name] in (old.get(name), new.get(name)) for name in left if not name.endswith(".part"))
    assert left["report/numbers.json"] == old["report/numbers.json"]

    assert run(*rebuild, OUT).status == 0
    assert bytes_under(OUT) == new


def test_what_a_running_build_has_staged_is_left_alone(workspace):
    def chunks_with_a_build_in_between():
        yield b"first "
        write_all({Path("other"): [b"other"]}, may_replace=Path.is_file)
        yield b"second"

    write_all({Path("file"): chunks_with_a_build_in_between()}, may_replace=Path.is_file)
    assert Path("file").read_bytes() == b"first second"
