package goheap

import (
	"math"
	"runtime"

	"github.com/plateau/plateau/internal/callsite"
)

// A Sample is an estimate of the live heap that one call stack allocated.
type Sample struct {
	// Frames are innermost first, without the runtime's own. Several samples may have the same frames.
	Frames []callsite.Frame
	Bytes  int64
	// Variance is that of Bytes. It is near 0 for objects that are large enough to be sampled every time.
	Variance float64
}

// Sampled reads the runtime's heap profile at whatever rate the program has set, and starts no
// collection. The profile is current after runtime.GC, and otherwise up to two collections old.
// It leaves out the caches of the runtime and sync.Pool.
func Sampled() []Sample {
	var records []runtime.MemProfileRecord
	n, ok := runtime.MemProfile(nil, false)
	for !ok {
		records = make([]runtime.MemProfileRecord, n+n/4)
		n, ok = runtime.MemProfile(records, false)
	}
	samples := make([]Sample, 0, n)
	for i := range records[:n] {
		r := &records[i]
		if frames := callersOfRuntime(callsite.Frames(r.Stack())); len(frames) > 0 && r.InUseObjects() > 0 {
			bytes, variance := unsample(r.InUseObjects(), r.InUseBytes(), runtime.MemProfileRate)
			samples = append(samples, Sample{frames, bytes, variance})
		}
	}
	return samples
}

// unsample estimates the bytes that some sampled objects of one size stand for. The runtime samples
// at exponential intervals whose mean is rate bytes, so it takes an object with the chance 1 - exp(-size/rate).
func unsample(objects, bytes int64, rate int) (estimate int64, variance float64) {
	if rate <= 1 {
		return bytes, 0
	}
	size := float64(bytes) / float64(objects)
	chance := -math.Expm1(-size / float64(rate))
	each := size / chance
	return int64(float64(objects) * each), float64(objects) * each * each * (1 - chance)
}
