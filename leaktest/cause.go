package leaktest

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/plateau/plateau/internal/callsite"
	"github.com/plateau/plateau/internal/ledger"
	"github.com/plateau/plateau/internal/vk"
)

// causesFirst orders gauges so that a cause comes before its effects.
func causesFirst(a, b *gauge) int {
	rank := func(g *gauge) int {
		if g.renderer {
			return -1
		}
		return int(g.hold)*int(ledger.KindCount) + g.kind.Rank()
	}
	return cmp.Or(cmp.Compare(a.source, b.source), cmp.Compare(rank(a), rank(b)), cmp.Compare(b.growth(), a.growth()), cmp.Compare(a.key, b.key))
}

// explanation finds, among gauges that grew, one whose growth accounts for the effect's, or nil.
func explanation(effect *gauge, grown []*gauge) *gauge {
	// This tie is certain, so it comes before the guesses from shared lines and functions.
	if i := slices.IndexFunc(grown, func(cause *gauge) bool { return isHandleOf(cause, effect) }); i >= 0 {
		return grown[i]
	}
	var cost int64
	var first *gauge
	for _, cause := range grown {
		if cause == effect || causesFirst(cause, effect) > 0 {
			continue
		}
		if explains(cause, effect) {
			return cause
		}
		if each := nativeCost(cause); each > 0 {
			cost, first = cost+each, cmp.Or(first, cause)
		}
	}
	// Nothing names the owner of native memory, so it is taken for an effect only if the sizes agree.
	if (effect.source == cBytes || effect.source == mappedBytes) && effect.steadyGrowth() <= cost+2*effect.trend.Noise {
		return first
	}
	return nil
}

// isHandleOf reports whether the effect is the Go heap that the standard library keeps for each file or
// mapping of the cause. Its line is then the one that opened or mapped them.
func isHandleOf(cause, effect *gauge) bool {
	return cause.source == openFiles && effect.opensFiles || cause.source == mappedBytes && effect.mapsMemory
}

func explains(cause, effect *gauge) bool {
	onDevice := cause.source == records || cause.source.meter() == Device
	sameSite := cause.site() != "" && cause.site() == effect.site()
	if cause.spread && cause.peerOf(effect) {
		return true
	}
	switch effect.source {
	case records:
		return holds(cause, effect) || sameSite && (cause.kind != effect.kind || sameFunctions(cause.frames, effect.frames))
	case resourceBytes:
		return sameSite || cause.source == records && cause.key == effect.key
	case poolCapacity, holderBytes, usedBytes, reservedBytes:
		return onDevice
	case vulkanObjects:
		return cause.source == records && cause.kind != ledger.Scope || cause.renderer ||
			onDevice && slices.Contains([]string{vk.KindDeviceMemory.String(), vk.KindBuffer.String()}, effect.key)
	case callbackBytes:
		return onDevice || cause.source == vulkanObjects || cause.source == callbackBytes
	case goroutines:
		return cause.source == records && !effect.frames[0].Outside() && !effect.frames[0].Standard() ||
			cause.source == goroutines && slices.ContainsFunc(cause.waits, func(f callsite.Frame) bool { return f.Function == effect.frames[0].Function })
	case nativeThreads:
		return cause.renderer
	case openFiles, mappedBytes:
		// Some drivers keep a descriptor and a mapping for each block of device memory.
		return cause.renderer || cause.source == reservedBytes && effect.source == openFiles && effect.trend.Steps <= cause.trend.Steps
	case goBytes:
		return sameSite || explainsHeap(cause, effect, onDevice)
	default:
		return false
	}
}

// holds reports whether leaked records keep other records alive, by being their
// renderer or their scope, or by using them.
func holds(cause, effect *gauge) bool {
	if cause.renderer {
		return effect.otherRenderer
	}
	if cause.kind == ledger.Scope {
		scopes := map[string]bool{}
		for l := range cause.byLabel[len(cause.byLabel)-1] {
			scopes[l.what] = true
		}
		if scopes["scope "+strconv.Quote(effect.grownLabels()[0].scope)] {
			return true
		}
	}
	return effect.hold >= ledger.Part && (cause.hold == ledger.Retained || cause.kind != ledger.Scope && cause.kind.Rank() < effect.kind.Rank())
}

func explainsHeap(cause, effect *gauge, onDevice bool) bool {
	line := effect.heap
	switch {
	case onDevice, cause.source == vulkanObjects:
		return line.ofRenderer()
	case cause.source == openFiles:
		pkg := line.stack.Frames[0].Package()
		return slices.Contains([]string{"os", "net", "syscall", "internal/poll"}, pkg)
	case cause.source == goroutines:
		// A goroutine keeps what it allocated, and what was made for it in the function that started it.
		creator := cause.frames[0]
		starter := slices.IndexFunc(effect.frames, func(f callsite.Frame) bool { return f.Function == creator.Function })
		return starter >= 0 && (starter < len(effect.frames)-1 || effect.frames[starter].Line == creator.Line) ||
			slices.ContainsFunc(cause.waits, func(f callsite.Frame) bool {
				return f.Outside() && (f.Place() == effect.site() || !line.inRound && calls(effect, f.Function))
			})
	}
	return false
}

// oneStructure reports whether two lines of the Go heap are likely to build parts of the same data,
// which is when one allocates in a function that the other passes through.
func oneStructure(a, b *gauge) bool {
	return a.source == goBytes && b.source == goBytes && len(a.frames) > 0 && len(b.frames) > 0 &&
		(calls(a, b.frames[0].Function) || calls(b, a.frames[0].Function))
}

func calls(g *gauge, function string) bool {
	return slices.ContainsFunc(g.frames, func(f callsite.Frame) bool { return f.Function == function })
}

// sameFunctions reports whether two stacks differ only in their lines or in how far out they are known.
func sameFunctions(a, b []callsite.Frame) bool {
	names := func(frames []callsite.Frame) string {
		var list []string
		for _, f := range frames {
			if !slices.Contains(list, f.Function) {
				list = append(list, f.Function)
			}
		}
		return strings.Join(list, " ") + " "
	}
	return strings.HasPrefix(names(a), names(b)) || strings.HasPrefix(names(b), names(a))
}

// fold groups leaks by their cause. Each group has its cause first, and then the effects.
func fold(leaks []*gauge) (groups [][]*gauge) {
	groupOf := map[*gauge]int{}
	for i, g := range leaks {
		at, known := groupOf[explanation(g, leaks[:i])]
		if !known {
			at = slices.IndexFunc(groups, func(group []*gauge) bool {
				return group[0].source == goBytes && slices.ContainsFunc(group, func(other *gauge) bool { return oneStructure(other, g) })
			})
		}
		if at < 0 {
			at, groups = len(groups), append(groups, nil)
		}
		groups[at], groupOf[g] = append(groups[at], g), at
	}
	return groups
}
