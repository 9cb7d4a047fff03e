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

type part struct {
	name    string
	measure func(context.Context) (figures, error)
}

func main() {
	only := flag.String("part", "", "Measure only fleet, solve or node, and keep the other figures in the file.")
	output := flag.String("output", "bin/bench.json", "File of figures.")
	profiles := flag.String("profiles", "", "Folder for the manager's CPU and heap profiles. Taking them costs it a little of both.")
	flag.Parse()
	log.SetFlags(log.Ltime)

	parts := []part{
		{"fleet", func(ctx context.Context) (figures, error) { return measureFleet(ctx, *profiles) }},
		{"solve", measureSolve},
		{"node", measureNode},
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
		return fmt.Errorf("there is no part %q: use fleet, solve or node", only)
	}
	return errors.Join(failures...)
}
