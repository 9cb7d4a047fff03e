package main

import (
	"context"
	"fmt"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
)

var solveMetric = regexp.MustCompile(`(\S+) solve/decode`)

// measureSolve runs the solver's own benchmark, which holds the catalogue.
func measureSolve(ctx context.Context) (figures, error) {
	output, err := exec.CommandContext(ctx, "go", "test", "-run=^$", "-bench=^BenchmarkSolve$", "-benchtime=5x", "-count=3", "./internal/resolve/solver").CombinedOutput()
	if err != nil {
		return nil, fmt.Errorf("%w: %s", err, output)
	}
	var ratios []float64
	for _, match := range solveMetric.FindAllStringSubmatch(string(output), -1) {
		ratio, err := strconv.ParseFloat(match[1], 64)
		if err != nil {
			return nil, err
		}
		ratios = append(ratios, ratio)
	}
	if len(ratios) == 0 {
		return nil, fmt.Errorf("BenchmarkSolve reported no solve/decode: %s", output)
	}
	return figures{"solve_ratio": median(ratios)}, nil
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }
