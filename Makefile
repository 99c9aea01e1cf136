# hook2wave. `make` builds build/hook2wave; docs/development.md lists the other targets.

PREFIX ?= /usr/local
BUILD ?= build
PKG_CONFIG ?= pkg-config
CFLAGS ?= -O3 -g -fno-plt
# Set by lint, the sanitizers and the fuzzers, on top of the user's flags.
EXTRA_FLAGS ?=

VERSION := $(shell sed -n 's/.*HOOK2WAVE_VERSION "\(.*\)"/\1/p' include/cli/version.h)
PACKAGES := gcc libc6-dev pkg-config libfyaml-dev libcmocka-dev python3 python3-yaml \
	python3-jsonschema git
# Debian's own interpreter is the one that sees Debian's packages.
PYTHON ?= $(firstword $(wildcard /usr/bin/python3) python3)

# Asked of pkg-config when a recipe runs, which is after `deps` has installed it.
FYAML_CFLAGS ?= $$($(PKG_CONFIG) --cflags libfyaml)
FYAML_LIBS ?= $$($(PKG_CONFIG) --libs libfyaml)
# POSIX, and the few calls that every Unix has beside it. src/base/system.c has the rest.
LANGUAGE := -std=c11 -fsigned-char -D_XOPEN_SOURCE=700 -D_DEFAULT_SOURCE -D_DARWIN_C_SOURCE \
	-D_FILE_OFFSET_BITS=64 -Iinclude
COMPILE = $(CC) $(LANGUAGE) -Wall -Wextra -Wconversion $(CPPFLAGS) $(CFLAGS) $(EXTRA_FLAGS)
LINK = $(CC) $(CFLAGS) $(EXTRA_FLAGS) $(LDFLAGS)

SOURCES := $(wildcard src/*/*.c src/*/*/*.c)
TEMPLATES := $(wildcard src/render/*.yaml src/passes/gates/*.yaml)
OBJECTS := $(SOURCES:%.c=$(BUILD)/%.o) $(TEMPLATES:%.yaml=$(BUILD)/%_yaml.o) \
	$(BUILD)/default_config.o
LIBRARY := $(filter-out %/main.o,$(OBJECTS))
PROGRAM := $(BUILD)/hook2wave
# With `make -j deps test`, nothing may start before the packages are there.
AFTER_DEPS := $(filter deps,$(MAKECMDGOALS))

.PHONY: all deps deps-arm64 have-libfyaml demo install uninstall helm-plugin static dist clean
.DELETE_ON_ERROR:

all: $(PROGRAM)

deps:
	@config/packaging/install-debian-packages $(PACKAGES)

# For `make dist` to build for Arm too, and for its test to run that.
deps-arm64: $(AFTER_DEPS)
	@config/packaging/install-debian-packages gcc-aarch64-linux-gnu libc6-dev-arm64-cross \
		libfyaml-dev:arm64 qemu-user

have-libfyaml: $(AFTER_DEPS)
	@for tool in $(firstword $(CC)) $(PKG_CONFIG); do command -v $$tool >/dev/null || \
		{ echo "$$tool is missing; on Debian, run: make deps" >&2; exit 1; }; done
	@$(PKG_CONFIG) --exists libfyaml || \
		{ echo "libfyaml (libfyaml-dev) is missing; on Debian, run: make deps" >&2; exit 1; }

$(PROGRAM): $(OBJECTS)
	@echo "  LD $@"
	@$(LINK) -o $@ $^ $(FYAML_LIBS) $(LDLIBS)

$(BUILD)/%.o: %.c | have-libfyaml
	@mkdir -p $(@D)
	@echo "  CC $<"
	@$(COMPILE) $(FYAML_CFLAGS) -MMD -MP -c -o $@ $<

# Compiles the text of $< as the constant $(1).
EMBED = mkdir -p $(@D) && { echo 'const char $(1)[] ='; sed 's/[\\"?]/\\&/g; s/.*/"&\\n"/' $<; \
	echo ';'; } | $(COMPILE) -x c -c -o $@ -

$(BUILD)/default_config.o: config/default.yaml | have-libfyaml
	@$(call EMBED,config_default_text)

$(BUILD)/%_yaml.o: %.yaml | have-libfyaml
	@$(call EMBED,$(notdir $*)_yaml)

demo: $(PROGRAM)
	@$(PROGRAM) examples/demo/input.yaml > $(BUILD)/demo.yaml
	@diff -u examples/demo/input.yaml $(BUILD)/demo.yaml; test $$? -eq 1
	@echo
	@$(PROGRAM) explain examples/demo/input.yaml
	@echo
	@if command -v helm >/dev/null && command -v kustomize >/dev/null; then \
		$(PROGRAM) audit --repo examples/gitops examples/gitops/apps || test $$? -eq 1; \
	else echo "skipped: the audit of examples/gitops, which needs Helm and Kustomize"; fi

# Each is the installed path under PREFIX, then its source.
INSTALLED := share/man/man1/hook2wave.1=docs/hook2wave.1 \
	share/bash-completion/completions/hook2wave=config/completions/hook2wave.bash \
	share/zsh/site-functions/_hook2wave=config/completions/_hook2wave \
	share/fish/vendor_completions.d/hook2wave.fish=config/completions/hook2wave.fish \
	share/hook2wave/schema.json=config/schema.json \
	$(foreach page,README.md $(wildcard docs/*.md),share/doc/hook2wave/$(page)=$(page))

install: $(PROGRAM)
	install -d "$(DESTDIR)$(PREFIX)/bin"
	install -m 755 $(PROGRAM) "$(DESTDIR)$(PREFIX)/bin/hook2wave"
	@for file in $(INSTALLED); do target="$(DESTDIR)$(PREFIX)/$${file%=*}"; \
		install -d "$${target%/*}" && install -m 644 "$${file#*=}" "$$target" || exit; done

uninstall:
	rm -f "$(DESTDIR)$(PREFIX)/bin/hook2wave"
	@for file in $(INSTALLED); do rm -f "$(DESTDIR)$(PREFIX)/$${file%=*}"; done
	@for folder in hook2wave doc/hook2wave/docs doc/hook2wave; do \
		rmdir "$(DESTDIR)$(PREFIX)/share/$$folder" 2>/dev/null || true; done

helm-plugin: $(PROGRAM)
	config/packaging/make-helm-plugin $(PROGRAM) $(VERSION) $(BUILD)

ARM_LIBFYAML := /usr/lib/aarch64-linux-gnu/libfyaml.a
STATIC = LDFLAGS='-static -s' EXTRA_FLAGS=-flto=auto PREFIX= BUILD=$(BUILD)/static-$(1) \
	DESTDIR=$(BUILD)/static-$(1)/root install

static: $(AFTER_DEPS)
	$(MAKE) $(call STATIC,host) FYAML_LIBS='$$$$($(PKG_CONFIG) --static --libs libfyaml)'

dist: static
	rm -rf $(BUILD)/dist
	@if [ "$$(dpkg --print-architecture)" = arm64 ]; then :; elif [ -e $(ARM_LIBFYAML) ]; then \
		$(MAKE) $(call STATIC,arm64) CC=aarch64-linux-gnu-gcc FYAML_LIBS='$(ARM_LIBFYAML) -lpthread' && \
		config/packaging/make-dist $(BUILD)/static-arm64/root $(VERSION) $(BUILD)/dist arm64; \
	else echo "skipped: the arm64 build, which needs make deps-arm64"; fi
	config/packaging/make-dist $(BUILD)/static-host/root $(VERSION) $(BUILD)/dist

clean:
	rm -rf $(BUILD)

-include $(OBJECTS:.o=.d)
-include tests/tests.mk
