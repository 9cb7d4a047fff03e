package validation

import (
	"errors"
	"slices"
	"strings"
	"unicode"

	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
	"mc.k8s.lex.la/minecraft-operator/internal/desired/workload"
)

// Bounds that catch a wrong unit: `heap: 2048` is 2048 bytes, and `512m` half of one.
const (
	leastHeap    = 16 << 20
	leastStorage = 1 << 20
)

// Options of java that run something else than Paper's jar, or nothing.
var launcherOptions = []string{
	"-jar", "-m", "--module", "--source", "-cp", "-classpath", "--class-path",
	"-version", "--version", "-help", "--help", "-h", "-?", "--dry-run", "--list-modules",
}

// Options of java that take the next argument as their value.
var optionsWithValue = []string{
	"--add-opens", "--add-exports", "--add-reads", "--add-modules", "--enable-native-access",
	"--patch-module", "--module-path", "-p", "--upgrade-module-path", "--limit-modules",
}

func jvm(at *field.Path, spec *v1alpha1.JVM) field.ErrorList {
	var problems field.ErrorList
	if spec.Heap != nil && spec.Heap.CmpInt64(leastHeap) < 0 {
		problems = invalid(at.Child("heap"), spec.Heap.String(), "is too small for Java to start: write a size such as 3Gi or 512Mi")
	}
	for i := 0; i < len(spec.Args); i++ {
		arg := spec.Args[i]
		switch {
		case !slices.Contains(optionsWithValue, arg):
			problems = append(problems, refusalOf(at.Child("args").Index(i), arg, checkJVMArg(arg))...)
		case i+1 == len(spec.Args) || strings.HasPrefix(spec.Args[i+1], "-"):
			problems = append(problems, field.Invalid(at.Child("args").Index(i), arg, "has no value: write "+arg+"=VALUE"))
		default:
			i++
		}
	}
	return problems
}

// heap refuses a heap that the container's limit cannot hold, and an initial one above the largest, wherever they are set.
func heap(at *field.Path, spec *v1alpha1.PaperMCServerSpec) field.ErrorList {
	size, limit := workload.Memory(spec)
	setBy, value := at.Child("heap"), quantity(size)
	var initial int64
	var initialAt int
	// Of several flags, the JVM takes the last.
	for i, arg := range spec.JVM.Args {
		switch flagged, sets := workload.HeapFlag(arg); sets {
		case workload.MaxHeap:
			size, setBy, value = flagged, at.Child("args").Index(i), arg
		case workload.InitialHeap:
			initial, initialAt = flagged, i
		}
	}
	switch {
	case limit > 0 && size >= limit:
		return invalid(setBy, value, "would overrun the memory limit of "+quantity(limit)+" in podTemplate: raise the limit, or remove this to let the operator size the heap")
	case initial > size:
		return invalid(at.Child("args").Index(initialAt), spec.JVM.Args[initialAt], "is more than the heap of "+quantity(size)+", so Java would not start: remove it, and set jvm.heap")
	}
	return nil
}

func quantity(bytes int64) string { return resource.NewQuantity(bytes, resource.BinarySI).String() }

func checkJVMArg(arg string) error {
	name, _, _ := strings.Cut(arg, "=")
	switch {
	case len(arg) < 2 || arg[0] != '-':
		return errors.New("is not an option of java: start it with a hyphen, or remove it")
	case slices.Contains(launcherOptions, name):
		return errors.New("would change what java runs, and the operator starts Paper's jar itself: remove it")
	case name == "--nogui" || name == "-nogui":
		return errors.New("is Paper's option, which java would refuse: remove it")
	case strings.ContainsFunc(arg, unicode.IsControl):
		return errors.New("has a line break or another control character: give each option an entry of its own")
	case strings.Contains(name, " ") || strings.Contains(arg, " -X") || strings.Contains(arg, " -D"):
		return errors.New("holds several arguments: give each option an entry of its own")
	}
	return nil
}
