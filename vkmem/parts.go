package vkmem

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/plateau/plateau/internal/callsite"
	"github.com/plateau/plateau/internal/goheap"
	"github.com/plateau/plateau/internal/ledger"
	"github.com/plateau/plateau/internal/procmem"
)

// The names of the meters that have parts.
const (
	meterRecords    = "records"
	meterObjects    = "objects"
	meterCallbacks  = "callback_bytes"
	meterDevice     = "device_bytes"
	meterGo         = "go_bytes"
	meterMapped     = "mapped_bytes"
	meterFiles      = "files"
	meterGoroutines = "goroutines"
)

// A partKey names a part of a meter, such as what one line made.
type partKey struct {
	meter, what, scope, site string
	holder                   bool // what is the name of a holder of device memory
}

func (k partKey) compare(o partKey) int {
	return cmp.Or(strings.Compare(k.what, o.what), strings.Compare(k.site, o.site), strings.Compare(k.scope, o.scope))
}

type part struct {
	amount   int64
	variance float64 // of an amount that is sampled
	// group, if set, is the wider part that this one counts towards. Resources that each have a name
	// of their own only grow as a group, and so do files.
	group partKey
}

type parts map[partKey]part

func (ps parts) add(key partKey, p part) {
	p.amount, p.variance = p.amount+ps[key].amount, p.variance+ps[key].variance
	if p.amount != 0 {
		ps[key] = p
	}
}

// processParts reads the parts of the meters that no renderer owns.
func processParts() parts {
	ps := parts{}
	for _, s := range goheap.Sampled() {
		if slices.ContainsFunc(s.Frames, measures) {
			continue
		}
		allocator := s.Frames[max(slices.IndexFunc(s.Frames, func(f callsite.Frame) bool { return !f.Standard() }), 0)]
		site := cmp.Or(callsite.Site(s.Frames), allocator.Place())
		ps.add(partKey{meter: meterGo, what: "Go heap allocated by " + allocator.ShortFunction(), site: site}, part{amount: s.Bytes, variance: s.Variance})
	}
	for creator, n := range goheap.Goroutines() {
		ps.add(partKey{meter: meterGoroutines, what: "goroutine started by " + creator.ShortFunction(), site: creator.Place()}, part{amount: n})
	}
	ps.addPaths(meterFiles, "file", procmem.FilePaths())
	ps.addPaths(meterMapped, "mapping", procmem.MappedFiles())
	return ps
}

// measures reports whether what is allocated beneath the frame belongs to a watch or an inventory.
func measures(f callsite.Frame) bool {
	own := []string{"vkmem.WatchFunc", "vkmem.ReadInventory", "vkmem.(*Inventory).Save", "vkmem.Inventory.MarshalJSON"}
	return slices.Contains(own, f.ShortFunction()) && !f.Outside()
}

func (ps parts) addPaths(meter, noun string, amounts map[string]int64) {
	for path, amount := range amounts {
		p := part{amount: amount}
		if filepath.IsAbs(path) {
			p.group = partKey{meter: meter, what: fmt.Sprintf("%ss in %q", noun, filepath.Dir(path))}
		}
		ps.add(partKey{meter: meter, what: fmt.Sprintf("%s %q", noun, path)}, p)
	}
}

// addRenderers adds the parts of the meters that the open renderers own.
func (ps parts) addRenderers(s *Snapshot) {
	for _, l := range ledger.All() {
		for _, g := range l.Groups() {
			if g.Kind == ledger.Chunk {
				continue // chunks are capped by their layers
			}
			what, site := g.What(), g.Site()
			for meter, amount := range map[string]int64{meterRecords: g.Count, meterDevice: g.DeviceBytes} {
				group := partKey{meter: meter, what: g.Kind.String() + " of any name", site: site}
				ps.add(partKey{meter: meter, what: what, scope: g.Scope, site: site}, part{amount: amount, group: group})
			}
		}
	}
	for _, o := range s.Objects {
		ps.add(partKey{meter: meterObjects, what: o.Type}, part{amount: o.Live})
	}
	for _, c := range s.Callbacks.ByScope {
		ps.add(partKey{meter: meterCallbacks, what: "the driver's host memory in " + c.Scope + " scope"}, part{amount: c.LiveBytes})
	}
	for name, bytes := range s.Device.Holders.All() {
		if name != "spare" {
			ps.add(partKey{meter: meterDevice, what: name, holder: true}, part{amount: bytes})
		}
	}
}

// groups sums the parts by their groups.
func (ps parts) groups() parts {
	sums := parts{}
	for _, p := range ps {
		if p.group != (partKey{}) {
			sums.add(p.group, part{amount: p.amount})
		}
	}
	return sums
}

// keepLargest removes all but the n largest parts of each meter.
func (ps parts) keepLargest(n int) {
	keys := slices.SortedFunc(maps.Keys(ps), func(a, b partKey) int { return cmp.Or(cmp.Compare(ps[b].amount, ps[a].amount), a.compare(b)) })
	seen := map[string]int{}
	for _, key := range keys {
		if seen[key.meter]++; seen[key.meter] > n {
			delete(ps, key)
		}
	}
}
