# Where there is no apt, install the packages yourself and pass INSTALL_PACKAGES=true.
INSTALL_PACKAGES ?= Scripts/install-packages
LIBRARIES := libical-dev libsqlite3-dev zlib1g-dev tzdata
LINTERS := shellcheck flake8 mypy

TOOL := .build/release/cal-tool
SWIFT_CODE := $(wildcard Package.swift Sources Tests Fuzz Snippets Benchmarks Examples)
PYTHON_SCRIPTS := $(wildcard Scripts/*.py)
# Shell scripts are known by their first line, since most have no extension.
SHELL_SCRIPTS = $(shell find $(wildcard .ci Scripts Tests Fuzz Benchmarks) -name .build -prune -o -type f \
	\( -perm -u+x -o -name '*.sh' \) -exec awk 'FNR == 1 && /^..(\/.*[\/ ])(ba)?sh( |$$)/ { print FILENAME }' {} +)

.PHONY: help setup build demo test lint format fuzz bench picture clean
# apt and SwiftPM each hold a lock, and SwiftPM uses every core by itself.
.NOTPARALLEL:

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z]+:.*## / { printf "make %-7s %s\n", $$1, $$2 }' Makefile

setup: ## Install the Debian packages that are missing
	@$(INSTALL_PACKAGES) $(LIBRARIES)

build: setup ## Build .build/release/cal-tool
	swift build -c release --product cal-tool

demo: build ## Show September 2014 from the sample calendars
	$(TOOL) show 2014-09 --file samples --tz Europe/Berlin --now 2014-09-10T08:00

test: setup ## Run the tests, with warnings as errors
	swift test -Xswiftc -warnings-as-errors

lint: ## Check the Swift, shell and Python code
	@$(INSTALL_PACKAGES) $(LINTERS)
	swift format lint --strict --recursive --parallel $(SWIFT_CODE)
	shellcheck $(SHELL_SCRIPTS)
	flake8 --max-line-length 120 $(PYTHON_SCRIPTS)
	mypy --strict --cache-dir .build/mypy $(PYTHON_SCRIPTS)

format: ## Format the Swift code in place
	swift format --in-place --recursive --parallel $(SWIFT_CODE)

fuzz: setup ## Fuzz the .ics reader and the rule parser
	Fuzz/run

bench: setup ## Measure the library beside libical and Foundation
	swift run -c release calkit-bench

picture: build ## Draw the README's month from the sample calendars
	$(TOOL) show 2014-09 --file samples --tz Europe/Berlin --now 2014-09-10 --locale en_GB --svg docs/month.svg

clean: ## Remove what was built
	rm -rf .build Fuzz/.build Benchmarks/.build
