import os
import shutil
import signal
import subprocess
import sys
import time

import pytest

from hustings.cli import main
from hustings.fetching.fetch import fetch
from hustings.workspace.lock import hold
from tests.fetching.server import KEY

ONE = "97220_200504"


@pytest.fixture
def workspace(root, tmp_path, monkeypatch):
    folder = tmp_path / "workspace"
    folder.mkdir()
    for name in ("workspace.json", "dvc.yaml", "params.yaml"):
        shutil.copy(root / name, folder)
    monkeypatch.chdir(folder)
    monkeypatch.setattr(sys, "path", list(sys.path))
    monkeypatch.setenv("MANIFESTO_API_KEY", f"{KEY}\n")
    return folder


def test_the_defaults_select_nothing(settings):
    assert not settings.fetch.configured


def test_the_command_makes_the_folder_remembers_it_and_reports(server, workspace, data, capsys, contents):
    server.quota = 3
    assert main(["fetch", "--data", str(data), *server.options(also=[ONE, "97220_200102"])]) == 75
    assert "The quota is spent" in capsys.readouterr().out
    server.quota = 0
    assert main(["fetch"]) == 75
    assert "Nothing new" not in capsys.readouterr().out
    server.quota = None
    assert main(["fetch"]) == 0
    printed = capsys.readouterr().out
    assert f"Added: manifesto-project/texts/{ONE}.csv." in printed
    assert "Missing 1 (is not in this version of the corpus): 97220_200102." in printed
    assert KEY not in f"{printed} {contents(data)} {(workspace / 'params.yaml').read_text()}"


def test_a_failed_fetch_says_what_it_did(server, workspace, data, capsys):
    server.fail("partyfacts/ches.csv", 500)
    assert main(["fetch", "--data", str(data), *server.options(also=[ONE], sources=["partyfacts"])]) == 1
    printed = capsys.readouterr()
    assert "MPDataset_MPDS2024a" in printed.out.partition("Added:")[2]
    assert "The fetch failed" in printed.err


def test_the_sample_takes_no_downloads(server, workspace, tmp_path, capsys):
    sample = tmp_path / "sample"
    sample.mkdir()
    (sample / "INVENTED.md").touch()
    (workspace / "data").symlink_to(sample)
    for options in ([], ["--data", str(sample / "below")]):
        assert main(["fetch", *options, *server.options(also=[ONE])]) == 1
        assert "invented sample" in capsys.readouterr().err
    assert [path.name for path in sample.iterdir()] == ["INVENTED.md"]


def test_the_command_waits_its_turn(server, workspace, data, capsys):
    with hold(workspace):
        assert main(["fetch", "--data", str(data), *server.options(also=[ONE])]) == 1
    assert "in use" in capsys.readouterr().err
    assert not server.requests


def test_a_killed_fetch_leaves_whole_files_and_the_next_one_finishes(server, workspace, data, tmp_path, contents):
    server.files["vectors/wiki.de.vec"] = b"40000 1\n" + b"word 0.5\n" * 40_000
    selection = {"countries": ["Alderland"], "vectors": ["de"]}
    fetch(server.settings(**selection), tmp_path / "undisturbed", server.key)
    expected = contents(tmp_path / "undisturbed")
    server.requests.clear()
    server.fail("texts_and_annotations", "hang", times=1, after=1)
    server.fail("vectors/wiki.de.vec", "hang", times=1)
    arguments = ["fetch", "--data", str(data), *server.options(**selection)]

    def vectors_begun():
        return any(path.stat().st_size for path in tmp_path.glob(".corpus.fetch/*/wiki.de.vec"))

    for ready in (lambda: True, vectors_begun):
        with subprocess.Popen([sys.executable, "-m", "hustings", *arguments], stdout=subprocess.DEVNULL) as process:
            assert server.hanging.wait(60)
            assert any(ready() or time.sleep(0.02) for _ in range(500))
            os.kill(process.pid, signal.SIGKILL)
        server.hanging.clear()
        left = {name: content for name, content in contents(data).items() if name != "fetched.json"}
        assert left.items() < expected.items()
    assert main(arguments) == 0
    assert contents(data) == expected
    # Only the chunk that was under way is asked for twice.
    assert len(server.asked()) == len(set(server.asked())) + 10
    assert "Range" in server.requests[-1].headers
