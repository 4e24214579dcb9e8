package workers

import (
	"runtime"
	"sync/atomic"
	"time"
)

// A Clock adds up the processor time of stretches of work on any goroutines, which leaves their waits
// out. It is off, and costs nothing, until it is first read. A nil Clock is never on.
type Clock struct {
	on    atomic.Bool
	total atomic.Int64
}

// A Stretch is work that one goroutine has begun.
type Stretch struct {
	clock *Clock
	start time.Duration
}

// Begin starts a stretch, which the same goroutine must end. It stays on its thread until then.
func (c *Clock) Begin() Stretch {
	if c == nil || !c.on.Load() {
		return Stretch{}
	}
	runtime.LockOSThread()
	start, _ := threadTime()
	return Stretch{c, start}
}

// End adds the stretch to its clock.
func (s Stretch) End() {
	if s.clock != nil {
		end, _ := threadTime()
		s.clock.total.Add(int64(end - s.start))
		runtime.UnlockOSThread()
	}
}

// Read returns the sum of the stretches that have ended. It reports false where threads have no fine clock.
func (c *Clock) Read() (time.Duration, bool) {
	if !c.on.Load() {
		_, ok := threadTime()
		c.on.Store(ok)
	}
	return time.Duration(c.total.Load()), c.on.Load()
}
