PYTHON ?= python3
BIN := .venv/bin
# These start daemons or browsers of their own, and take as long as all the rest.
APART := tests/server/test_daemon.py tests/web

.PHONY: run test suite suite-apart suite-rest lint platforms bench wheel

run: .venv/.installed
	@$(BIN)/edward

test: lint suite

suite: .venv/.installed-dev
	@$(MAKE) --no-print-directory --jobs 2 --keep-going suite-apart suite-rest

suite-apart:
	$(BIN)/python -m pytest --quiet -p no:cacheprovider $(APART)

suite-rest:
	$(BIN)/python -m pytest --quiet $(addprefix --ignore=,$(APART))

lint: .venv/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

# Every dependency must have a wheel, on the oldest and the newest Python.
platforms: .venv/.installed-dev
	@set -e; for platform in aarch64-apple-darwin aarch64-manylinux_2_28; do for python in 3.11 3.14; do \
		echo "Resolving wheels for Python $$python on $$platform"; \
		MACOSX_DEPLOYMENT_TARGET=14.0 $(BIN)/uv pip compile --quiet --system-certs --no-python-downloads \
			--only-binary :all: --python-platform $$platform --python-version $$python pyproject.toml >/dev/null; \
	done; done

# DATA is a folder with the LoCoMo, LongMemEval and PrefEval sets; docs/performance.md has the method.
# For a shorter run, lower the turns that Edward and mem0 take, the largest mind's lines (5000 or more),
# and the minds in the crowd.
ROUNDS ?= 3
LARGEST ?= 100000
MINDS ?= 2000
bench: .venv/.installed-dev .venv-mem0/.installed
	@test -d "$(DATA)" || { echo "Name the data folder: make bench DATA=path"; exit 1; }
	rm -rf build/bench
	$(BIN)/python -m compileall -q edward
	$(BIN)/python -m benchmarks.speed "$(DATA)" build/bench --peer .venv-mem0/bin/python --rounds $(ROUNDS) \
		--run 350 --run "600 long" --run 5000 --run $(LARGEST)
	$(BIN)/python -m benchmarks.throughput "$(DATA)" build/bench
	$(BIN)/python -m benchmarks.page build/bench/$(LARGEST)
	$(BIN)/python -m benchmarks.upkeep build/bench/$(LARGEST)
	$(BIN)/python -m benchmarks.routes "$(DATA)" build/bench --run 5000 --run $(LARGEST)
	$(BIN)/python -m benchmarks.stalls "$(DATA)" build/bench/$(LARGEST)
	$(BIN)/python -m benchmarks.crowd "$(DATA)" build/bench --minds $(MINDS)
	$(BIN)/python -m benchmarks.formats "$(DATA)" build/bench --size 5000 --size $(LARGEST)

wheel: $(BIN)/python
	$(BIN)/python -m pip wheel --quiet --no-deps --wheel-dir dist .

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.installed: pyproject.toml | $(BIN)/python
	@echo "Installing Edward into .venv"
	@$(BIN)/python -m pip install --quiet --editable .
	@touch $@

.venv/.installed-dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable '.[dev]'
	@touch $@ .venv/.installed

.venv-mem0/.installed:
	$(PYTHON) -m venv .venv-mem0
	.venv-mem0/bin/python -m pip install --quiet torch==2.13.0 'mem0ai[nlp]==2.2.1' sentence-transformers fastembed psutil
	micromamba create --quiet --yes --no-deps --prefix $(CURDIR)/.venv-mem0/spacy -c conda-forge spacy-model-en_core_web_sm
	cp -R .venv-mem0/spacy/en_core_web_sm* .venv-mem0/lib/python*/site-packages/
	@touch $@
