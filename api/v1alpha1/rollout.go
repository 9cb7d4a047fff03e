package v1alpha1

import (
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// AnnotationRetryTrial makes the servers of its namespace forget their failed trials, once per new value.
const AnnotationRetryTrial = "mc.k8s.lex.la/retry-trial"

// ConditionCanaryValid is present on a server with spec.canary. It is false if the selector matches no
// other server, matches the server itself, or leads into a cycle.
const ConditionCanaryValid = "CanaryValid"

// Trial boots each new set of jars in a throwaway pod before the server gets it.
type Trial struct {
	// Enabled makes an update wait until Paper has started, and its plugins have enabled, on an empty world.
	// +kubebuilder:default=false
	// +optional
	Enabled bool `json:"enabled,omitempty"`

	// Memory is the trial pod's memory. By default it is the server's, up to 2Gi.
	// +kubebuilder:validation:XValidation:rule="type(self) == int || size(self) <= 32 && !self.matches('[eE][-+]?([0-9]{3}|[0-9]*[.])')",message="is too long, or has too large an exponent: write a size such as 3Gi"
	// +optional
	Memory *resource.Quantity `json:"memory,omitempty"`

	// ExcludePlugins names the Plugins that cannot start without their settings or database. They, and the
	// plugins that depend on them, are left out of trials and updated untried.
	// +kubebuilder:validation:MaxItems=128
	// +kubebuilder:validation:items:MaxLength=253
	// +listType=set
	// +optional
	ExcludePlugins []string `json:"excludePlugins,omitempty"`
}

// TrialStatus is how the pending update's trial stands, and what earlier trials have found.
type TrialStatus struct {
	// Phase is Queued, Running, Retrying, Passed or Failed. It is empty while no update needs a trial.
	// +optional
	Phase TrialPhase `json:"phase,omitempty"`

	// Lock is the fingerprint of the jars that Phase is about.
	// +optional
	Lock string `json:"lock,omitempty"`

	// Message explains Phase.
	// +optional
	Message string `json:"message,omitempty"`

	// SetAside are the Paper builds and plugin releases that have failed a trial. The server does not move to them.
	// +listType=atomic
	// +optional
	SetAside []SetAsideRelease `json:"setAside,omitempty"`

	// Results are the trials that Phase rests on. Other servers of the namespace use them too.
	// +listType=atomic
	// +optional
	Results []TrialResult `json:"results,omitempty"`

	// Retried is the last value of mc.k8s.lex.la/retry-trial that was acted on.
	// +optional
	Retried string `json:"retried,omitempty"`
}

// TrialPhase is how a trial stands.
type TrialPhase string

// Phases of a trial.
const (
	TrialQueued  TrialPhase = "Queued"
	TrialRunning TrialPhase = "Running"
	// TrialRetrying follows a trial that could not run, which is no verdict.
	TrialRetrying TrialPhase = "Retrying"
	TrialPassed   TrialPhase = "Passed"
	TrialFailed   TrialPhase = "Failed"
)

// TrialResult is what became of one trial pod.
type TrialResult struct {
	// Key identifies the jars, the Java version and, if the server has its own, the image.
	Key string `json:"key"`

	// Outcome is Started, Crashed or NotRun.
	Outcome TrialOutcome `json:"outcome"`

	// At is when the trial ended.
	At metav1.Time `json:"at"`

	// Message says why the game crashed, or why the trial could not run.
	// +optional
	Message string `json:"message,omitempty"`

	// Disabled are the plugins that did not enable although the game started.
	// +listType=atomic
	// +optional
	Disabled []DisabledPlugin `json:"disabled,omitempty"`

	// Attempts counts the trials in a row that could not run.
	// +optional
	Attempts int32 `json:"attempts,omitempty"`
}

// TrialOutcome is how a trial pod ended.
type TrialOutcome string

// Outcomes of a trial.
const (
	OutcomeStarted TrialOutcome = "Started"
	OutcomeCrashed TrialOutcome = "Crashed"
	OutcomeNotRun  TrialOutcome = "NotRun"
)

// DisabledPlugin is a plugin that did not enable in a trial.
type DisabledPlugin struct {
	// Name is the name in the jar's descriptor.
	Name string `json:"name"`

	// Log is the line that says why, if there is one.
	// +optional
	Log string `json:"log,omitempty"`
}

// ReleaseID names a Paper build or a plugin release, on one Minecraft version.
type ReleaseID struct {
	// Name is the name in the plugin's descriptor. It is empty for Paper.
	// +optional
	Name string `json:"name,omitempty"`

	// Version is the release's name, or a build such as `1.21.11-build-132`.
	Version string `json:"version"`

	// Hash identifies the jar.
	Hash string `json:"hash"`

	// Minecraft is the version that it ran on.
	Minecraft string `json:"minecraft"`
}

// SetAsideRelease is a build or release that failed a trial.
type SetAsideRelease struct {
	ReleaseID `json:",inline"`

	// Plugin is the Plugin resource. It is empty for Paper.
	// +optional
	Plugin string `json:"plugin,omitempty"`

	// At is when it failed.
	At metav1.Time `json:"at"`

	// Message says how it failed, and quotes the log.
	Message string `json:"message"`
}

// Canary makes a server follow others.
type Canary struct {
	// Selector picks the PaperMCServers of this namespace that go first.
	// +kubebuilder:validation:XValidation:rule="!has(self.matchLabels) || size(self.matchLabels) <= 64",message="has more than 64 labels: give the servers one label in common, and select by that",fieldPath=".matchLabels"
	// +kubebuilder:validation:XValidation:rule="!has(self.matchExpressions) || size(self.matchExpressions) <= 32 && self.matchExpressions.all(e, !has(e.values) || size(e.values) <= 256)",message="has more than 32 expressions, or one with more than 256 values: give the servers one label in common, and select by that",fieldPath=".matchExpressions"
	Selector metav1.LabelSelector `json:"selector"`

	// Soak is how long they must have run a Paper build or plugin release healthily before this server takes it.
	// +kubebuilder:default="24h"
	// +optional
	Soak Duration `json:"soak,omitempty"`
}

// CanaryStatus is what a server with spec.canary waits for.
type CanaryStatus struct {
	// Servers are the first 20 servers that it follows.
	// +listType=atomic
	// +optional
	Servers []string `json:"servers,omitempty"`

	// Awaiting are the builds and releases that it would take if they had been proved.
	// +listType=atomic
	// +optional
	Awaiting []AwaitedRelease `json:"awaiting,omitempty"`
}

// AwaitedRelease is a build or release that the canaries have not proved.
type AwaitedRelease struct {
	// Plugin is the Plugin resource. It is empty for Paper.
	// +optional
	Plugin string `json:"plugin,omitempty"`

	// Version is the release's name, or a build such as `1.21.11-build-132`.
	Version string `json:"version"`

	// Until is when the soak ends. It is absent unless every canary in question is running the release.
	// +optional
	Until *metav1.Time `json:"until,omitempty"`

	// Failed is true if it has failed on a canary.
	// +optional
	Failed bool `json:"failed,omitempty"`

	// Message says what is awaited of which canary.
	Message string `json:"message"`
}

// SoakStatus is a canary's record of what it has run. It is kept only while another server follows this one.
type SoakStatus struct {
	// Releases are those that run now and a few earlier ones of each plugin, oldest first.
	// +listType=atomic
	// +optional
	Releases []SoakedRelease `json:"releases,omitempty"`

	// LastCrash is when the game last ended with an error.
	// +optional
	LastCrash *metav1.Time `json:"lastCrash,omitempty"`
}

// SoakedRelease is how a build or release has done on a canary.
type SoakedRelease struct {
	ReleaseID `json:",inline"`

	// InstalledAt is when it arrived, or when the record began.
	InstalledAt metav1.Time `json:"installedAt"`

	// Replaced is true once the server has moved on from it.
	// +optional
	Replaced bool `json:"replaced,omitempty"`

	// HealthySeconds is how long it has run healthily, not counting the time from HealthySince.
	// +optional
	HealthySeconds int64 `json:"healthySeconds,omitempty"`

	// HealthySince is present while it is running healthily.
	// +optional
	HealthySince *metav1.Time `json:"healthySince,omitempty"`

	// UnprovedSeconds is the time spent on the releases just before it that were replaced before they had soaked.
	// +optional
	UnprovedSeconds int64 `json:"unprovedSeconds,omitempty"`

	// Failure says how it failed. It is cleared, and the soak begins again, if the release turns out to work.
	// +optional
	Failure string `json:"failure,omitempty"`
}
