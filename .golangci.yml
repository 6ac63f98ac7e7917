version: "2"

formatters:
  enable: [gofmt]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

linters:
  default: standard
  enable: [copyloopvar, depguard, errorlint, gocritic, intrange, misspell, nolintlint, revive, unconvert, unparam, usestdlibvars, wastedassign]

  exclusions:
    presets: [std-error-handling]

  settings:
    errcheck:
      # A bufio.Writer keeps its first error for Flush.
      exclude-functions:
        - (*bufio.Writer).Write
        - (*bufio.Writer).WriteByte
        - (*bufio.Writer).WriteRune
        - (*bufio.Writer).WriteString

    # The layers of docs/architecture.md, from the bottom. Each rule lists what its files may import of this
    # module; a name covers the packages below it unless it ends in $. Tests may import anything.
    depguard:
      rules:
        ir:
          files: ["${config-path}/ir/*.go", "!$test"]
          list-mode: lax
          allow: [quad/internal]
          deny: &module [{ pkg: quad/, desc: imports point down the layers only }]
        text:
          files: ["${config-path}/ir/{text,token,dialect,ast,flatten,parse,scan,reading,print,library,build,bind,syntax}/**", "!$test"]
          list-mode: lax
          allow: [quad/internal, quad/ir$, quad/ir/text, quad/ir/token, quad/ir/dialect, quad/ir/ast, quad/ir/flatten, quad/ir/parse, quad/ir/scan, quad/ir/reading, quad/ir/print, quad/ir/library, quad/ir/build, quad/ir/bind, quad/analysis/cfg]
          deny: *module
        programs:
          files: ["${config-path}/ir/**", "!$test"]
          list-mode: lax
          allow: [quad/internal, quad/ir, quad/analysis/cfg]
          deny: *module
        algorithms:
          files: ["${config-path}/analysis/{cfg,dom,loop,ssa,dataflow,dag,registers}/**", "!$test"]
          list-mode: lax
          allow: [quad/internal, quad/ir$, quad/analysis/limits, quad/analysis/cfg, quad/analysis/dom, quad/analysis/loop, quad/analysis/ssa, quad/analysis/dataflow, quad/analysis/dag]
          deny: *module
        facts:
          files: ["${config-path}/analysis/{facts,rule}/**", "!$test"]
          deny:
            - { pkg: quad/analysis/lint, desc: rules rest on facts }
            - { pkg: quad/analysis/opt, desc: rules rest on facts }
        rules:
          files: ["${config-path}/analysis/{facts,rule,lint,opt}/**", "!$test"]
          deny:
            - { pkg: quad/analysis$, desc: the snapshot runs the rules }
        snapshot:
          files: ["${config-path}/analysis/*.go", "${config-path}/analysis/{facts,rule,lint,opt}/**", "!$test"]
          deny:
            - { pkg: quad/analysis/action, desc: features rest on the snapshot }
            - { pkg: quad/analysis/navigate, desc: features rest on the snapshot }
            - { pkg: quad/analysis/pipeline, desc: features rest on the snapshot }
            - { pkg: quad/analysis/report, desc: features rest on the snapshot }
        pipeline:
          files: ["${config-path}/analysis/pipeline/**", "!$test"]
          deny:
            - { pkg: quad/analysis/report, desc: reports rest on the pipeline }
        no-protocol:
          files: ["${config-path}/{ir,analysis}/**", "!$test"]
          deny:
            - { pkg: go.lsp.dev/, desc: only lsp knows the protocol }
            - { pkg: quad/lsp, desc: only lsp knows the protocol }
            - { pkg: github.com/google/go-dap, desc: only dap knows the protocol }
            - { pkg: quad/dap, desc: only dap knows the protocol }
        no-system:
          files: ["${config-path}/{ir,analysis,lsp,dap,internal}/**", "!${config-path}/internal/{disk,race,testkit}/**", "!$test"]
          deny:
            - { pkg: os, desc: the core touches no disk or process; take a source.Files }
            - { pkg: syscall, desc: the core also runs in a browser }
            - { pkg: quad/internal/disk, desc: only cmd/quad gives the core its files }
        no-command-line:
          files: ["${config-path}/{ir,analysis,lsp,dap}/**", "!$test"]
          deny:
            - { pkg: github.com/spf13/, desc: only cmd/quad knows the command line }
