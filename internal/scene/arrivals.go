package scene

import "github.com/plateau/plateau/internal/table"

// Frame is the number of the frame that was last flushed.
func (a *Actors) Frame() uint32 { return a.frame }

// Arrivals gives, for each slot, the frame in which its actor was made or last teleported. An actor's row
// in any earlier frame says nothing of its motion. The list is kept only from the first call until a
// Trim, and actors that it has not seen arrive now.
func (a *Actors) Arrivals() []uint32 {
	if known := len(a.arrivals); known != len(a.states) {
		a.arrivals = table.Resized(a.arrivals, len(a.states))
		for slot := known; slot < len(a.arrivals); slot++ {
			a.arrivals[slot] = a.frame
		}
	}
	return a.arrivals
}

func (a *Actors) arrive(slot uint32) {
	if int(slot) < len(a.arrivals) {
		a.arrivals[slot] = a.frame + 1
	}
}

// MarkTeleport says that an actor and its descendants have jumped.
func (a *Actors) MarkTeleport(slot uint32) {
	top := table.RefTo(slot)
	for at := top; at != 0 && a.arrivals != nil; at = a.nextBelow(top, at, anyActor) {
		a.arrive(at.Slot())
	}
}
