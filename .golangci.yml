version: "2"

run:
  allow-serial-runners: true
  build-tags: [browser, snakeyaml]

linters:
  default: standard
  enable:
  - bodyclose
  - copyloopvar
  - depguard
  - durationcheck
  - errorlint
  - ginkgolinter
  - gocognit
  - gocritic
  - godox
  - intrange
  - loggercheck
  - misspell
  - nilnesserr
  - nolintlint
  - revive
  - unconvert
  - usestdlibvars
  - wastedassign
  settings:
    gocognit:
      min-complexity: 25
    nolintlint:
      require-explanation: true
      require-specific: true
    revive:
      rules:
      - name: context-as-argument
      - name: early-return
      - name: error-naming
      - name: error-return
      - name: exported
        arguments: [disableStutteringCheck]
      - name: indent-error-flow
      - name: package-comments
      - name: receiver-naming
      - name: superfluous-else
      - name: var-declaration
    # Imports point down: doors, then joining, then the outside world, then the pure core.
    depguard:
      rules:
        product:
          files: ["**/api/**", "**/cmd/**", "**/internal/**", "!**/test/**", "!$test"]
          deny:
          - {pkg: mc.k8s.lex.la/minecraft-operator/test, desc: the product has no test mode}
        below-doors:
          files:
          - "**/internal/{planner,catalogue,canary,revision,workload,hosting,validation,manifest,fleet,metrics,olm}/**"
          - "**/internal/{source,fetch,jar,minecraft,settings}/**"
          - "**/internal/{solver,lock,version,schedule,release,handover}/**"
          - "!$test"
          deny:
          - {pkg: mc.k8s.lex.la/minecraft-operator/internal/controller, desc: only a door may import a door}
          - {pkg: mc.k8s.lex.la/minecraft-operator/internal/webhook, desc: only a door may import a door}
          - {pkg: mc.k8s.lex.la/minecraft-operator/internal/dashboard, desc: only a door may import a door}
          - {pkg: mc.k8s.lex.la/minecraft-operator/internal/cli, desc: only a door may import a door}
          - {pkg: mc.k8s.lex.la/minecraft-operator/internal/agent, desc: only a door may import a door}
          - {pkg: mc.k8s.lex.la/minecraft-operator/internal/portal, desc: only a door may import a door}
        below-joining:
          files:
          - "**/internal/{source,fetch,jar,minecraft,settings}/**"
          - "**/internal/{solver,lock,version,schedule,release,handover}/**"
          - "!$test"
          deny:
          - {pkg: mc.k8s.lex.la/minecraft-operator/internal/planner, desc: it is in a higher layer}
          - {pkg: mc.k8s.lex.la/minecraft-operator/internal/workload, desc: it is in a higher layer}
          - {pkg: mc.k8s.lex.la/minecraft-operator/internal/metrics, desc: it is in a higher layer}
          - {pkg: mc.k8s.lex.la/minecraft-operator/internal/olm, desc: it is in a higher layer}
          - {pkg: mc.k8s.lex.la/minecraft-operator/internal/validation, desc: it is in a higher layer}
          - {pkg: mc.k8s.lex.la/minecraft-operator/internal/revision, desc: it is in a higher layer}
          - {pkg: mc.k8s.lex.la/minecraft-operator/internal/catalogue, desc: it is in a higher layer}
          - {pkg: mc.k8s.lex.la/minecraft-operator/internal/canary, desc: it is in a higher layer}
          - {pkg: mc.k8s.lex.la/minecraft-operator/internal/hosting, desc: it is in a higher layer}
          - {pkg: mc.k8s.lex.la/minecraft-operator/internal/manifest, desc: it is in a higher layer}
          - {pkg: mc.k8s.lex.la/minecraft-operator/internal/fleet, desc: it is in a higher layer}
        pure-core:
          files: ["**/internal/{solver,lock,version,schedule,release,handover}/**", "!$test"]
          deny:
          - {pkg: mc.k8s.lex.la/minecraft-operator/internal/source, desc: the core does no input or output}
          - {pkg: mc.k8s.lex.la/minecraft-operator/internal/fetch, desc: the core does no input or output}
          - {pkg: mc.k8s.lex.la/minecraft-operator/internal/jar, desc: the core does no input or output}
          - {pkg: mc.k8s.lex.la/minecraft-operator/internal/minecraft, desc: the core does no input or output}
          - {pkg: mc.k8s.lex.la/minecraft-operator/internal/settings, desc: the core does no input or output}
          - {pkg: net/http, desc: the core does no input or output}
          - {pkg: mc.k8s.lex.la/minecraft-operator/api, desc: the core knows nothing of Kubernetes}
          - {pkg: k8s.io, desc: the core knows nothing of Kubernetes}
          - {pkg: sigs.k8s.io/controller-runtime, desc: the core knows nothing of Kubernetes}
  exclusions:
    presets: [std-error-handling]
    rules:
    - path: _test\.go
      linters: [gocognit]

formatters:
  enable: [gofmt, goimports]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
