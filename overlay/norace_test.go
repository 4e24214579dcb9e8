//go:build !race

package overlay_test

const raceDetector = false
