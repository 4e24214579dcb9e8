//go:build race

package procmem

// raceDetector says that the race detector is built in. It maps memory of its own as Go code runs,
// which cannot be told from the program's.
const raceDetector = true
