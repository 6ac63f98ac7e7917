# Each target fetches the tools that it lacks: see scripts/with.
with := scripts/with
or-skip := scripts/with --or-skip

export CGO_ENABLED := 0
export VERSION := $(shell sed -n 's/^  "version": "\(.*\)",$$/\1/p' editors/vscode/package.json)

.PHONY: build test test-go lint lint-go lint-ts bench clean

build:
	$(with) go -- go build -ldflags '-X main.version=$(VERSION)' -o bin/ ./cmd/quad

test: test-go

test-go:
	$(with) go -- go test ./...

lint: lint-go lint-ts

lint-go:
	$(with) go golangci-lint -- golangci-lint run --allow-parallel-runners

lint-ts:
	$(with) npm -- scripts/npm run lint

# One package at a time, so that they do not disturb each other. Choose with BENCH=regexp.
bench:
	$(with) go -- go test -p 1 -run '^$$' -bench '$(or $(BENCH),.)' -benchmem ./...

clean:
	rm -rf bin dist editors/vscode/out
