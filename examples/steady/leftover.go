package main

import (
	"fmt"

	"github.com/plateau/plateau/leaktest"
	"github.com/plateau/plateau/vkmem"
)

// leftOver sums what remained of renderers after they were closed.
type leftOver struct{ objects, callbackBytes, deviceBytes int64 }

func (l *leftOver) add(closed *vkmem.Snapshot) {
	l.objects += closed.LiveObjects()
	l.callbackBytes += closed.Callbacks.LiveBytes
	l.deviceBytes += closed.Device.ReservedBytes
}

// findings has one for each meter that was not back at 0 after so many rounds.
func (l *leftOver) findings(rounds int) (findings []leaktest.Finding) {
	const (
		ours   = "Plateau destroys all that it made before it closes the device, so this is a fault in Plateau."
		theirs = "Look for a Vulkan layer or a driver that allocates through the callbacks and does not free."
	)
	for _, left := range []struct {
		meter        leaktest.Meter
		amount       int64
		unit, advice string
	}{
		{leaktest.Objects, l.objects, "Vulkan objects", ours},
		{leaktest.Callbacks, l.callbackBytes, "B taken through the callbacks", theirs},
		{leaktest.Device, l.deviceBytes, "B of device memory", ours},
	} {
		if left.amount != 0 {
			findings = append(findings, leaktest.Finding{
				Meter: left.meter, What: fmt.Sprintf("%d %s, left over after the device was closed", left.amount, left.unit),
				PerRound: float64(left.amount) / float64(rounds), Advice: left.advice,
			})
		}
	}
	return findings
}
