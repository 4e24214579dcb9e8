package procmem

import (
	"time"

	"golang.org/x/sys/windows"
)

// sleep replaces time.Sleep, which allocates a timer for each goroutine that
// calls it.
func sleep(d time.Duration) { windows.SleepEx(uint32(max(d.Milliseconds(), 1)), false) }

// The first call looks the function up, which allocates, so it must not be left to a reading.
func init() { windows.SleepEx(0, false) }
