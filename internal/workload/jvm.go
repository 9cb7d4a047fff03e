package workload

import (
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
	"mc.k8s.lex.la/minecraft-operator/internal/handover"
)

const (
	mebibyte = 1 << 20
	// defaultMemory is requested by a server that says nothing about memory.
	defaultMemory = 3072 * mebibyte
	// PaperMC advises 1000 to 1500 MB beside the heap. A small container cannot spare that.
	leastHeadroom, mostHeadroom = 1024 * mebibyte, 1536 * mebibyte
)

// headroom is how much of a container's memory the JVM needs beside its heap.
func headroom(memory int64) int64 {
	return min(max(memory/4, leastHeadroom), mostHeadroom, memory/2)
}

// memoryPlan returns the heap, and the memory to request if the user has named no amount.
func memoryPlan(jvm v1alpha1.JVM, resources corev1.ResourceRequirements) (int64, corev1.ResourceList, error) {
	limit := resources.Limits.Memory()
	memory := limit.Value()
	if memory == 0 {
		memory = resources.Requests.Memory().Value()
	}
	var request corev1.ResourceList
	if memory == 0 {
		memory = defaultMemory
		if jvm.Heap != nil {
			memory = jvm.Heap.Value() + headroom(2*jvm.Heap.Value())
		}
		request = corev1.ResourceList{corev1.ResourceMemory: *resource.NewQuantity(memory, resource.BinarySI)}
	}
	if jvm.Heap == nil {
		return memory - headroom(memory), request, nil
	}
	if !limit.IsZero() && jvm.Heap.Cmp(*limit) >= 0 {
		return 0, nil, fmt.Errorf("limits memory to %s, which a jvm.heap of %s would overrun: raise the limit, or remove jvm.heap", limit, jvm.Heap)
	}
	return jvm.Heap.Value(), request, nil
}

var collectorFlag = regexp.MustCompile(`^-XX:\+Use\w+GC$`)

// javaCommand runs Paper as PID 1, so that SIGTERM reaches it and it saves.
func javaCommand(heap int64, recommended, proxy, own []string) []string {
	// The JVM refuses two collectors, and Paper's flags tune G1.
	if slices.ContainsFunc(own, func(flag string) bool { return collectorFlag.MatchString(flag) && flag != "-XX:+UseG1GC" }) {
		recommended = nil
	}
	sizes := []string{fmt.Sprintf("-Xms%dm", heap/mebibyte), fmt.Sprintf("-Xmx%dm", heap/mebibyte)}
	// Our -Xms above a user's -Xmx would keep the JVM from starting.
	if slices.ContainsFunc(own, func(flag string) bool { return strings.HasPrefix(flag, "-Xmx") }) {
		sizes = nil
	}
	return slices.Concat(
		[]string{"java"}, sizes, recommended, []string{"-Duser.home=" + handover.DataDir}, proxy, own,
		[]string{"-jar", handover.DataDir + "/" + handover.PaperJar, "--nogui", "--nojline"},
	)
}

// proxyFlags gives the proxy settings to the JVM, which ignores the usual variables.
func proxyFlags(access handover.Access) []string {
	var flags []string
	for _, proxy := range []struct{ scheme, address string }{{"http", access.HTTPProxy}, {"https", access.HTTPSProxy}} {
		if !strings.Contains(proxy.address, "://") {
			proxy.address = "http://" + proxy.address
		}
		address, err := url.Parse(proxy.address)
		if err != nil || address.Hostname() == "" {
			continue
		}
		flags = append(flags, fmt.Sprintf("-D%s.proxyHost=%s", proxy.scheme, address.Hostname()))
		if port := address.Port(); port != "" {
			flags = append(flags, fmt.Sprintf("-D%s.proxyPort=%s", proxy.scheme, port))
		}
	}
	if flags == nil {
		return nil
	}
	direct := []string{"localhost", "127.*"}
	for _, host := range strings.FieldsFunc(access.NoProxy, func(r rune) bool { return r == ',' || r == ' ' }) {
		switch {
		case strings.Contains(host, "/"): // The JVM has no way to name an address range.
		case strings.HasPrefix(host, "."):
			direct = append(direct, "*"+host)
		case strings.HasPrefix(host, "*"):
			direct = append(direct, host)
		default:
			direct = append(direct, host, "*."+host)
		}
	}
	return append(flags, "-Dhttp.nonProxyHosts="+strings.Join(direct, "|"))
}
