# Needs only Python 3.11 or later. Every target makes the virtual environment that it needs.
ifeq ($(OS),Windows_NT)
PYTHON ?= python
BIN := .venv/Scripts
else
PYTHON ?= python3
BIN := .venv/bin
endif
READY := .venv/ready
STUBS := .venv/rp2-stubs
EMULATOR := tests/emulator/node_modules
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt
# The order is shuffled. To repeat one, pass the seed that was printed: ARGS=--random-order-seed=N
PYTEST := $(BIN)/pytest -n auto --dist worksteal --random-order

.PHONY: sim site serve test test-slow test-all lint coverage bench docs boards stl dist emulator pins clean

sim: $(READY)
	$(BIN)/dicebox sim $(ARGS)

# The page as static files, for any web server. It also needs Node. docs/site.md lists the ARGS.
site: $(READY)-test
	$(BIN)/python -m tools.site build build/site $(ARGS)

serve: $(READY)-test
	$(BIN)/python -m tools.site serve build/site $(ARGS)

test: $(READY)-test
	$(PYTEST) -m "not slow" $(ARGS)

test-slow: $(READY)-test
	$(PYTEST) -m slow $(ARGS)

test-all: $(READY)-test
	$(PYTEST) $(ARGS)

lint: $(READY)-test $(READY)-lint
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/mypy --config-file firmware/mypy.ini
	$(BIN)/lint-imports --no-cache
	npx --yes @biomejs/biome@2.6.11 check

# Every branch of the firmware, but for the files that need the chip.
coverage: $(READY)-test
	$(PYTEST) -q -m "not bulk" tests/firmware --cov=dicebox --cov-report=
	$(BIN)/coverage report --omit="*/pico/*" --fail-under=100 --skip-covered --show-missing

# ARGS go to the part on the emulated chip, as in ARGS=--long. The first two parts go by the wall clock, so they
# run alone. The table uses one core, so it runs beside the rest.
bench: $(READY)-test emulator
	@mkdir -p build; status=0; bench() { $(BIN)/python -m tests.bench.$$1 || status=1; }; \
		bench startup; bench site; \
		$(BIN)/python -m tests.bench.table > build/table.txt & \
		bench children; bench wear; bench "chip $(ARGS)"; \
		wait $$! || status=1; cat build/table.txt; exit $$status

docs: $(READY)-test
	$(BIN)/python -m tools.generate
	$(BIN)/python -m tools.animation
	$(BIN)/python -m hardware.generate
	$(BIN)/python -m hardware.enclosure pictures

boards: $(READY)
	$(BIN)/python -m hardware.boards.factory build/boards

stl: $(READY)-test
	$(BIN)/python -m hardware.enclosure stl build/stl

# What a release offers: the wheel, and a UF2 for each build and board. It downloads MicroPython.
dist: $(READY)
	$(BIN)/python -m pip wheel --quiet --no-deps --wheel-dir dist .
	for build in starter full hand-wired; do for board in pico pico2 pico2-w; do \
		$(BIN)/dicebox image dist/dicebox-$$build-$$board.uf2 --build $$build --board $$board || exit; done; done

emulator: $(EMULATOR)

# Pins the newest versions that pyproject.toml allows.
pins:
	$(PYTHON) -m venv --clear build/pins
	$(BIN:.venv/%=build/pins/%)/python -m pip install --quiet --editable ".[test,lint]"
	echo "# The versions that the tests and CI use. Written by: make pins" > constraints.txt
	$(BIN:.venv/%=build/pins/%)/python -m pip freeze --exclude-editable >> constraints.txt

clean:
	rm -rf .venv .tools build dist $(EMULATOR)

$(READY): pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(INSTALL) --editable .
	echo done > $@

$(READY)-test: $(READY)
	$(INSTALL) --editable ".[test]"
	echo done > $@

# The stubs stand in for the standard library, so they are kept out of site-packages.
$(READY)-lint: $(READY)
	$(INSTALL) --editable ".[lint]"
	$(INSTALL) --upgrade --no-deps --target $(STUBS) \
		micropython-rp2-stubs==1.29.0.post1 micropython-stdlib-stubs==1.29.0.post2
	echo done > $@

$(EMULATOR): tests/emulator/package.json
	npm install --prefix tests/emulator --no-package-lock --no-audit --no-fund
	touch $@
