from pathlib import Path

import pytest
from typer.testing import CliRunner

from mmcli.cli.main import app


@pytest.fixture(scope="session")
def shared_data():
    """The benchmarks and acceptance cases, which live beside the checkout."""
    folder = Path(__file__).parents[2] / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("needs the benchmark data in ../shared/data")
    return folder


@pytest.fixture
def mmcli(tmp_path, monkeypatch):
    """Runs the command line in an empty folder: `mmcli("query", "a or b", stdin=...)`."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, stdin=None):
        return CliRunner().invoke(app, [str(argument) for argument in arguments], stdin, catch_exceptions=False)

    return run
