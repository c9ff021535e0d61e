# A front for CMake and the scripts in tools/. BUILD names the build folder; ARGS go to test, toolchains, bench and fuzz.
BUILD ?= build
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
MAKEFLAGS += --no-print-directory

export FERRULE_BUILD := $(abspath $(BUILD))
# Expanded for each recipe, so that it finds an environment that tools/setup has just made.
export FERRULE_PYTHON ?= $(shell ls "$(FERRULE_BUILD)/venv/bin/python3" 2>/dev/null || echo python3)

configure = cmake -S . -B "$(BUILD)" --log-level=WARNING
build = cmake --build "$(BUILD)" --parallel $(JOBS)

.PHONY: all demo test toolchains regen bench fuzz lint format
.NOTPARALLEL:

all:
	$(configure)
	$(build)

demo: setup-demo all
	$(build) --target run_demo

test: setup-test all
	ctest --test-dir "$(BUILD)" --parallel $(JOBS) --output-on-failure --no-tests=error $(ARGS)

# Other compilers, C libraries and tools, and the last release's examples. It needs Debian on x86-64, and micromamba.
toolchains: setup-toolchains all
	PYTHONPATH=gen:tests "$$FERRULE_PYTHON" -m unittest discover -v -s tests/toolchains -p 'check_*.py' $(ARGS)

# Folders count too, so that a deleted file is noticed.
regen_inputs = $(shell find runtime/include schemas goldens generated 2>/dev/null; find gen -name '*.py')

regen: $(BUILD)/regen.stamp

# The generator puts the old files back if `regen-derived` fails. ARGS go to the generator.
$(BUILD)/regen.stamp: $(regen_inputs)
	PYTHONPATH=gen "$$FERRULE_PYTHON" -m ferrule_gen.abi
	tools/ferrule-gen --registry schemas/registry.json -o generated --repin $(ARGS) \
		--then env MAKEFLAGS= $(MAKE_COMMAND) --no-print-directory regen-derived BUILD="$(BUILD)" JOBS=$(JOBS)
	@touch "$@"

regen-derived:
	$(configure)
	$(build) --target ferrule
	"$(BUILD)/ferrule" registry check
	if git ls-files --error-unmatch Makefile >/dev/null 2>&1; then "$(BUILD)/ferrule" evidence --write; \
	else echo "The evidence is left as it is: only a Git checkout can tell which sources are public."; fi
	"$$FERRULE_PYTHON" tools/status_table.py

bench: setup-bench all
	PYTHONPATH=gen:tests:tools "$$FERRULE_PYTHON" -m bench $(ARGS)

fuzz: setup-fuzz
	PYTHONPATH=gen:tests "$$FERRULE_PYTHON" -m fuzz $(ARGS)

lint: setup-lint
	tools/lint

format: setup-lint
	tools/lint --format

setup-%:
	@tools/setup $*
