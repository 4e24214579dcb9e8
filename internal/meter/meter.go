// Package meter defines the figures that a device reports about itself.
package meter

import (
	"errors"

	"github.com/plateau/plateau/internal/hostalloc"
	"github.com/plateau/plateau/internal/vk"
)

// ErrOutOfMemory matches every failure to get host or device memory.
var ErrOutOfMemory = errors.New("out of memory")

// Holder says what a range of device memory is for.
type Holder uint8

// The holders.
const (
	Textures    Holder = iota
	Meshes             // vertices, indices and material constants
	Instances          // actor rows, poses, and what a frame writes for itself
	ChunkArenas        // of layers and terrains
	Targets
	Staging  // the upload ring and read-back buffers
	Retiring // released, and waiting for the device to finish with it
	Lighting // the atlases of lamps and decals, and probes
	HolderCount
)

// SizeClassCount bounds the size classes of device allocations. Class i holds sizes up to 2^i bytes.
const SizeClassCount = 36

// A SizeClass counts the allocations of one range of sizes.
type SizeClass struct{ Allocations, Frees int64 }

// Memory describes the device memory blocks that a renderer owns.
//
// ReservedBytes is counted as blocks are allocated and freed, SpareBytes comes
// from each block's allocator, and HolderBytes from the callers. They are three
// separate sums, so their agreement is a check.
type Memory struct {
	ReservedBytes, PeakReservedBytes int64
	UsedBytes, PeakUsedBytes         int64
	SpareBytes                       int64
	HolderBytes                      [HolderCount]int64
	StagingInUseBytes                int64 // of the ring: written, and not yet retired
	QueuedUploadBytes                int64 // waiting on the host for their turn
	PickableBytes                    int64 // kept on the host for rays
	Blocks                           int64
	BySize                           [SizeClassCount]SizeClass
}

// Device is every meter that one renderer's device has.
type Device struct {
	Memory
	Objects   [vk.KindCount]vk.ObjectCount
	Callbacks hostalloc.Counters

	// CachedObjects counts the samplers and standard pipelines that the renderer keeps until it closes.
	CachedObjects int64

	// HasCallbacks is false on a driver that ignores the allocation callbacks.
	HasCallbacks bool

	// The driver's own figures for device-local heaps, from VK_EXT_memory_budget.
	HasDriverFigures                   bool
	DriverUsedBytes, DriverBudgetBytes int64

	// Validation is true under the validation layer, which grows the C heap.
	Validation bool
}
