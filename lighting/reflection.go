package lighting

import (
	"cmp"
	"fmt"
	"io"
	"io/fs"
	"log/slog"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/affine"
	"github.com/plateau/plateau/internal/probefile"
	"github.com/plateau/plateau/internal/seal"
	"github.com/plateau/plateau/vkmem"
)

// A ReflectionProbe is a handle to a picture of a room, which the surfaces in that room mirror in place
// of the sky. The picture is projected onto the room's box. Where boxes overlap, the smallest wins.
// The zero ReflectionProbe refers to nothing.
type ReflectionProbe struct{ sealedProbe }

// ReflectionProbeConfig places a reflection probe.
type ReflectionProbeConfig struct {
	Name     string     // in reports
	Min, Max mgl32.Vec3 // the corners of the room, on the inner faces of its walls
	// Offset is where the picture is taken, from the middle of the box. It must be in open air.
	Offset mgl32.Vec3
	// Blend is the distance around the box over which the probe gives way to others or to the sky, in
	// metres. 0 means 0.2, which ends within most walls.
	Blend float32
}

// NewReflectionProbe makes a probe, which shows nothing until it is baked. It takes 87,296 bytes of device memory.
func NewReflectionProbe(scope vkmem.Scope, config ReflectionProbeConfig) (ReflectionProbe, error) {
	half := config.Max.Sub(config.Min).Mul(0.5)
	for i, offset := range config.Offset {
		if half[i] > 0 && max(offset, -offset) > half[i] {
			return ReflectionProbe{}, fmt.Errorf("lighting: reflection probe %q: its offset of %v is outside its box", config.Name, config.Offset)
		}
	}
	layout := probefile.Layout{Kind: probefile.Reflection, Counts: [3]uint32{1, 1, 1}, Blend: cmp.Or(config.Blend, 0.2), Centre: half.Add(config.Offset)}
	h, err := newProbe(scope, config.Name, layout, affine.Box{Min: config.Min, Max: config.Max})
	return ReflectionProbe{h}, err
}

// LoadReflectionProbe reads what [ReflectionProbe.Save] wrote, and names it after its file. It lies where it was saved, whatever
// the shifts of the origin. The error for a bad file matches [ErrInvalid].
func LoadReflectionProbe(scope vkmem.Scope, fsys fs.FS, name string) (ReflectionProbe, error) {
	h, err := loadProbe(scope, fsys, name, probefile.Reflection)
	return ReflectionProbe{h}, err
}

func (p ReflectionProbe) probe() probe { return probe{seal.Open(p), probefile.Reflection} }

// Bake starts to bake the probe anew. The frames that follow do the work.
func (p ReflectionProbe) Bake(config BakeConfig) error { return p.probe().bake(nil, config) }

// BakeProgress is the share of the latest bake that frames have done. It is 0 before the first bake, and 1 once
// the probe is baked or loaded.
func (p ReflectionProbe) BakeProgress() float32 { return p.probe().progress() }

// MoveBy moves the probe with the light that it holds, as for a room that is loaded into another place.
func (p ReflectionProbe) MoveBy(by mgl32.Vec3) { p.probe().move(by) }

// Save writes a finished bake. It waits for the device.
func (p ReflectionProbe) Save(w io.Writer) error { return p.probe().save(w) }

// Valid reports whether the handle has been made and not yet released.
func (p ReflectionProbe) Valid() bool { return seal.Open(p).Valid() }

// String gives the kind and name, as in `reflection probe "hall"`. It is safe on any handle and goroutine.
func (p ReflectionProbe) String() string { return seal.Open(p).Describe("reflection probe") }

// LogValue makes package slog log the text of String.
func (p ReflectionProbe) LogValue() slog.Value { return slog.StringValue(p.String()) }

// Release invalidates the handle, and ends its bake. Releasing a zero or stale ReflectionProbe does nothing.
func (p ReflectionProbe) Release() { seal.Open(p).Release() }
