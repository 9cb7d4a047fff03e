// Package intern keeps one copy of equal values, for as long as anything uses it. What it returns is read-only.
//
// The standard package unique does that only for comparable types, and only while its handles are kept.
package intern

import (
	"crypto/sha256"
	"encoding/json"
	"runtime"
	"sync"
	"unique"
	"unsafe"
	"weak"
)

// Text returns a string that equals one. It is shared with those that have come since about the last garbage collection.
func Text(text string) string { return unique.Make(text).Value() }

// Table holds values by a key that tells them apart. The zero value is ready for use, also concurrent.
type Table[K comparable, V any] struct {
	mu     sync.Mutex
	values map[K]weak.Pointer[V]
}

// Get returns the value that is in use under a key, or nil.
func (t *Table[K, V]) Get(key K) *V {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.values[key].Value()
}

// Share returns the value that is in use under a key. If there is none, that is this one from now on.
func (t *Table[K, V]) Share(key K, value *V) *V {
	t.mu.Lock()
	defer t.mu.Unlock()
	if shared := t.values[key].Value(); shared != nil {
		return shared
	}
	if t.values == nil {
		t.values = map[K]weak.Pointer[V]{}
	}
	t.values[key] = weak.Make(value)
	runtime.AddCleanup(value, t.drop, key)
	return value
}

func (t *Table[K, V]) drop(key K) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.values[key].Value() == nil {
		delete(t.values, key)
	}
}

// Lists holds lists, which count as equal if their JSON is. The zero value is ready for use, also concurrent.
type Lists[T any] struct {
	// firsts points at each list's first item, since that is all that its users keep alive.
	firsts Table[listKey, T]
}

type listKey struct {
	digest [sha256.Size]byte
	length int
}

// Share returns the list in use that equals one.
func (l *Lists[T]) Share(list []T) []T {
	digest := sha256.New()
	if len(list) == 0 || json.NewEncoder(digest).Encode(list) != nil {
		return list
	}
	first := l.firsts.Share(listKey{[sha256.Size]byte(digest.Sum(nil)), len(list)}, &list[0])
	return unsafe.Slice(first, len(list)) //nolint:gosec // The key has the length of the list that it points into.
}
