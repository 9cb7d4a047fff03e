package memo

import "testing"

func TestDropsTheLeastRecentlyUsedToStayWithinItsWeight(t *testing.T) {
	c := New[string, int](10)
	c.Put("a", 0, 4)
	c.Put("a", 1, 4)
	c.Put("b", 2, 4)
	c.Get("a")
	c.Put("c", 3, 4)
	for key, want := range map[string]int{"a": 1, "b": 0, "c": 3} {
		if got, found := c.Get(key); got != want || found != (want != 0) {
			t.Errorf("%s is %d, %t; want %d", key, got, found, want)
		}
	}
	c.Put("huge", 4, 11)
	if _, found := c.Get("huge"); found {
		t.Error("kept a value heavier than the whole cache")
	}
}
