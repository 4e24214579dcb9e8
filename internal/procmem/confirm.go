package procmem

import (
	"sync"
	"time"
)

// A sample is the system's total less a part that its owner counts. The two are not updated
// together: Go counts a thread before it exists, and malloc counts a mapping after it does.
type sample struct {
	value      int64
	subtracted int64 // It changes whenever an owner's count does.
}

const (
	pollInterval = 200 * time.Microsecond
	// shortWait covers a thread that is still ending, or is between a system call and its count.
	shortWait = time.Millisecond
	// longWait follows a move of an owner's count. That is rare, and is when the owner's thread may
	// be waiting for a processor halfway through its update.
	longWait = 50 * time.Millisecond
	// maxPolls ends the wait for a value that the program never stops changing.
	maxPolls = 20
)

// A confirmedMeter reports a change only once it has lasted.
type confirmedMeter struct {
	sync.Mutex
	last sample
	// unsettledUntil is longWait after the start of the last reading that saw an owner's count move.
	unsettledUntil time.Time
}

var mapped, threads confirmedMeter

// read takes samples until one has the last reading's value, or else until the wait is over and two
// in a row agree. It holds meters for each sample, but not between them.
func (m *confirmedMeter) read(take func() (sample, bool)) (sample, bool) {
	m.Lock()
	defer m.Unlock()
	start := time.Now()
	for previous, slept, latePolls := m.last, time.Duration(0), 0; ; sleep(pollInterval) {
		meters.Lock()
		s, ok := take()
		meters.Unlock()
		if !ok {
			return sample{}, false
		}
		if s.subtracted != m.last.subtracted {
			m.unsettledUntil = start.Add(longWait)
		}
		// The time slept ends the wait where the clock stands still, as it does under testing/synctest.
		if now := time.Now(); now.Sub(start) > shortWait && now.After(m.unsettledUntil) || slept > longWait {
			latePolls++
		}
		if s.value == m.last.value || latePolls > 1 && s == previous || latePolls == maxPolls {
			m.last = s
			return s, true
		}
		previous, slept = s, slept+pollInterval
	}
}
