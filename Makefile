# Each target first makes .venv from requirements.txt, if need be. That takes only Python 3.11 to 3.14.
PYTHON ?= python3
VENV := .venv/bin/python
INSTALLED := .venv/installed

.PHONY: report check test lint benchmark environment lock

report: $(INSTALLED)
	$(VENV) build.py

check: $(INSTALLED)
	$(VENV) build.py --check

test: $(INSTALLED)
	$(VENV) -m pytest

lint: $(INSTALLED)
	$(VENV) -m ruff check
	$(VENV) -m ruff format --check
	$(VENV) -m mypy
	.venv/bin/lint-imports

benchmark: $(INSTALLED)
	$(VENV) benchmarks/run.py $(LOGS)

environment: $(INSTALLED)

# After a change to the dependencies in pyproject.toml. It needs uv. Every Python gets the same versions,
# since --check must pass on each, and a new release of a library can find other communities.
lock:
	$(PYTHON) -m uv pip compile --universal --python-version 3.11 --all-extras --group dev --no-annotate \
		--fork-strategy fewest --custom-compile-command "make lock" --quiet pyproject.toml -o requirements.txt

$(INSTALLED): requirements.txt
	@$(PYTHON) -c 'import sys; (3, 11) <= sys.version_info < (3, 15) or sys.exit("requirements.txt needs Python 3.11 to 3.14. Name one, as in: make report PYTHON=python3.12")'
	$(PYTHON) -m venv .venv
	$(VENV) -m pip install --quiet --disable-pip-version-check -r requirements.txt
	$(VENV) -m pip install --quiet --disable-pip-version-check --no-deps --editable .
	touch $@
