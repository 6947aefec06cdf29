"""build.py and the wheel: recgraph as someone first meets it."""

import json
import shutil
import zipfile
from pathlib import Path

import pytest

from recgraph.cli.commands import main


def dataset_in(folder):
    return json.loads((folder / "report/numbers.json").read_text())["dataset"]["name"]


@pytest.fixture
def launcher(tmp_path, workspace, monkeypatch):
    """Where a checkout's build.py would be, on a machine that cannot have ML-1M."""
    monkeypatch.setenv("RECGRAPH_DATA", str(tmp_path / "nothing-here"))
    (tmp_path / "checkout").mkdir()
    return tmp_path / "checkout" / "build.py"


def test_without_ml_1m_the_sample_is_built_beside_the_report(launcher, capsys):
    assert main([], launcher) == 0
    assert "RECGRAPH_OFFLINE forbids downloads" in capsys.readouterr().err
    assert [path.name for path in launcher.parent.iterdir()] == ["out"]
    assert dataset_in(launcher.parent / "out/sample") == "sample"


def test_data_that_the_settings_file_names_never_falls_back(launcher):
    launcher.with_name("recgraph.toml").write_text('data = "ml-1m"')
    assert main([], launcher) == 2


def test_with_no_arguments_the_checkouts_own_report_is_built(launcher):
    shutil.copy("log.csv", launcher.parent)
    launcher.with_name("recgraph.toml").write_text('data = "log.csv"')
    Path("recgraph.toml").write_text('data = "private.csv"')
    assert main(["--title", "Ours"], launcher) == 0
    assert dataset_in(launcher.parent) == "log"


@pytest.mark.parametrize("words", [["log.csv"], ["--k", "3"]])
def test_data_or_a_measuring_option_leaves_the_checkouts_report_alone(launcher, monkeypatch, words):
    shutil.copy("log.csv", launcher.parent)
    monkeypatch.chdir(launcher.parent)
    Path("recgraph.toml").write_text('data = "log.csv"')
    assert main(words, launcher) == 0
    assert dataset_in(Path("out/log")) == "log"
    assert not Path("report").exists()


def test_without_packages_the_command_that_installs_them_is_printed(workspace, clone, run_python):
    result = run_python("-S", clone / "build.py")
    assert result.returncode == 2
    assert f'-m pip install -r "{clone}/requirements.txt"' in result.stderr
    assert "Traceback" not in result.stderr


def test_a_package_that_only_measuring_needs_is_named_where_it_is_missing(workspace, clone, run_python):
    (clone / "src/numba.py").write_text(
        "raise ModuleNotFoundError(\"No module named 'numba'\", name='numba')"
    )
    result = run_python(clone / "build.py", "log.csv", "--no-cache")
    assert result.returncode == 2
    assert result.stderr.startswith("No module named 'numba'. This installs every package")


def test_a_read_only_install_with_no_home_builds(workspace, clone, run_python, monkeypatch):
    """A file stands wherever a folder would be made, since permissions do not bind a container's root."""
    for module in list(clone.rglob("__init__.py")):
        shutil.rmtree(module.with_name("__pycache__"), ignore_errors=True)
        module.with_name("__pycache__").touch()
    for name in ("RECGRAPH_CACHE", "NUMBA_CACHE_DIR", "XDG_CACHE_HOME", "XDG_CONFIG_HOME"):
        monkeypatch.delenv(name, raising=False)
    result = run_python(clone / "build.py", "log.csv", HOME=str(clone / "LICENSE"))
    assert result.returncode == 0, result.stderr
    assert dataset_in(Path("out/log")) == "log"


def test_the_wheel_holds_the_templates_and_the_sample_and_finds_them(
    tmp_path, clone, run_python, monkeypatch, bytes_under
):
    monkeypatch.chdir(clone)
    assert run_python("-m", "hatchling", "build", "--target", "wheel").returncode == 0
    installed = tmp_path / "installed"
    with zipfile.ZipFile(next(clone.glob("dist/*.whl"))) as wheel:
        wheel.extractall(installed)
    assert bytes_under(installed / "recgraph/templates") == bytes_under(clone / "templates")

    monkeypatch.chdir(installed)
    places = (
        "from recgraph import article, settings; from recgraph.data.sources.locating import locate;"
        "print(article.BUILT_IN_TEMPLATES, *locate(settings.Settings(data='sample')).files, sep='\\n')"
    )
    found = [Path(line) for line in run_python("-c", places).stdout.splitlines()]
    assert len(found) == 3
    assert all(path.exists() and path.is_relative_to(installed) for path in found)
