package simulate_test

import (
	"testing"

	"github.com/plateau/plateau/internal/gpu"
	"github.com/plateau/plateau/internal/meter"
	"github.com/plateau/plateau/internal/simulate"
)

func TestASlowDeviceReadsMemoryLongAfterItWasSubmitted(t *testing.T) {
	b := open(t, simulate.Slow)
	from, to := must(b.NewBuffer(gpu.ToDevice, 4, meter.Staging)), must(b.NewBuffer(gpu.ToHost, 4, meter.Staging))
	defer b.Retire(&from)
	defer b.Retire(&to)
	for i := range uint64(3) {
		from.Bytes()[0] = byte(i) // the mistake: the copy before may not have run
		check(t, b.Uploader.Begin())
		b.Uploader.Encoder().CopyBuffer(to.Span(i, 0), from.Span(0, 1))
		check(t, b.Queue.Submit())
	}
	check(t, b.Uploader.Download(&to))
	if got := string(to.Bytes()[:3]); got != "\x02\x02\x02" {
		t.Errorf("the device read %q", got)
	}
}
