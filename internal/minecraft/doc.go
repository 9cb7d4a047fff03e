// Package minecraft groups the game's formats and protocols. Nothing below it knows of Kubernetes or of repositories.
package minecraft
