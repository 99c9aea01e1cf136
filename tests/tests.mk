# Tests, lint and benchmarks. docs/development.md says what each target needs.

.PHONY: test test-unit test-findings test-behaviour test-mutants renew have-test-tools test-sanitized test-libfyaml-0.9 test-musl tools \
	test-helm live-tools live-lives live-tests test-live test-oracle test-containers test-renders test-pulumi test-pulumi-live test-install judge fuzz fuzzers bench bench-scale \
	lint format generate

TOOLS ?= $(abspath build/tools)
SANITIZERS := -O1 -fsanitize=address,undefined -fno-sanitize-recover=all
RUN_PYTHON = HOOK2WAVE=$(abspath $(PROGRAM)) HOOK2WAVE_TOOLS=$(TOOLS) PYTHONPATH=tests $(PYTHON) -B
RUN_LIVE = tests/live/isolated env $(RUN_PYTHON)
RUN_TESTS = $(RUN_PYTHON) tests/run.py
# Argo CD needs this release, which any Go from 1.21 fetches as a module. With the same flags, go vet
# and go build compile it once between them.
GO = PATH="$$PATH:$(TOOLS)/go/bin" GOTOOLCHAIN=go1.27.3 CGO_ENABLED=0 \
	GOFLAGS='-buildvcs=false -gcflags=all=-dwarf=false' go -C tests/live/tools
PULUMI_GO = PATH="$$PATH:$(TOOLS)/go/bin" GOTOOLCHAIN=go1.27.3 GOFLAGS=-buildvcs=false go -C tests/pulumi/tools
FUZZ_TARGETS := rewrite detect diff application config extends parameters schema wrapper audit patches
FUZZ_FLAGS ?= -seed=1 -runs=20000

UNIT_OBJECTS := $(patsubst %.c,$(BUILD)/%.o,$(wildcard tests/unit/*.c))
TEST_SOURCES := $(wildcard tests/*.c tests/*/*.c)
C_FILES := $(SOURCES) $(TEST_SOURCES) $(wildcard include/*/*.h tests/*/*.h)

have-test-tools: $(AFTER_DEPS)
	@$(PKG_CONFIG) --exists cmocka && $(PYTHON) -c 'import yaml, jsonschema' && \
		command -v git >/dev/null || { echo "the tests need cmocka, git, and Python 3" \
		"with yaml and jsonschema; on Debian, run: make deps" >&2; exit 1; }

$(UNIT_OBJECTS): | have-test-tools
$(BUILD)/unit_tests: $(UNIT_OBJECTS) $(LIBRARY)
	@$(LINK) -o $@ $^ $(FYAML_LIBS) $$($(PKG_CONFIG) --libs cmocka)

FUZZ_SUPPORT := $(BUILD)/tests/fuzz/pipeline.o $(LIBRARY)
$(FUZZ_TARGETS:%=$(BUILD)/replay_%): $(BUILD)/replay_%: $(BUILD)/tests/fuzz/fuzz_%.o \
		$(BUILD)/tests/fuzz/replay.o $(FUZZ_SUPPORT)
	@$(LINK) -o $@ $^ $(FYAML_LIBS)

$(FUZZ_TARGETS:%=$(BUILD)/fuzz_%): $(BUILD)/fuzz_%: $(BUILD)/tests/fuzz/fuzz_%.o $(FUZZ_SUPPORT)
	@$(LINK) -fsanitize=fuzzer -o $@ $^ $(FYAML_LIBS)

$(BUILD)/print_tables $(BUILD)/print_fleet: $(BUILD)/%: $(BUILD)/tests/%.o $(LIBRARY)
	@$(LINK) -o $@ $^ $(FYAML_LIBS)

$(BUILD)/faults.so: tests/integration/faults.c | have-libfyaml
	@mkdir -p $(@D)
	@$(CC) $(LANGUAGE) -O1 -shared -fPIC -o $@ $<

test: test-unit test-findings test-behaviour

test-unit: $(BUILD)/unit_tests $(FUZZ_TARGETS:%=$(BUILD)/replay_%)
	@$(BUILD)/unit_tests
	@for target in $(FUZZ_TARGETS); do \
		$(BUILD)/replay_$$target tests/fuzz/found/$$target/* || exit; done

test-findings: $(PROGRAM) | have-test-tools
	@$(RUN_TESTS) findings $(ONLY)

test-behaviour: $(PROGRAM) $(BUILD)/print_tables $(BUILD)/faults.so $(BUILD)/measure | have-test-tools
	@$(RUN_TESTS) integration $(ONLY)

# Rewrites the expected files, and the outputs in the docs, for a person to read in the diff.
renew: helm-plugin tools generate
	@RENEW=1 $(RUN_TESTS) integration Cases.
	@RENEW=1 $(RUN_TESTS) helm Commands.

MUTANTS ?= 100
test-mutants: tools | have-test-tools
	@$(RUN_PYTHON) tests/mutants.py $(MUTANTS) $(ONLY)

test-sanitized:
	HOOK2WAVE_SANITIZED=1 $(MAKE) BUILD=$(BUILD)/sanitized EXTRA_FLAGS='$(SANITIZERS)' test

test-libfyaml-0.9: tools
	HOOK2WAVE_SANITIZED=1 PKG_CONFIG_PATH=$(TOOLS)/libfyaml/lib/pkgconfig $(MAKE) \
		BUILD=$(BUILD)/libfyaml-0.9 EXTRA_FLAGS='$(SANITIZERS)' \
		LDFLAGS=-Wl,-rpath,$(TOOLS)/libfyaml/lib test

# Debian has no cmocka for musl, so the unit tests are left out.
test-musl: | have-test-tools
	@config/packaging/install-debian-packages musl-tools
	@mkdir -p $(BUILD)/musl/include && cp -p /usr/include/libfyaml.h $(BUILD)/musl/include
	$(MAKE) BUILD=$(BUILD)/musl CC=musl-gcc CFLAGS=-O1 EXTRA_FLAGS=-Werror \
		FYAML_CFLAGS=-I$(BUILD)/musl/include \
		FYAML_LIBS="$$($(PKG_CONFIG) --variable=libdir libfyaml)/libfyaml.a tests/musl/fortified.c" \
		test-findings test-behaviour

tools:
	@tests/install-tools $(TOOLS)

test-helm: helm-plugin tools
	@$(RUN_TESTS) helm

LIVE_PACKAGES := etcd-server redis-server openssl iproute2 util-linux git ca-certificates
ARGOCD_SOURCE = $$($(GO) list -m -f '{{.Dir}}' github.com/argoproj/argo-cd/v3)

live-tools: tools
	@config/packaging/install-debian-packages $(LIVE_PACKAGES)
	@tests/live/isolated true
	@$(GO) build -ldflags '-s -w' -o $(TOOLS)/live/ ./...
	@source=$(ARGOCD_SOURCE) && install -d $(TOOLS)/live/manifests $(TOOLS)/live/repo-server && \
		install -m 644 "$$source"/manifests/base/repo-server/*.yaml $(TOOLS)/live/repo-server && \
		install -m 644 "$$source"/manifests/crds/*-crd.yaml \
			"$$source"/manifests/base/config/argocd-*.yaml $(TOOLS)/live/manifests && \
		(cd "$$source/resource_customizations" && ls */*/health.lua) >$(TOOLS)/live/health-checks && \
		ln -sfn "$$source" $(TOOLS)/live/source && \
		install "$$source/hack/git-verify-wrapper.sh" "$$source/hack/gpg-wrapper.sh" $(TOOLS)/live

# ONLY picks scenarios or renders by parts of their names.
test-live: helm-plugin live-tools $(BUILD)/print_fleet
ifdef RENDERS
	@$(RUN_LIVE) tests/live/run_$(if $(DETECT),detect,renders).py "$(RENDERS)" $(ONLY)
else ifdef LIVES
	@$(RUN_LIVE) tests/live/run_lives.py $(LIVES)
else
	@$(RUN_LIVE) tests/live/run_scenarios.py $(ONLY)
	@$(if $(ONLY),:,$(MAKE) --output-sync=target live-lives live-tests)
endif

# The rest of test-live. Both mostly wait, each on a cluster of its own, so `make -j` overlaps them.
live-lives:
	@$(RUN_LIVE) tests/live/run_lives.py 2

live-tests:
	@$(RUN_LIVE) tests/run.py live

# The part of the live suite that needs no cluster. SEED and COUNT pick other apps and sets.
test-oracle: live-tools $(BUILD)/print_fleet
	@$(RUN_LIVE) tests/run.py live $(or $(ONLY),test_oracle)

NODE_PACKAGES := containerd runc containernetworking-plugins nftables buildah mmdebstrap
RUN_UNPRIVILEGED = $(RUN_PYTHON) tests/containers/unprivileged.py

test-containers: $(PROGRAM) live-tools | have-test-tools
	@$(RUN_UNPRIVILEGED) true
	@config/packaging/install-debian-packages $(NODE_PACKAGES)
	@$(RUN_PYTHON) tests/containers/images.py
	@$(RUN_UNPRIVILEGED) $(PYTHON) -B tests/run.py containers $(ONLY)

test-renders: $(PROGRAM) tools | have-test-tools
	@RENDERS="$(RENDERS)" $(RUN_TESTS) renders

test-pulumi:
	rm -rf $(BUILD)/pulumi && mkdir -p $(BUILD) && cp -R examples/pulumi $(BUILD)/pulumi
	cd $(BUILD)/pulumi && npm install --ignore-scripts --no-audit --no-fund && npx tsc --noEmit

# Unoptimised, which builds in half the time.
$(TOOLS)/pulumi/schema.json: $(wildcard tests/pulumi/tools/go.* tests/pulumi/tools/*/*.go)
	CGO_ENABLED=0 $(PULUMI_GO) build -gcflags 'all=-N -l -dwarf=false' -ldflags '-s -w' \
		-o $(@D)/ tool ./pulumi-resource-kubernetes
	install -m 644 "$$($(PULUMI_GO) list -m -f '{{.Dir}}' \
		github.com/pulumi/pulumi-kubernetes/provider/v4)/cmd/pulumi-resource-kubernetes/schema.json" $@

test-pulumi-live: $(PROGRAM) live-tools $(TOOLS)/pulumi/schema.json
	@$(RUN_LIVE) tests/live/run_pulumi.py $(if $(RENDERS),"$(RENDERS)" $(ONLY))

test-install: dist
	tests/try-installing $(abspath $(BUILD)/dist)

# Here, so that CI can run it beside other targets.
judge: $(PROGRAM)
	+@if [ -d ../shared/tools ]; then .ci/judge ../shared; \
	else echo "skipped: the checks on public charts, which need ../shared"; fi

fuzzers:
	$(MAKE) BUILD=$(BUILD)/fuzz CC=clang EXTRA_FLAGS='$(SANITIZERS) -fsanitize=fuzzer-no-link' \
		$(FUZZ_TARGETS:%=$(BUILD)/fuzz/fuzz_%)

fuzz: $(FUZZ_TARGETS:%=fuzz-%)

fuzz-%: fuzzers
	@tests/fuzz/run $(BUILD)/fuzz $* $(FUZZ_FLAGS)

$(BUILD)/bare_parse $(BUILD)/measure: $(BUILD)/%: $(BUILD)/tests/bench/%.o
	@$(LINK) -o $@ $^ $(FYAML_LIBS)

STATIC_PROGRAM = $(abspath $(BUILD)/static-host/hook2wave)
RUN_BENCH = PATH="$(abspath $(BUILD)):$(TOOLS)/main/bin:$$PATH" PYTHONPATH=tests $(PYTHON) -B

bench: $(PROGRAM) static $(BUILD)/bare_parse $(BUILD)/measure
	@$(RUN_BENCH) tests/bench/speed.py $(STATIC_PROGRAM) $(RENDERS)
	@$(RUN_BENCH) tests/bench/wrapper.py $(STATIC_PROGRAM)
	@$(RUN_BENCH) tests/bench/audit.py

bench-scale: $(PROGRAM) $(BUILD)/measure
	@$(RUN_BENCH) tests/bench/scale.py

SHELL_SCRIPTS = $(shell grep -rlE '^.!/bin/(ba)?sh' .ci config examples tests) \
	config/completions/hook2wave.bash

# clang-tidy gets one file a run: given several, it takes a va_list for uninitialized.
lint: | have-libfyaml
	clang-format --dry-run --Werror $(C_FILES)
	$(COMPILE) $(FYAML_CFLAGS) -Werror -fsyntax-only $(SOURCES)
	printf '%s\n' $(SOURCES) $(TEST_SOURCES) | xargs -P "$$(nproc)" -I {} \
		clang-tidy --quiet {} -- $(LANGUAGE) $(FYAML_CFLAGS)
	shellcheck $(SHELL_SCRIPTS)
	PATH="$$PATH:$(TOOLS)/main/bin" && ruff check --no-cache tests && ruff format --no-cache --check tests
	! "$$($(GO) env GOROOT)/bin/gofmt" -l tests | grep .
	$(GO) vet ./...
	PATH="$$PATH:$(TOOLS)/main/bin" actionlint .github/workflows/*.yaml examples/*/github-actions.yaml

generate: $(PROGRAM) $(BUILD)/print_tables
	$(RUN_PYTHON) tests/generate.py

format:
	clang-format -i $(C_FILES)
	PATH="$$PATH:$(TOOLS)/main/bin" ruff format --no-cache tests
	"$$($(GO) env GOROOT)/bin/gofmt" -w tests

-include $(TEST_SOURCES:%.c=$(BUILD)/%.d)
