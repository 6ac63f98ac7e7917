# Each target fetches the tools that it lacks: see scripts/with.
with := scripts/with
or-skip := scripts/with --or-skip

export CGO_ENABLED := 0
export VERSION := $(shell sed -n 's/^  "version": "\(.*\)",$$/\1/p' editors/vscode/package.json)
PLATFORMS := linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64 windows/arm64
# The server that `make race` compares with: Debian has it in mlir-22-tools.
PEER := mlir-lsp-server-22

tests := test-go test-dap test-viewer test-web test-nvim test-helix test-vscode test-install
lints := lint-go lint-ts lint-lua lint-scripts

.PHONY: build vsix run install dist test $(tests) test-random test-race fuzz web playground lint $(lints) bench bench-web race screenshots translations clean
.NOTPARALLEL:

build:
	$(with) go -- go build -ldflags '-X main.version=$(VERSION)' -o bin/ ./cmd/quad

vsix: build
	$(or-skip) go npm -- scripts/vsix bin/quad bin/quad.vsix

run: build
	@$(with) nvim -- scripts/run $${FILE:+"$$FILE"}

install: build
	@$(with) go -- scripts/install

dist:
	$(with) go npm zip -- scripts/dist $(PLATFORMS)

test: $(tests)

test-go:
	$(with) go -- go test ./...

# Too slow for make test, so CI adds them.
test-random:
	$(with) go -- go test ./analysis/opt -from 60 -programs 140

test-race:
	CGO_ENABLED=1 $(with) go gcc -- go test -race ./lsp/... ./analysis

# Runs each fuzzer in turn, for FUZZ_SECONDS. Choose with FUZZ=regexp.
fuzz:
	$(with) go npm -- scripts/fuzz '$(or $(FUZZ_SECONDS),60)' '$(or $(FUZZ),.)'

web:
	$(with) go npm -- scripts/npm run --silent build --workspace quad-web

playground:
	$(with) go npm -- scripts/npm run --silent build --workspace quad-web -- --serve

test-dap: build
	$(or-skip) npm -- scripts/npm test --workspace quad-dap-test

test-viewer:
	$(or-skip) go npm chromium -- scripts/npm test --workspace quad-viewer

test-web: build
	$(or-skip) go npm chromium -- scripts/npm test --workspace quad-web

test-nvim: build
	$(or-skip) nvim -- nvim --clean --headless -n --cmd 'lua vim.opt.runtimepath:prepend(vim.fn.getcwd())' -l editors/nvim/tests/run.lua

test-helix: build
	$(or-skip) hx tmux -- editors/helix/tests/run

test-vscode: vsix
	$(or-skip) npm chromium code-server -- scripts/npm test --workspace quad

test-install: build
	$(or-skip) go git nvim -- scripts/test-install

lint: $(lints)

# The linter's cache holds absolute paths, so one that is shared replays findings of another checkout.
lint-go:
	GOLANGCI_LINT_CACHE='$(CURDIR)/.tools/lint-cache' $(with) go golangci-lint -- golangci-lint run --allow-parallel-runners

lint-ts:
	$(with) npm -- scripts/npm run lint

lint-lua:
	$(with) stylua -- stylua --check plugin editors/nvim scripts
	$(with) nvim lua-language-server -- nvim --clean --headless -c 'echon system("lua-language-server --check=. --checklevel=Hint")' -c 'execute "cquit" v:shell_error'

lint-scripts:
	$(with) shellcheck -- shellcheck $$(grep -rl '^#!.*bash' .ci scripts editors/helix)
	$(with) actionlint shellcheck -- actionlint .github/workflows/*.yml

# One package at a time, so that they do not disturb each other. Choose with BENCH=regexp.
# The JSON of some 100,000-line shapes is many gigabytes, so it is left out.
bench:
	$(with) go -- go test -p 1 -run '^$$' -bench '$(or $(BENCH),.)' -skip 'BenchmarkJSON/.*/100000' -benchmem -timeout 0 ./...

# Prints the table of docs/performance.md.
race: build
	@$(with) go $(PEER) -- go run ./internal/race -peer $(PEER)

bench-web: web
	$(with) npm chromium -- scripts/npm run --silent bench --workspace quad-web

screenshots: vsix web
	$(with) npm chromium code-server -- scripts/npm run screenshots --workspace quad --workspace quad-web

translations:
	$(with) go -- go test -count=1 -v -run TestCatalogues ./cmd/quad

clean:
	rm -rf bin dist editors/vscode/out
