package gltf

// A slab hands out small slices from larger ones, so that a file with many small items takes few allocations.
type slab[T any] []T

func (s *slab[T]) take(count, batch int) []T {
	if count > batch/4 {
		return make([]T, count)
	}
	if count > len(*s) {
		*s = make([]T, batch)
	}
	taken := (*s)[:count:count]
	*s = (*s)[count:]
	return taken
}

// keep moves a value into the slab.
func (s *slab[T]) keep(value T) *T {
	kept := &s.take(1, 32)[0]
	*kept = value
	return kept
}
