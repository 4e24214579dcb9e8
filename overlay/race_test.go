//go:build race

package overlay_test

// The race detector allocates.
const raceDetector = true
