# Every target sets up what it needs in $(VENV). ARGS goes to the program that it runs:
#   make play ARGS="--nick alice"        make test ARGS="-k replay"
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
# Without bytecode, every worker and every bot that a test starts would compile the project anew.
PYTEST := PYTHONDONTWRITEBYTECODE= $(BIN)/python -m pytest -n auto --dist worksteal

.PHONY: play test quick lint bench tables messages

play: $(VENV)/.play
	@$(BIN)/gameroom play $(ARGS)

# ARGS=-n0 runs the tests in one process, for a debugger.
test: $(VENV)/.dev
	$(PYTEST) $(ARGS)

quick: $(VENV)/.dev
	$(PYTEST) -m "not sockets and not slow" $(ARGS)

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

bench: $(VENV)/.dev
	$(BIN)/python -m tests.bench $(ARGS)

tables: $(VENV)/.dev
	$(BIN)/python -m gameroom.cpu.undercut.build $(ARGS)

# ARGS=fr updates or begins that language alone, and lists what it lacks.
messages: $(VENV)/.dev
	@$(BIN)/python -m tests.i18n $(ARGS)

$(BIN)/pip:
	$(PYTHON) -m venv $(VENV)

# One stamp for each extra. PINS asks for particular versions, such as an old Limnoria.
$(VENV)/.play $(VENV)/.dev: $(VENV)/.%: setup.py pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable ".[$*]" $(PINS)
	@touch $@
