PYTHON ?= $(shell command -v python3.11 || command -v python3)
BIN := .venv/bin
INSTALLED := .venv/.installed

.PHONY: demo test lint browser pins

# PHOTOS=DIR uses your own photos; PORT and MODEL_PORT move the servers.
demo: $(INSTALLED)
	@exec $(BIN)/tagbooth demo $(if $(PHOTOS),--photos "$(PHOTOS)") $(if $(LABELS),--labels "$(LABELS)") \
		$(if $(PORT),--port $(PORT)) $(if $(MODEL_PORT),--model-port $(MODEL_PORT))

test: $(INSTALLED) browser
	$(BIN)/pytest

lint: $(INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# The tests drive a Chromium on PATH. Without one: Debian's for root, else Playwright's own.
browser: $(INSTALLED)
	@command -v chromium >/dev/null || command -v google-chrome >/dev/null \
		|| { [ "$$(id -u)" = 0 ] && grep -qs '^ID=debian' /etc/os-release && apt-get update -qq \
			&& DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends chromium fonts-liberation; } \
		|| $(BIN)/playwright install chromium

# Records what is installed as the versions for everyone.
pins: $(INSTALLED)
	$(BIN)/pip list --format=freeze --exclude tagbooth --exclude pip --exclude setuptools > constraints.txt

$(INSTALLED): pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "tagbooth needs Python 3.11 or later")'
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --constraint constraints.txt --editable ".[dev]"
	touch $@
