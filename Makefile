# The editor that `make install` installs into.
CODE ?= $(firstword $(foreach name,code code-insiders codium code-server,$(shell command -v $(name))))

PACKAGES := node_modules/.package-lock.json
WEB := web/dist/app.js
RELEASE := target/release/nightwalk
VSIX := nightwalk.vsix

.PHONY: run dev extension debug test lint vsix archive install schema bench fuzz test-model test-tools release editor-found

run: release
	$(RELEASE)

dev: debug
	npx tsx web/dev-server.ts target/debug/nightwalk $(or $(VERB),serve)

extension: debug
	npx tsx packaging/debugging.ts

debug: $(WEB)
	cargo build --locked

test: test-tools $(WEB)
	cargo test --locked
	cargo build --locked
	npm test --workspaces --if-present

lint: $(WEB)
	cargo fmt --check
	cargo clippy --locked --all-targets --features fuzz -- -D warnings
	npx biome ci --error-on-warnings
	npm run typecheck --workspaces --if-present

vsix: release
	npx tsx packaging/vsix.ts $(RELEASE) $(VSIX)

archive: release
	npx tsx packaging/archive.ts $(RELEASE) .

install: editor-found vsix
	"$(CODE)" --install-extension $(VSIX) --force

schema: $(WEB)
	UPDATE_SCHEMA=1 cargo test schema

bench: release test-tools
	NIGHTWALK_BIN=$(RELEASE) npx tsx tests/bench/main.ts

fuzz:
	tests/fuzz/run.sh $(or $(SECONDS),180) $(or $(TARGETS),log store shell stream-edit patch reply events)

test-model: $(WEB)
	tests/real-model/run.sh

test-tools:
	tests/install-tools.sh

release: $(WEB)
	cargo build --locked --release

editor-found:
	$(if $(CODE),,$(error VS Code's `code` command is not on PATH. Name it with `make install CODE=/path/to/code`))

$(WEB): $(PACKAGES) $(shell find web/src) $(wildcard web/*.html web/*.ts) schema/protocol.ts
	npm run build --workspace web

$(PACKAGES): package-lock.json
	npm ci
