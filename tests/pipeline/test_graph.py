import ast
from pathlib import Path

import pytest
from ruamel.yaml import YAML

ROOT = Path(__file__).resolve().parents[2]
STAGES = YAML(typ="safe").load(ROOT / "dvc.yaml")["stages"]
# These start a stage or spread its work, and cannot change what it writes.
PLUMBING = (
    *("hustings/errors.py", "hustings/parallel.py", "hustings/params.py", "hustings/workspace"),
    *("tasks/fan_out.py", "tasks/stage.py"),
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
    declared = [dep for dep in STAGES[stage]["deps"] if not dep.startswith(("work/", "data"))]
    assert not [file for file in used if not file.startswith((*declared, *PLUMBING))]
    assert not [dep for dep in declared if not any(file.startswith(dep) for file in used)]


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
