package stage

func pop(list *[]uint32) uint32 {
	last := (*list)[len(*list)-1]
	*list = (*list)[:len(*list)-1]
	return last
}

// resized returns a slice of exactly the given length that starts as items does.
func resized[T any](items []T, length int) []T {
	grown := make([]T, length)
	copy(grown, items)
	return grown
}

// freeList lists the indices of a table from first to its end, so that pop takes the lowest. It has
// room for them all, so that freeing one never allocates.
func freeList(first, end int) []uint32 {
	list := make([]uint32, 0, end)
	for index := end - 1; index >= first; index-- {
		list = append(list, uint32(index))
	}
	return list
}

// grownLength is the next length of a full table that only some actors use. It goes straight to the
// likely need, if that is modest, and then quadruples. Many small steps would look like a leak.
func grownLength(length, likely, most int) int {
	const modest = 4096
	return max(min(max(4*length, min(likely, modest)), most), length+length/8+1)
}

// A link is a member's place in a ring.
type link[R comparable] struct{ next, prev R }

// A ring is a kind of circular list whose members hold their own links, which the function finds.
// So joining and leaving take constant time and allocate nothing. A list is known by its first
// member, or by the zero R while it is empty.
type ring[R comparable] func(member R) *link[R]

// add puts a member at the back of a list.
func (at ring[R]) add(first *R, member R) {
	var none R
	if *first == none {
		*first, *at(member) = member, link[R]{member, member}
		return
	}
	last := at(*first).prev
	*at(member) = link[R]{*first, last}
	at(last).next, at(*first).prev = member, member
}

func (at ring[R]) remove(first *R, member R) {
	var none R
	l := *at(member)
	at(l.prev).next, at(l.next).prev = l.next, l.prev
	if *at(member) = (link[R]{}); l.next == member {
		*first = none
	} else if *first == member {
		*first = l.next
	}
}

// after returns the member that follows another, or the zero R after the last.
func (at ring[R]) after(first, member R) (next R) {
	if l := at(member); l.next != first {
		return l.next
	}
	return next
}

// each visits the members of a list, which must not change meanwhile.
func (at ring[R]) each(first R, visit func(member R)) {
	var none R
	for member := first; member != none; member = at.after(first, member) {
		visit(member)
	}
}
