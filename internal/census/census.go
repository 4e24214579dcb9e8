// Package census adds up the records and device meters of several renderers.
package census

import (
	"sync"

	"github.com/plateau/plateau/internal/hostalloc"
	"github.com/plateau/plateau/internal/ledger"
	"github.com/plateau/plateau/internal/meter"
)

// Totals are the sums over some renderers. Peaks are sums too, and so upper
// bounds. HasCallbacks is true if every renderer has callbacks, and Validation
// if any is validated.
type Totals struct {
	ledger.Figures
	meter.Device
	Renderers int // that are open
}

// A pointer that passes through an interface escapes, so the host fills this
// variable instead of a local one.
var scratch struct {
	sync.Mutex
	device meter.Device
}

// Read overwrites t with the totals of the ledgers. It is safe from any goroutine, and does not allocate.
func (t *Totals) Read(ledgers []*ledger.Ledger) {
	*t = Totals{}
	t.HasCallbacks = len(ledgers) > 0
	scratch.Lock()
	defer scratch.Unlock()
	for _, l := range ledgers {
		if !l.Closed() {
			t.Renderers++
		}
		var f ledger.Figures
		l.ReadFigures(&f)
		t.addFigures(&f)
		scratch.device = meter.Device{}
		l.Host().ReadMeters(&scratch.device)
		t.addDevice(&scratch.device)
	}
}

// OtherBytes is the reserved device memory that is neither spare nor any holder's. It should be 0.
func (t *Totals) OtherBytes() int64 {
	other := t.ReservedBytes - t.SpareBytes
	for _, bytes := range t.HolderBytes {
		other -= bytes
	}
	return other
}

// HolderNames name the holders of device memory.
var HolderNames = [meter.HolderCount]string{
	meter.Textures: "textures", meter.Meshes: "meshes", meter.Instances: "instances", meter.ChunkArenas: "chunk arenas",
	meter.Targets: "targets", meter.Staging: "staging", meter.Retiring: "awaiting retirement", meter.Lighting: "lighting",
}

func (t *Totals) addFigures(f *ledger.Figures) {
	for k, c := range f.Records {
		t.Records[k].Add(c)
	}
	t.Retained.Add(f.Retained)
	t.Allocations += f.Allocations
	t.Misuses += f.Misuses
}

func (t *Totals) addDevice(d *meter.Device) {
	addMemory(&t.Memory, &d.Memory)
	addCallbacks(&t.Callbacks, &d.Callbacks)
	for k, c := range d.Objects {
		t.Objects[k].Live += c.Live
		t.Objects[k].Created += c.Created
	}
	t.CachedObjects += d.CachedObjects
	t.HasCallbacks = t.HasCallbacks && d.HasCallbacks
	t.Validation = t.Validation || d.Validation
	if d.HasDriverFigures {
		// The driver's figures already cover the whole process.
		t.HasDriverFigures = true
		t.DriverUsedBytes = max(t.DriverUsedBytes, d.DriverUsedBytes)
		t.DriverBudgetBytes = max(t.DriverBudgetBytes, d.DriverBudgetBytes)
	}
}

func addMemory(sum, m *meter.Memory) {
	sum.ReservedBytes += m.ReservedBytes
	sum.PeakReservedBytes += m.PeakReservedBytes
	sum.UsedBytes += m.UsedBytes
	sum.PeakUsedBytes += m.PeakUsedBytes
	sum.SpareBytes += m.SpareBytes
	sum.StagingInUseBytes += m.StagingInUseBytes
	sum.QueuedUploadBytes += m.QueuedUploadBytes
	sum.PickableBytes += m.PickableBytes
	sum.Blocks += m.Blocks
	addEach(sum.HolderBytes[:], m.HolderBytes[:])
	for i, c := range m.BySize {
		sum.BySize[i].Allocations += c.Allocations
		sum.BySize[i].Frees += c.Frees
	}
}

func addCallbacks(sum, c *hostalloc.Counters) {
	sum.LiveBytes += c.LiveBytes
	sum.PeakBytes += c.PeakBytes
	sum.Allocations += c.Allocations
	sum.Frees += c.Frees
	addEach(sum.ByScope[:], c.ByScope[:])
	for i, class := range c.BySize {
		sum.BySize[i].Allocations += class.Allocations
		sum.BySize[i].Frees += class.Frees
	}
	for tag := range c.Live {
		for scope := range c.Live[tag] {
			addEach(sum.Live[tag][scope][:], c.Live[tag][scope][:])
		}
	}
}

func addEach(sum, terms []int64) {
	for i, n := range terms {
		sum[i] += n
	}
}
