package vkmem

import (
	"iter"
	"strconv"
	"time"

	"github.com/plateau/plateau/internal/census"
	"github.com/plateau/plateau/internal/hostalloc"
	"github.com/plateau/plateau/internal/ledger"
	"github.com/plateau/plateau/internal/meter"
	"github.com/plateau/plateau/internal/procmem"
	"github.com/plateau/plateau/internal/seal"
	"github.com/plateau/plateau/internal/vk"
)

// The lengths of these tables may change between releases.
const (
	objectTypes         = vk.KindCount
	callbackScopes      = hostalloc.ScopeCount
	callbackSizeClasses = hostalloc.SizeClassCount
	deviceSizeClasses   = meter.SizeClassCount
)

// A Snapshot is every meter at one moment. It is a plain value, so a copy is independent.
// Range over its arrays, whose lengths may change between releases.
//
// With encoding/json it is saved and loaded with a version, and what is unavailable is null.
type Snapshot struct {
	Time time.Time `json:"time"`
	// Renderers is how many open renderers it covers. With several, each peak is the sum of theirs.
	Renderers int `json:"renderers"`

	Records   RecordCounts             `json:"records"`
	Objects   [objectTypes]ObjectCount `json:"objects"`
	Callbacks Callbacks                `json:"callbacks"`
	Device    DeviceMemory             `json:"device"`

	// Allocations counts all that the renderer's FailAllocation could have failed.
	Allocations int64 `json:"allocations"`
	// StaleUses counts the calls that did nothing because their handle was stale.
	StaleUses int64 `json:"stale_uses"`

	// GoHeapBytes includes garbage, and GoLiveBytes is what the last collection found alive.
	// Like the two after them, they always cover the whole process.
	GoHeapBytes    int64   `json:"go_heap_bytes"`
	GoLiveBytes    int64   `json:"go_live_bytes"`
	CHeapBytes     Reading `json:"c_heap_bytes"`
	FootprintBytes Reading `json:"footprint_bytes"`
}

// A Reading is a figure that some platforms cannot give.
type Reading struct {
	Value     int64
	Available bool
}

// String is the value, or "unavailable".
func (r Reading) String() string {
	if !r.Available {
		return "unavailable"
	}
	return strconv.FormatInt(r.Value, 10)
}

func reading(value int64, available bool) Reading {
	if !available {
		return Reading{}
	}
	return Reading{value, true}
}

// A RecordCount describes one pool. Created and Retired show churn even where Live is flat.
type RecordCount struct {
	Live     int64 `json:"live"`
	Capacity int64 `json:"capacity"`
	Peak     int64 `json:"peak"`
	Created  int64 `json:"created"`
	Retired  int64 `json:"retired"`
}

// RecordCounts describes the pool of each kind of record. Scopes includes each renderer's root.
type RecordCounts struct {
	Total            RecordCount `json:"total"`
	Scopes           RecordCount `json:"scopes"`
	Textures         RecordCount `json:"textures"`
	Environments     RecordCount `json:"environments"`
	Meshes           RecordCount `json:"meshes"`
	Materials        RecordCount `json:"materials"`
	Shaders          RecordCount `json:"shaders"`
	Models           RecordCount `json:"models"`
	Actors           RecordCount `json:"actors"`
	Layers           RecordCount `json:"layers"`
	Terrains         RecordCount `json:"terrains"`
	Chunks           RecordCount `json:"chunks"`
	Readbacks        RecordCount `json:"readbacks"`
	Histories        RecordCount `json:"histories"`
	Lamps            RecordCount `json:"lamps"`
	ProbeVolumes     RecordCount `json:"probe_volumes"`
	ReflectionProbes RecordCount `json:"reflection_probes"`
	Decals           RecordCount `json:"decals"`
	TextureSets      RecordCount `json:"texture_sets"`
	RetainedHandles  RecordCount `json:"retained_handles"`
}

// All yields the name and counts of each kind of record, without the total.
func (r RecordCounts) All() iter.Seq2[string, RecordCount] {
	return func(yield func(string, RecordCount) bool) {
		for k, count := range r.byKind() {
			if !yield(ledger.Kind(k).String(), *count) {
				return
			}
		}
		yield("retained handle", r.RetainedHandles)
	}
}

func (r *RecordCounts) byKind() [ledger.KindCount]*RecordCount {
	return [...]*RecordCount{
		ledger.Scope: &r.Scopes, ledger.Texture: &r.Textures, ledger.Environment: &r.Environments,
		ledger.Mesh: &r.Meshes, ledger.Material: &r.Materials, ledger.Shader: &r.Shaders, ledger.Model: &r.Models,
		ledger.Actor: &r.Actors, ledger.Layer: &r.Layers, ledger.Terrain: &r.Terrains, ledger.Chunk: &r.Chunks,
		ledger.History: &r.Histories, ledger.Readback: &r.Readbacks,
		ledger.Lamp: &r.Lamps, ledger.ProbeVolume: &r.ProbeVolumes, ledger.ReflectionProbe: &r.ReflectionProbes, ledger.Decal: &r.Decals,
		ledger.TextureSet: &r.TextureSets,
	}
}

// An ObjectCount counts the Vulkan objects of one type, such as "VkImageView".
type ObjectCount struct {
	Type    string `json:"type"`
	Live    int64  `json:"live"`
	Created int64  `json:"created"`
}

// LiveObjects is the number of live Vulkan objects of all types.
func (s *Snapshot) LiveObjects() (n int64) {
	for _, c := range s.Objects {
		n += c.Live
	}
	return n
}

// Callbacks is the host memory that the driver took through VkAllocationCallbacks.
// Straight after a frame it can read a little high, until the renderer is settled.
type Callbacks struct {
	// Available is false, and the rest zero, on a driver that ignores the callbacks.
	Available   bool                           `json:"-"`
	LiveBytes   int64                          `json:"live_bytes"`
	PeakBytes   int64                          `json:"peak_bytes"`
	Allocations int64                          `json:"allocations"`
	Frees       int64                          `json:"frees"`
	ByScope     [callbackScopes]CallbackScope  `json:"by_scope"`
	BySize      [callbackSizeClasses]SizeClass `json:"by_size"`
}

// A CallbackScope is the live bytes of one VkSystemAllocationScope.
type CallbackScope struct {
	Scope     string `json:"scope"`
	LiveBytes int64  `json:"live_bytes"`
}

// A SizeClass counts allocations larger than those of the class before, up to MaxBytes.
// The last class takes all that are larger, too.
type SizeClass struct {
	MaxBytes    int64 `json:"max_bytes"`
	Allocations int64 `json:"allocations"`
	Frees       int64 `json:"frees"`
}

// DeviceMemory describes the blocks that the renderer has taken from the device.
type DeviceMemory struct {
	ReservedBytes     int64   `json:"reserved_bytes"`
	UsedBytes         int64   `json:"used_bytes"`
	PeakReservedBytes int64   `json:"peak_reserved_bytes"`
	PeakUsedBytes     int64   `json:"peak_used_bytes"`
	Blocks            int64   `json:"blocks"`
	Holders           Holders `json:"holders"`
	// StagingInUseBytes is written and not yet retired. QueuedUploadBytes waits on the host for its turn.
	StagingInUseBytes int64 `json:"staging_in_use_bytes"`
	QueuedUploadBytes int64 `json:"queued_upload_bytes"`
	// PickableBytes is what pickable models, meshes, layers and terrains keep on the Go heap for rays.
	PickableBytes int64 `json:"pickable_bytes"`
	// The driver's own figures for the whole process, from VK_EXT_memory_budget.
	DriverUsedBytes   Reading                      `json:"driver_used_bytes"`
	DriverBudgetBytes Reading                      `json:"driver_budget_bytes"`
	BySize            [deviceSizeClasses]SizeClass `json:"by_size"`
}

// Holders says what the reserved device memory is for, in bytes. The fields add up to it.
type Holders struct {
	Textures    int64 `json:"textures"`
	Meshes      int64 `json:"meshes"`
	Instances   int64 `json:"instances"`
	ChunkArenas int64 `json:"chunk_arenas"`
	Targets     int64 `json:"targets"`
	Staging     int64 `json:"staging"`
	// Lighting is probes, and the atlases of lamps' shadows and of decals.
	Lighting int64 `json:"lighting"`
	// Retiring is released, and waits for the device to finish with it.
	Retiring int64 `json:"retiring"`
	Spare    int64 `json:"spare"`
	// Other is what the rest do not explain. It should be 0.
	Other int64 `json:"other"`
}

// All yields each holder's name and bytes.
func (h Holders) All() iter.Seq2[string, int64] {
	return func(yield func(string, int64) bool) {
		for i, bytes := range h.byHolder() {
			if !yield(census.HolderNames[i], *bytes) {
				return
			}
		}
		_ = yield("spare", h.Spare) && yield("other", h.Other)
	}
}

func (h *Holders) byHolder() [meter.HolderCount]*int64 {
	return [...]*int64{
		meter.Textures: &h.Textures, meter.Meshes: &h.Meshes, meter.Instances: &h.Instances, meter.ChunkArenas: &h.ChunkArenas,
		meter.Targets: &h.Targets, meter.Staging: &h.Staging, meter.Retiring: &h.Retiring, meter.Lighting: &h.Lighting,
	}
}

// ReadSnapshot overwrites dst with the meters of the process and the sum of its open renderers.
// It allocates nothing, starts no collection, and is safe from any goroutine.
func ReadSnapshot(dst *Snapshot) { dst.read(ledger.All()) }

// ReadSnapshot is like the function [ReadSnapshot], for the one renderer that s belongs to.
// It works for a released scope, and after the renderer is closed.
func (s Scope) ReadSnapshot(dst *Snapshot) {
	if l := seal.Open(s).Ledger(); l != nil {
		dst.read([]*ledger.Ledger{l})
	} else {
		dst.read(nil)
	}
}

func (s *Snapshot) read(ledgers []*ledger.Ledger) {
	var t census.Totals
	t.Read(ledgers)
	*s = Snapshot{
		Time: time.Now(), Renderers: t.Renderers, Allocations: t.Allocations, StaleUses: t.Misuses,
		CHeapBytes: reading(procmem.CHeapBytes()), FootprintBytes: reading(procmem.FootprintBytes()),
	}
	s.GoHeapBytes, s.GoLiveBytes = goHeapBytes()
	s.Records.fill(&t.Figures)
	for k, c := range t.Objects {
		s.Objects[k] = ObjectCount{vk.Kind(k).String(), c.Live, c.Created}
	}
	if t.HasCallbacks {
		s.Callbacks.fill(&t.Callbacks)
	}
	s.Device.fill(&t)
}

func (r *RecordCounts) fill(f *ledger.Figures) {
	total := f.Retained
	for k, count := range r.byKind() {
		*count = RecordCount(f.Records[k])
		total.Add(f.Records[k])
	}
	r.RetainedHandles, r.Total = RecordCount(f.Retained), RecordCount(total)
}

func (c *Callbacks) fill(h *hostalloc.Counters) {
	*c = Callbacks{Available: true, LiveBytes: h.LiveBytes, PeakBytes: h.PeakBytes, Allocations: h.Allocations, Frees: h.Frees}
	for i, bytes := range h.ByScope {
		c.ByScope[i] = CallbackScope{hostalloc.ScopeName(i), bytes}
	}
	for i, class := range h.BySize {
		c.BySize[i] = SizeClass{hostalloc.SizeClassBytes(i), class.Allocations, class.Frees}
	}
}

func (d *DeviceMemory) fill(t *census.Totals) {
	*d = DeviceMemory{
		ReservedBytes: t.ReservedBytes, UsedBytes: t.UsedBytes,
		PeakReservedBytes: t.PeakReservedBytes, PeakUsedBytes: t.PeakUsedBytes,
		Blocks: t.Blocks, Holders: Holders{Spare: t.SpareBytes, Other: t.OtherBytes()},
		StagingInUseBytes: t.StagingInUseBytes, QueuedUploadBytes: t.QueuedUploadBytes, PickableBytes: t.PickableBytes,
		DriverUsedBytes:   reading(t.DriverUsedBytes, t.HasDriverFigures),
		DriverBudgetBytes: reading(t.DriverBudgetBytes, t.HasDriverFigures),
	}
	for i, bytes := range d.Holders.byHolder() {
		*bytes = t.HolderBytes[i]
	}
	for i, class := range t.BySize {
		d.BySize[i] = SizeClass{1 << i, class.Allocations, class.Frees}
	}
}
