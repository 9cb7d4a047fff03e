package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
	"mc.k8s.lex.la/minecraft-operator/internal/operator/controller/resolver"
)

// measureTenant gives each costly input a new manager, and a neighbour that arrives as the manager gets to work on it.
func measureTenant(ctx context.Context, profiles string) (figures, error) {
	measured := figures{}
	return measured, withRig(profiles, func(r *rig) error {
		var alone time.Duration
		var peak, ratio float64
		for number, input := range append([]costlyInput{{name: "nothing"}}, costlyInputs...) {
			took, mebibytes, err := r.besideNeighbour(ctx, number, input)
			if err != nil {
				return fmt.Errorf("under %s: %w", input.name, err)
			}
			if number == 0 {
				alone = took
			}
			peak, ratio = max(peak, mebibytes), max(ratio, took.Seconds()/alone.Seconds())
			log.Printf("%-16s the neighbour had its lock after %4.1f s; peak %3.0f MiB", input.name, took.Seconds(), mebibytes)
		}
		measured["tenant_peak_rss_mib"], measured["tenant_delay_ratio"] = peak, ratio
		return nil
	})
}

func (r *rig) besideNeighbour(ctx context.Context, number int, input costlyInput) (took time.Duration, peakMiB float64, _ error) {
	neighbour := hostedNamespace(number)
	stored, err := r.applyInput(ctx, input)
	if err != nil {
		return 0, 0, err
	}
	// The input's servers are past their wait for Plugins, so the manager starts on them at once.
	if err := errors.Join(pause(ctx, resolver.Settle), r.startManager(ctx, input.name), pause(ctx, time.Second)); err != nil {
		return 0, 0, err
	}
	began := time.Now()
	if err := r.cluster.populate(ctx, tenantObjects(number)); err != nil {
		return 0, 0, err
	}
	if err := r.cluster.awaitServers(ctx, 1, resolved(pluginsPerNamespace), client.InNamespace(neighbour)); err != nil {
		return 0, 0, err
	}
	took = time.Since(began)
	if stored {
		if err := input.await(ctx, r.cluster); err != nil {
			return 0, 0, err
		}
	}
	if peakMiB, err = r.peak(ctx, input.name); err != nil {
		return 0, 0, err
	}
	r.stopManager()
	for _, namespace := range []string{input.name, neighbour} {
		for _, kind := range []client.Object{&v1alpha1.PaperMCServer{}, &v1alpha1.Plugin{}} {
			err = errors.Join(err, r.cluster.DeleteAllOf(ctx, kind, client.InNamespace(namespace)))
		}
	}
	return took, peakMiB, err
}

// applyInput is false if there is nothing for the manager to see.
func (r *rig) applyInput(ctx context.Context, input costlyInput) (stored bool, _ error) {
	if input.objects == nil {
		return false, nil
	}
	objects, err := input.objects(r, input.name)
	if err != nil {
		return false, err
	}
	if err = r.cluster.populate(ctx, objects); apierrors.IsInvalid(err) && input.await == nil {
		return false, nil
	} else if err == nil && input.await == nil {
		return false, errors.New("the API server was to refuse it")
	}
	return err == nil, err
}
