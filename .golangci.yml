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
    # Each folder of internal/ imports only from those before it here, and the last three never from each other.
    depguard:
      rules:
        product:
          files: ["**/api/**", "**/cmd/**", "**/internal/**", "!**/test/**", "!$test"]
          deny:
          - {pkg: mc.k8s.lex.la/minecraft-operator/test, desc: the product has no test mode}
        core:
          files: ["**/internal/core/**", "!$test"]
          deny:
          - {pkg: mc.k8s.lex.la/minecraft-operator/internal/minecraft, desc: it comes later}
          - {pkg: mc.k8s.lex.la/minecraft-operator/internal/source, desc: it comes later}
          - {pkg: mc.k8s.lex.la/minecraft-operator/internal/desired, desc: it comes later}
          - {pkg: mc.k8s.lex.la/minecraft-operator/internal/resolve, desc: it comes later}
          - {pkg: mc.k8s.lex.la/minecraft-operator/internal/operator, desc: it comes later}
          - {pkg: mc.k8s.lex.la/minecraft-operator/internal/agent, desc: it comes later}
          - {pkg: mc.k8s.lex.la/minecraft-operator/internal/cli, desc: it comes later}
          - {pkg: mc.k8s.lex.la/minecraft-operator/api, desc: it knows nothing of Kubernetes}
          - {pkg: k8s.io/api, desc: it knows nothing of Kubernetes}
          - {pkg: k8s.io/client-go, desc: it knows nothing of Kubernetes}
          - {pkg: sigs.k8s.io/controller-runtime, desc: it knows nothing of Kubernetes}
          - {pkg: net/http, desc: the core does no input or output}
        minecraft:
          files: ["**/internal/minecraft/**", "!$test"]
          deny:
          - {pkg: mc.k8s.lex.la/minecraft-operator/internal/source, desc: it comes later}
          - {pkg: mc.k8s.lex.la/minecraft-operator/internal/desired, desc: it comes later}
          - {pkg: mc.k8s.lex.la/minecraft-operator/internal/resolve, desc: it comes later}
          - {pkg: mc.k8s.lex.la/minecraft-operator/internal/operator, desc: it comes later}
          - {pkg: mc.k8s.lex.la/minecraft-operator/internal/agent, desc: it comes later}
          - {pkg: mc.k8s.lex.la/minecraft-operator/internal/cli, desc: it comes later}
          - {pkg: mc.k8s.lex.la/minecraft-operator/api, desc: it knows nothing of Kubernetes}
          - {pkg: k8s.io/api, desc: it knows nothing of Kubernetes}
          - {pkg: k8s.io/client-go, desc: it knows nothing of Kubernetes}
          - {pkg: sigs.k8s.io/controller-runtime, desc: it knows nothing of Kubernetes}
        source:
          files: ["**/internal/source/**", "!$test"]
          deny:
          - {pkg: mc.k8s.lex.la/minecraft-operator/internal/desired, desc: it comes later}
          - {pkg: mc.k8s.lex.la/minecraft-operator/internal/resolve, desc: it comes later}
          - {pkg: mc.k8s.lex.la/minecraft-operator/internal/operator, desc: it comes later}
          - {pkg: mc.k8s.lex.la/minecraft-operator/internal/agent, desc: it comes later}
          - {pkg: mc.k8s.lex.la/minecraft-operator/internal/cli, desc: it comes later}
          - {pkg: mc.k8s.lex.la/minecraft-operator/api, desc: it knows nothing of Kubernetes}
          - {pkg: k8s.io/api, desc: it knows nothing of Kubernetes}
          - {pkg: k8s.io/client-go, desc: it knows nothing of Kubernetes}
          - {pkg: sigs.k8s.io/controller-runtime, desc: it knows nothing of Kubernetes}
        desired:
          files: ["**/internal/desired/**", "!$test"]
          deny:
          - {pkg: mc.k8s.lex.la/minecraft-operator/internal/resolve, desc: it comes later}
          - {pkg: mc.k8s.lex.la/minecraft-operator/internal/operator, desc: it comes later}
          - {pkg: mc.k8s.lex.la/minecraft-operator/internal/agent, desc: it comes later}
          - {pkg: mc.k8s.lex.la/minecraft-operator/internal/cli, desc: it comes later}
        resolve:
          files: ["**/internal/resolve/**", "!$test"]
          deny:
          - {pkg: mc.k8s.lex.la/minecraft-operator/internal/operator, desc: it comes later}
          - {pkg: mc.k8s.lex.la/minecraft-operator/internal/agent, desc: it comes later}
          - {pkg: mc.k8s.lex.la/minecraft-operator/internal/cli, desc: it comes later}
        operator:
          files: ["**/internal/operator/**", "!$test"]
          deny:
          - {pkg: mc.k8s.lex.la/minecraft-operator/internal/agent, desc: it is another program}
          - {pkg: mc.k8s.lex.la/minecraft-operator/internal/cli, desc: it is another program}
        agent:
          files: ["**/internal/agent/**", "!$test"]
          deny:
          - {pkg: mc.k8s.lex.la/minecraft-operator/internal/operator, desc: it is another program}
          - {pkg: mc.k8s.lex.la/minecraft-operator/internal/cli, desc: it is another program}
          - {pkg: mc.k8s.lex.la/minecraft-operator/api, desc: it knows nothing of Kubernetes}
          - {pkg: k8s.io/api, desc: it knows nothing of Kubernetes}
          - {pkg: k8s.io/client-go, desc: it knows nothing of Kubernetes}
          - {pkg: sigs.k8s.io/controller-runtime, desc: it knows nothing of Kubernetes}
        cli:
          files: ["**/internal/cli/**", "!$test"]
          deny:
          - {pkg: mc.k8s.lex.la/minecraft-operator/internal/operator, desc: it is another program}
          - {pkg: mc.k8s.lex.la/minecraft-operator/internal/agent, desc: it is another program}
        pure:
          files: ["**/internal/resolve/solver/**", "**/internal/operator/operation/**", "!$test"]
          deny:
          - {pkg: net/http, desc: it decides and does nothing else}
          - {pkg: sigs.k8s.io/controller-runtime, desc: it decides and does nothing else}
          - {pkg: mc.k8s.lex.la/minecraft-operator/internal/source, desc: it decides and does nothing else}
          - {pkg: mc.k8s.lex.la/minecraft-operator/internal/operator/kube, desc: it decides and does nothing else}
          - {pkg: mc.k8s.lex.la/minecraft-operator/internal/operator/podclient, desc: it decides and does nothing else}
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
