# `make` builds build/cterm, with its parts in build/libexec and its assets in build/share.
BUILD ?= build
MESON_OPTIONS ?=

.PHONY: all programs clean

all: programs

$(BUILD)/obj/build.ninja:
	meson setup $(BUILD)/obj --prefix '$(abspath $(BUILD))' $(MESON_OPTIONS)

programs: $(BUILD)/obj/build.ninja
	ninja -C $(BUILD)/obj
	rm -rf $(BUILD)/share/schema
	meson install -C $(BUILD)/obj --no-rebuild --only-changed --quiet

clean:
	rm -rf build
