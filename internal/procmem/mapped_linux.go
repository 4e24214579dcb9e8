package procmem

// MappedNoiseBytes is how far MappedBytes may move while the program maps nothing.
const MappedNoiseBytes = 0

// sampleMapped recognises malloc's arenas and the stacks of threads by their addresses. The Go
// runtime's mappings and malloc's large blocks look like any other, so their sums are subtracted.
func sampleMapped() (sample, bool) {
	if mallinfo2() == 0 {
		return sample{}, false
	}
	stacks, ok := threadStacks()
	if !ok {
		return sample{}, false
	}
	var total int64
	var goHeap goHeapFinder
	ok = eachMapping(func(m mapping) {
		goHeap.add(m.span)
		switch {
		case !m.accessible:
		case m.anonymous():
			for len(stacks) > 0 && stacks[0].end <= m.start {
				stacks = stacks[1:]
			}
			total += m.bytes() - overlapBytes(m.span, stacks) - mallocArenaBytes(m.span)
		case string(m.name) != "[heap]" && string(m.name) != "[stack]":
			total += m.bytes()
		}
	})
	readMallinfo(mallinfo2())
	largeBlocks, counts := int64(meters.out[mallinfoMappedBytes]), readRuntime()
	return sample{
		value:      goHeap.withoutRuntime(total-largeBlocks, counts),
		subtracted: largeBlocks + counts.mappedBytes + counts.threads,
	}, ok
}

// overlapBytes is how much of s the sorted spans cover. None of them may end before s starts.
func overlapBytes(s span, sorted []span) (bytes int64) {
	for _, other := range sorted {
		if other.start >= s.end {
			break
		}
		bytes += span{max(s.start, other.start), min(s.end, other.end)}.bytes()
	}
	return bytes
}

func mappedFiles() map[string]int64 {
	files := map[string]int64{}
	ok := eachMapping(func(m mapping) {
		if m.accessible && len(m.name) > 0 && m.name[0] == '/' {
			files[string(m.name)] += m.bytes()
		}
	})
	if !ok {
		return nil
	}
	return files
}
