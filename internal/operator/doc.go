// Package operator groups the parts of the manager: its controllers, the engine that stops servers, and their
// ways to the API server and to pods.
package operator
