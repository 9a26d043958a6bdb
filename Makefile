PYTHON ?= python3
BIN := .venv/bin
# Without bytecode, every command that is tested or timed would first compile its source.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: play test lint bench

play: .venv/has-game
	@$(BIN)/caribbean-stud serve

test: .venv/has-test
	$(BIN)/pytest -q -n auto --maxprocesses 8 --dist worksteal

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

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/has-game: pyproject.toml | $(BIN)/pip
	@echo "Setting up in .venv; this happens once."
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	@touch $@

.venv/has-%: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable ".[$*]"
	@touch $@ .venv/has-game
