package procmem

import "runtime/metrics"

// runtimeCounts is what the Go runtime says that it holds.
type runtimeCounts struct{ mappedBytes, releasedBytes, profileBytes, threads int64 }

var runtimeSamples = []metrics.Sample{ // Guarded by meters.
	{Name: "/memory/classes/total:bytes"},
	{Name: "/memory/classes/heap/released:bytes"},
	{Name: "/memory/classes/profiling/buckets:bytes"},
	{Name: "/sched/threads/total:threads"},
}

func readRuntime() runtimeCounts {
	metrics.Read(runtimeSamples)
	value := func(i int) int64 { return int64(runtimeSamples[i].Value.Uint64()) }
	return runtimeCounts{mappedBytes: value(0), releasedBytes: value(1), profileBytes: value(2), threads: value(3)}
}
