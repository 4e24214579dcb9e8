# "make steady" and "make test" install what they need on Debian, or print the line that does.

GO ?= go
CORPUS ?= ../shared/corpus
EXTENSIONS ?= ../shared/extensions
TRUTH ?= ../shared/truth
PEERS ?= ../shared/peers
PLAY ?= 20m
ROUNDS ?= 5
FRAMES ?= 0

# Loads the validation layer, with its synchronization checks, into any Vulkan program.
VALIDATE = VK_INSTANCE_LAYERS=VK_LAYER_KHRONOS_validation \
	VK_LAYER_ENABLES=VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT

# glibc counts what a driver's threads keep in their malloc caches as in use. Without those, the C heap reads more exactly.
steady test soak: export GLIBC_TUNABLES = glibc.malloc.tcache_count=0

.PHONY: steady test validate drivers soak corpus extensions truth bench shaders lint apidiff

## steady: show that nothing grows over thousands of rounds
steady:
	@scripts/need.sh driver
	CGO_ENABLED=0 $(GO) run ./examples/steady

## test: run every test; those that draw do so under the validation layer
test:
	@scripts/need.sh test
	$(GO) test -timeout 20m ./...

## validate: run every scenario of steady briefly under the validation layer
validate:
	@scripts/need.sh test
	$(VALIDATE) CGO_ENABLED=0 $(GO) run ./examples/steady -rounds 5

## drivers: run the tests that draw, and a short steady, on SwiftShader, on a new lavapipe and under GPU-assisted validation
drivers:
	@scripts/need.sh test
	scripts/drivers.sh

## soak: run the long tests at their full counts, and then random play for PLAY
soak:
	@scripts/need.sh test
	PLATEAU_SOAK=1 $(GO) test -count 1 -timeout 0 ./...
	PLATEAU_PLAY=$(PLAY) $(GO) test -count 1 -timeout 0 -run RandomPlay ./internal/hardening

## corpus: compare pictures with the reference ones in CORPUS, and those in EXTENSIONS if that is there
corpus: $(if $(wildcard $(EXTENSIONS)/index.tsv),extensions)
	@scripts/need.sh driver
	CGO_ENABLED=0 $(GO) build -o bin/plateau ./cmd/plateau
	$(GO) run $(CORPUS)/../checks/corpus/main.go bin/plateau $(CORPUS)

## extensions: compare pictures of files that need glTF extensions with the reference ones in EXTENSIONS
extensions:
	@scripts/need.sh driver
	CGO_ENABLED=0 $(GO) build -o bin/plateau ./cmd/plateau
	$(GO) run $(EXTENSIONS)/../checks/corpus/main.go -all bin/plateau $(EXTENSIONS)

## truth: compare indoor light with the path-traced pictures in TRUTH
truth:
	@scripts/need.sh driver
	CGO_ENABLED=0 $(GO) build -o bin/plateau ./cmd/plateau
	$(GO) run $(TRUTH)/../checks/truth/main.go bin/plateau $(TRUTH)

## bench: print the performance table; with BASE=<commit>, compare that build with this one
bench:
	@scripts/need.sh $(if $(and $(wildcard $(PEERS)/build.sh),$(if $(BASE),,peers)),peers,driver)
	$(GO) run ./internal/benchtable -peers '$(PEERS)' -base '$(BASE)' -only '$(ONLY)' -rounds $(ROUNDS) -frames $(FRAMES)

## shaders: compile the GLSL into the SPIR-V that is committed
shaders:
	@scripts/need.sh shaders
	scripts/shaders.sh

## lint: run go vet and golangci-lint on all code
lint:
	$(GO) vet ./...
	golangci-lint run ./...

## apidiff: fail on any change to a public package that breaks a program written for the last release
apidiff:
	@scripts/need.sh test
	scripts/apidiff.sh
