# Each target sets up what it needs, in .venv.
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
PIP_INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt

.PHONY: play install test test-long check snapshots docs pictures bench soak fuzz arena tune wine browsers lowest constraints

play: install
	@$(BIN)/hexfront

# pip compiles what it installs, but not a checkout, and start-up is quicker with that done.
install: $(VENV)/.installed
	@$(BIN)/python -m compileall -q engine tui web

test: $(VENV)/.installed-dev install
	$(BIN)/pytest -n auto -m "not long"

test-long: $(VENV)/.installed-dev install
	$(BIN)/pytest -n auto -m long

check: $(VENV)/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/mypy --platform win32 --cache-dir .mypy_cache/win32
	$(BIN)/mypy --platform darwin --cache-dir .mypy_cache/darwin
	$(BIN)/lint-imports

snapshots: $(VENV)/.installed-dev
	$(BIN)/pytest tests/screens/test_snapshots.py --snapshot-update

docs: $(VENV)/.installed-dev
	$(BIN)/python -m tools.key_reference > docs/keys.md

pictures: $(VENV)/.installed-dev
	$(BIN)/python -m tools.pictures
	$(BIN)/python -m tools.phone_pictures

bench: $(VENV)/.installed-dev install .venv-posting/bin/posting
	$(BIN)/python -m benchmarks --posting .venv-posting/bin/posting $(OPTIONS)

soak: $(VENV)/.installed-dev install
	$(BIN)/python -m tools.soak 1000

arena: $(VENV)/.installed
	$(BIN)/python -m tools.arena

tune: $(VENV)/.installed
	$(BIN)/python -m tools.arena.tuning

fuzz: $(VENV)/.installed-dev
	HEXFRONT_FUZZ=40 $(BIN)/pytest -n auto -o faulthandler_timeout=0 tests/test_fuzz.py \
		tests/screens/test_monkey.py tests/rules tests/seats tests/computer

wine: $(VENV)/.installed-dev .wine/.ready
	$(BIN)/python -m tools.wine .wine

browsers: $(VENV)/.installed-dev
	$(PIP_INSTALL) --editable '.[browsers]'
	xvfb-run --auto-servernum $(BIN)/python -m tools.other_browsers

# The tests, with the oldest libraries that pyproject.toml allows. It needs uv.
lowest:
	uv venv --quiet --clear --python $(PYTHON) .venv-lowest
	uv pip install --quiet --python .venv-lowest --resolution lowest-direct --editable '.[dev]'
	.venv-lowest/bin/pytest -n auto

# The newest libraries that pyproject.toml allows become the tested ones.
constraints:
	$(PYTHON) -m venv --clear .venv-newest
	.venv-newest/bin/python -m pip install --quiet --editable '.[dev]'
	{ grep '^#' constraints.txt; .venv-newest/bin/python -m pip freeze --exclude-editable; } > .venv-newest/frozen
	mv .venv-newest/frozen constraints.txt

# A venv that failed half-way has a python but no pip, so it is made again.
$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Hexfront needs Python 3.11 or later. Name one with: make PYTHON=python3.13")'
	@$(PYTHON) -c 'import ensurepip, venv' 2>/dev/null || { echo "This Python cannot make a virtual environment. On Debian or Ubuntu, run 'sudo apt install python3-venv', and then make again." >&2; exit 1; }
	@rm -f $(BIN)/python*
	$(PYTHON) -m venv $(VENV)

$(VENV)/.installed: pyproject.toml constraints.txt | $(BIN)/pip
	$(PIP_INSTALL) --editable .
	@touch $@

$(VENV)/.installed-dev: pyproject.toml constraints.txt | $(BIN)/pip
	$(PIP_INSTALL) --editable '.[dev]'
	@touch $@ $(VENV)/.installed

.wine/.ready: tools/wine/set_up.sh
	tools/wine/set_up.sh .wine
	@touch $@

# Apart from the project, since it pins another Textual.
.venv-posting/bin/posting:
	$(PYTHON) -m venv .venv-posting
	.venv-posting/bin/python -m pip install --quiet posting==2.11.1
