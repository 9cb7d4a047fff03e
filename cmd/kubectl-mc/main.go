// Command kubectl-mc is the `kubectl mc` plugin.
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"mc.k8s.lex.la/minecraft-operator/internal/cli"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	// A second signal ends a command that is stuck reading its input.
	context.AfterFunc(ctx, stop)
	code := cli.Run(ctx, os.Args[1:], cli.Env{In: os.Stdin, Out: os.Stdout, Err: os.Stderr, Environ: os.Environ()})
	stop()
	os.Exit(code)
}
