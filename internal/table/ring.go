package table

// A Link is a member's place in a ring.
type Link[R comparable] struct{ next, prev R }

// Listed reports whether the member is in a list.
func (l Link[R]) Listed() bool { return l != Link[R]{} }

// A Ring operates on intrusive circular lists. It is the function that finds a
// member's link. Adding and removing take constant time and allocate nothing. A
// list is identified by its first member, or by the zero R while it is empty.
type Ring[R comparable] func(member R) *Link[R]

// Add puts a member at the back of a list.
func (at Ring[R]) Add(first *R, member R) {
	var none R
	if *first == none {
		*first, *at(member) = member, Link[R]{member, member}
		return
	}
	last := at(*first).prev
	*at(member) = Link[R]{*first, last}
	at(last).next, at(*first).prev = member, member
}

// Remove takes a member out of a list.
func (at Ring[R]) Remove(first *R, member R) {
	var none R
	l := *at(member)
	at(l.prev).next, at(l.next).prev = l.next, l.prev
	if *at(member) = (Link[R]{}); l.next == member {
		*first = none
	} else if *first == member {
		*first = l.next
	}
}

// After returns the member that follows another, or the zero R after the last.
func (at Ring[R]) After(first, member R) (next R) {
	if l := at(member); l.next != first {
		return l.next
	}
	return next
}

// Each visits the members of a list, which must not change meanwhile.
func (at Ring[R]) Each(first R, visit func(member R)) {
	var none R
	for member := first; member != none; member = at.After(first, member) {
		visit(member)
	}
}
