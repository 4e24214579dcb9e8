// Package texfile reads image files and texture containers into bytes that a device can take.
package texfile

import (
	"cmp"
	"image"
)

// Format is the layout of texels. Whether they are sRGB is given separately, by
// [Space].
type Format uint8

// The formats. Readers widen anything else (RGB8, BGRA8, 5-6-5, grey, palettes) to one of these.
const (
	RGBA8 Format = iota
	R8
	RG8
	RGBA16F
	BC1 // with one-bit alpha
	BC1Opaque
	BC2
	BC3
	BC4
	BC4Signed
	BC5
	BC5Signed
	BC6H
	BC6HSigned
	BC7
)

// Space is what a file says about the encoding of its colours.
type Space uint8

// The spaces.
const (
	Unstated Space = iota // PNG, JPEG, WebP and legacy DDS
	Linear
	SRGB
)

// An Image is texels with straight alpha, top row first.
type Image struct {
	Format        Format
	Space         Space
	Width, Height int
	Layers        int  // 1, the length of an array, or 6 for a cube
	Cube          bool // the layers are +X, -X, +Y, -Y, +Z, -Z
	// Levels holds the mips that the file stored, largest first. Each is its layers one after
	// another, tightly packed, and none points into the file's bytes.
	Levels   [][]byte
	Warnings []string // repairs made while reading
	// Scale is what the colour of each texel was divided by to fit a half float, as a sun in
	// physical units needs. It is a power of two, and 0 means 1.
	Scale float32

	signed [4]bool    // the channels of RGBA16F that hold SNORM values
	exact  *basisFile // what BC levels were transcoded from, if they were

	// Source is set in a streamed image, whose other fields describe only its tail: the small mips that stay.
	Source     *Source
	srgbLevels [][]byte // see As

	Domain Domain // It is zero unless the image is a grading table.

	// Coverage is the alpha of the first level, where a pickable model needs it for rays.
	Coverage *image.Alpha
}

// Block returns the side, in texels, and the size of the format's smallest unit.
func (f Format) Block() (side, bytes int) {
	switch f {
	case R8:
		return 1, 1
	case RG8:
		return 1, 2
	case RGBA8:
		return 1, 4
	case RGBA16F:
		return 1, 8
	case BC1, BC1Opaque, BC4, BC4Signed:
		return 4, 8
	default:
		return 4, 16
	}
}

// Compressed reports whether f is one of the BC formats.
func (f Format) Compressed() bool { return f >= BC1 }

// LayerBytes is the size of one layer of one mip.
func (f Format) LayerBytes(width, height int) int {
	side, bytes := f.Block()
	return (width + side - 1) / side * ((height + side - 1) / side) * bytes
}

// LevelSize returns the size of a mip in texels.
func (i *Image) LevelSize(level int) (width, height int) {
	return max(i.Width>>level, 1), max(i.Height>>level, 1)
}

func (i *Image) scale() float32 { return cmp.Or(i.Scale, 1) }
