# Shorthands for CMake. See docs/install.md.
#
#   make                  the command and the libraries, in build/
#   make demo             installs what is missing, builds the command, and generates events
#   make test             likewise, and runs every test; test-gpu runs those that need a GPU
#   make bench            the engine's and the generator's speed on one core; bench-gpu on the GPU
#   make lint             the layers, clang-format, clang-tidy, ruff and mypy
#   make install          under PREFIX, or else /usr/local
#   make package          a .deb and a tarball, in build/, for every GPU
#   make wheel            likewise a wheel
#
# OPTIONS go to cmake, as in OPTIONS=-DAMPLANE_CUDA=ON, and BENCH_OPTIONS to bench/run.py.

BUILD ?= build
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)

# The user's OPTIONS come last, and so win.
configure = cmake -S . -B $(BUILD) $(if $(PREFIX),-DCMAKE_INSTALL_PREFIX=$(PREFIX)) $(1) $(OPTIONS)
venv = $(abspath $(BUILD))/venv
compile = MAKEFLAGS=--no-print-directory cmake --build $(BUILD) --parallel $(JOBS)
check = cd $(BUILD) && ctest --output-on-failure --no-tests=error --parallel $(JOBS)

.PHONY: all demo tests test test-gpu bench bench-gpu lint install package wheel clean
.NOTPARALLEL:

all:
	$(call configure,-DAMPLANE_TESTS=OFF)
	$(compile)

demo:
	@sh cmake/prerequisites.sh
	$(call configure,-DAMPLANE_TESTS=OFF)
	$(compile) --target amplane_cli
	$(BUILD)/amplane eval "g g > t t~ g g" --random 5
	$(BUILD)/amplane generate "e+ e- > t t~ h, t > b j j, t~ > b~ l- vl~" --events 100000 -o $(BUILD)/demo.lhe.gz

tests:
	@sh cmake/prerequisites.sh $(venv)
	$(call configure,-DAMPLANE_TESTS=ON $$(test -d $(venv) && echo -DPython_EXECUTABLE=$(venv)/bin/python))
	$(compile)

test: tests
	$(check)

test-gpu: tests
	$(BUILD)/amplane eval "e+ e- > mu+ mu-" --random 1 --backend cuda
	$(check) --label-regex gpu

bench: all
	python3 bench/run.py $(BUILD)/amplane -o $(BUILD)/bench.json $(BENCH_OPTIONS)
	python3 bench/generate.py $(BUILD)/amplane

bench-gpu: all
	python3 bench/run.py $(BUILD)/amplane -o $(BUILD)/bench-gpu.json --backend cuda $(BENCH_OPTIONS)
	python3 bench/generate.py $(BUILD)/amplane --backend cuda --threads $(JOBS)

lint:
	$(call configure,-DAMPLANE_TESTS=ON -DAMPLANE_BENCHMARKS=ON)
	JOBS=$(JOBS) .ci/lint $(BUILD)

install: all
	cmake --install $(BUILD)

package:
	$(call configure,-DAMPLANE_TESTS=OFF -DAMPLANE_CUDA=ON)
	$(compile)
	cd $(BUILD) && cpack

wheel:
	CMAKE_ARGS="-DAMPLANE_CUDA=ON $(OPTIONS)" python3 -m pip wheel --no-deps --wheel-dir $(BUILD) .

clean:
	rm -rf $(BUILD)
