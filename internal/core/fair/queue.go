// Package fair shares out what all namespaces have in common, so that one cannot keep it from the others.
package fair

// Queue hands out its items by namespace in turn, and within a namespace in the order that they came.
// The zero value is ready for use. It is not safe for concurrent use.
type Queue[T any] struct {
	turns []string
	items map[string][]T
	size  int
}

// Push adds an item.
func (q *Queue[T]) Push(namespace string, item T) {
	if q.items == nil {
		q.items = map[string][]T{}
	}
	if len(q.items[namespace]) == 0 {
		q.turns = append(q.turns, namespace)
	}
	q.items[namespace] = append(q.items[namespace], item)
	q.size++
}

// Pop removes the next item. The queue must not be empty.
func (q *Queue[T]) Pop() T {
	namespace := q.turns[0]
	items := q.items[namespace]
	next := items[0]
	clear(items[:1])
	if q.turns = q.turns[1:]; len(items) > 1 {
		q.turns, q.items[namespace] = append(q.turns, namespace), items[1:]
	} else {
		delete(q.items, namespace)
	}
	q.size--
	return next
}

// Len counts the items.
func (q *Queue[T]) Len() int { return q.size }

// LenOf counts the items of one namespace.
func (q *Queue[T]) LenOf(namespace string) int { return len(q.items[namespace]) }
