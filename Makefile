# Where there is no apt, install the packages yourself and pass INSTALL_PACKAGES=true.
INSTALL_PACKAGES ?= Scripts/install-packages
LIBRARIES := pkg-config libical-dev libsqlite3-dev libarchive-dev libgmime-3.0-dev libcurl4-openssl-dev libexpat1-dev \
	libpsl-dev nettle-dev publicsuffix zlib1g-dev tzdata ca-certificates
LINTERS := shellcheck flake8 mypy

PREFIX ?= /usr/local
# Not every shell expands the tilde in PREFIX=~/.local.
override PREFIX := $(patsubst ~/%,$(HOME)/%,$(PREFIX))
ZSH_COMPLETIONS ?= $(PREFIX)/share/zsh/site-functions
# systemd looks here under /usr, /usr/local and ~/.local.
SYSTEMD_UNITS ?= $(PREFIX)/share/systemd/user
BINARY_FILE = $(DESTDIR)$(PREFIX)/bin/cal-tool
MANUAL_FILE = $(DESTDIR)$(PREFIX)/share/man/man1/cal-tool.1
BASH_FILE = $(DESTDIR)$(PREFIX)/share/bash-completion/completions/cal-tool
ZSH_FILE = $(DESTDIR)$(ZSH_COMPLETIONS)/_cal-tool
FISH_FILE = $(DESTDIR)$(PREFIX)/share/fish/vendor_completions.d/cal-tool.fish
REMIND_UNIT = $(DESTDIR)$(SYSTEMD_UNITS)/cal-tool-remind.service
SYNC_UNIT = $(DESTDIR)$(SYSTEMD_UNITS)/cal-tool-sync.service
FILL_IN_UNIT = sed "s|@BINARY@|$(subst %,%%,$(subst &,\&,$(PREFIX)))/bin/cal-tool|"
INSTALLED_FILES = "$(BINARY_FILE)" "$(MANUAL_FILE)" "$(BASH_FILE)" "$(ZSH_FILE)" "$(FISH_FILE)" "$(REMIND_UNIT)" "$(SYNC_UNIT)"

# With a run path, the binary would load any library that lies beside it. Debug information would lengthen the build.
RELEASE := -c release --disable-local-rpath -debug-info-format none
# Prints the failures and a summary.
TESTING := --quiet --disable-xctest -Xswiftc -warnings-as-errors
APP := .build/app/debug/CalendarApp
TOOL := .build/release/cal-tool
SWIFT_CODE := $(wildcard Package.swift Sources Tests Fuzz Snippets Benchmarks Examples Scripts/*.swift)
# Scripts are known by their first line, since most have no extension. The argument is a pattern for the interpreter.
scripts_run_by = $(shell find $(wildcard .ci Scripts Tests Fuzz Benchmarks) -name .build -prune -o -type f \
	\( -perm -u+x -o -name '*.sh' \) \
	-exec awk 'FNR == 1 && /^..(\/.*[\/ ])$(1)( |$$)/ { print FILENAME }' {} +)
SHELL_SCRIPTS = $(call scripts_run_by,(ba)?sh)
PYTHON_SCRIPTS = $(sort $(wildcard Scripts/*.py Benchmarks/*/*.py) $(call scripts_run_by,python3))

.PHONY: help setup build demo test lint format fuzz bench bench-sync picture clean \
	app app-build app-check install uninstall deb docs examples install-check account-check leak-check random-edits
# apt and SwiftPM each hold a lock, and SwiftPM uses every core by itself.
.NOTPARALLEL:

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "make %-13s %s\n", $$1, $$2 }' Makefile

setup: ## Install the Debian packages that are missing
	@$(INSTALL_PACKAGES) $(LIBRARIES)

build: setup ## Build .build/release/cal-tool
	swift build $(RELEASE) --product cal-tool

demo: build ## Show September 2014 from the sample calendars
	$(TOOL) show 2014-09 --file samples --tz Europe/Berlin --now 2014-09-10T08:00

app-build: build
	@$(INSTALL_PACKAGES) libgtk-4-dev adwaita-icon-theme fonts-dejavu-core fonts-wqy-microhei fonts-noto-color-emoji
	swift build --package-path Examples/CalendarApp --scratch-path .build/app -Xswiftc -warnings-as-errors

app: app-build ## Start the desktop calendar on a copy of the sample calendars
	$(TOOL) import samples --store .build/app/samples.db
	CAL_TOOL_STORE=.build/app/samples.db TZ=Europe/Berlin CAL_TOOL_NOW=2014-09-10T11:20 $(APP)

app-check: app-build ## Drive the desktop calendar's window with the mouse and keys
	@$(INSTALL_PACKAGES) python3 xvfb xauth xdotool imagemagick poppler-utils
	xvfb-run --auto-servernum --server-args '-screen 0 1280x900x24' Scripts/check-app "$(APP)" "$(TOOL)"

install: build ## Install cal-tool, its manual page, completions and systemd units under PREFIX
	@umask 022 && for file in $(INSTALLED_FILES); do mkdir -p "$${file%/*}" || exit; done
	install -s -m 755 "$(TOOL)" "$(BINARY_FILE)"
	"$(TOOL)" help --man >"$(MANUAL_FILE)"
	"$(TOOL)" completions bash >"$(BASH_FILE)"
	"$(TOOL)" completions zsh >"$(ZSH_FILE)"
	"$(TOOL)" completions fish >"$(FISH_FILE)"
	$(FILL_IN_UNIT) Scripts/cal-tool-remind.service.in >"$(REMIND_UNIT)"
	$(FILL_IN_UNIT) Scripts/cal-tool-sync.service.in >"$(SYNC_UNIT)"
	@chmod 644 "$(MANUAL_FILE)" "$(BASH_FILE)" "$(ZSH_FILE)" "$(FISH_FILE)" "$(REMIND_UNIT)" "$(SYNC_UNIT)"

uninstall: ## Remove what install put under PREFIX
	rm -f $(INSTALLED_FILES)

deb: build ## Build a Debian package in .build/
	@$(INSTALL_PACKAGES) dpkg-dev
	Scripts/build-deb "$(TOOL)"

docs: setup ## Build the library's reference
	Scripts/build-docs

test: setup ## Run the tests, and require that they cover 90% of the library's lines
	@$(INSTALL_PACKAGES) python3 radicale
	swift test --enable-code-coverage $(TESTING)
	Scripts/check-coverage "$$(swift test --show-codecov-path)"

random-edits: setup ## Compare 10,000 random edits of awkward series with a plain list
	CALKIT_RANDOM_EDITS=10000 swift test $(TESTING) --filter editsOfAwkwardSeries

examples: build ## Run the released examples and snippets against this code
	@$(INSTALL_PACKAGES) git
	Scripts/check-examples "$(TOOL)"

install-check: build ## Try the binary, manual page and completions from a scratch prefix
	@$(INSTALL_PACKAGES) zsh fish man-db
	Scripts/check-install "$(TOOL)"

account-check: build ## Find a server by DNS and log in by OAuth, in a network of its own (needs root or user namespaces)
	@$(INSTALL_PACKAGES) python3 python3-authlib python3-flask radicale dnsmasq-base iproute2 openssl
	Scripts/check-accounts "$(TOOL)"

leak-check: build ## Look for lost memory of the C libraries with valgrind
	@$(INSTALL_PACKAGES) valgrind python3
	Scripts/check-leaks "$(TOOL)"

lint: ## Check the Swift, shell and Python code
	@$(INSTALL_PACKAGES) $(LINTERS)
	swift format lint --strict --recursive --parallel $(SWIFT_CODE)
	shellcheck $(SHELL_SCRIPTS)
	flake8 --max-line-length 120 $(PYTHON_SCRIPTS)
	mypy --strict --scripts-are-modules --cache-dir .build/mypy $(PYTHON_SCRIPTS)

format: ## Format the Swift code in place
	swift format --in-place --recursive --parallel $(SWIFT_CODE)

fuzz: setup ## Fuzz each parser for ten minutes
	for parser in Fuzz/seeds/*; do Fuzz/run "$${parser##*/}" || exit; done

bench: build ## Measure the library and cal-tool beside their peers, and fail if a target is missed
	@$(INSTALL_PACKAGES) python3 python3-pip gcc calcurse khal todoman time locales-all
	python3 -m pip install --quiet --upgrade --target .build/peers python-dateutil-rs==0.1.7
	PYTHONPATH=.build/peers swift run $(RELEASE) calkit-bench
	Benchmarks/CommandLine/run "$(TOOL)"

bench-sync: build ## Measure sync beside vdirsyncer, on servers of its own
	@$(INSTALL_PACKAGES) python3 radicale vdirsyncer
	Benchmarks/CommandLine/race-sync "$(TOOL)"

picture: build ## Draw the manual's pictures from the sample calendars
	@$(INSTALL_PACKAGES) python3 tmux
	Scripts/draw-browse "$(TOOL)" docs/browse.svg
	$(TOOL) show 2014-09 --file samples --tz Europe/Berlin --now 2014-09-10 --locale en_GB --svg docs/month.svg

clean: ## Remove what was built
	rm -rf .build
