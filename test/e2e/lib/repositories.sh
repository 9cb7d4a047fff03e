# shellcheck shell=sh
# Drives the stand-in repositories. FIELDS are YAML, as between braces; test/cmd/repositories lists them.

REPOSITORIES=http://repositories.standins.svc
CONTROL=/api/v1/namespaces/standins/services/repositories:http/proxy/control

# shellcheck disable=SC2016 # Real keys have dollar signs too.
CURSEFORGE_KEY='$2a$10$stand-in/key'

# Scenarios share one operator and its caches, so every run has project names of its own.
RUN=$(kubectl get namespace "$NAMESPACE" -o 'jsonpath={.metadata.uid}' | cut -c1-6)

lower() { printf '%s' "$1" | tr '[:upper:]' '[:lower:]'; }

# project NAME prints the project of the plugin NAME.
project() { printf '%s-%s' "$(lower "$1")" "$RUN"; }

# control ROUTE sends its input to the control API.
control() { kubectl create --raw "$CONTROL/$1" -f -; }

# release NAME VERSION [FIELDS] publishes a plugin: by default on Hangar, for Minecraft 1.21.4.
release() (
  fields=${3:-}
  case " $fields" in
  *' project:'*) ;;
  *) fields="project: $(project "$1"), $fields" ;;
  esac
  printf '[{name: "%s", version: "%s", %s}]' "$1" "$2" "$fields" | control releases
)

# latest_url NAME prints the address that redirects to the last `release NAME VERSION 'source: url, latest: true'`.
latest_url() { printf '%s/files/%s/latest' "$REPOSITORIES" "$(project "$1")"; }

# job_url NAME prints the address of the job that `release NAME VERSION 'source: jenkins'` adds a build to.
job_url() { printf '%s/jenkins/job/%s' "$REPOSITORIES" "$(project "$1")"; }

# prune NAME KEEP takes the artifacts from all but the last KEEP builds of that job.
prune() { printf '{project: %s, keep: %s}' "$(project "$1")" "$2" | control prune; }

# new_build MINECRAFT [FIELDS] publishes Paper's next build and prints its number. Servers of other scenarios
# would take it too, so use a version that the catalogue sets aside for yours.
new_build() { printf '{minecraft: "%s", %s}' "$1" "${2:-}" | control builds; }

# fault KIND FIELDS makes a service, project or file misbehave. An empty KIND ends that.
fault() { printf '{fault: "%s", %s}' "$1" "$2" | control faults; }

# requests FIELDS prints how many requests have been made for what FIELDS name.
requests() { printf '{%s}' "$1" | control requests; }
