PYTHON ?= python$(shell cat .python-version)
BIN := .venv/bin

.PHONY: install run test lint docs bench

install: .venv/installed

.venv/installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --constraint constraints.txt --editable ".[dev]"
	touch $@

run: install
	$(BIN)/hustings run

test: install
	$(BIN)/pytest --numprocesses=2 --dist=worksteal

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

docs: install
	$(BIN)/python -m schemas.dictionary > docs/data-dictionary.md

# make bench WORKSPACE=~/study, or with ONLY="encoding rules"
bench: install .venv/peers/installed
	$(BIN)/python -m benchmarks "$(WORKSPACE)" $(ONLY)

# The peers export through torch.jit.trace, which our torch no longer has.
.venv/peers/installed:
	$(PYTHON) -m venv .venv/peers
	.venv/peers/bin/pip install "torch==2.13.*" "sentence-transformers[onnx,openvino]"
	touch $@
