package workers

import "time"

// Windows counts a thread's time in ticks that are as long as a frame.
func threadTime() (time.Duration, bool) { return 0, false }
