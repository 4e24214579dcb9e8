package tex

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"io/fs"
	"log/slog"

	"github.com/plateau/plateau/internal/asset"
	"github.com/plateau/plateau/internal/ledger"
	"github.com/plateau/plateau/internal/resource"
	"github.com/plateau/plateau/internal/seal"
	"github.com/plateau/plateau/internal/stage"
	"github.com/plateau/plateau/internal/texfile"
	"github.com/plateau/plateau/vkmem"
)

// A Texture is a handle to an image on the device. The zero Texture refers to nothing.
type Texture struct{ sealedTexture }

type sealedTexture = seal.Box[ledger.Handle]

// Space says whether texels hold colours or plain numbers.
type Space uint8

// The spaces.
const (
	// AsStored follows the file where it says, as DDS and KTX2 can, and is otherwise SRGB.
	AsStored Space = iota
	// SRGB is for colours. Formats with one or two channels, and floats, are always linear.
	SRGB
	// Linear is for numbers: normals, roughness, heights.
	Linear
)

// Wrap says what lies beyond a texture's edges.
type Wrap uint8

// The ways to wrap.
const (
	Repeat Wrap = iota
	Clamp
	Mirror
)

// Config says how a texture is kept and sampled.
type Config struct {
	Name    string // in reports; by default the file's
	Space   Space
	Wrap    Wrap
	Nearest bool // magnify without smoothing
	NoMips  bool // mips are otherwise taken from the file, or made on the device
	Array   bool // make an array even of one layer
}

// Format is the layout of raw texels.
type Format uint8

// The raw formats.
const (
	RGBA8   Format = iota
	R8             // read as red
	RG8            // read as red and green
	RGBA16F        // little-endian half floats
)

// Pixels are raw texels.
type Pixels struct {
	Width, Height int
	Layers        int // more than 1 makes an array
	Format        Format
	Data          []byte // rows and then layers, tightly packed; nil for transparent black
}

// Load reads an image file with the zero [Decoder], and uploads it.
func Load(scope vkmem.Scope, fsys fs.FS, name string, config Config) (Texture, error) {
	return Decoder{}.Load(scope, fsys, name, config)
}

// Load reads an image file and uploads it. None of it stays on the host.
func (d Decoder) Load(scope vkmem.Scope, fsys fs.FS, name string, config Config) (Texture, error) {
	if err := scope.Err(); err != nil {
		return Texture{}, fmt.Errorf("tex: %s: %w", name, err)
	}
	decoded, err := d.Decode(context.Background(), fsys, name)
	if err != nil {
		return Texture{}, err
	}
	config.Name = cmp.Or(config.Name, decoded.name)
	return create(scope, config, resource.TextureSpec{Pixels: decoded.pixels, Now: true})
}

// Upload makes a texture whose texels are sent over the coming frames. The handle works at once, and
// what uses it is drawn when they are all in.
func Upload(scope vkmem.Scope, decoded *Image, config Config) (Texture, error) {
	if decoded.empty() {
		return Texture{}, errors.New("tex: there is no image to upload")
	}
	config.Name = cmp.Or(config.Name, decoded.name)
	return create(scope, config, resource.TextureSpec{Pixels: decoded.pixels})
}

// New makes a texture from raw texels, which are copied before it returns.
func New(scope vkmem.Scope, pixels Pixels, config Config) (Texture, error) {
	formats := [...]texfile.Format{RGBA8: texfile.RGBA8, R8: texfile.R8, RG8: texfile.RG8, RGBA16F: texfile.RGBA16F}
	if int(pixels.Format) >= len(formats) {
		return Texture{}, fmt.Errorf("tex: %q: there is no format %d", config.Name, pixels.Format)
	}
	raw := &texfile.Image{Format: formats[pixels.Format], Width: pixels.Width, Height: pixels.Height, Layers: max(pixels.Layers, 1)}
	if pixels.Data != nil {
		if want := raw.Layers * raw.Format.LayerBytes(raw.Width, raw.Height); len(pixels.Data) != want {
			return Texture{}, fmt.Errorf("tex: %q: %d×%d×%d texels need %d bytes, not %d", config.Name, raw.Width, raw.Height, raw.Layers, want, len(pixels.Data))
		}
		raw.Levels = [][]byte{pixels.Data}
	}
	return create(scope, config, resource.TextureSpec{Pixels: raw, Now: true})
}

func create(scope vkmem.Scope, config Config, spec resource.TextureSpec) (Texture, error) {
	if config.Wrap > Mirror {
		return Texture{}, fmt.Errorf("tex: %q: there is no wrap %d", config.Name, config.Wrap)
	}
	if config.Space > Linear {
		return Texture{}, fmt.Errorf("tex: %q: there is no space %d", config.Name, config.Space)
	}
	if config.NoMips && spec.Pixels.Source != nil {
		return Texture{}, fmt.Errorf("tex: %q: a streamed image cannot have NoMips", config.Name)
	}
	spec.Pixels = spec.Pixels.Unscaled()
	spec.SRGB = config.Space == SRGB || config.Space == AsStored && spec.Pixels.Space != texfile.Linear
	spec.NoMips, spec.Array = config.NoMips, config.Array
	spec.Sampler = asset.Sampler{NearestMag: config.Nearest, WrapU: asset.Wrap(config.Wrap), WrapV: asset.Wrap(config.Wrap)}
	h, err := stage.Make(seal.Open(scope), func(s *stage.Stage) (ledger.Handle, error) {
		return s.Resources.NewTexture(seal.Open(scope), config.Name, spec)
	})
	if err != nil {
		return Texture{}, fmt.Errorf("tex: %q: %w", config.Name, err)
	}
	return Texture{seal.Put(h)}, nil
}

// Update replaces an area with tightly packed texels in the texture's own format, and remakes that
// part of its mips, so the cost follows the area.
// The layer is 0 unless the texture is an array. Frames already rendered are not changed.
// A compressed or streamed texture cannot be updated.
func (t Texture) Update(layer int, area image.Rectangle, data []byte) error {
	err := stage.Change(seal.Open(t), func(s *stage.Stage, slot uint32) error { return s.Resources.UpdateTexture(slot, layer, area, data) })
	if err != nil {
		return fmt.Errorf("tex: updating %q: %w", t.Name(), err)
	}
	return nil
}

// Size is that of the largest mip, or zero for a stale handle.
func (t Texture) Size() image.Point {
	if s, slot := stage.Find(seal.Open(t)); s != nil {
		return s.Resources.Textures.Items[slot].FullSize()
	}
	return image.Point{}
}

// SetPinned says whether a streamed texture keeps all its mips, in sight or not. Those that are pinned come
// first within the renderer's texture budget. It does nothing to any other texture.
func (t Texture) SetPinned(pinned bool) {
	if s, slot := stage.Find(seal.Open(t)); s != nil {
		s.Resources.PinTexture(slot, pinned)
	}
}

// ResidentSize is that of the largest mip on the device, which is less than Size only for a streamed texture.
func (t Texture) ResidentSize() image.Point {
	if s, slot := stage.Find(seal.Open(t)); s != nil {
		return s.Resources.Textures.Items[slot].Bounds(0).Size()
	}
	return image.Point{}
}

// Name is the texture's name in reports, or "" for a stale handle.
func (t Texture) Name() string { return seal.Open(t).Name() }

// Valid reports whether the handle has been made and not yet released.
func (t Texture) Valid() bool { return seal.Open(t).Valid() }

// String gives the kind and name, as in `texture "bark"`. It is safe on any handle and goroutine.
func (t Texture) String() string { return seal.Open(t).Describe("texture") }

// LogValue makes package slog log the text of String.
func (t Texture) LogValue() slog.Value { return slog.StringValue(t.String()) }

// Retain gives scope a handle of its own to the texture. Its bytes count once.
func (t Texture) Retain(scope vkmem.Scope) (Texture, error) {
	h, err := seal.Open(t).Retain(seal.Open(scope))
	if err != nil {
		return Texture{}, fmt.Errorf("tex: retaining a texture: %w", err)
	}
	return Texture{seal.Put(h)}, nil
}

// Release invalidates the handle. The texture is freed once no material and no
// frame in flight uses it. Releasing a zero or stale Texture does nothing.
func (t Texture) Release() { seal.Open(t).Release() }
