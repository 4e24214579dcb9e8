package tex

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"math"
	"math/bits"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/half"
	"github.com/plateau/plateau/internal/ledger"
	"github.com/plateau/plateau/internal/meshpack"
	"github.com/plateau/plateau/internal/seal"
	"github.com/plateau/plateau/internal/stage"
	"github.com/plateau/plateau/internal/texfile"
	"github.com/plateau/plateau/internal/vk"
	"github.com/plateau/plateau/vkmem"
)

// An Environment is a handle to the light from every direction, filtered for every roughness. A
// frame's sky uses it. The zero Environment refers to nothing.
type Environment struct{ sealedEnvironment }

type sealedEnvironment = seal.Box[ledger.Handle]

// EnvironmentConfig says how an environment is kept.
type EnvironmentConfig struct {
	Name string // in reports; by default the file's
	// Side is the width of each face of the cube, rounded up to a power of two from 32. It limits how
	// sharp mirrors and the drawn sky are. By default it follows the image, up to 512.
	Side int
}

// NewEnvironment filters a cube or a panorama on the device. A panorama is equirectangular: its top
// row is +Y, and u is atan2(z, x)/2π + 0.5. A texel of 1 is 1 cd/m². The light of even the
// smallest sun is kept, whatever the sizes of the image and the cube. The image's own mips are not used.
//
// The call reads each texel once on the host. During it, the scope holds up to 1¼ times the
// environment's bytes on top of them, which a budget must allow for.
func NewEnvironment(scope vkmem.Scope, decoded *Image, config EnvironmentConfig) (Environment, error) {
	if decoded.empty() {
		return Environment{}, errors.New("tex: there is no image for the environment")
	}
	if decoded.pixels.Source != nil {
		return Environment{}, fmt.Errorf("tex: %s: an environment cannot be made from a streamed image", decoded.name)
	}
	name, side := cmp.Or(config.Name, decoded.name), decoded.pixels.Width
	if !decoded.pixels.Cube {
		side /= 4
	}
	side = 1 << bits.Len(uint(min(max(cmp.Or(config.Side, min(side, 512)), 32), 1<<20)-1))
	h, err := stage.Make(seal.Open(scope), func(s *stage.Stage) (ledger.Handle, error) {
		return s.Resources.NewEnvironment(seal.Open(scope), name, decoded.pixels, side)
	})
	if err != nil {
		return Environment{}, fmt.Errorf("tex: environment %q: %w", name, err)
	}
	return Environment{seal.Put(h)}, nil
}

// PaintPanorama makes an image for [NewEnvironment] by asking for the light, in cd/m², that comes from
// each unit direction. It is twice as wide as it is high. It is safe from any goroutine.
func PaintPanorama(height int, light func(direction mgl32.Vec3) mgl32.Vec3) *Image {
	height = max(height, 1)
	width := 2 * height
	values, brightest := make([]mgl32.Vec3, width*height), float32(half.Max)
	for y := range height {
		ring, up := math.Sincos((float64(y) + 0.5) / float64(height) * math.Pi)
		for x := range width {
			sin, cos := math.Sincos(((float64(x)+0.5)/float64(width) - 0.5) * 2 * math.Pi)
			v := &values[y*width+x]
			for i, c := range light(mgl32.Vec3{float32(ring * cos), float32(up), float32(ring * sin)}) {
				if c > 0 && c <= math.MaxFloat32 {
					v[i], brightest = c, max(brightest, c)
				}
			}
		}
	}
	pixels := &texfile.Image{Format: texfile.RGBA16F, Space: texfile.Linear, Width: width, Height: height, Layers: 1, Scale: brightest / half.Max}
	texels := make([][4]uint16, len(values))
	for i, v := range values {
		texels[i] = meshpack.Halves(v.Mul(1 / pixels.Scale).Vec4(1))
	}
	pixels.Levels = [][]byte{vk.Bytes(texels)}
	return &Image{pixels: pixels}
}

// Valid reports whether the handle has been made and not yet released.
func (e Environment) Valid() bool { return seal.Open(e).Valid() }

// String gives the kind and name, as in `environment "dusk"`. It is safe on any handle and goroutine.
func (e Environment) String() string { return seal.Open(e).Describe("environment") }

// LogValue makes package slog log the text of String.
func (e Environment) LogValue() slog.Value { return slog.StringValue(e.String()) }

// Retain gives scope a handle of its own to the environment. Its bytes count once.
func (e Environment) Retain(scope vkmem.Scope) (Environment, error) {
	h, err := seal.Open(e).Retain(seal.Open(scope))
	if err != nil {
		return Environment{}, fmt.Errorf("tex: retaining an environment: %w", err)
	}
	return Environment{seal.Put(h)}, nil
}

// Release invalidates the handle. The environment is freed once no frame in
// flight uses it. Releasing a zero or stale Environment does nothing.
func (e Environment) Release() { seal.Open(e).Release() }
