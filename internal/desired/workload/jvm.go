package workload

import (
	"fmt"
	"math"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
	"mc.k8s.lex.la/minecraft-operator/internal/core/agentapi"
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
func memoryPlan(jvm v1alpha1.JVM, resources corev1.ResourceRequirements) (int64, corev1.ResourceList) {
	memory := resources.Limits.Memory().Value()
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
		return memory - headroom(memory), request
	}
	return jvm.Heap.Value(), request
}

// Memory returns the heap that the operator gives a server's JVM, and its container's limit, which is 0 if it has none.
func Memory(spec *v1alpha1.PaperMCServerSpec) (heap, limit int64) {
	user, _ := parseOverlay(spec.PodTemplate)
	resources := user.game().Resources
	heap, _ = memoryPlan(spec.JVM, resources)
	return heap, resources.Limits.Memory().Value()
}

// HeapSetting is what a flag of the JVM sets.
type HeapSetting int

// Heap settings.
const (
	NotHeap HeapSetting = iota
	InitialHeap
	MaxHeap
)

var heapFlag = regexp.MustCompile(`^-(Xmx|XX:MaxHeapSize=|Xms|XX:InitialHeapSize=|XX:MinHeapSize=)([0-9]{1,18})([kKmMgGtT]?)$`)

// HeapFlag reads a flag such as -Xmx4G.
func HeapFlag(flag string) (size int64, sets HeapSetting) {
	match := heapFlag.FindStringSubmatch(flag)
	if match == nil {
		return 0, NotHeap
	}
	number, _ := strconv.ParseFloat(match[2], 64)
	if unit := match[3]; unit != "" {
		number *= math.Pow(1024, float64(1+strings.Index("kmgt", strings.ToLower(unit))))
	}
	if sets = InitialHeap; match[1] == "Xmx" || match[1] == "XX:MaxHeapSize=" {
		sets = MaxHeap
	}
	return int64(min(number, 1<<62)), sets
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
	if slices.ContainsFunc(own, func(flag string) bool { _, sets := HeapFlag(flag); return sets == MaxHeap }) {
		sizes = nil
	}
	return slices.Concat(
		[]string{"java"}, sizes, recommended, []string{"-Duser.home=" + agentapi.DataDir}, proxy, own,
		[]string{"-jar", agentapi.DataDir + "/" + agentapi.PaperJar, "--nogui", "--nojline"},
	)
}

// proxyFlags gives the proxy settings to the JVM, which ignores the usual variables.
func proxyFlags(access agentapi.Access) []string {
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
