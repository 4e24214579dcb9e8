//go:build race

package stream_test

// The race detector allocates.
const raceDetector = true
