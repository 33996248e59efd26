PYTHON ?= python3
BIN := $(CURDIR)/.venv/bin
UV := .tools/bin/uv
READY := .venv/.ready
BOT := zh
PRESET := zh
PORT := 5005
DEMO_FOLDER := $(if $(filter zh,$(BOT)),bot,bot/$(BOT))
DEMO := $(DEMO_FOLDER)/models/demo.tar.gz
$(if $(wildcard $(DEMO_FOLDER)/config.yml),,$(error There is no demo for BOT=$(BOT); use zh or en))
CORPORA_OPTION := $(if $(CORPORA),--corpora "$(CORPORA)")
WORK_OPTION := $(if $(WORK),--work "$(WORK)")

export RASA_TELEMETRY_ENABLED := false
export TF_CPP_MIN_LOG_LEVEL := 2
export SQLALCHEMY_SILENCE_UBER_WARNING := 1
# uv does not read pip's settings, and a mirror may be the only index within reach.
PIP_INDEX = $(or $(PIP_INDEX_URL),$(shell $(PYTHON) -m pip config get global.index-url 2>/dev/null))
INDEX_OPTION = $(if $(PIP_INDEX),--default-index "$(PIP_INDEX)")

.PHONY: chat serve setup test lint check-data preset bench thesis talk constraints

chat: $(DEMO)
	@"$(BIN)/python" -m bot.demo chat --bot $(BOT)

serve: $(DEMO)
	@"$(BIN)/python" -m bot.demo serve --bot $(BOT) --port $(PORT)

setup: $(READY)

test: $(READY)
	"$(BIN)/python" -m pytest

lint: $(READY)
	"$(BIN)/ruff" check .
	"$(BIN)/ruff" format --check .
	"$(BIN)/mypy"

check-data: $(READY)
	"$(BIN)/python" -m training.check_dialogues

preset: $(READY)
	"$(BIN)/python" -m training --language $(PRESET) $(CORPORA_OPTION) $(WORK_OPTION)

bench: $(READY)
	"$(BIN)/python" -m training.bench --model $(PRESET) $(CORPORA_OPTION) $(if $(CASES),--cases "$(CASES)") \
		$(if $(ONLY),--only $(ONLY))

thesis: $(READY)
	@"$(BIN)/python" -m training.thesis $(if $(MINUTES),--minutes "$(MINUTES)") $(CORPORA_OPTION) $(WORK_OPTION)

talk: $(READY)
	@"$(BIN)/python" -m training.talk $(CORPORA_OPTION) $(WORK_OPTION)

constraints: $(READY)
	$(UV) pip freeze --python .venv --exclude-editable > constraints.txt

$(UV):
	$(PYTHON) -m pip install --quiet --target .tools uv

# Rasa 3.6 needs Python 3.10. uv finds one, pyenv's included, or else downloads one.
$(READY): pyproject.toml constraints.txt | $(UV)
	@test -x .venv/bin/python || PYENV_VERSION=3.10 $(UV) venv $(INDEX_OPTION) --seed --python 3.10 .venv \
		|| { echo "Install Python 3.10, or set UV_PYTHON_INSTALL_MIRROR, and run make again." >&2; exit 1; }
	@echo "Installing Rasa and the tools into .venv"
	@$(UV) pip install $(INDEX_OPTION) --quiet --python .venv --constraint constraints.txt --editable ".[dev]"
	touch $@

$(DEMO): $(READY) $(wildcard $(DEMO_FOLDER)/*.yml $(DEMO_FOLDER)/data/* rasa_ctxres/presets/$(BOT)/*)
	cd $(DEMO_FOLDER) && PYTHONWARNINGS=ignore "$(BIN)/rasa" train --fixed-model-name demo
	touch $@
