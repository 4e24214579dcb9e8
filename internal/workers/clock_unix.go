//go:build linux || darwin

package workers

import (
	"time"

	"golang.org/x/sys/unix"
)

func threadTime() (time.Duration, bool) {
	var t unix.Timespec
	err := unix.ClockGettime(unix.CLOCK_THREAD_CPUTIME_ID, &t)
	return time.Duration(t.Nano()), err == nil
}
