VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo dev)
# Every target compiles alike, so that they share one build cache.
export CGO_ENABLED = 0
export GOFLAGS := $(shell go env GOFLAGS) -trimpath
GO_BUILD = go build -ldflags "-s -w -X main.version=$(VERSION)"
GOLANGCI_LINT ?= $(shell command -v golangci-lint || echo go run github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.15.0)
PLATFORMS ?= linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64 windows/arm64
FUZZTIME ?= 20s
# The folder with with-compose and with-bad-link. Only make acceptance uses it.
BAIZE_TOOLS ?= $(abspath ../shared/tools)
# The folder with public saves, listed in tts/expected.tsv. Only make acceptance uses it.
BAIZE_SAMPLES ?= $(abspath ../shared/data)

.PHONY: build prebuilt test lint acceptance bench fuzz dist clean

# bin/baize, with the page, the physics engine and the decoders inside.
build: prebuilt
	$(GO_BUILD) -o bin/ ./cmd/baize

prebuilt:
	go run ./internal/npmbuild/prebuild web internal/physics internal/files/decode

%/node_modules/.package-lock.json: %/package-lock.json
	cd $* && npm ci --ignore-scripts --no-audit --no-fund

test: build web/node_modules/.package-lock.json
	postgres=$$(scripts/postgres) && POSTGRES_BIN="$$postgres" go test ./...
	cd web && npm run unit
	cd web && chromium=$$(../scripts/chromium) && CHROMIUM="$$chromium" npm run e2e

lint: web/node_modules/.package-lock.json
	$(GOLANGCI_LINT) run
	cd web && npm run lint && npm run types

# Long runs, and those that need root or check a deadline. RUN=pattern picks some.
acceptance: build web/node_modules/.package-lock.json
	CHROMIUM=$$(cd web && ../scripts/chromium) && POSTGRES_BIN=$$(scripts/postgres) && export CHROMIUM POSTGRES_BIN BAIZE="$(CURDIR)/bin/baize" BAIZE_TOOLS="$(BAIZE_TOOLS)" BAIZE_SAMPLES="$(BAIZE_SAMPLES)" && \
		go test -tags acceptance -count 1 -timeout 4h -v -run '$(RUN)' ./acceptance/... && \
		cd web && npm run acceptance -- --grep '$(or $(RUN),.)' --pass-with-no-tests

bench: bench/node_modules/.package-lock.json
	go run ./bench $(SCENES)

fuzz:
	scripts/fuzz $(FUZZTIME)

dist: prebuilt
	rm -rf dist
	for platform in $(PLATFORMS); do \
		export GOOS=$${platform%/*} GOARCH=$${platform#*/}; \
		dir=dist/baize-$(VERSION)-$$GOOS-$$GOARCH; \
		$(GO_BUILD) -o $$dir/ ./cmd/baize && cp LICENSE $$dir && scripts/notices >$$dir/NOTICES.txt && \
		tar -czf $$dir.tar.gz -C dist $${dir#dist/} && rm -r $$dir || exit; \
	done
	cd dist && $$(command -v sha256sum || echo shasum -a 256) *.tar.gz >SHA256SUMS

clean:
	rm -rf bin dist web/prebuilt/*/ internal/physics/prebuilt/*/ internal/files/decode/prebuilt/*/
