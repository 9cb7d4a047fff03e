package intern

import (
	"runtime"
	"slices"
	"testing"
)

func TestEqualListsBecomeOne(t *testing.T) {
	var lists Lists[string]
	first := lists.Share([]string{"a", "b"})
	if again := lists.Share([]string{"a", "b"}); &again[0] != &first[0] || cap(again) != 2 {
		t.Errorf("an equal list was kept apart, or can be appended to in place: %v of %d", again, cap(again))
	}
	for _, other := range [][]string{nil, {"a"}, {"a", "c"}, {"ab", ""}} {
		if got := lists.Share(other); !slices.Equal(got, other) {
			t.Errorf("%q became %q", other, got)
		}
	}
}

func TestAValueGoesWithItsLastUser(t *testing.T) {
	var table Table[string, []int]
	kept := table.Share("kept", &[]int{1})
	table.Share("dropped", &[]int{2})
	runtime.GC()
	if table.Get("kept") != kept || table.Get("dropped") != nil {
		t.Errorf("got %v and %v", table.Get("kept"), table.Get("dropped"))
	}
	runtime.KeepAlive(kept)
}
