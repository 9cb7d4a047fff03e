// Package core groups the values that every other part shares: versions, releases, locks, schedules, settings
// and the contract with the agent. Nothing below it knows of Kubernetes or the network.
package core
