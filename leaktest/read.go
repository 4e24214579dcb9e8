package leaktest

import (
	"fmt"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/plateau/plateau/internal/callsite"
	"github.com/plateau/plateau/internal/census"
	"github.com/plateau/plateau/internal/hostalloc"
	"github.com/plateau/plateau/internal/ledger"
	"github.com/plateau/plateau/internal/procmem"
	"github.com/plateau/plateau/internal/vk"
	"github.com/plateau/plateau/vkmem"
)

// A reading is the totals after the warm-up, or after a window.
type reading struct {
	census.Totals
	Figures         Figures
	renderersOpened int64
}

// read takes a reading of every gauge.
func (c *checker) read() *reading {
	// The collections come first. They close the runtime's block for tiny objects,
	// in which one of ours would otherwise keep the game's garbage alive.
	goHeapBytes := c.readGo()
	if c.unjudged[CHeap] == "" {
		c.cacheBytes += fillMallocCaches()
	}
	r := &reading{renderersOpened: ledger.Opened()}
	r.Figures = c.readFigures(&r.Totals)
	r.Figures.GoHeap = available(goHeapBytes)
	for _, m := range []Meter{Mapped, Files, Threads} {
		*r.Figures.field(m) = readNative(m)
	}
	c.readRecords(r)
	c.readDevice(r)
	c.readProcess(r)
	c.gauges.commit()
	return r
}

func (c *checker) ledgers() []*ledger.Ledger {
	if c.shared {
		return c.own
	}
	return ledger.All()
}

func available(value int64) vkmem.Reading { return vkmem.Reading{Value: value, Available: true} }

func optional(value int64, ok bool) vkmem.Reading {
	if !ok {
		return vkmem.Reading{}
	}
	return available(value)
}

// readFigures reads the meters that are cheap enough to sample between rounds. It does not allocate.
func (c *checker) readFigures(t *census.Totals) Figures {
	t.Read(c.ledgers())
	live, objects := t.Retained.Live, int64(0)
	for _, count := range t.Records {
		live += count.Live
	}
	for _, count := range t.Objects {
		objects += count.Live
	}
	cHeap, hasCHeap := procmem.CHeapBytes()
	return Figures{
		Records: available(live), Objects: available(objects), Device: available(t.UsedBytes),
		Callbacks: optional(t.Callbacks.LiveBytes, t.HasCallbacks), Goroutines: available(int64(runtime.NumGoroutine())),
		CHeap: optional(cHeap-c.cacheBytes, hasCHeap), Footprint: optional(procmem.FootprintBytes()),
	}
}

// readNative reads one of nativeMeters. It does not allocate.
func readNative(m Meter) vkmem.Reading {
	switch m {
	case CHeap:
		procmem.FillMallocCaches()
		return optional(procmem.CHeapBytes())
	case Mapped:
		return optional(procmem.MappedBytes())
	case Files:
		return optional(procmem.OpenFiles())
	default:
		_, native, ok := procmem.Threads()
		return optional(native, ok)
	}
}

func (c *checker) readRecords(r *reading) {
	for _, l := range c.ledgers() {
		for _, group := range l.Groups() {
			// The number of chunks wanders beneath their layer's cap.
			if group.Kind != ledger.Chunk {
				c.readGroup(group, l != c.own[0])
			}
		}
	}
	for k, count := range r.Records {
		if kind := ledger.Kind(k); kind != ledger.Chunk {
			c.gauges.set(poolCapacity, "the "+kind.String()+" pool", count.Capacity)
		}
	}
	c.gauges.set(poolCapacity, "the retained handle pool", r.Retained.Capacity)
}

func (c *checker) readGroup(group ledger.Group, otherRenderer bool) {
	var calls gameCalls
	if len(group.Stack) > 0 {
		// Groups share the ledger's one copy of a stack, but only one that lasts may be kept as a key.
		var known bool
		if calls, known = c.recordCalls[&group.Stack[0]]; !known {
			calls = newGameCalls(callsite.Frames(group.Stack))
			if !otherRenderer {
				c.recordCalls[&group.Stack[0]] = calls
			}
		}
	}
	o := origin{source: records, key: calls.key, kind: group.Kind, hold: group.Hold, renderer: group.Root, otherRenderer: otherRenderer}
	// A reading outlives the names that a round makes, and must not keep the game's own alive.
	l := label{what: group.What(), scope: strings.Clone(group.Scope)}
	g, _ := c.gauges.at(o)
	g.frames = calls.frames
	g.add(l, group.Count)
	if group.DeviceBytes > 0 {
		o.source, l.what = resourceBytes, "device memory of "+l.what
		g, _ = c.gauges.at(o)
		g.frames = calls.frames
		g.add(l, group.DeviceBytes)
	}
}

func (c *checker) readDevice(r *reading) {
	for h, name := range census.HolderNames {
		c.gauges.set(holderBytes, "device memory for "+name, r.HolderBytes[h])
	}
	c.gauges.set(holderBytes, "device memory with no holder", r.OtherBytes())
	c.gauges.set(usedBytes, "device memory in use", r.UsedBytes)
	c.gauges.set(reservedBytes, "reserved device memory", r.ReservedBytes)
	for kind := range vk.Kind(vk.KindCount) {
		c.gauges.set(vulkanObjects, kind.String(), r.Objects[kind].Live)
		g, _ := c.gauges.at(origin{source: callbackBytes, key: kind.String()})
		for scope := range hostalloc.ScopeCount {
			for class, bytes := range r.Callbacks.Live[kind][scope] {
				if bytes != 0 {
					g.add(label{what: fmt.Sprintf("the driver's host memory for %s, in %s scope, in pieces of up to %d B",
						kind, hostalloc.ScopeName(scope), hostalloc.SizeClassBytes(class))}, bytes)
				}
			}
		}
	}
}

const anonymousMappings = "mapped memory"

func (c *checker) readProcess(r *reading) {
	c.gauges.set(cBytes, "C heap", r.Figures.CHeap.Value)
	c.gauges.set(nativeThreads, "threads that Go did not start", r.Figures.Threads.Value)

	c.gauges.set(mappedBytes, anonymousMappings, r.Figures.Mapped.Value)
	mapped, _ := c.gauges.at(origin{source: mappedBytes, key: anonymousMappings})
	for path, bytes := range procmem.MappedFiles() {
		mapped.add(label{what: fmt.Sprintf("mappings of %q", path)}, bytes)
		mapped.add(label{what: anonymousMappings}, -bytes)
	}

	paths := procmem.FilePaths()
	if paths == nil {
		c.gauges.set(openFiles, "open files", r.Figures.Files.Value)
	}
	for path, count := range paths {
		// Files with generated names share their folder's gauge. A socket or a pipe has only its type.
		key, what := path, "open "+path
		if filepath.IsAbs(path) {
			key, what = filepath.Dir(path), fmt.Sprintf("open file %q", path)
		}
		g, _ := c.gauges.at(origin{source: openFiles, key: key})
		g.add(label{what: what}, count)
	}
}
