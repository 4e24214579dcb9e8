//go:build !race

package mempanel

const raceDetector = false
