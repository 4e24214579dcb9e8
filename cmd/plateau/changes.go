package main

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/plateau/plateau/vkmem"
)

// A change is how a meter's total, or one part of it, differs between two snapshots.
type change struct {
	Meter  string `json:"meter"`
	What   string `json:"what"`
	Scope  string `json:"scope"`
	Site   string `json:"site"`
	Before int64  `json:"before"`
	After  int64  `json:"after"`
	Growth int64  `json:"growth"`
}

func largestFirst(a, b change) int {
	return cmp.Or(cmp.Compare(b.Growth, a.Growth), strings.Compare(a.Meter, b.Meter), strings.Compare(a.What, b.What),
		strings.Compare(a.Scope, b.Scope), strings.Compare(a.Site, b.Site))
}

// samplingError reports whether a change in a part of the Go heap could come from the profile's sampling alone.
// It could if it is within three standard deviations, and the heap's exact total does not bear it out.
func (c change) samplingError(totalGrowth int64) bool {
	const sampleBytes = 512 << 10 // the runtime's default
	deviation := math.Sqrt(sampleBytes * float64(c.Before+c.After))
	shareOfChange := float64(totalGrowth) / float64(c.Growth)
	return math.Abs(float64(c.Growth)) <= 3*deviation && shareOfChange < 0.5
}

// A total is a meter's reading. Only device_bytes has two totals, which the
// field what tells apart.
type total struct {
	meter, what string
	vkmem.Reading
}

func totals(v *vkmem.Inventory) []total {
	s := &v.Snapshot
	known := func(value int64) vkmem.Reading { return vkmem.Reading{Value: value, Available: true} }
	return []total{
		{"records", "", known(s.Records.Total.Live)},
		{"objects", "", known(s.LiveObjects())},
		{"callback_bytes", "", vkmem.Reading{Value: s.Callbacks.LiveBytes, Available: s.Callbacks.Available}},
		{"device_bytes", "used", known(s.Device.UsedBytes)},
		{"device_bytes", "reserved", known(s.Device.ReservedBytes)},
		// Until a program's first collection, the runtime reports that none of its heap is alive.
		{"go_bytes", "", vkmem.Reading{Value: s.GoLiveBytes, Available: s.GoLiveBytes != 0 || s.GoHeapBytes == 0}},
		{"c_heap_bytes", "", s.CHeapBytes},
		{"mapped_bytes", "", v.MappedBytes},
		{"files", "", v.Files},
		{"threads", "", v.Threads},
		{"goroutines", "", v.Goroutines},
		{"footprint_bytes", "", s.FootprintBytes},
	}
}

func meterNames() (names []string) {
	for _, t := range totals(new(vkmem.Inventory)) {
		names = append(names, t.meter)
	}
	return slices.Compact(names)
}

type partName struct{ meter, what, scope string }

// partsOf gives the amount of each part of each meter, by its site. Unless
// listed is set, records are grouped by their kind alone.
func partsOf(v *vkmem.Inventory, listed bool) map[partName]map[string]int64 {
	parts := map[partName]map[string]int64{}
	add := func(name partName, site string, amount int64) {
		if parts[name] == nil {
			parts[name] = map[string]int64{}
		}
		parts[name][site] += amount
	}
	s := &v.Snapshot
	for _, o := range s.Objects {
		add(partName{meter: "objects", what: o.Type}, "", o.Live)
	}
	for _, c := range s.Callbacks.ByScope {
		add(partName{meter: "callback_bytes", what: c.Scope + " scope"}, "", c.LiveBytes)
	}
	for holder, bytes := range s.Device.Holders.All() {
		add(partName{meter: "device_bytes", what: "holder: " + holder}, "", bytes)
	}
	if !listed {
		for kind, count := range s.Records.All() {
			add(partName{meter: "records", what: kind}, "", count.Live)
		}
		return parts
	}
	for _, r := range v.Records {
		what := fmt.Sprintf("%s %q", r.Kind, r.Name)
		if r.Retained {
			what = "retained " + what
		} else if r.Released {
			what += " (released, in use)"
		}
		add(partName{"records", what, r.Scope}, r.Site, r.Count)
		add(partName{"device_bytes", what, r.Scope}, r.Site, r.DeviceBytes)
	}
	for _, source := range v.Sources {
		add(partName{meter: source.Meter, what: source.What}, source.Site, source.Amount)
	}
	return parts
}

// changedParts lists the parts that differ, the largest growth first.
func changedParts(before, after *vkmem.Inventory) []change {
	listed := before.Records != nil && after.Records != nil
	was, now := partsOf(before, listed), partsOf(after, listed)
	names := maps.Clone(was)
	maps.Copy(names, now)
	changes := []change{}
	for name := range names {
		earlier := moveLines(was[name], now[name])
		sites := maps.Clone(earlier)
		maps.Copy(sites, now[name])
		for site := range sites {
			if b, a := earlier[site], now[name][site]; a != b {
				changes = append(changes, change{name.meter, name.what, name.scope, site, b, a, a - b})
			}
		}
	}
	changes = joinFolders(changes, was, now)
	slices.SortFunc(changes, largestFirst)
	return changes
}

// joinFolders puts one change for a whole folder in the place of those of its files, where there are many.
func joinFolders(changes []change, was, now map[partName]map[string]int64) []change {
	const mostFilesListed = 3
	changed := map[partName]int{}
	for _, c := range changes {
		if folder, ok := folderOf(c.Meter, c.What); ok {
			changed[folder]++
		}
	}
	maps.DeleteFunc(changed, func(_ partName, files int) bool { return files <= mostFilesListed })
	changes = slices.DeleteFunc(changes, func(c change) bool {
		folder, _ := folderOf(c.Meter, c.What)
		return changed[folder] > 0
	})
	before, after := sumFolders(was), sumFolders(now)
	for folder := range changed {
		if b, a := before[folder], after[folder]; a != b {
			changes = append(changes, change{Meter: folder.meter, What: folder.what, Before: b, After: a, Growth: a - b})
		}
	}
	return changes
}

func sumFolders(parts map[partName]map[string]int64) map[partName]int64 {
	sums := map[partName]int64{}
	for name, bySite := range parts {
		if folder, ok := folderOf(name.meter, name.what); ok {
			sums[folder] += bySite[""]
		}
	}
	return sums
}

// folderOf names the folder of an open or mapped file as the watch does. The path may be of another system.
func folderOf(meter, what string) (folder partName, ok bool) {
	noun, quoted, _ := strings.Cut(what, " ")
	path, _ := strconv.Unquote(quoted)
	end := strings.LastIndexAny(path, `/\`)
	if meter != "files" && meter != "mapped_bytes" || end < 0 {
		return partName{}, false
	}
	return partName{meter: meter, what: fmt.Sprintf("%ss in %q", noun, path[:max(end, 1)])}, true
}

// moveLines gives the earlier amounts of one part under the later build's sites, since an edit above a line changes its number.
// If both builds have as many sites for the part, they are taken to be the same ones, in the same order.
func moveLines(was, now map[string]int64) map[string]int64 {
	inOrder := func(sites map[string]int64) []string {
		return slices.SortedFunc(maps.Keys(sites), func(a, b string) int {
			fileA, lineA, _ := strings.Cut(a, ":")
			fileB, lineB, _ := strings.Cut(b, ":")
			return cmp.Or(strings.Compare(fileA, fileB), cmp.Compare(len(lineA), len(lineB)), strings.Compare(lineA, lineB))
		})
	}
	moved, later := map[string]int64{}, inOrder(now)
	for i, site := range inOrder(was) {
		if len(was) == len(now) {
			moved[later[i]] = was[site]
		} else {
			moved[site] = was[site]
		}
	}
	return moved
}
