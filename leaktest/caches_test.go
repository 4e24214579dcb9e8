package leaktest

import (
	"runtime"
	"sync"
	"testing"

	"github.com/plateau/plateau/internal/procmem"
)

func TestFillingTheCachesOfNewThreadsIsNoGrowth(t *testing.T) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	fillMallocCaches()

	// These hold the threads that were just filled, so that Go must bring out others.
	var held, release, ended sync.WaitGroup
	held.Add(spareThreads())
	release.Add(1)
	for range spareThreads() {
		ended.Go(func() {
			runtime.LockOSThread()
			defer runtime.UnlockOSThread()
			held.Done()
			release.Wait()
		})
	}
	defer ended.Wait()
	defer release.Done()
	held.Wait()

	before, _ := procmem.CHeapBytes()
	own := fillMallocCaches()
	after, _ := procmem.CHeapBytes()
	const mostForAThread = 16 << 10
	if grew := after - before - own; grew > mostForAThread*int64(spareThreads()) {
		t.Errorf("the C heap grew by %d B, of which %d B are put down to the caches", after-before, own)
	}
}
