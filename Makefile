# Needs only Python 3.11+ and make: each target sets up what it uses, once.

PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt

# A file's tests share their fixtures. In their own order, the slow files are not left till last.
IN_PARALLEL := -n logical --maxprocesses 4 --dist loadfile --no-loadscope-reorder

DEMO_STORE := build/demo
DEMO_QUERY := select d.path, t.number, t.pages, t.n_rows, t.n_cols \
	from tables t join documents d using (doc_id) order by d.path, t.number

.PHONY: demo test lint

demo: $(VENV)/.installed-dev
	$(BIN)/tablemill run data/sample -o $(DEMO_STORE)
	$(BIN)/tablemill sql $(DEMO_STORE) "$(DEMO_QUERY)"
	@echo "Word files and tables.json are in $(DEMO_STORE)/output."

# The kernels are compiled first, or each of the tests' processes would do it.
test: $(VENV)/.installed-dev
	$(BIN)/python -c 'from tablemill.engine.compiling import compile_kernels; \
		compile_kernels("pdf"); compile_kernels("sheet")'
	$(BIN)/python -m pytest $(IN_PARALLEL) $(PYTEST_FLAGS)

lint: $(VENV)/.installed-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# pip arrives last, so a set-up that was cut short is tried again.
$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit( \
		"tablemill needs Python 3.11 or newer. Name one: make PYTHON=python3.11")'
	$(PYTHON) -m venv $(VENV)

# One stamp for each extra of pyproject.toml.
$(VENV)/.installed-%: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) --editable '.[$*]'
	@touch $@
