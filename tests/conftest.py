import gzip
import os
import random
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import settings

from recgraph.cli.commands import main

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")

CHECKOUT = Path(__file__).parents[1]
REAL_DATA = os.environ.get("RECGRAPH_DATA")
os.environ["RECGRAPH_OFFLINE"] = "1"


@pytest.hookimpl(tryfirst=True)  # before -m chooses
def pytest_collection_modifyitems(items):
    for test in items:
        if "real_data" in test.fixturenames:
            test.add_marker("real_data")


@pytest.fixture(scope="session", autouse=True)
def _cache_of_this_run(tmp_path_factory):
    """No test reads or fills the cache of the person who runs it."""
    os.environ["RECGRAPH_CACHE"] = str(tmp_path_factory.mktemp("cache"))


@pytest.fixture(scope="session")
def real_data():
    """A function from a name to its path under RECGRAPH_DATA. It skips the test where that is missing."""

    def find(name):
        if REAL_DATA:
            for path in (Path(REAL_DATA, name), Path(REAL_DATA, f"{name}.zip")):  # a download stays zipped
                if path.exists():
                    return path.resolve()
        pytest.skip(f"{name} may not be redistributed: set RECGRAPH_DATA to a folder that holds it")

    return find


@pytest.fixture(scope="session")
def made_up_log():
    """A function that gives the lines of a seeded CSV log with ratings and times, the header first."""

    def lines(users=24, items=16, each=6):
        chance = random.Random(0)
        return ["user,item,rating,timestamp\n"] + [
            f"u{user},i{item},{chance.randint(1, 5)},{1_600_000_000 + chance.randrange(10**7)}\n"
            for user in range(users)
            for item in sorted({int(items * chance.random() ** 2) for _ in range(each)})
        ]

    return lines


@pytest.fixture(scope="session")
def long_log(tmp_path_factory):
    """A gzipped log of two million rows, which takes long enough to read that it can be interrupted."""
    path = tmp_path_factory.mktemp("long") / "long.csv.gz"
    rows = "".join(f"u{row % 997},i{row % 1009}\n" for row in range(100_000))
    path.write_bytes(gzip.compress(b"user,item\n" + rows.encode() * 20, compresslevel=1))
    return path


@pytest.fixture
def stop_while_reading(tmp_path, start_python):
    """A function that runs Python, and signals it once a copy of the log is in its temporary folder.

    It gives the status, the output and what is left in that folder.
    """
    if sys.platform == "win32":
        pytest.skip("Windows cannot send a signal to one process")
    scratch = tmp_path / "scratch"
    scratch.mkdir()

    def heed_signals():  # a background job starts with them ignored
        for number in (signal.SIGINT, signal.SIGHUP):
            signal.signal(number, signal.SIG_DFL)

    def stop(number, *words):
        with start_python(*words, variables={"TMPDIR": str(scratch)}, preexec_fn=heed_signals) as process:
            while not any(names for folder, _, names in os.walk(scratch) if folder != str(scratch)):
                assert process.poll() is None, process.stderr.read()
                time.sleep(0.002)
            process.send_signal(number)
            out, err = process.communicate()
        return SimpleNamespace(status=process.returncode, out=out, err=err, left=list(scratch.iterdir()))

    return stop


@pytest.fixture
def workspace(tmp_path, monkeypatch, made_up_log):
    """A working folder with a small log.csv in it. Tests share a cache, so it is measured only once."""
    folder = tmp_path / "workspace"
    folder.mkdir()
    (folder / "log.csv").write_text("".join(made_up_log()))
    monkeypatch.chdir(folder)
    return folder


@pytest.fixture
def run(capsys):
    """A function that runs a command in this process, and gives its status, out and err."""

    def command(*words):
        status = main([str(word) for word in words])
        out, err = capsys.readouterr()
        return SimpleNamespace(status=status, out=out, err=err)

    return command


@pytest.fixture(scope="session")
def start_python():
    """A function that starts Python in a new process that imports this checkout's recgraph."""

    def start(*words, variables=None, **how):
        environment = os.environ | {"PYTHONPATH": str(CHECKOUT / "src"), "PYTHONUTF8": "1"}
        how = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"} | how
        return subprocess.Popen(
            [sys.executable, *map(str, words)], env=environment | (variables or {}), **how
        )

    return start


@pytest.fixture(scope="session")
def run_python(start_python):
    """A function that runs such a process to its end, and gives its returncode, stdout and stderr."""

    def command(*words, **variables):
        with start_python(*words, variables=variables) as process:
            out, err = process.communicate()
        return subprocess.CompletedProcess(process.args, process.returncode, out, err)

    return command


@pytest.fixture
def clone(tmp_path):
    """A copy of the checkout to edit and build in. It keeps __pycache__, with the compiled kernels."""
    folder = tmp_path / "clone"
    for name in ("src", "templates"):
        shutil.copytree(CHECKOUT / name, folder / name)
    for name in ("build.py", "pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(CHECKOUT / name, folder)
    return folder


@pytest.fixture(scope="session")
def bytes_under():
    """A function from a folder to the bytes of each file in it, hidden ones too."""

    def read(folder):
        files = (path for path in Path(folder).rglob("*") if path.is_file())
        return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}

    return read


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api")
    with playwright.sync_playwright() as driver:
        chromium = shutil.which("chromium") or shutil.which(driver.chromium.executable_path)
        if not chromium:
            pytest.skip("Chromium is not installed: put `chromium` on the PATH")
        yield driver.chromium.launch(executable_path=chromium)
