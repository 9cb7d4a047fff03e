SHELL := bash
.SHELLFLAGS := -euo pipefail -c
.DEFAULT_GOAL := help
MAKEFLAGS += --no-print-directory
export CGO_ENABLED := 0

VERSION ?= 0.1.0
IMG ?= minecraft-operator:latest
KUBECTL ?= kubectl

include hack/tools/tools.mk

.PHONY: help
help: ## List the targets
	@awk -F':.*## ' '/^##@/ {print "\n" substr($$0, 5)} /^[a-z0-9-]+:.*## / {printf "  %-16s %s\n", $$1, $$2}' $(MAKEFILE_LIST)

##@ Develop

.PHONY: build
build: ## Build manager, agent and kubectl-mc into bin/
	go build -ldflags='-s -w -X main.version=$(VERSION)' -o bin/ ./cmd/...

.PHONY: generate
generate: $(TOOLS)/controller-gen ## Regenerate deep copies, CRDs and the operator's role
	$(TOOLS)/controller-gen object crd paths=./api/... output:crd:dir=config/crd/bases
	$(TOOLS)/controller-gen rbac:roleName=manager-role paths=./internal/controller/... output:rbac:dir=config/rbac
	@cd config/crd && { echo 'resources:'; printf -- '- %s\n' bases/*.yaml; } >kustomization.yaml

.PHONY: test
test: $(if $(KUBEBUILDER_ASSETS),,$(TOOLS)/envtest) ## Run the unit and envtest suites
	KUBEBUILDER_ASSETS="$(or $(KUBEBUILDER_ASSETS),$(CURDIR)/$(TOOLS)/envtest)" go test ./...

.PHONY: lint
lint: $(TOOLS)/golangci-lint ## Run the linters, go vet among them, and fail on stale generated files
	$(TOOLS)/golangci-lint run
	hack/unchanged-by.sh $(MAKE) generate

##@ Run on a test cluster

.PHONY: e2e
e2e: build e2e-tools ## Run every suite but live, or SUITE=name, on a throw-away cluster or the one in KUBECONFIG
	test/e2e/run --fresh $(SUITE)

.PHONY: dev
dev: build e2e-tools ## Start the cluster CLUSTER if need be, and deploy this checkout and the stand-ins to it
	test/cluster/cluster up
	E2E_REGISTRY= test/standin/deploy
	E2E_REGISTRY= test/cluster/operator deploy test/standin/operator.env

.PHONY: dev-down
dev-down: ## Delete the cluster CLUSTER
	test/cluster/cluster down

.PHONY: demo
demo: demo-down ## Show a server being held back and then updated, on a new local cluster
	@$(MAKE) dev CLUSTER=demo
	@export CLUSTER=demo E2E_REGISTRY= && source test/cluster/env.sh && test/demo/run
	@printf '\nThe cluster is still up. To explore it, in bash:\n\n  export CLUSTER=demo && source test/cluster/env.sh\n'
	@printf '  kubectl get papermcservers,plugins,pods --all-namespaces\n\nTo delete it: make demo-down\n'

.PHONY: demo-down
demo-down: ## Delete the demo's cluster
	@CLUSTER=demo test/cluster/cluster down

##@ Install

.PHONY: deploy
deploy: $(TOOLS)/kustomize ## Install the image IMG in kubectl's current cluster
	hack/render.sh config/default $(IMG) | $(KUBECTL) apply --server-side --force-conflicts -f -

.PHONY: undeploy
undeploy: ## Remove the operator. Servers keep running, and the CRDs and the namespace stay
	$(KUBECTL) delete deployments,services,serviceaccounts,roles,rolebindings,clusterroles,clusterrolebindings,validatingwebhookconfigurations \
		--namespace minecraft-operator-system --selector app.kubernetes.io/name=minecraft-operator
