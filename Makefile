# Every target first installs what it needs into .venv. Only Python 3.11 to 3.14 and make are required,
# and npm for `make lint`.
PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/uv pip install --quiet --compile-bytecode
# Compiling these would take an hour and a toolchain, so a missing wheel is said at once.
INSTALL += --only-binary numba --only-binary llvmlite --only-binary ortools
OR_EXPLAIN := || { echo "If no wheel was found above: mazesolve needs Numba and OR-Tools, which" \
	"have wheels for 64-bit CPython 3.11 to 3.14 on Linux with glibc 2.28 or later (x86-64 or" \
	"ARM), on a Mac with Apple silicon, and on x86-64 Windows. They have none for an Intel Mac," \
	"Windows on ARM or Alpine. On a system that works, choose the Python with:" \
	"make clean install PYTHON=python3.13" >&2; exit 1; }
# One thread each, or the workers' matrix products wait on each other.
PYTEST := OMP_NUM_THREADS=1 $(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist worksteal -q

.PHONY: demo install test test-bounds test-page test-wheel lint browser bench images clean
.PHONY: tile-reader train

demo: install
	$(BIN)/mazesolve best-move examples/at-the-table.yaml

install: .venv/installed

test: .venv/installed-dev
	$(PYTEST) -m "not browser"

test-page: browser
	$(PYTEST) -m browser

browser: .venv/installed-dev
	PYTHON=$(BIN)/python bash .ci/get-browser

# The kernel tests again, with every array access checked.
test-bounds: .venv/installed-dev
	NUMBA_BOUNDSCHECK=1 $(PYTEST) -m kernel

test-wheel: $(BIN)/uv
	PYTHON=$(abspath $(BIN)/python) UV=$(abspath $(BIN)/uv) bash .ci/check-installs

lint: .venv/installed-dev web/node_modules/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports --no-cache
	$(BIN)/mypy
	npm --prefix web run --silent lint

# `make bench ONLY="par startup"` runs a part.
# The sources are compiled to bytecode first, as they are in an install from a wheel.
bench: browser
	$(BIN)/python -m compileall -q solver reports web cli
	$(BIN)/python -m bench $(ONLY)

images: browser
	PYTHONPATH=tests/support $(BIN)/python -m docs.draw_images

# Trains the network that reads photos, on boards that the tests draw. ARGS=--help lists its options.
tile-reader: .venv/installed-dev
	$(BIN)/python -c 'import torch' 2>/dev/null || $(INSTALL) --python $(BIN)/python torch
	PYTHONPATH=tests/support $(BIN)/python -m train.tile_reader $(ARGS)

# The evaluation among rivals, from its seed. `make train ONLY=two` fits one mode.
train: install
	OMP_NUM_THREADS=1 $(BIN)/python -m train $(ONLY)

clean:
	rm -rf .venv .mypy_cache .pytest_cache .ruff_cache .hypothesis web/node_modules

$(BIN)/uv:
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check uv

web/node_modules/installed: web/package-lock.json
	npm --prefix web ci --silent
	touch $@

.venv/installed: pyproject.toml | $(BIN)/uv
	@echo Installing into .venv
	@$(INSTALL) --python $(BIN)/python --editable . $(OR_EXPLAIN)
	touch $@

.venv/installed-dev: pyproject.toml | $(BIN)/uv
	@echo Installing into .venv, with what the tests need
	@$(INSTALL) --python $(BIN)/python --editable '.[dev]' $(OR_EXPLAIN)
	touch $@ .venv/installed
