//go:build race

package mempanel

// The race detector allocates.
const raceDetector = true
