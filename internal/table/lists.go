package table

// Pop removes and returns the last index of a list.
func Pop(list *[]uint32) uint32 {
	last := (*list)[len(*list)-1]
	*list = (*list)[:len(*list)-1]
	return last
}

// Resized returns a slice of exactly the given length that starts as items does.
func Resized[T any](items []T, length int) []T {
	grown := make([]T, length)
	copy(grown, items)
	return grown
}

// FreeList lists the indices of a table from first to its end, so that Pop takes the lowest. It has
// room for them all, so that freeing one never allocates.
func FreeList(first, end int) []uint32 {
	list := make([]uint32, 0, end)
	for index := end - 1; index >= first; index-- {
		list = append(list, uint32(index))
	}
	return list
}

// GrownLength is the next length of a full table that only some actors use. It goes straight to the
// likely need, if that is modest, and then quadruples. Many small steps would look like a leak.
func GrownLength(length, likely, most int) int {
	const modest = 4096
	return max(min(max(4*length, min(likely, modest)), most), length+length/8+1)
}
