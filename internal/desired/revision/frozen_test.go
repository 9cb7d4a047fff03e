package revision_test

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
	"mc.k8s.lex.la/minecraft-operator/internal/desired/revision"
)

// With no API type inside them, the settings cannot take on a field that such a type gains.
func TestRestartBoundSettingsHoldOnlyTheirOwnTypes(t *testing.T) {
	own := reflect.TypeFor[revision.RestartBound]()
	var check func(reflect.Type)
	check = func(kind reflect.Type) {
		switch kind.Kind() {
		case reflect.Struct:
			if kind.PkgPath() != own.PkgPath() {
				t.Errorf("%s is not frozen", kind)
			}
			for field := range kind.Fields() {
				check(field.Type)
			}
		case reflect.Slice, reflect.Map, reflect.Pointer:
			check(kind.Elem())
		case reflect.Interface:
			t.Errorf("%s could hold anything", kind)
		}
	}
	check(own)
}

// Each field of the API is given a value in turn, as a default of a new field would. Only those that are
// listed here may move a digest, so one that is added later has to be put here on purpose.
func TestANewAPIFieldLeavesTheDigestsAlone(t *testing.T) {
	bound := []string{
		"JVM.Heap", "JVM.Args", "GracefulShutdown.Timeout", "RCON.Port", "PodTemplate", "Properties", "Files.Path", "Files.Mode",
		"Ports.Name", "Ports.Port", "Ports.Protocol", "Ports.Expose",
	}
	in := inputs(t)
	before, tried := in.RestartBound().Digests(), 0
	var vary func(path string, value reflect.Value)
	vary = func(path string, value reflect.Value) {
		if slices.Contains(bound, strings.TrimPrefix(path, ".")) {
			return
		}
		old := reflect.ValueOf(value.Interface())
		switch value.Kind() {
		case reflect.Struct:
			for field, inner := range value.Fields() {
				if field.IsExported() {
					vary(path+"."+field.Name, inner)
				}
			}
			return
		case reflect.Slice:
			if value.Len() > 0 {
				vary(path, value.Index(0))
				return
			}
			value.Set(reflect.MakeSlice(value.Type(), 1, 1))
		case reflect.Pointer:
			value.Set(reflect.New(value.Type().Elem()))
		case reflect.Map:
			value.Set(reflect.MakeMap(value.Type()))
			value.SetMapIndex(reflect.Zero(value.Type().Key()), reflect.Zero(value.Type().Elem()))
		case reflect.String:
			value.SetString("new")
		case reflect.Bool:
			value.SetBool(!value.Bool())
		default:
			value.SetInt(value.Int() + 1)
		}
		if tried++; in.RestartBound().Digests() != before {
			t.Errorf("%s restarts every server that gets a value for it", path)
		}
		value.Set(old)
	}
	vary("", reflect.ValueOf(&in.Server.Spec).Elem())
	vary("Ports", reflect.ValueOf(&in.Ports).Elem())
	if least := reflect.TypeFor[v1alpha1.PaperMCServerSpec]().NumField(); tried < least {
		t.Errorf("only %d fields were tried", tried)
	}
}
