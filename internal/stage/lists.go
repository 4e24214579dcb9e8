package stage

import "slices"

func pop(list *[]uint32) uint32 {
	last := (*list)[len(*list)-1]
	*list = (*list)[:len(*list)-1]
	return last
}

func remove(list *[]uint32, item uint32) {
	(*list)[slices.Index(*list, item)] = (*list)[len(*list)-1]
	pop(list)
}

func resized[T any](items []T, length int) []T {
	grown := make([]T, length)
	copy(grown, items)
	return grown
}
