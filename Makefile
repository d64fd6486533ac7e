# Every target makes its own environment in .venv. It needs Python 3.11 or later, and `lint` npm.
PYTHON ?= python3
BIN := $(CURDIR)/.venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
STUBS := .venv/micropython-stubs

.PHONY: demo test test-rules walk lint bench soak emulate weights art hardware hardware-check

demo: .venv/has-core
	"$(BIN)/fritillus" demo --heats 2 --laps 2 --semi-finals --live

test: .venv/has-test
	"$(BIN)/python" -m pytest -q -n auto

test-rules: .venv/has-test
	"$(BIN)/python" -m pytest -q -m "not slow" tests/firmware/games

# `make walk PICTURES=folder` keeps a picture of each screen. The three balls mostly wait.
walk: .venv/has-test .venv/has-walk
	"$(BIN)/python" -m pytest -q -n 3 --dist loadgroup -o python_files="walk_*.py" tests/walk

lint: .venv/has-lint .venv/has-test .venv/has-hardware $(STUBS) node_modules
	"$(BIN)/ruff" check
	"$(BIN)/ruff" format --check
	"$(BIN)/mypy"
	"$(BIN)/mypy" --config-file .ci/mypy-portable.ini
	"$(BIN)/mypy" --explicit-package-bases hardware/tools hardware/art
	"$(BIN)/mypy" --explicit-package-bases --ignore-missing-imports --allow-subclassing-any training
	"$(BIN)/lint-imports" .ci/layers-firmware.toml
	"$(BIN)/lint-imports" .ci/layers-host.toml
	"$(BIN)/python" .ci/cycles.py fritillus fritillus_host
	node_modules/.bin/biome ci --error-on-warnings

# `make bench ONLY="rules logger" PHOTOS=folder`; WRITE=yes puts the tables in docs/figures.md.
bench: .venv/has-test .venv/has-bench
	"$(BIN)/python" -m tests.benchmarks $(ONLY) $(if $(PHOTOS),--photos "$(PHOTOS)") $(if $(WRITE),--write)

soak: .venv/has-test
	"$(BIN)/python" -m tests.soak

# `make emulate UF2=FILE`, with the Pico's image from circuitpython.org. It needs npm and mtools.
emulate: .venv/has-test .venv/has-emulate node_modules
	"$(BIN)/python" -m tests.emulated "$(UF2)" "$(GIF)"

# Each trainer keeps to one core, and keeps its memory between steps instead of asking again.
weights: .venv/has-core
	"$(BIN)/python" -m pip install -q -r training/requirements.txt
	OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1 MALLOC_MMAP_THRESHOLD_=1000000000 \
	MALLOC_TRIM_THRESHOLD_=1000000000 "$(BIN)/python" -m training
	OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1 "$(BIN)/python" -m training.pipped

# The colour screen's letters and shapes. It needs Debian's fonts-linuxlibertine.
art: .venv/has-core
	"$(BIN)/python" -m hardware.art

hardware: .venv/has-test .venv/has-hardware
	$(MAKE) -C hardware PYTHON="$(BIN)/python"

hardware-check: .venv/has-test .venv/has-hardware
	$(MAKE) -C hardware PYTHON="$(BIN)/python" check

.venv/has-core: pyproject.toml
	@$(PYTHON) -c "import sys; sys.version_info >= (3, 11) or sys.exit('Fritillus needs Python 3.11 or later. Name one: make PYTHON=python3.12')"
	$(PYTHON) -m venv .venv
	"$(BIN)/python" -m pip install -q -e .
	@touch $@

.venv/has-%: .venv/has-core
	"$(BIN)/python" -m pip install -q -e ".[$*]"
	@touch $@

node_modules: package-lock.json
	npm ci --silent --no-audit --no-fund
	@touch $@

# A typeshed of its own, which would clash with CPython's if it were installed as a package.
$(STUBS): .venv/has-core
	"$(BIN)/python" -m pip install -q --upgrade --target $@ micropython-stdlib-stubs
	@touch $@
