import ast
import importlib
from pathlib import Path

import pytest
from ruamel.yaml import YAML

from schemas.contract import Contract

ROOT = Path(__file__).resolve().parents[2]
STAGES = YAML(typ="safe").load(ROOT / "dvc.yaml")["stages"]
# These start a stage or spread its work, and cannot change what it writes.
PLUMBING = (
    *("hustings/errors.py", "hustings/parallel.py", "hustings/params.py", "hustings/process.py"),
    *("hustings/workspace", "tasks/fan_out.py", "tasks/stage.py"),
)


def imported(path):
    for node in ast.walk(ast.parse((ROOT / path).read_text())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (node.module, *(f"{node.module}.{alias.name}" for alias in node.names))


def code_of(path, seen):
    seen.add(path)
    for module in () if path.startswith(PLUMBING) else imported(path):
        stem = module.replace(".", "/")
        for file in (f"{stem}.py", f"{stem}/__init__.py"):
            if "/" in stem and (ROOT / file).is_file() and file not in seen:
                code_of(file, seen)
    return seen


@pytest.mark.parametrize("stage", STAGES)
def test_a_stage_depends_on_the_code_that_it_imports_and_no_other(stage):
    used = code_of(f"tasks/{stage}.py", set())
    declared = [dep for dep in STAGES[stage]["deps"] if not dep.startswith(("work/", "data", "hustings/weights/"))]
    assert not [file for file in used if not file.startswith((*declared, *PLUMBING))]
    assert not [dep for dep in declared if not any(file.startswith(dep) for file in used)]


def files_named(module):
    """The tables and files under work/ that a module names, other than for their columns."""
    nodes = list(ast.walk(ast.parse(Path(module.__file__).read_text())))
    shapes = {node.value for node in nodes if getattr(node, "attr", "") in ("schema", "columns", "key")}
    for node in nodes:
        if isinstance(node, ast.Name | ast.Attribute) and node not in shapes:
            first, *rest = ast.unparse(node).split(".")
            value = vars(module).get(first)
            value = getattr(value, rest[0], None) if len(rest) == 1 else None if rest else value
            path = value.file if isinstance(value, Contract) else value
            if isinstance(path, Path) and path.parts[0] == "work" and not path.name.startswith("."):
                yield path


@pytest.mark.parametrize("stage", STAGES)
def test_a_stage_declares_the_files_that_it_names(stage):
    entries = [entry for kind in ("deps", "outs", "metrics", "plots") for entry in STAGES[stage].get(kind, [])]
    declared = [entry if isinstance(entry, str) else next(iter(entry)) for entry in entries]
    modules = [f"tasks.{stage}", *(name for name in imported(f"tasks/{stage}.py") if name == "tasks.reading")]
    named = {path for name in modules for path in files_named(importlib.import_module(name))}
    assert named
    assert not [
        path for path in named if not any(path.is_relative_to(one) or path == Path(one).parent for one in declared)
    ]


@pytest.mark.parametrize("stage", STAGES)
def test_a_stage_declares_the_settings_that_it_reads(stage):
    (run,) = (
        node for node in ast.parse((ROOT / f"tasks/{stage}.py").read_text()).body if getattr(node, "name", "") == "run"
    )
    read = {
        node.attr for node in ast.walk(run) if isinstance(node, ast.Attribute) and ast.unparse(node.value) == "settings"
    }
    assert read == {key.split(".")[0] for key in STAGES[stage].get("params", [])}


def test_the_library_imports_no_pipeline_code():
    barred = {"flows", "tasks", "schemas", "prefect", "dvc", "great_expectations"}
    files = [
        path.relative_to(ROOT)
        for path in (ROOT / "hustings").rglob("*.py")
        if not {"workspace", "monitor"} & set(path.relative_to(ROOT).parts)
    ]
    assert not [(file, module) for file in files for module in imported(file) if module.split(".")[0] in barred]
