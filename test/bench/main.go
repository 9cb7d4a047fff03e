// Command bench measures the operator against its limits. docs/performance.md gives the method.
// It runs from the repository's root, and needs Linux.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"
	"syscall"
)

const partNames = "fleet, hosted, tenant, solve, node or backup"

type part struct {
	name    string
	measure func(context.Context) (figures, error)
}

func main() {
	// The simulated kubelet brings Ginkgo, which has put its own flags on the default set.
	flags := flag.NewFlagSet("bench", flag.ExitOnError)
	only := flags.String("part", "", "Measure only "+partNames+", and keep the other figures in the file.")
	output := flags.String("output", "bin/bench.json", "File of figures.")
	profiles := flags.String("profiles", "", "Folder for the manager's CPU and heap profiles. Taking them costs it a little of both.")
	_ = flags.Parse(os.Args[1:])
	log.SetFlags(log.Ltime)

	parts := []part{
		{"fleet", func(ctx context.Context) (figures, error) { return measureFleet(ctx, *profiles) }},
		{"hosted", func(ctx context.Context) (figures, error) { return measureHosted(ctx, *profiles) }},
		{"tenant", func(ctx context.Context) (figures, error) { return measureTenant(ctx, *profiles) }},
		{"solve", measureSolve},
		{"node", measureNode},
		{"backup", measureBackup},
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := run(ctx, parts, *only, *output)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(ctx context.Context, parts []part, only, output string) error {
	var failures []error
	for _, p := range parts {
		if only != "" && only != p.name {
			continue
		}
		log.Printf("Measuring %s", p.name)
		measured, err := p.measure(ctx)
		if err != nil {
			err = fmt.Errorf("measuring %s: %w", p.name, err)
		}
		failures = append(failures, errors.Join(err, record(output, p.name, measured), judge(os.Stdout, p.name, measured)))
	}
	if len(failures) == 0 {
		return fmt.Errorf("there is no part %q: use %s", only, partNames)
	}
	return errors.Join(failures...)
}
