// Command scenario does for end-to-end scenarios what kubectl cannot. It works in $NAMESPACE of the
// cluster in $KUBECONFIG.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
)

const usage = `usage:
  scenario await KIND/NAME CEL...        wait until all the expressions are true at once
  scenario holds DURATION KIND/NAME CEL... require that they are true now, and stay true
  scenario console SERVER COMMAND...     run commands over RCON, with $RCON_PASSWORD or the generated password
  scenario ping SERVER                   print the reply to a server list ping`

// patience ends a command before kuttl ends its step, so that there is time to say what was seen.
const patience = 150 * time.Second

type cluster struct {
	config    *rest.Config
	namespace string
}

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "scenario:", err)
		os.Exit(1)
	}
}

func run(args []string) error {
	if len(args) < 2 {
		return errors.New(usage)
	}
	config, err := clientcmd.NewNonInteractiveDeferredLoadingClientConfig(
		clientcmd.NewDefaultClientConfigLoadingRules(), nil).ClientConfig()
	if err != nil {
		return err
	}
	c := cluster{config: config, namespace: os.Getenv("NAMESPACE")}
	if c.namespace == "" {
		return errors.New("set NAMESPACE to the scenario's namespace")
	}
	limit := patience
	if value := os.Getenv("PATIENCE"); value != "" {
		if limit, err = time.ParseDuration(value); err != nil {
			return fmt.Errorf("PATIENCE: %w", err)
		}
	}
	ctx, cancel := context.WithTimeout(context.Background(), limit)
	defer cancel()

	switch verb := args[0]; {
	case verb == "await" && len(args) > 2:
		return c.await(ctx, args[1], args[2:])
	case verb == "holds" && len(args) > 3:
		return c.holds(ctx, args[1], args[2], args[3:])
	case verb == "console" && len(args) > 2:
		return c.console(ctx, args[1], args[2:])
	case verb == "ping":
		return c.ping(ctx, args[1])
	default:
		return errors.New(usage)
	}
}
