import hashlib
import json
import os
import py_compile
import shutil
import subprocess
import sys
from datetime import date

import pytest
from dvc.repo import Repo

from hustings.cli import main
from hustings.errors import HustingsError
from hustings.workspace.create import init_workspace
from hustings.workspace.layout import RUN_VARIABLE
from hustings.workspace.lock import hold
from hustings.workspace.params import load_settings, set_settings
from hustings.workspace.publish import shelve, show
from hustings.workspace.session import enter


@pytest.fixture
def workspace(tmp_path, monkeypatch):
    init_workspace(tmp_path / "study")
    monkeypatch.chdir(tmp_path / "study")
    return tmp_path / "study"


def test_init_again_keeps_edits_and_adds_new_settings(workspace):
    params, graph = workspace / "params.yaml", workspace / "dvc.yaml"
    params.write_text(params.read_text().replace("epochs: 16", "epochs: 3  # mine").replace("  bootstrap: 1000\n", ""))
    params.write_text(params.read_text().replace("    context: 64\n", ""))
    graph.write_text(edited := graph.read_text() + "# mine\n")
    assert init_workspace(workspace) == ["Added new settings to params.yaml: evaluate.bootstrap, paper.train.context."]
    assert "epochs: 3  # mine" in params.read_text()
    assert load_settings(params).evaluate.bootstrap == 1000
    assert graph.read_text() == edited


def test_an_upgrade_keeps_the_vectors_of_a_workspace_that_merged_no_tokens(workspace):
    params = workspace / "params.yaml"
    assert load_settings(params).encode.merge_tokens == "auto"
    params.write_text("".join(line for line in params.read_text().splitlines(True) if "merge_tokens" not in line))
    assert init_workspace(workspace) == ["Added new settings to params.yaml: encode.merge_tokens."]
    assert load_settings(params).encode.merge_tokens is False


@pytest.mark.parametrize("edited", [False, True])
def test_an_upgrade_replaces_the_graph_only_if_it_is_untouched(workspace, root, edited):
    old = "stages: {}\n"
    (workspace / "workspace.json").write_text(
        json.dumps({"format": 1, "dvc_yaml_sha256": hashlib.sha256(old.encode()).hexdigest()})
    )
    (workspace / "dvc.yaml").write_text(old + "# mine\n" * edited)
    init_workspace(workspace)
    assert (workspace / ("dvc.yaml.new" if edited else "dvc.yaml")).read_text() == (root / "dvc.yaml").read_text()
    assert ("# mine" in (workspace / "dvc.yaml").read_text()) == edited


def test_a_clone_that_is_not_the_installed_copy_is_told_so_and_left_alone(workspace):
    (workspace / "hustings").unlink()
    (workspace / "hustings").mkdir()
    before = (workspace / "params.yaml").read_text()
    with pytest.raises(HustingsError, match="hustings init DIR"), enter(None, ["train.epochs=3"]):
        pass
    assert (workspace / "params.yaml").read_text() == before


def test_init_leaves_another_project_alone(tmp_path):
    (tmp_path / "params.yaml").write_text("theirs: 1\n")
    with pytest.raises(HustingsError, match=r"already has params\.yaml"):
        init_workspace(tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == ["params.yaml"]


@pytest.mark.parametrize("name", ["release", "outputs", "work"])
def test_init_takes_over_no_folder_that_a_run_would_overwrite(tmp_path, name):
    (tmp_path / name).mkdir()
    with pytest.raises(HustingsError, match=f"already has {name}"):
        init_workspace(tmp_path)


def test_a_folder_in_the_way_of_the_results_is_named_before_any_work(workspace):
    (workspace / "reports").mkdir()
    with pytest.raises(HustingsError, match="reports is in the way"), enter(None, []):
        pass


def test_init_keeps_a_gitignore_that_powershell_wrote(tmp_path):
    (tmp_path / ".gitignore").write_text("privé/\n", encoding="utf-16")
    init_workspace(tmp_path)
    assert {"privé/", "/work/"} <= set((tmp_path / ".gitignore").read_text(encoding="utf-8").splitlines())


def test_set_changes_no_other_line(workspace):
    params = workspace / "params.yaml"
    before = params.read_text().splitlines()
    set_settings(params, ["schedule.port=4201"])
    assert [new for old, new in zip(before, params.read_text().splitlines(), strict=True) if old != new] == [
        "  port: 4201  # of the Prefect server that it starts, on loopback"
    ]


def test_set_keeps_comments_and_reads_values_as_yaml(workspace):
    params = workspace / "params.yaml"
    set_settings(params, ["period.test_start=2012-01-01", "train.learning_rate=1e-3", "calibrate.families=[ratio]"])
    found = load_settings(params)
    assert (found.period.test_start, found.train.learning_rate, found.calibrate.families) == (
        date(2012, 1, 1),
        0.001,
        ["ratio"],
    )
    assert "# earlier elections are the training period" in params.read_text()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--set", "train.epoch=3"], "Did you mean train.epochs?"),
        (["--set", "train.epochs=3", "--set", "train.alpha=7"], "train.alpha: Input should be less than or equal to 1"),
        (["--set", "train.epochs"], "takes KEY=VALUE"),
        (["--set", "period.test_start=2030-01-01"], "test_end comes before test_start"),
        (["--set", "period.test_start=2016-13-01"], "cannot be read"),
        (["--set", "calibrate.weights.magic=1"], "calibrate.weights.magic"),
        (["--set", "train.epochs=3", "--data", "nowhere"], "does not exist"),
        (["--set", "train.epochs=3", "--data", ".."], "holds the workspace"),
        (["--set", "period.test_start=2016"], "YYYY-MM-DD"),
        (["--set", "fetch.also=[11320_202209]"], "in quotes"),
        (["--set", "schedule.cron=*/5 * * * *"], "in quotes"),
        (["--set", "schedule.cron=daily"], "names no time"),
        (["--set", "encode.model=./no/such/folder"], "is no folder here"),
        (["--set", "calibrate.weights=", "--set", "calibrate.weights.national=1"], "weights is None"),
    ],
)
def test_a_wrong_option_is_explained_and_changes_nothing(workspace, capsys, arguments, message):
    before = (workspace / "params.yaml").read_bytes(), (workspace / "data").readlink()
    assert main(["run", *arguments]) == 1
    assert message in capsys.readouterr().err
    assert ((workspace / "params.yaml").read_bytes(), (workspace / "data").readlink()) == before


def test_run_needs_a_workspace_of_a_known_format(workspace, capsys, monkeypatch):
    (workspace / "workspace.json").write_text('{"format": 2}')
    assert main(["run"]) == 1
    assert "made by a newer Hustings" in capsys.readouterr().err
    monkeypatch.chdir(workspace.parent)
    assert main(["run"]) == 1
    assert "hustings init" in capsys.readouterr().err


def test_publishing_swaps_whole_runs_and_keeps_edited_ones(tmp_path):
    def publish_text(text):
        (tmp_path / "draft").mkdir(exist_ok=True)
        (tmp_path / "draft/table").write_text(text)
        run = shelve(tmp_path, {"outputs": tmp_path / "draft"})
        show(tmp_path, run, ["outputs"])
        return run

    first, second = publish_text("one"), publish_text("two")
    assert ((first / "outputs/table").read_text(), (tmp_path / "outputs/table").read_text()) == ("one", "two")
    (tmp_path / "outputs/table").write_text("edited")
    assert publish_text("two") == second
    assert [path.read_text() for path in tmp_path.glob("published/edited-*/outputs/table")] == ["edited"]
    assert (tmp_path / "outputs/table").read_text() == "two"


def test_help_imports_nothing_heavy():
    heavy = {"torch", "polars", "numpy", "pydantic"}
    script = f"import sys, hustings.cli; hustings.cli._parser(); print(*{heavy} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout == "\n"


def test_data_inside_the_workspace_stays_out_of_git(workspace, monkeypatch):
    monkeypatch.setattr(sys, "path", [*sys.path])
    (data := workspace / "my corpus [2024]").mkdir()
    (data / "11320_202209.txt").write_text("Licensed.")
    with enter(data, []):
        added = subprocess.run(["git", "add", "--all", "--dry-run"], capture_output=True, text=True, check=True).stdout
    assert "params.yaml" in added
    assert "11320" not in added


def test_a_new_data_folder_without_headlines_needs_no_headline_encoder(workspace, tiny_encoder, monkeypatch):
    monkeypatch.setattr(sys, "path", [*sys.path])
    (data := workspace.parent / "corpus").mkdir()
    with enter(data, [f"encode.model={tiny_encoder}", "headlines.encoder=./no/such/folder"]):
        assert (workspace / "data").resolve() == data.resolve()


def test_a_stage_does_no_work_once_the_run_that_started_it_is_gone(workspace):
    def works(environment):
        script = "from tasks.stage import start; start(lambda settings: print('working'))"
        done = subprocess.run([sys.executable, "-c", script], env=environment, capture_output=True, text=True)
        assert done.returncode == 0 or "has ended" in done.stderr
        return "working" in done.stdout

    with hold(workspace):
        first = {**os.environ, RUN_VARIABLE: "first"}
        assert works(first)
    assert not works(first)
    with hold(workspace):
        (workspace / ".hustings/holder").write_text("the next run")
        assert not works(first)


def test_importing_a_helper_leaves_a_folder_dependency_unchanged(tmp_path, monkeypatch):
    init_workspace(study := tmp_path / "study")
    monkeypatch.chdir(study)
    (study / "helpers").mkdir()
    (helper := study / "helpers/tolls.py").write_text("TOLL = 1\n")
    (study / "dvc.yaml").write_text("stages:\n  one:\n    cmd: echo\n    deps: [helpers]\n")

    def reruns():
        with Repo() as repo:
            return bool(repo.reproduce("one"))

    assert reruns()
    py_compile.compile(helper)
    assert (study / "helpers/__pycache__").is_dir()
    assert not reruns()
    helper.write_text("TOLL = 20\n")
    assert reruns()


def test_a_date_typed_without_quotes_is_one_that_dvc_can_read(workspace):
    params = workspace / "params.yaml"
    params.write_text(params.read_text().replace('"2016-01-01"', "2015-01-01"))
    with enter(None, []), Repo() as repo:
        assert "ingest" in repo.status()
    assert load_settings(params).period.test_start == date(2015, 1, 1)


def test_a_copy_of_a_workspace_reads_its_own_data(workspace, tmp_path):
    (workspace / "corpus").mkdir()
    with enter(workspace / "corpus", []):
        copy = shutil.copytree(workspace, tmp_path / "copy", symlinks=True)
    assert (copy / "data").resolve() == copy / "corpus"
