package leaktest

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/plateau/plateau/internal/callsite"
	"github.com/plateau/plateau/internal/census"
	"github.com/plateau/plateau/internal/goheap"
	"github.com/plateau/plateau/internal/hostalloc"
	"github.com/plateau/plateau/internal/ledger"
	"github.com/plateau/plateau/internal/trend"
	"github.com/plateau/plateau/internal/vk"
)

func (c *checker) gauge(m Meter, what string, value func(*reading) int64) *gauge {
	return &gauge{meter: m, what: what, series: c.series(value)}
}

// gauges splits each meter as finely as it can be, so that noise in one part cannot hide a leak in another.
func (c *checker) gauges() []*gauge {
	gauges := slices.Concat(c.recordGauges(), c.deviceGauges(), c.goHeapGauges())
	for k := range vk.Kind(vk.KindCount) {
		gauges = append(gauges, c.gauge(Objects, k.String(), func(r *reading) int64 { return r.Objects[k].Live }))
	}
	callbacks := c.gauge(Callbacks, "the driver's host memory", func(r *reading) int64 { return r.Callbacks.LiveBytes })
	callbacks.explain = c.explainCallbacks
	goroutines := c.gauge(Goroutines, "goroutines", func(r *reading) int64 { return r.Figures.Goroutines.Value })
	goroutines.explain = c.explainGoroutines
	return append(gauges, callbacks, goroutines, c.gauge(CHeap, "C heap", func(r *reading) int64 { return r.Figures.CHeap.Value }))
}

func (c *checker) recordGauges() []*gauge {
	size := func(g ledger.Group) int64 { return g.Count }
	renderers := c.gauge(Records, "renderers", func(r *reading) int64 { return int64(r.Renderers) })
	renderers.explain = func() []Finding { return c.blame(Records, func(g ledger.Group) bool { return g.Root }, size) }
	gauges := []*gauge{renderers}
	add := func(name string, count func(*reading) ledger.Count, holds func(ledger.Group) bool) {
		live := c.gauge(Records, name+" records", func(r *reading) int64 { return count(r).Live })
		live.explain = func() []Finding { return c.blame(Records, holds, size) }
		pool := c.gauge(Records, "the "+name+" pool", func(r *reading) int64 { return count(r).Capacity })
		pool.parts = []*gauge{live, renderers}
		gauges = append(gauges, live, pool)
	}
	for k := range ledger.KindCount {
		if k != ledger.Chunk {
			add(k.String(), func(r *reading) ledger.Count {
				count := r.Records[k]
				if k == ledger.Scope {
					count.Live -= int64(r.Renderers) // their roots
				}
				return count
			}, func(g ledger.Group) bool { return g.Kind == k && g.Hold != ledger.Retained && !g.Root })
		}
	}
	add("retained handle", func(r *reading) ledger.Count { return r.Retained },
		func(g ledger.Group) bool { return g.Hold == ledger.Retained })
	return gauges
}

func (c *checker) deviceGauges() []*gauge {
	var holders []*gauge
	for h, name := range census.HolderNames {
		holders = append(holders, c.gauge(Device, "device memory for "+name, func(r *reading) int64 { return r.HolderBytes[h] }))
	}
	holders = append(holders, c.gauge(Device, "device memory with no holder", (*reading).OtherBytes))
	used := c.gauge(Device, "device memory in use", func(r *reading) int64 { return r.UsedBytes })
	used.parts = holders
	reserved := c.gauge(Device, "reserved device memory", func(r *reading) int64 { return r.ReservedBytes })
	reserved.parts = append(slices.Clone(holders), used)

	// What is charged to records has a name and a line. It is judged apart, since memory can
	// also leak with no record, and a record can grow though their number does not.
	bytes := func(g ledger.Group) int64 { return g.DeviceBytes }
	charged := c.gauge(Device, "device memory of resources", func(r *reading) (sum int64) {
		for _, g := range r.groups {
			sum += g.DeviceBytes
		}
		return sum
	})
	charged.explain = func() []Finding {
		findings := c.blame(Device, func(g ledger.Group) bool { return g.DeviceBytes > 0 }, bytes)
		for i := range findings {
			findings[i].What = "device memory of " + findings[i].What
		}
		return findings
	}
	return append(slices.Clone(reserved.parts), reserved, charged)
}

func (c *checker) explainCallbacks() (findings []Finding) {
	for kind := range vk.Kind(vk.KindCount) {
		for scope := range hostalloc.ScopeCount {
			for class := range hostalloc.SizeClassCount {
				series := c.series(func(r *reading) int64 { return r.Callbacks.Live[kind][scope][class] })
				if c.rule(Callbacks).Judge(series, true) == trend.Leak {
					what := fmt.Sprintf("the driver's host memory for %s, in %s scope, in pieces of up to %d B",
						kind, hostalloc.ScopeName(scope), hostalloc.SizeClassBytes(class))
					findings = append(findings, Finding{Meter: Callbacks, What: what, PerRound: c.perRound(series)})
				}
			}
		}
	}
	return findings
}

func (c *checker) explainGoroutines() (findings []Finding) {
	for creator, count := range goheap.Goroutines() {
		if grew := count - c.firstGoroutines[creator]; grew > 0 {
			findings = append(findings, Finding{
				Meter: Goroutines, What: "goroutine started by " + creator.ShortFunction(),
				PerRound: float64(grew) / float64(c.result.Windows*c.result.Rounds), Site: callsite.Site([]callsite.Frame{creator}),
			})
		}
	}
	slices.SortFunc(findings, func(a, b Finding) int { return cmp.Compare(a.String(), b.String()) })
	return findings
}

func (c *checker) goHeapGauges() (gauges []*gauge) {
	total := c.gauge(GoHeap, "Go heap", func(r *reading) int64 { return r.Figures.GoHeap.Value })
	if onlyReplaces(total.series, c.series(func(r *reading) int64 { return r.heap.UnprofiledBytes })) {
		c.result.Growth.GoHeap.Value = 0
		c.note(GoHeap, "the rounds replace objects from before the check, and the heap as a whole does not grow")
		return nil
	}
	for stack := range c.readings[len(c.readings)-1].heap.Bytes {
		series := c.series(func(r *reading) int64 { return r.heap.Bytes[stack] })
		if growth(series) == 0 {
			continue
		}
		finding := heapFinding(stack.Frames)
		finding.PerRound = c.perRound(series)
		what := finding.What
		if finding.Site != "" {
			what += ", at " + finding.Site + ","
		}
		gauges = append(gauges, &gauge{
			meter: GoHeap, what: what, series: series, explain: func() []Finding { return []Finding{finding} },
			ofRecords: slices.ContainsFunc(stack.Frames, keepsRecords),
		})
	}
	slices.SortFunc(gauges, func(a, b *gauge) int { return cmp.Compare(a.what, b.what) })
	// A leak spread thinly over many stacks shows only in their sum.
	total.parts = slices.Clone(gauges)
	total.explain = func() (findings []Finding) {
		for _, g := range total.parts {
			findings = append(findings, g.explain()...)
		}
		return findings
	}
	return append(gauges, total)
}

// onlyReplaces reports whether the profiled heap grew just as the rest shrank, in nearly every
// window in which it grew. A ring buffer that was full before the check began looks like that.
func onlyReplaces(profiled, unprofiled []int64) bool {
	grew, explained := 0, 0
	for i := 1; i < len(profiled); i++ {
		if gain := profiled[i] - profiled[i-1]; gain > 0 {
			grew++
			if loss := unprofiled[i-1] - unprofiled[i]; 10*loss >= 9*gain {
				explained++
			}
		}
	}
	return explained >= trend.MinWindows && 4*explained >= 3*grew
}

func keepsRecords(f callsite.Frame) bool {
	return !f.Outside() && (strings.HasSuffix(f.Package(), "/internal/ledger") || strings.HasSuffix(f.Package(), "/internal/stage"))
}

func heapFinding(frames []callsite.Frame) Finding {
	if end := find(frames, inPlay); end > 0 {
		frames = frames[:end]
	}
	allocator := frames[max(0, slices.IndexFunc(frames, func(f callsite.Frame) bool { return !f.Standard() }))]
	finding := Finding{Meter: GoHeap, What: "Go heap allocated by " + allocator.ShortFunction(), Site: callsite.Site(frames)}
	for _, f := range frames {
		if f.Outside() || !strings.HasSuffix(f.Package(), "/leaktest") {
			finding.Stack = append(finding.Stack, f.ShortFunction()+" "+f.Place())
		}
	}
	return finding
}
