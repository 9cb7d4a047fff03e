package v1alpha1

// Condition types.
const (
	// ConditionReady is true while the resource does what its spec asks, also with an update pending.
	ConditionReady = "Ready"
	// ConditionStalled is present while nothing will improve until a person acts.
	ConditionStalled = "Stalled"
	// ConditionReconciled is true once a server's spec has been accepted, its versions chosen and its objects made.
	ConditionReconciled = "Reconciled"
	// ConditionUpdateAvailable is true while a server has a next revision.
	ConditionUpdateAvailable = "UpdateAvailable"
	// ConditionHeldBack is present while a newer Minecraft is held back. Other updates leave its lastTransitionTime alone.
	ConditionHeldBack = "HeldBack"
	// ConditionUpdating is true from the players' warning to the verdict. While false, its reason says what an update waits for.
	ConditionUpdating = "Updating"
	// ConditionStorageReady is true while a server's claim is usable.
	ConditionStorageReady = "StorageReady"
	// ConditionDiskPressure is present while a server's volume is nearly or wholly full.
	ConditionDiskPressure = "DiskPressure"
	// ConditionWorkloadReady is true while a server's pod answers pings.
	ConditionWorkloadReady = "WorkloadReady"
	// ConditionPluginsHealthy is true if every plugin was enabled after the last start, and unknown without RCON.
	ConditionPluginsHealthy = "PluginsHealthy"
	// ConditionCompatibilityWarning is true while a Plugin is not declared to work on one of its servers.
	ConditionCompatibilityWarning = "CompatibilityWarning"
)
