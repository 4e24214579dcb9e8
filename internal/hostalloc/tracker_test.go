package hostalloc

import (
	"bytes"
	"math"
	"sync"
	"testing"
	"unsafe"

	"github.com/ebitengine/purego"
)

// driver calls the callbacks as C would, through the members of VkAllocationCallbacks.
type driver struct{ userData, allocation, reallocation, freeing uintptr }

func at[T any](address uintptr) *T { return *(**T)(unsafe.Pointer(&address)) }

func memory(address, size uintptr) []byte { return unsafe.Slice(at[byte](address), size) }

func (d *driver) alloc(size, alignment, scope uintptr) uintptr {
	address, _, _ := purego.SyscallN(d.allocation, d.userData, size, alignment, scope)
	return address
}

func (d *driver) realloc(original, size, alignment, scope uintptr) uintptr {
	address, _, _ := purego.SyscallN(d.reallocation, d.userData, original, size, alignment, scope)
	return address
}

func (d *driver) free(address uintptr) { purego.SyscallN(d.freeing, d.userData, address) }

func newTracker(t testing.TB) *Tracker {
	tracker, err := New()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(tracker.Close)
	return tracker
}

func read(tracker *Tracker) *Counters {
	c := new(Counters)
	tracker.Read(c)
	return c
}

func TestAllocationsAreAlignedAndCountedWhereTheyBelong(t *testing.T) {
	tracker := newTracker(t)
	classes := map[uintptr]int{0: 0, 1: 0, 16: 0, 17: 1, 32: 1, 33: 2, 4096: 8, 1 << 18: 14, 1<<18 + 1: 15, 3 << 20: 15}
	var want Counters
	var addresses []uintptr
	for size, class := range classes {
		if int64(size) > SizeClassBytes(class) && class != SizeClassCount-1 {
			t.Errorf("class %d is too small for %d B", class, size)
		}
		for alignment := uintptr(1); alignment <= 4096; alignment *= 2 {
			tag, scope := len(addresses)%MaxTags, len(addresses)%ScopeCount
			// The upper half of a register that carries an enum is undefined.
			address := at[driver](tracker.Callbacks(tag)).alloc(size, alignment, 0xbad<<32|uintptr(scope))
			if address == 0 || address%alignment != 0 {
				t.Fatalf("%d B aligned to %d: got %#x", size, alignment, address)
			}
			clear(memory(address, size))
			addresses = append(addresses, address)
			want.LiveBytes += int64(size)
			want.ByScope[scope] += int64(size)
			want.Live[tag][scope][class] += int64(size)
			want.Allocations++
			want.BySize[class].Allocations++
		}
	}
	want.PeakBytes = want.LiveBytes
	if got := read(tracker); *got != want {
		t.Fatalf("got %v %v, want %v %v, and the same by tag", got.ByScope, got.BySize, want.ByScope, want.BySize)
	}

	for _, address := range append(addresses, 0) {
		at[driver](tracker.Callbacks(0)).free(address)
	}
	want = Counters{PeakBytes: want.PeakBytes, Allocations: want.Allocations, Frees: want.Allocations, BySize: want.BySize}
	for class := range want.BySize {
		want.BySize[class].Frees = want.BySize[class].Allocations
	}
	tracker.Close()
	if got := read(tracker); *got != want {
		t.Errorf("after freeing: %d B live, peak %d B, %v", got.LiveBytes, got.PeakBytes, got.BySize)
	}
}

func TestReallocationKeepsContentsAndFollowsVulkansSpecialCases(t *testing.T) {
	tracker := newTracker(t)
	d := at[driver](tracker.Callbacks(3))
	const scope = 2
	address := d.realloc(0, 8, 256, scope)
	copy(memory(address, 8), "contents")
	for _, size := range []uintptr{5000, 4} {
		address = d.realloc(address, size, 256, scope)
		if address%256 != 0 || !bytes.HasPrefix([]byte("contents"), memory(address, min(size, 8))) {
			t.Fatalf("at %d B: %#x holds %q", size, address, memory(address, min(size, 8)))
		}
		if got := read(tracker); got.LiveBytes != int64(size) || got.ByScope[scope] != int64(size) {
			t.Errorf("at %d B: %v", size, got.ByScope)
		}
	}
	for _, size := range []uintptr{1 << 62, math.MaxUint64} {
		if d.realloc(address, size, 256, scope) != 0 || string(memory(address, 4)) != "cont" || read(tracker).LiveBytes != 4 {
			t.Errorf("asking for %d B succeeded, or harmed the original", size)
		}
	}
	if d.realloc(address, 0, 256, scope) != 0 || d.realloc(0, 0, 256, scope) != 0 {
		t.Error("a size of 0 gave memory")
	}
	if got := read(tracker); got.LiveBytes != 0 || got.Allocations != 3 || got.Frees != 3 || got.PeakBytes != 5008 {
		t.Errorf("%d B live, peak %d B, %d allocations, %d frees", got.LiveBytes, got.PeakBytes, got.Allocations, got.Frees)
	}
}

func TestAnUnknownScopeStaysWithinItsTag(t *testing.T) {
	tracker := newTracker(t)
	d := at[driver](tracker.Callbacks(MaxTags - 1))
	defer d.free(d.alloc(10, 8, 99))
	if got := read(tracker).Live[MaxTags-1][ScopeCount-1][0]; got != 10 {
		t.Errorf("got %d B", got)
	}
}

func TestThreadsLoseNoCounts(t *testing.T) {
	tracker := newTracker(t)
	d := at[driver](tracker.Callbacks(0))
	const threads, rounds = 4, 50_000
	var group sync.WaitGroup
	for range threads {
		group.Go(func() {
			for range rounds {
				d.free(d.alloc(100, 8, 1))
			}
		})
	}
	group.Wait()
	got := read(tracker)
	if got.LiveBytes != 0 || got.Allocations != threads*rounds || got.Frees != threads*rounds || got.PeakBytes > threads*100 {
		t.Errorf("%d B live, peak %d B, %d allocations, %d frees", got.LiveBytes, got.PeakBytes, got.Allocations, got.Frees)
	}
}

func TestADriverMayStillFreeAfterClose(t *testing.T) {
	tracker := newTracker(t)
	d := at[driver](tracker.Callbacks(0))
	address := d.alloc(100, 8, 1)
	tracker.Close()
	newTracker(t) // This would take over the memory, had it been freed.
	d.free(address)
	if s := at[shared](at[tagged](d.userData).owner); s.liveBytes != 0 || read(tracker).LiveBytes != 100 {
		t.Errorf("%d B live in C, and %d B in the last reading", s.liveBytes, read(tracker).LiveBytes)
	}
}

func BenchmarkRead(b *testing.B) {
	tracker, counters := newTracker(b), new(Counters)
	b.ReportAllocs()
	for b.Loop() {
		tracker.Read(counters)
	}
}
