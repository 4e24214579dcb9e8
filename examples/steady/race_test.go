//go:build race

package main

// The race detector allocates.
const raceDetector = true
