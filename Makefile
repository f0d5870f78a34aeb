# `make` builds build/cterm, with its parts in build/libexec and its assets in build/share.
# docs/contributing.md describes the targets.
BUILD ?= build
MESON_OPTIONS ?=
ARGS ?=

MAKEFLAGS += --no-print-directory
# Linked as shared libraries, UBSan ignores log_path and its reports can get lost.
SANITIZE_OPTIONS := -Db_sanitize=address,undefined -Db_lundef=false -Doptimization=1 \
	-Dc_args="-fno-sanitize-recover=all -Werror=unused-variable" \
	-Dc_link_args="-static-libasan -static-libubsan"
TOOLS := tests/node_modules/.bin
TEST_MODULES := tests/node_modules/.package-lock.json
WEB_MODULES := static/node_modules/.package-lock.json

sources = $(shell find $(wildcard $(1)) -name node_modules -prune -o -type f \( $(2) \) -print)
C_FILES = $(call sources,backend ptyd tests,-name '*.[ch]')
SHELL_FILES = .ci/run $(call sources,packaging tests,-name '*.sh')
# Folders are listed too, so that removing a file counts as a change.
WEB_SOURCES := $(shell find $(wildcard static) /dev/null -name node_modules -prune -o \
	! -name schema.d.ts ! -path /dev/null -print)
HAS_WEB := $(wildcard static/build.mjs)

.PHONY: all programs web sanitize run demo test check check-sanitize bench format clean
.PHONY: lint lint-format lint-tidy lint-scripts lint-types
.DELETE_ON_ERROR:

all: programs web

$(BUILD)/obj/build.ninja:
	meson setup $(BUILD)/obj --prefix '$(abspath $(BUILD))' $(MESON_OPTIONS)

programs: $(BUILD)/obj/build.ninja
	ninja -C $(BUILD)/obj
	rm -rf $(BUILD)/share/schema
	meson install -C $(BUILD)/obj --no-rebuild --only-changed --quiet

%/node_modules/.package-lock.json: %/package-lock.json
	cd $* && npm ci --ignore-scripts --no-audit --no-fund

web: $(if $(HAS_WEB),$(BUILD)/share/static/index.html)

$(BUILD)/share/static/index.html: $(WEB_SOURCES) $(WEB_MODULES)
	rm -rf $(@D)
	node static/build.mjs $(@D)

sanitize:
	$(MAKE) all BUILD=build/sanitize MESON_OPTIONS='$(SANITIZE_OPTIONS)'

run:
	@packaging/install-packages.sh build run
	$(MAKE) all
	@packaging/install-claude.sh $(BUILD)/bin
	$(BUILD)/cterm up $(ARGS)

demo:
	@packaging/install-packages.sh build run
	$(MAKE) all $(TEST_MODULES)
	@CTERM_BUILD=$(BUILD) tests/demo/demo.sh $(ARGS)

test:
	@packaging/install-packages.sh build run test
	$(MAKE) sanitize
	$(MAKE) lint BUILD=build/sanitize
	@CTERM_BUILD=build/sanitize tests/support/sandbox.sh tests/support/run-all.sh

check: all $(TEST_MODULES)
	CTERM_BUILD=$(BUILD) tests/support/sandbox.sh $(TOOLS)/playwright test --config tests $(ARGS)

check-sanitize:
	$(MAKE) check BUILD=build/sanitize MESON_OPTIONS='$(SANITIZE_OPTIONS)'

bench: all $(TEST_MODULES)
	CTERM_BUILD=$(BUILD) tests/support/sandbox.sh $(TOOLS)/playwright test --config tests/bench $(ARGS)

lint: lint-format lint-scripts lint-types lint-tidy

lint-format: $(TEST_MODULES)
	@clang-format --dry-run --Werror $(C_FILES)
	$(TOOLS)/biome check --error-on-warnings

lint-scripts:
	shellcheck $(SHELL_FILES)
	docker-compose config --quiet

lint-types: programs $(TEST_MODULES) $(if $(HAS_WEB),$(WEB_MODULES))
ifneq ($(and $(HAS_WEB),$(wildcard backend/worker)),)
	$(BUILD)/libexec/cterm-worker --openapi >$(BUILD)/openapi.json
	$(TOOLS)/openapi-typescript $(BUILD)/openapi.json --output static/src/api/schema.d.ts
	$(TOOLS)/tsc -p static
endif

# The filter drops clang's count of the warnings that it hid in system headers.
lint-tidy: SHELL := /bin/bash -o pipefail
lint-tidy: programs
	@echo clang-tidy
	@printf '%s\n' $(filter %.c,$(C_FILES)) \
		| xargs -P "$$(nproc)" -n 4 clang-tidy --quiet -p $(BUILD)/obj \
			--extra-arg=-Wno-unused-variable 2>&1 \
		| sed '/ warnings\? generated\.$$/d'

format: $(TEST_MODULES)
	@clang-format -i $(C_FILES)
	$(TOOLS)/biome check --write

clean:
	rm -rf build
