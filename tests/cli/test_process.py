"""recgraph as a program: its exit statuses, its streams and its signals."""

import os
import signal
import sys
from pathlib import Path

import pytest

from diff.records import saved
from recgraph import pipeline

STOPPED_WHILE_A_THREAD_IS_BUSY = """
import signal, time
from concurrent.futures import ThreadPoolExecutor
from recgraph import pipeline
from recgraph.cli import main

def build(*arguments):
    with ThreadPoolExecutor() as threads:
        threads.submit(lambda: time.sleep(60) or print("the thread ran to its end"))
        try:
            signal.raise_signal(signal.SIGINT)
        finally:
            signal.raise_signal(signal.SIGTERM)
            print("cleaned up", flush=True)

signal.signal(signal.SIGINT, signal.default_int_handler)
pipeline.build = build
raise SystemExit(main())
"""
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="Windows starts processes in another way")


def test_a_crash_exits_3_and_shows_where_it_was(workspace, run, monkeypatch):
    monkeypatch.setattr(pipeline, "measure", lambda *arguments: 1 / 0)
    result = run("build", "log.csv")
    assert (result.status, result.out) == (3, "")
    assert pipeline.__file__ in result.err
    assert "ZeroDivisionError" in result.err


def test_an_import_that_fails_on_the_side_thread_shows_its_own_error(workspace, run_python):
    Path("numba.py").write_text("raise RuntimeError('numba is broken')")
    result = run_python("-m", "recgraph", "build", "log.csv", "--no-cache")
    assert result.returncode == 3
    assert "RuntimeError: numba is broken" in result.stderr
    assert "cannot import name" not in result.stderr


@pytest.mark.parametrize(
    ("name", "mode", "status"),
    [
        ("SIGINT", "--no-cache", 130),
        ("SIGTERM", "--no-cache", 143),
        ("SIGHUP", "--no-cache", 129),
        ("SIGTERM", "--watch", 143),
    ],
)
def test_a_signal_ends_a_build_quietly_and_leaves_no_copy_of_the_log(
    workspace, long_log, stop_while_reading, name, mode, status
):
    result = stop_while_reading(getattr(signal, name), "-m", "recgraph", "build", long_log, mode)
    assert (result.status, result.out, result.err, result.left) == (status, "", "", [])
    assert not Path("out").exists()


def test_a_second_signal_lets_the_clean_up_finish_and_no_thread_is_waited_for(workspace, run_python):
    result = run_python("-c", STOPPED_WHILE_A_THREAD_IS_BUSY, "build", "log.csv")
    assert (result.returncode, result.stdout, result.stderr) == (130, "cleaned up\n", "")


def test_redirected_output_is_utf_8_whatever_the_code_page(workspace, run_python):
    saved("a.json", {"graph.assortativity": -0.205}, name="Война")
    table = run_python("-m", "recgraph", "table", "a.json", "--only", "graph", PYTHONIOENCODING="cp1252")
    assert "| Война |" in table.stdout
    assert "−0.205" in table.stdout
    assert "Мир is neither" in run_python("-m", "recgraph", "table", "Мир", PYTHONIOENCODING="cp1252").stderr


@posix_only
@pytest.mark.parametrize("closed", ["from the start", "by its reader"])
def test_a_closed_standard_error_does_not_stop_a_build(workspace, run, start_python, closed):
    run("build", "log.csv", "--out", "cached")
    reader, writer = os.pipe()
    os.close(reader)
    how = {"preexec_fn": lambda: os.close(2)} if closed == "from the start" else {"stderr": writer}
    with start_python("-m", "recgraph", "build", "log.csv", **how) as process:
        out, _ = process.communicate()
    os.close(writer)
    assert process.returncode == 0
    assert out.startswith("log: 24 users")
    assert Path("out/log/report/index.html").exists()
