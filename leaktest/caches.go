package leaktest

import (
	"runtime"
	"slices"
	"sync"

	"github.com/plateau/plateau/internal/procmem"
)

// fillMallocCaches fills malloc's caches on the threads that Go is likely to use next, since a round
// may call C from any. The first time, that also has Go start the threads, each of which takes about
// 3 KB of the C heap. It returns what the heap gained from threads that it had never filled before.
func fillMallocCaches() (newBytes int64) {
	var locked, ended sync.WaitGroup
	locked.Add(spareThreads())
	for range spareThreads() {
		ended.Go(func() {
			runtime.LockOSThread()
			defer runtime.UnlockOSThread()
			filledThreads.Lock()
			newBytes += fillThread()
			filledThreads.Unlock()
			locked.Done()
			locked.Wait()
		})
	}
	ended.Wait()
	filledThreads.Lock()
	defer filledThreads.Unlock()
	return newBytes + fillThread()
}

// spareThreads is more threads than Go is likely to need.
var spareThreads = sync.OnceValue(func() int {
	all, native, _ := procmem.Threads()
	return max(int(all-native), runtime.GOMAXPROCS(0)+6)
})

var filledThreads struct {
	sync.Mutex
	ids   [1024]procmem.ThreadID
	count int
}

// fillThread fills the calling thread's caches. Go chooses the threads, and can bring out one that it
// has never used at any time. Its full caches take 240 KB, which is the check's own doing and no leak.
func fillThread() (newBytes int64) {
	before, _ := procmem.CHeapBytes()
	procmem.FillMallocCaches()
	t, id := &filledThreads, procmem.CurrentThread()
	if t.count == len(t.ids) || slices.Contains(t.ids[:t.count], id) {
		return 0
	}
	t.ids[t.count], t.count = id, t.count+1
	after, _ := procmem.CHeapBytes()
	return after - before
}
