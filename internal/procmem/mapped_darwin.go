package procmem

import "golang.org/x/sys/unix"

// MappedNoiseBytes is how far MappedBytes may move while the program maps nothing. It is four of
// Apple silicon's pages: a margin for what the system maps without a tag, and not a measurement.
const MappedNoiseBytes = 64 << 10

const (
	regionIsSubmap      = 1   // PROC_REGION_SUBMAP, which the cache of system libraries is.
	firstApplicationTag = 240 // VM_MEMORY_APPLICATION_SPECIFIC_1
)

// counts leaves out what the system has tagged as its own, such as malloc's zones and stacks.
func (r *region) counts() bool {
	return r.protection != 0 && r.flags&regionIsSubmap == 0 && (r.tag == 0 || r.tag >= firstApplicationTag)
}

// eachRegion reads each region into kernel.region, with its path if asked, in the order of their
// addresses. It reports whether there were any.
func eachRegion(withPath bool, visit func(*region)) bool {
	r := &kernel.region
	for address := uintptr(0); ; address = uintptr(r.start + r.bytes) {
		if withPath && ask(procPidInfo(), regionPathFlavour, address, r) == 0 ||
			!withPath && ask(procPidInfo(), regionFlavour, address, &r.region) == 0 || r.bytes == 0 {
			return address != 0
		}
		visit(&r.region)
	}
}

func sampleMapped() (sample, bool) {
	var total int64
	var goHeap goHeapFinder
	ok := eachRegion(false, func(r *region) {
		if r.tag == 0 {
			goHeap.add(span{r.start, r.start + r.bytes})
		}
		if r.counts() {
			total += int64(r.bytes)
		}
	})
	counts := readRuntime()
	return sample{value: goHeap.withoutRuntime(total, counts), subtracted: counts.mappedBytes}, ok
}

func mappedFiles() map[string]int64 {
	files := map[string]int64{}
	ok := eachRegion(true, func(r *region) {
		if path := unix.ByteSliceToString(kernel.region.path[:]); path != "" && r.counts() {
			files[path] += int64(r.bytes)
		}
	})
	if !ok {
		return nil
	}
	return files
}
