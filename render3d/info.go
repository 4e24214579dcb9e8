package render3d

import (
	"iter"
	"time"

	"github.com/plateau/plateau/internal/gpu"
)

// A DeviceType is a kind of device, as its driver reports it.
type DeviceType string

// The kinds of device.
const (
	DiscreteDevice   DeviceType = "discrete"
	IntegratedDevice DeviceType = "integrated"
	VirtualDevice    DeviceType = "virtual"
	SoftwareDevice   DeviceType = "software"
	OtherDevice      DeviceType = "other"
)

// Info describes a renderer's device.
type Info struct {
	Device string
	Driver string
	Vulkan string // the device's version, such as "1.3.230"
	Type   DeviceType

	BC         bool // compressed textures stay compressed; otherwise they are decoded as they load
	Anisotropy bool
	Timestamps bool // passes can be timed
	Validation bool // the validation layer is loaded

	// CommandPoolingOff says that the setting which stops MoltenVK from keeping
	// every recorded command was passed. It is true whenever the loader offers
	// VK_EXT_layer_settings.
	CommandPoolingOff bool

	sampleCounts int // Each is a power of two, so this is their sum.
}

// SampleCounts lists the counts of samples that the device has for MSAA, from 1 up.
func (i Info) SampleCounts() (counts []int) {
	for count := 1; count <= i.sampleCounts; count *= 2 {
		if i.sampleCounts&count != 0 {
			counts = append(counts, count)
		}
	}
	return counts
}

func describe(d *gpu.Caps) Info {
	return Info{
		Device: d.Name, Driver: d.Driver, Vulkan: d.Version, Type: DeviceType(d.Type),
		BC: d.BC, Anisotropy: d.Anisotropy, Timestamps: d.Timestamps, Validation: d.Validation, CommandPoolingOff: d.CommandPoolingOff,
		sampleCounts: d.SampleCounts(),
	}
}

// Info describes the device. It is safe from any goroutine.
func (r *Renderer) Info() Info { return r.info }

// Stats describe the last frame rendered.
type Stats struct {
	Samples   int // of MSAA in use, by the views whose Look has none
	Draws     int // calls for meshes, billboards, lines and the overlay; the sky and the tone map are not counted
	Instances int // of meshes, counting each view and shadow cascade
	Triangles int // likewise

	// LampFaces counts the faces of lamps' shadows that were drawn again, and LampDraws their share of Draws.
	// A point lamp has six faces, and a spot lamp one. Both are 0 while nothing changes.
	LampFaces, LampDraws int

	// Passes is from the last frame with [Frame.TimePasses] to finish, which is two frames back. It is
	// zero before that, and where [Info.Timestamps] is false.
	Passes PassTimes

	times gpu.PassTimes
}

// EachPass yields the name and the time of every pass of the frame that [Stats.Passes] is from, in
// order. The names are those that a debugger shows, such as "shadows", "scene" and "bloom".
func (s Stats) EachPass() iter.Seq2[string, time.Duration] {
	return func(yield func(string, time.Duration) bool) {
		for i := 0; i < len(s.times) && s.times[i].Name != "" && yield(s.times[i].Name, s.times[i].Time); {
			i++
		}
	}
}

// passTime is the time of the pass with a name, or 0 if it did not run.
func (s Stats) passTime(name string) time.Duration {
	for i := range s.times {
		if s.times[i].Name == name {
			return s.times[i].Time
		}
	}
	return 0
}

// PassTimes are what the parts of a frame took on the device, over all its views.
type PassTimes struct {
	Gather    time.Duration // putting the actors in view into draw order
	Shadows   time.Duration
	Scene     time.Duration
	Composite time.Duration // tone mapping and scaling, where that is a pass of its own
	Overlay   time.Duration
}

// Stats describes the last frame rendered.
func (r *Renderer) Stats() Stats {
	if r.passes == nil {
		return Stats{}
	}
	s := &r.passes.Stats
	stats := Stats{Samples: s.Samples, Draws: s.Draws, Instances: s.Instances, Triangles: s.Triangles, LampFaces: s.LampFaces, LampDraws: s.LampDraws, times: s.Times}
	if s.Times[0].Name != "" {
		stats.Passes = PassTimes{stats.passTime("gather"), stats.passTime("shadows"), stats.passTime("scene"), stats.passTime("composite"), stats.passTime("overlay")}
	}
	return stats
}
