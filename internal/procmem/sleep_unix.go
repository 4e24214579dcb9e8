//go:build linux || darwin

package procmem

import (
	"time"

	"golang.org/x/sys/unix"
)

// sleep replaces time.Sleep, which allocates a timer for each goroutine that
// calls it.
func sleep(d time.Duration) {
	timeout := unix.NsecToTimeval(d.Nanoseconds())
	_, _ = unix.Select(0, nil, nil, nil, &timeout) // A signal only makes the sleep shorter.
}
