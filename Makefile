# Every target sets up what it needs in $(VENV). ARGS goes to the program that it runs:
#   make play ARGS="--nick alice"        make test ARGS="-k replay"
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: play test lint bench tables

play: $(VENV)/.play
	@$(BIN)/gameroom play $(ARGS)

test: $(VENV)/.dev
	$(BIN)/python -m pytest $(ARGS)

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

bench: $(VENV)/.dev
	$(BIN)/python -m tests.bench $(ARGS)

tables: $(VENV)/.dev
	$(BIN)/python -m gameroom.cpu.undercut.build $(ARGS)

$(BIN)/pip:
	$(PYTHON) -m venv $(VENV)

# One stamp for each extra. PINS asks for particular versions, such as an old Limnoria.
$(VENV)/.play $(VENV)/.dev: $(VENV)/.%: setup.py pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable ".[$*]" $(PINS)
	@touch $@
