PYTHON ?= python3
BIN := .venv/bin
WANTED := $(shell cat .python-version)
IS_NEW_ENOUGH := -c 'import sys; sys.exit(sys.version_info < tuple(map(int, "$(WANTED)".split("."))))'
# Without bytecode, every command that is tested or timed would first compile its source.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: play test test-slow lint bench check-venv

play: .venv/has-game
	@$(BIN)/caribbean-stud serve

test: .venv/has-test
	npm test --silent
	$(BIN)/pytest -q -n auto --maxprocesses 8 --dist worksteal -m "not slow"

test-slow: .venv/has-test node_modules
	$(BIN)/pytest -q -n auto --maxprocesses 8 --dist worksteal -m slow

lint: .venv/has-dev node_modules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm run --silent lint

bench: .venv/has-dev
	$(BIN)/python -m benchmarks $(ONLY)

node_modules: package.json
	npm install --silent --no-audit --no-fund
	@touch $@

# A .venv is made again if its Python is too old, gone or upgraded in place, or if the folder has moved.
.venv/pyvenv.cfg: check-venv
	@$(BIN)/python $(IS_NEW_ENOUGH) 2>/dev/null && $(BIN)/pip --version >/dev/null 2>&1 || { \
		$(PYTHON) $(IS_NEW_ENOUGH) 2>/dev/null || { \
			echo "caribbean-stud needs Python $(WANTED) or newer, but $(PYTHON) is $$($(PYTHON) -V 2>/dev/null || echo missing)." >&2; \
			echo "Install it and, if it has another name, say which: make play PYTHON=python$(WANTED)" >&2; \
			exit 1; }; \
		$(PYTHON) -m venv --clear .venv; }

.venv/has-game: pyproject.toml .venv/pyvenv.cfg
	@echo "Setting up in .venv; this happens once."
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	@touch $@

.venv/has-%: pyproject.toml .venv/pyvenv.cfg
	$(BIN)/pip install --quiet --disable-pip-version-check --editable ".[$*]"
	@touch $@ .venv/has-game
