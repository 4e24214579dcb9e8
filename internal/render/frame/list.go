package frame

// A List is what a pass keeps of the current frame. It empties itself for each frame, and keeps its storage.
type List[T any] struct {
	Items []T
	frame uint64
}

// Len is the number of items of the current frame.
func (l *List[T]) Len(c *Context) int {
	if l.frame != c.Number {
		l.Items, l.frame = l.Items[:0], c.Number
	}
	return len(l.Items)
}

// Add appends an item, and returns its index, which can serve as a node's tag.
func (l *List[T]) Add(c *Context, item T) int {
	index := l.Len(c)
	l.Items = append(l.Items, item)
	return index
}
