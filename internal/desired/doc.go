// Package desired groups the pure builders of what should exist for a resource: its objects, its revision and its status.
package desired
