// Package memo is a cache that is bounded by the weight of its values and drops the least recently used.
package memo

import (
	"container/list"
	"sync"
)

// Cache is safe for concurrent use.
type Cache[K comparable, V any] struct {
	mu      sync.Mutex
	room    int
	order   list.List
	entries map[K]*list.Element
}

type entry[K comparable, V any] struct {
	key    K
	value  V
	weight int
}

// New returns a cache whose values weigh at most capacity in all.
func New[K comparable, V any](capacity int) *Cache[K, V] {
	return &Cache[K, V]{room: capacity, entries: map[K]*list.Element{}}
}

// Get returns the value for key, if it is still held.
func (c *Cache[K, V]) Get(key K) (value V, found bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	element, found := c.entries[key]
	if !found {
		return value, false
	}
	c.order.MoveToFront(element)
	return element.Value.(entry[K, V]).value, true
}

// Put adds a value, and drops as many others as it takes to make room.
func (c *Cache[K, V]) Put(key K, value V, weight int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if old, found := c.entries[key]; found {
		c.remove(old)
	}
	c.entries[key] = c.order.PushFront(entry[K, V]{key, value, weight})
	c.room -= weight
	for c.room < 0 {
		c.remove(c.order.Back())
	}
}

// Delete drops the value for key, if there is one.
func (c *Cache[K, V]) Delete(key K) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if element, found := c.entries[key]; found {
		c.remove(element)
	}
}

func (c *Cache[K, V]) remove(element *list.Element) {
	removed := c.order.Remove(element).(entry[K, V])
	delete(c.entries, removed.key)
	c.room += removed.weight
}
