// Package gitops reads a resource's health as Flux and Argo CD do: with the kstatus library, and with the
// shipped Lua script.
package gitops

import (
	"path/filepath"
	"runtime"
	"testing"

	lua "github.com/yuin/gopher-lua"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	apiruntime "k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/cli-utils/pkg/kstatus/status"
)

// Health is what the two tools make of one resource.
type Health struct {
	Flux status.Status
	Argo string
}

// The readings that go together.
var (
	Good     = Health{status.CurrentStatus, "Healthy"}
	Underway = Health{status.InProgressStatus, "Progressing"}
	Paused   = Health{status.InProgressStatus, "Suspended"}
	Bad      = Health{status.FailedStatus, "Degraded"}
	Leaving  = Health{status.TerminatingStatus, "Progressing"}
)

// Read returns a resource's health.
func Read(t *testing.T, object apiruntime.Object) Health {
	t.Helper()
	content, err := apiruntime.DefaultUnstructuredConverter.ToUnstructured(object)
	if err != nil {
		t.Fatal(err)
	}
	result, err := status.Compute(&unstructured.Unstructured{Object: content})
	if err != nil {
		t.Fatal(err)
	}

	// Argo CD gives a script few libraries. This one gets by with the base.
	vm := lua.NewState(lua.Options{SkipOpenLibs: true})
	defer vm.Close()
	lua.OpenBase(vm)
	vm.SetGlobal("obj", toLua(vm, content))
	_, here, _, _ := runtime.Caller(0)
	if err := vm.DoFile(filepath.Join(filepath.Dir(here), "../../config/argocd/health.lua")); err != nil {
		t.Fatal(err)
	}
	return Health{result.Status, vm.GetField(vm.Get(-1), "status").String()}
}

func toLua(vm *lua.LState, value any) lua.LValue {
	switch value := value.(type) {
	case string:
		return lua.LString(value)
	case bool:
		return lua.LBool(value)
	case int64:
		return lua.LNumber(value)
	case []any:
		table := vm.NewTable()
		for _, item := range value {
			table.Append(toLua(vm, item))
		}
		return table
	case map[string]any:
		table := vm.NewTable()
		for key, item := range value {
			table.RawSetString(key, toLua(vm, item))
		}
		return table
	}
	return lua.LNil
}
