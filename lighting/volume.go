package lighting

import (
	"cmp"
	"fmt"
	"io"
	"io/fs"
	"log/slog"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/affine"
	"github.com/plateau/plateau/internal/probefile"
	"github.com/plateau/plateau/internal/seal"
	"github.com/plateau/plateau/vkmem"
)

// A ProbeVolume is a handle to a grid of probes that hold bounced light. Once it is baked, it takes
// the sky's place for all within its box, moving or not, and fades out over one spacing around the box.
// Where volumes overlap, the finest wins. The zero ProbeVolume refers to nothing.
type ProbeVolume struct{ sealedProbe }

// ProbeVolumeConfig places a volume.
type ProbeVolumeConfig struct {
	Name     string     // in reports
	Min, Max mgl32.Vec3 // the corners of its box
	// Spacing is the greatest distance between neighbouring probes, in metres. 0 means 1. The box is cut into
	// at most 65,536 equal cells, with a probe in the middle of each. A probe inside a solid is left out.
	Spacing float32
}

// NewProbeVolume makes a volume, which gives no light until it is baked. Each probe takes 1,152 bytes of device memory.
func NewProbeVolume(scope vkmem.Scope, config ProbeVolumeConfig) (ProbeVolume, error) {
	layout, spacing := probefile.Layout{Kind: probefile.Volume}, float64(cmp.Or(config.Spacing, 1))
	if !(spacing > 0) {
		return ProbeVolume{}, fmt.Errorf("lighting: probe volume %q: its spacing of %g m is not positive", config.Name, spacing)
	}
	for i, size := range config.Max.Sub(config.Min) {
		// The allowance keeps rounding from adding a cell.
		layout.Counts[i] = uint32(min(max(math.Ceil(float64(size)/spacing-1e-3), 1), math.MaxUint32))
	}
	h, err := newProbe(scope, config.Name, layout, affine.Box{Min: config.Min, Max: config.Max})
	return ProbeVolume{h}, err
}

// LoadProbeVolume reads what [ProbeVolume.Save] wrote, and names it after its file. It lies where it was saved, whatever
// the shifts of the origin. The error for a bad file matches [ErrInvalid].
func LoadProbeVolume(scope vkmem.Scope, fsys fs.FS, name string) (ProbeVolume, error) {
	h, err := loadProbe(scope, fsys, name, probefile.Volume)
	return ProbeVolume{h}, err
}

func (v ProbeVolume) probe() probe { return probe{seal.Open(v), probefile.Volume} }

// Bake starts to bake the volume anew. The frames that follow do the work.
func (v ProbeVolume) Bake(config BakeConfig) error { return v.probe().bake(nil, config) }

// BakeRegion is Bake for only the probes that light a box, as after a door has opened there. The old light
// shows until the last bounce. A bake that is under way starts again, over both regions, and a volume that
// has never been baked is baked whole.
func (v ProbeVolume) BakeRegion(least, most mgl32.Vec3, config BakeConfig) error {
	return v.probe().bake(&affine.Box{Min: least, Max: most}, config)
}

// BakeProgress is the share of the latest bake that frames have done. It is 0 before the first bake, and 1 once
// the volume is baked or loaded.
func (v ProbeVolume) BakeProgress() float32 { return v.probe().progress() }

// MoveBy moves the volume with the light that it holds, as for a room that is loaded into another place.
func (v ProbeVolume) MoveBy(by mgl32.Vec3) { v.probe().move(by) }

// Save writes a finished bake. It waits for the device.
func (v ProbeVolume) Save(w io.Writer) error { return v.probe().save(w) }

// Valid reports whether the handle has been made and not yet released.
func (v ProbeVolume) Valid() bool { return seal.Open(v).Valid() }

// String gives the kind and name, as in `probe volume "hall"`. It is safe on any handle and goroutine.
func (v ProbeVolume) String() string { return seal.Open(v).Describe("probe volume") }

// LogValue makes package slog log the text of String.
func (v ProbeVolume) LogValue() slog.Value { return slog.StringValue(v.String()) }

// Release invalidates the handle, and ends its bake. Releasing a zero or stale ProbeVolume does nothing.
func (v ProbeVolume) Release() { seal.Open(v).Release() }
