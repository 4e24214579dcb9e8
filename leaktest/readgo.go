package leaktest

import (
	"fmt"
	"slices"
	"strings"

	"github.com/plateau/plateau/internal/callsite"
	"github.com/plateau/plateau/internal/goheap"
)

const inPlay = "/leaktest.(*checker).play"

// What these functions allocate belongs to the check, or to one of the
// renderer's bounded caches.
var ignoredFunctions = []string{
	"/leaktest.(*checker).measure", "/leaktest.(*sections).find",
	"/ledger.(*Ledger).internStack", "/pipeline.(*Library).build", "/pipeline.(*Library).buildProgram", "/pipeline.(*Library).setLayout", "/gpu.(*Device).Sampler",
	// The renderer hands these from one resource to another, so the line that made one is not the one that holds it.
	"/occluder.(*Spares).take", "/gpu.(*allocator).newBlock",
}

func find(frames []callsite.Frame, function string) int {
	return slices.IndexFunc(frames, func(f callsite.Frame) bool { return strings.HasSuffix(f.Function, function) })
}

func ignored(frames []callsite.Frame) bool {
	return slices.ContainsFunc(ignoredFunctions, func(function string) bool { return find(frames, function) >= 0 })
}

// gameCalls is the part of a stack from the game's innermost line out to the round.
type gameCalls struct {
	frames []callsite.Frame
	key    string
}

func newGameCalls(frames []callsite.Frame) gameCalls {
	if end := find(frames, inPlay); end > 0 {
		frames = frames[:end]
	}
	var calls gameCalls
	for _, f := range frames[max(0, slices.IndexFunc(frames, callsite.Frame.Outside)):] {
		// A recursion is listed once, so that its depths share a gauge.
		ofCheck := !f.Outside() && strings.HasSuffix(f.Package(), "/leaktest")
		if !ofCheck && f.Package() != "runtime" && !slices.Contains(calls.frames, f) {
			calls.frames = append(calls.frames, f)
		}
	}
	calls.key = fmt.Sprint(calls.frames)
	return calls
}

// A heapLine is what is known of a place that allocates Go heap.
type heapLine struct {
	stack     *goheap.Stack
	allocator callsite.Frame // the innermost call outside the standard library
	entry     string         // the function that its goroutine was started with, or "" if the stack is cut
	inRound   bool
}

// ofRenderer reports whether the renderer keeps the memory. What a decoder returns is the game's.
func (h *heapLine) ofRenderer() bool {
	return !h.allocator.Outside() && !slices.ContainsFunc(h.stack.Frames, func(f callsite.Frame) bool {
		return !f.Outside() && !f.Standard() && strings.Contains(f.ShortFunction(), "Decode")
	})
}

// readGo reads the Go heap and the goroutines, and returns the bytes that the check can place.
func (c *checker) readGo() (placedBytes int64) {
	for class, bytes := range c.heap.Read().ByClass {
		g := c.heapGauge(class.Stack)
		l := label{sizeBytes: class.SizeBytes}
		if class.Stack != nil {
			l.what = "Go heap allocated by " + g.heap.allocator.ShortFunction()
			if g.owner != neighbour {
				placedBytes += bytes
			}
		}
		g.add(l, bytes)
	}
	c.readGoroutines()
	return placedBytes
}

func (c *checker) readGoroutines() {
	all := goheap.ListGoroutines()
	if c.shared {
		c.family.update(all)
	}
	type place struct {
		*goheap.Trace
		whose owner
	}
	inPlace, most := map[place]int64{}, map[*gauge]int64{}
	for _, each := range all {
		inPlace[place{each.Trace, c.ownerOfGoroutine(each)}]++
	}
	for each, count := range inPlace {
		g, isNew := c.gauges.at(origin{source: goroutines, key: fmt.Sprint(each.Creator, each.Entry(), each.whose)})
		if isNew {
			g.owner = each.whose
		}
		g.add(label{what: "goroutine started by " + each.Creator.ShortFunction()}, count)
		// One go statement may run many functions. The place where most are stuck stands for all.
		if count <= most[g] {
			continue
		}
		most[g], g.waits, g.frames = count, each.Stack, []callsite.Frame{each.Creator}
		// The standard library starts some goroutines for the game, as sync.WaitGroup.Go does.
		for _, f := range slices.Backward(each.Stack) {
			g.frames = append(g.frames, f)
		}
	}
}

// heapGauge is the gauge of a stack. That of the nil stack, the heap from before the check, is never judged.
func (c *checker) heapGauge(stack *goheap.Stack) *gauge {
	if g := c.heapGauges[stack]; g != nil {
		return g
	}
	g, _ := c.gauges.at(origin{source: goBytes})
	if stack != nil {
		frames := stack.Frames
		line := &heapLine{stack: stack, inRound: find(frames, inPlay) >= 0}
		line.allocator = frames[max(0, slices.IndexFunc(frames, func(f callsite.Frame) bool { return !f.Standard() }))]
		for _, f := range frames {
			if !stack.Cut && f.Package() != "runtime" {
				line.entry = f.Function
			}
		}
		calls := newGameCalls(frames)
		var isNew bool
		if g, isNew = c.gauges.at(origin{source: goBytes, key: line.allocator.Function + calls.key}); isNew || line.inRound {
			g.frames, g.heap = calls.frames, line
			g.owner = c.ownerOfHeap(line)
		}
		// One line may allocate by several stacks, as one that builds a path and opens it does.
		switch frames[0].Function {
		case "os.newFile", "net.newFD":
			g.opensFiles = true
		case "syscall.(*mmapper).Mmap":
			g.mapsMemory = true
		}
	}
	c.heapGauges[stack] = g
	return g
}
