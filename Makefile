# Each target sets up what it needs, in .venv.
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: play install test check snapshots docs pictures bench soak fuzz arena tune

play: install
	@$(BIN)/hexfront

# pip compiles what it installs, but not a checkout, and start-up is quicker with that done.
install: $(VENV)/.installed
	@$(BIN)/python -m compileall -q engine tui web

test: $(VENV)/.installed-dev install
	$(BIN)/pytest -n auto

check: $(VENV)/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

snapshots: $(VENV)/.installed-dev
	$(BIN)/pytest tests/screens/test_snapshots.py --snapshot-update

docs: $(VENV)/.installed-dev
	$(BIN)/python -m tools.key_reference > docs/keys.md

pictures: $(VENV)/.installed-dev
	$(BIN)/python -m tools.pictures
	$(BIN)/python -m tools.phone_pictures

bench: $(VENV)/.installed-dev install .venv-posting/bin/posting
	$(BIN)/python -m benchmarks --posting .venv-posting/bin/posting

soak: $(VENV)/.installed-dev install
	$(BIN)/python -m tools.soak 1000

arena: $(VENV)/.installed
	$(BIN)/python -m tools.arena

tune: $(VENV)/.installed
	$(BIN)/python -m tools.arena.tuning

fuzz: $(VENV)/.installed-dev
	HEXFRONT_FUZZ=40 $(BIN)/pytest -n auto tests/test_fuzz.py tests/screens/test_monkey.py

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Hexfront needs Python 3.11 or later. Name one with: make PYTHON=python3.13")'
	$(PYTHON) -m venv $(VENV)

$(VENV)/.installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	@touch $@

$(VENV)/.installed-dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable '.[dev]'
	@touch $@ $(VENV)/.installed

# Apart from the project, since it pins another Textual.
.venv-posting/bin/posting:
	$(PYTHON) -m venv .venv-posting
	.venv-posting/bin/python -m pip install --quiet posting==2.11.1
