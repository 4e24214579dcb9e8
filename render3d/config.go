package render3d

import (
	"cmp"
	"errors"
	"fmt"
	"math/bits"

	"github.com/plateau/plateau/internal/gpu"
	"github.com/plateau/plateau/internal/ledger"
	"github.com/plateau/plateau/internal/resource"
	"github.com/plateau/plateau/internal/stage"
	"github.com/plateau/plateau/internal/table"
	"github.com/plateau/plateau/vkmem"
)

// Config configures a renderer. A zero field takes the default given beside it.
type Config struct {
	Surface       Surface // the window to present to; none, for a headless renderer
	Width, Height int     // of a headless renderer's output; 1280×720
	Device        string  // part of the device's name, in any case; the best one

	Samples     int     // for MSAA, rounded down to what the device has; 4, and 1 turns it off
	RenderScale float32 // of the views on the output, from 0.1 to 4; 1
	NoVSync     bool
	Anisotropy  int // the most samples for a texture seen at a slant, where the device can; 8, or 1 (off) on a software device

	// LampAtlasSide is the side, in texels, of the one image that holds the shadows of all lamps. It is
	// rounded down to a power of two, at least 256, and takes up to 4 bytes a texel while any lamp exists; 4096.
	LampAtlasSide int

	Actors   Pool // 512 at first
	Textures Pool // 64 at first
	Meshes   Pool // 256 at first
	Chunks   Pool // 256 at first
	Decals   Pool // 32 at first, and at most 4,096 or Initial, unless Limit is set

	// DecalAtlasSide is the side, in texels, of the one image that holds the textures of all decals. It is
	// rounded down to a power of two from 64 to 16,384. The first decal with a texture makes it.
	DecalAtlasSide int // 2,048, which takes 21 MiB

	// MemoryCapBytes is the most device memory that the renderer ever reserves, staging and targets
	// included. Near it, the renderer gives back spare blocks, compacts, and drops cached chunks and then
	// streamed mips. Only then does a call fail, with vkmem.ErrOutOfMemory. A window's own images are the
	// driver's, and do not count. With no cap, the same steps keep the renderer within the driver's budget, if it has one.
	MemoryCapBytes int64
	// OnLowMemory is told when those steps were not enough: a call has taken from the last sixteenth of the
	// cap, or is failing, or the driver's budget is passed. It runs at the end of that call, under the rules of a
	// [vkmem.Budget]'s OnExceeded.
	OnLowMemory func(error)

	// TextureBudgetBytes bounds the device memory of streamed textures. They take less where a cap, the driver's budget
	// or a scope's leaves less room. A quarter of UploadBytesPerFrame of their mips is uploaded in a frame; 512 MiB.
	TextureBudgetBytes int64
	// OnTextureError is told, once, when a streamed file has gone, has changed or cannot be read. Its textures keep the mips
	// that they have. It runs at the end of Render, Capture or Settle. By default, package slog logs a warning.
	OnTextureError func(error)

	StagingBytes        int64 // the most that the ring of all uploads grows to, from 1 MiB; 32 MiB, and at most a sixteenth of a cap
	UploadBytesPerFrame int64 // of what tex.Upload and model.Upload have queued; 8 MiB

	// PipelineCache is what [Renderer.PipelineCache] returned in an earlier run. Data that is damaged
	// or from another driver is ignored.
	PipelineCache []byte

	// BackgroundPipelines keeps Render from waiting for the pipeline of a new kind of mesh or material.
	// Until it is built, the mesh is drawn more plainly, or not at all. Capture and Settle wait for it.
	// Render still builds the few pipelines of the sky, effects, billboards, lines and the overlay, and
	// all that a change of the samples, the tone map or the target's format calls for. Prepare covers those.
	BackgroundPipelines bool

	Debug    bool // using a stale handle panics, and objects and passes are named for debuggers
	Validate bool // load the Khronos validation layer, with its synchronization checks
	Track    bool // each record remembers the line that made it
	Unpooled bool // one allocation for each resource and no early reuse, so outside tools see true lifetimes

	// NoCallbacks gives the driver no allocation callbacks, for one that mishandles them. The meter of
	// callback bytes is then unavailable.
	NoCallbacks bool

	// NoRenderThread has Render itself record, submit and present, for an engine that already calls it
	// from a thread of its own, or a window system that must be used from only one.
	NoRenderThread bool
}

// A Pool sizes one kind of record. It grows as needed, and Trim shrinks it again.
type Pool struct {
	Initial int // at most 4,194,304, or New fails with vkmem.ErrOutOfMemory; a pool can grow beyond that
	Limit   int // beyond which creating fails with vkmem.ErrPoolFull; as many as the device can draw
}

// A Surface is a window that Vulkan can present to. Package window has one, and an engine can bring
// its own. Its methods are called by the goroutine that drives the renderer.
type Surface interface {
	// InstanceExtensions lists the Vulkan instance extensions that the window needs.
	InstanceExtensions() []string
	// CreateSurface makes a VkSurfaceKHR for a VkInstance. allocator points at the
	// VkAllocationCallbacks to make it with, and is 0 with [Config.NoCallbacks]. The renderer destroys
	// the surface, and must be closed before the window is.
	CreateSurface(instance, allocator uintptr) (surface uint64, err error)
	// FramebufferSize is the window's size in pixels, with a side of 0 while it is minimised. It is
	// called once a frame.
	FramebufferSize() (width, height int)
}

// maxInitial keeps a pool's first tables to about a gigabyte. Go cannot recover from an allocation that fails.
const maxInitial = 1 << 22

func (c *Config) stage() (stage.Config, error) {
	config := stage.Config{
		Device: gpu.Config{
			Name: c.Device, Surface: c.Surface, Validate: c.Validate, Label: c.Debug, Unpooled: c.Unpooled, NoCallbacks: c.NoCallbacks,
			RingBytes: uint64(max(c.StagingBytes, 0)), PipelineCache: c.PipelineCache, NoRenderThread: c.NoRenderThread,
			CapBytes: max(c.MemoryCapBytes, 0),
		},
		OnLowMemory: c.OnLowMemory,
		Ledger:      ledger.Options{Debug: c.Debug, Track: c.Track, Unpooled: c.Unpooled},
		Resources:   resource.Config{UploadBytesPerFrame: cmp.Or(max(c.UploadBytesPerFrame, 0), 8<<20), Anisotropy: min(c.Anisotropy, 16)},
	}
	config.Resources.TextureBudgetBytes = textureBudget(c.TextureBudgetBytes)
	var err error
	size := func(kind ledger.Kind, pool Pool, initial int) {
		limit := max(pool.Limit, 0)
		if initial = cmp.Or(max(pool.Initial, 0), initial); limit > 0 {
			initial = min(initial, limit)
		}
		if initial > maxInitial {
			err = errors.Join(err, fmt.Errorf("%w: the %s pool's Initial is %d, and the most is %d", vkmem.ErrOutOfMemory, kind, initial, maxInitial))
		}
		config.Resources.Sizes[kind] = table.Size{Initial: initial, Limit: limit}
	}
	size(ledger.Actor, c.Actors, 512)
	size(ledger.Texture, c.Textures, 64)
	size(ledger.Mesh, c.Meshes, 256)
	size(ledger.Chunk, c.Chunks, 256)
	decals := c.Decals
	decals.Limit = cmp.Or(max(c.Decals.Limit, 0), max(c.Decals.Initial, 4096))
	size(ledger.Decal, decals, 32)
	config.Resources.DecalAtlasSide = 1 << (bits.Len(uint(min(max(cmp.Or(max(c.DecalAtlasSide, 0), 2048), 64), 16384))) - 1)
	size(ledger.Material, Pool{}, 64)
	size(ledger.Model, Pool{}, 32)
	return config, err
}
