package tex

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"io/fs"
	"path"
	"slices"

	"github.com/plateau/plateau/internal/texfile"
)

// The reasons for which a file is refused. Package model's are the same values.
var (
	// ErrInvalid means that a file is broken.
	ErrInvalid = texfile.ErrInvalid
	// ErrUnsupported means that a file needs something that Plateau lacks.
	ErrUnsupported = texfile.ErrUnsupported
	// ErrLimit means that a file asks for more than its limits allow.
	ErrLimit = texfile.ErrLimit
)

// An Image is a decoded file, on the host. It never changes, and can be uploaded any number of times.
type Image struct {
	name   string
	pixels *texfile.Image
}

// A Decoder reads image files. Its zero value has the default limits, and makes repairs.
type Decoder struct {
	MaxSide  int   // texels along either side; 16,384
	MaxBytes int64 // once decoded, and the file may be twice that; 1 GiB
	Strict   bool  // a file that needs a repair is refused

	// Streamed keeps only the mips of up to 64 texels a side. A texture that is made from the image reads the larger
	// ones again as views need them, within the renderer's texture budget. The file system must then last as long as
	// the texture, and be safe for concurrent use. A cube, and a compressed image without mips, are kept whole.
	Streamed bool
}

// Decode reads an image file with the zero [Decoder].
func Decode(ctx context.Context, fsys fs.FS, name string) (*Image, error) {
	return Decoder{}.Decode(ctx, fsys, name)
}

// Decode reads an image file. It is safe from any goroutine. If ctx is done it gives ctx's error,
// though only a Basis texture is given up once it is begun.
func (d Decoder) Decode(ctx context.Context, fsys fs.FS, name string) (*Image, error) {
	var pixels *texfile.Image
	err := ctx.Err()
	if err == nil {
		read := texfile.Read
		if d.Streamed {
			read = texfile.ReadStreamed
		}
		pixels, err = read(ctx, fsys, name, texfile.Limits{Side: d.MaxSide, Bytes: d.MaxBytes})
		err = cmp.Or(ctx.Err(), err)
	}
	if err == nil && d.Strict && len(pixels.Warnings) > 0 {
		err = fmt.Errorf("%w: %s", ErrInvalid, pixels.Warnings[0])
	}
	if err != nil {
		return nil, fmt.Errorf("tex: %s: %w", name, err)
	}
	return &Image{path.Base(name), pixels}, nil
}

// FromImage copies pictures into an Image. Several become the layers of an array, and must be of one size.
func FromImage(first image.Image, rest ...image.Image) (*Image, error) {
	if first == nil || slices.Contains(rest, nil) || first.Bounds().Empty() {
		return nil, errors.New("tex: a picture is nil or empty")
	}
	pixels := texfile.FromImage(first)
	for _, layer := range rest {
		if size := layer.Bounds().Size(); size != first.Bounds().Size() {
			return nil, fmt.Errorf("tex: layer %d is %v, and the first is %v", pixels.Layers, size, first.Bounds().Size())
		}
		pixels.Levels[0] = append(pixels.Levels[0], texfile.FromImage(layer).Levels[0]...)
		pixels.Layers++
	}
	return &Image{pixels: pixels}, nil
}

func (i *Image) empty() bool { return i == nil || i.pixels == nil }

// Size is that of the largest mip. It is zero for a nil or zero Image, which has no warnings and no picture.
func (i *Image) Size() image.Point {
	if i.empty() {
		return image.Point{}
	}
	if source := i.pixels.Source; source != nil {
		return image.Pt(source.Width, source.Height)
	}
	return image.Pt(i.pixels.Width, i.pixels.Height)
}

// Warnings lists the repairs that were made to the file.
func (i *Image) Warnings() []string {
	if i.empty() {
		return nil
	}
	return slices.Clone(i.pixels.Warnings)
}

// Picture returns the largest mip that the image holds of the first layer or face. Bytes and BC values are as stored, and
// floats are clamped and encoded as sRGB. A missing colour is 0, and a missing alpha 255.
func (i *Image) Picture() *image.NRGBA {
	if i.empty() {
		return new(image.NRGBA)
	}
	return i.pixels.As(true).Picture()
}
