package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/yaml"

	"mc.k8s.lex.la/minecraft-operator/test/standin/repositories"
)

const (
	managerLog = "bin/bench-manager.log"
	// ticksPerSecond is Linux's USER_HZ.
	ticksPerSecond = 100
)

// manager is bin/manager, running.
type manager struct {
	process *exec.Cmd
	began   time.Time
	pprof   string
}

// startManager uses the shipped Deployment's arguments and environment. Only addresses differ.
func startManager(ctx context.Context, kubeconfig, repositoriesURL string, profiled bool) (*manager, error) {
	manifest, err := os.ReadFile("config/manager/manager.yaml")
	if err != nil {
		return nil, err
	}
	var deployment appsv1.Deployment
	if err := yaml.Unmarshal(manifest, &deployment); err != nil {
		return nil, err
	}
	shipped := deployment.Spec.Template.Spec.Containers[0]
	var pprof string
	if profiled {
		if pprof, err = freeAddress(ctx); err != nil {
			return nil, err
		}
	}
	process := exec.CommandContext(ctx, "bin/manager", shipped.Args...)
	process.Args = append(process.Args, "--kubeconfig="+kubeconfig, "--leader-election-namespace=default",
		"--health-probe-bind-address=127.0.0.1:0", "--metrics-bind-address=127.0.0.1:0", "--pprof-bind-address="+pprof)
	process.Env = repositories.Environ(repositoriesURL)
	for _, variable := range shipped.Env {
		if variable.ValueFrom != nil {
			return nil, fmt.Errorf("the manager's %s has no literal value to run it with", variable.Name)
		}
		process.Env = append(process.Env, variable.Name+"="+variable.Value)
	}
	output, err := os.Create(managerLog)
	if err != nil {
		return nil, err
	}
	defer output.Close()
	process.Stdout, process.Stderr = output, output
	return &manager{process: process, began: time.Now(), pprof: pprof}, process.Start()
}

func freeAddress(ctx context.Context) (string, error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
	if err != nil {
		return "", err
	}
	return listener.Addr().String(), listener.Close()
}

// stop lets the manager give up its lease, as a pod's deletion does.
func (m *manager) stop() {
	_ = m.process.Process.Signal(syscall.SIGTERM)
	_ = m.process.Wait()
}

// usage is what a process has taken since it started.
type usage struct{ cpuSeconds, peakMiB float64 }

var peakRSS = regexp.MustCompile(`VmHWM:\s+(\d+) kB`)

func (m *manager) usage() (usage, error) {
	folder := fmt.Sprint("/proc/", m.process.Process.Pid)
	stat, statErr := os.ReadFile(folder + "/stat")
	status, statusErr := os.ReadFile(folder + "/status")
	peak := peakRSS.FindSubmatch(status)
	if statErr != nil || peak == nil {
		return usage{}, errors.Join(errors.New("the manager has ended: see "+managerLog), statErr, statusErr)
	}
	fields := strings.Fields(string(stat))
	user, userErr := strconv.ParseFloat(fields[13], 64)
	system, systemErr := strconv.ParseFloat(fields[14], 64)
	kibibytes, peakErr := strconv.ParseFloat(string(peak[1]), 64)
	return usage{(user + system) / ticksPerSecond, kibibytes / 1024}, errors.Join(userErr, systemErr, peakErr)
}

// awaitRest returns once the manager has used less than a quarter of a core for a while.
func (m *manager) awaitRest(ctx context.Context) error {
	const period = 5 * time.Second
	var last usage
	return wait.PollUntilContextTimeout(ctx, period, patience, false, func(context.Context) (bool, error) {
		used, err := m.usage()
		rests := last.cpuSeconds > 0 && used.cpuSeconds-last.cpuSeconds < period.Seconds()/4
		last = used
		return rests, err
	})
}

// saveProfile waits a little for a manager that is starting.
func (m *manager) saveProfile(ctx context.Context, route, path string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o750); err != nil {
		return err
	}
	return wait.PollUntilContextTimeout(ctx, 50*time.Millisecond, time.Minute, true, func(ctx context.Context) (bool, error) {
		return m.fetchProfile(ctx, route, path) == nil, nil
	})
}

func (m *manager) fetchProfile(ctx context.Context, route, path string) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, "http://"+m.pprof+"/debug/pprof/"+route, http.NoBody)
	if err != nil {
		return err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	profile, err := io.ReadAll(response.Body)
	if err != nil {
		return err
	}
	return os.WriteFile(path, profile, 0o600)
}
