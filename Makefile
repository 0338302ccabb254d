# Each target does its own set-up. PYTHON must be 3.11 or later.
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
XVFB := $(if $(filter Linux,$(shell uname)),xvfb-run --auto-servernum --server-args='-screen 0 1600x1000x24')

.PHONY: run test lint bench simulate soak pictures messages system

run: $(VENV)/.run
	$(BIN)/prgui --demo

test: export CHINESE = always
test: export DESKTOPS = always
test: $(VENV)/.dev
	$(XVFB) $(BIN)/python -m pytest

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(VENV)/.bench
	$(XVFB) $(BIN)/python -m tests.benchmarks $(PARTS)

simulate: $(VENV)/.dev
	$(BIN)/python -m tests.simulation

soak: $(VENV)/.dev
	PRGUI_ACTIONS=20000 PRGUI_VISITS=132 PRGUI_FUZZ=10000 \
	$(XVFB) $(BIN)/python -m pytest -k 'random_actions or fuzz'

pictures: $(VENV)/.run
	$(XVFB) $(BIN)/python docs/make_pictures.py

messages: $(VENV)/.dev
	$(BIN)/python resources/update_messages.py $(NEW)

system:
	@PYTHON=$(PYTHON) sh .ci/system-packages

$(BIN)/python: | system
	$(PYTHON) -m venv $(VENV)

$(VENV)/.run: pyproject.toml | $(BIN)/python system
	$(BIN)/python -m pip install --quiet --editable .
	@touch $@

$(VENV)/.dev $(VENV)/.bench: $(VENV)/.%: pyproject.toml | $(BIN)/python system
	$(BIN)/python -m pip install --quiet --editable '.[$*]'
	@touch $@
