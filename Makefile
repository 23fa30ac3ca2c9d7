PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
# Peers get environments of their own, so that none is ever among Turnout's dependencies.
RUNTIME_PEERS := .venv-runtime-peers
ROUTING_PEERS := .venv-routing-peers

.PHONY: demo test lint schema cluster crash-test cluster-faults soak fit bench-runtime bench-routing bench-tasks bench-cluster

demo: $(VENV)/.demo
	@$(BIN)/turnout demo $(ARGS)

test: $(VENV)/.dev
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadfile $(ARGS)

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

schema: $(VENV)/.dev
	$(BIN)/python -c 'import json, turnout.catalog as c; print(json.dumps(c.Config.model_json_schema(), indent=1))' > docs/turnout.schema.json

cluster: $(VENV)/.dev servers
	$(BIN)/python -m scripts.run_cluster

crash-test: $(VENV)/.dev
	$(BIN)/python -m benchmarks.crash $(ARGS)

cluster-faults: $(VENV)/.dev servers
	$(BIN)/python -m benchmarks.cluster_faults $(ARGS)

fit: $(VENV)/.dev
	$(if $(SETS),,$(error Name the folder of sets: make fit SETS=FOLDER))
	$(BIN)/python -m scripts.fit_weights "$(SETS)" $(ARGS)

soak: $(VENV)/.dev servers
	$(BIN)/python -m benchmarks.soak $(ARGS)

bench-runtime: $(RUNTIME_PEERS)/.installed
	$(RUNTIME_PEERS)/bin/python -m benchmarks.runtime $(ARGS)

bench-routing: $(VENV)/.dev $(ROUTING_PEERS)/.installed
	$(if $(SETS),,$(error Name the folder of sets: make bench-routing SETS=FOLDER))
	$(BIN)/python -m benchmarks.routing "$(SETS)" $(ARGS) --peers $(ROUTING_PEERS)/bin/python

bench-tasks: $(VENV)/.dev
	$(if $(and $(CONVERSATIONS),$(SETS)),,$(error Name the folders: make bench-tasks CONVERSATIONS=FOLDER SETS=FOLDER))
	$(BIN)/python -m benchmarks.tasks "$(CONVERSATIONS)" "$(SETS)" $(ARGS)

bench-cluster: $(VENV)/.dev servers
	$(BIN)/python -m benchmarks.cluster

.PHONY: servers
servers:
	@sh scripts/install_servers.sh

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.version_info < (3, 11) and sys.exit("Turnout needs Python 3.11 or later. Name one: make PYTHON=python3.11")'
	@$(PYTHON) -m venv $(VENV)

$(VENV)/.demo: pyproject.toml | $(BIN)/python
	@echo "Installing Turnout into $(VENV) ..." >&2
	@$(BIN)/python -m pip install --quiet --editable '.[encoder,server]' >&2
	@$(BIN)/python -m compileall -q src
	@touch $@

$(VENV)/.dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable '.[dev]'
	@$(BIN)/python -m compileall -q src
	@touch $@ $(VENV)/.demo

$(RUNTIME_PEERS)/.installed: pyproject.toml benchmarks/runtime-peers.txt
	$(PYTHON) -m venv $(@D)
	$(@D)/bin/python -m pip install --quiet --editable '.[encoder,models]' -r benchmarks/runtime-peers.txt
	@touch $@

$(ROUTING_PEERS)/.installed: pyproject.toml benchmarks/routing-peers.txt
	$(PYTHON) -m venv $(@D)
	$(@D)/bin/python -m pip install --quiet -r benchmarks/routing-peers.txt
	@touch $@
