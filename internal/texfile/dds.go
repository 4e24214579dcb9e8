package texfile

import (
	"encoding/binary"
	"math/bits"
	"slices"
	"strings"
)

// ddsHeader is the signature and DDS_HEADER.
type ddsHeader struct {
	_                            [4]byte
	Size, Flags                  uint32
	Height, Width                uint32
	PitchOrSize, Depth, MipCount uint32
	_                            [11]uint32
	Pixel                        ddsPixelFormat
	Caps, Caps2                  uint32
	_                            [3]uint32
}

// dx10Header is DDS_HEADER_DXT10.
type dx10Header struct{ Format, Dimension, Flags, ArraySize, Flags2 uint32 }

const (
	ddsHeaderBytes  = 128
	dx10HeaderBytes = 20

	ddsFlagPitchOrSize = 0x80008
	ddsFlagMipCount    = 0x20000
	ddsFlagDepth       = 0x800000
	ddsCaps2Cube       = 0x200
	ddsCaps2Faces      = 0xfc00
	ddsCaps2Volume     = 0x200000

	dx10Texture1D     = 2
	dx10Texture3D     = 4
	dx10FlagCube      = 4
	dx10AlphaMode     = 7
	dx10Premultiplied = 2

	// A count beyond the 1x1 mip means more 1x1 mips, up to this many in all.
	ddsMaxMips = 32
)

// A ddsFile stores each layer's whole chain of mips before the next layer.
type ddsFile struct {
	header ddsHeader
	image  Image // without its levels
	layout layout
	file   content
	bodyAt int64
	mips   int  // stored for each layer
	padded bool // rows are padded to four bytes
	zeroed []string
}

func planDDS(file content, l Limits) (plan, error) {
	f := &ddsFile{image: Image{Layers: 1}, file: file, bodyAt: ddsHeaderBytes}
	h, data := &f.header, file.head
	if _, err := binary.Decode(data, binary.LittleEndian, h); err != nil {
		return plan{}, cutShort("DDS header", ddsHeaderBytes, data)
	}
	if h.Size != 0 && h.Size != uint32(ddsHeaderBytes-len(ddsMagic)) {
		return plan{}, invalidf("DDS header: its size is given as %d, not 124", h.Size)
	}
	f.noteZero(h.Size == 0, "size")
	f.noteZero(h.Flags == 0, "flags")
	f.noteZero(h.PitchOrSize == 0 && h.Flags&ddsFlagPitchOrSize != 0, "pitch")
	f.noteZero(h.MipCount == 0 && h.Flags&ddsFlagMipCount != 0, "mip count")
	f.noteZero(h.Pixel.Size == 0, "pixel format size")
	f.noteZero(h.Pixel.Flags == 0, "pixel format flags")
	f.noteZero(h.Caps == 0, "caps")

	var err error
	if h.Pixel.usesFourCC() && string(h.Pixel.FourCC[:]) == "DX10" {
		err = f.readDX10(data, l)
	} else {
		err = f.readLegacy(l)
	}
	if err != nil {
		return plan{}, err
	}
	if len(f.zeroed) > 0 {
		f.image.warnf("DDS header: fields left at zero were worked out from the rest: %s", strings.Join(f.zeroed, ", "))
	}
	if err := f.countMips(); err != nil {
		return plan{}, err
	}
	kept := min(f.mips, fullChain(f.image.Width, f.image.Height))
	decodedBytes := f.image.chainBytes(f.layout.format, kept)
	if err := l.checkBytes("DDS header", decodedBytes); err != nil {
		return plan{}, err
	}
	return planContainer(&f.image, kept, decodedBytes, func(first int) (*Image, error) { return f.decode(first, kept) }), nil
}

func (f *ddsFile) noteZero(isZero bool, name string) {
	if isZero {
		f.zeroed = append(f.zeroed, name)
	}
}

func (f *ddsFile) readDX10(data []byte, l Limits) (err error) {
	var x dx10Header
	if _, err := binary.Decode(data[ddsHeaderBytes:], binary.LittleEndian, &x); err != nil {
		return cutShort("DDS DX10 header", ddsHeaderBytes+dx10HeaderBytes, data)
	}
	f.bodyAt += dx10HeaderBytes
	f.noteZero(x.Dimension == 0, "dimension")
	f.noteZero(x.ArraySize == 0, "array size")
	if f.layout, err = dxgiLayout(x.Format); err != nil {
		return err
	}
	if x.Dimension == dx10Texture3D && f.header.Depth > 1 {
		return refuse3D("DDS DX10 header")
	}
	if x.Flags2&dx10AlphaMode == dx10Premultiplied {
		f.image.warnPremultiplied("DDS DX10 header")
	}
	height := f.header.Height
	if x.Dimension == dx10Texture1D {
		height = max(height, 1)
	}
	cube := x.Flags&dx10FlagCube != 0 || f.header.Caps2&ddsCaps2Cube != 0
	return f.image.setShape("DDS header", f.header.Width, height, max(x.ArraySize, 1), cube, l)
}

func (f *ddsFile) readLegacy(l Limits) (err error) {
	h := &f.header
	if h.Depth > 1 && (h.Caps2&ddsCaps2Volume != 0 || h.Flags&ddsFlagDepth != 0) {
		return refuse3D("DDS header")
	}
	faces := bits.OnesCount32(h.Caps2 & ddsCaps2Faces)
	cube := h.Caps2&ddsCaps2Cube != 0 || faces == 6
	f.noteZero(cube && faces == 0, "cube faces")
	if cube && faces != 0 && faces != 6 {
		return unsupportedf("DDS header: a cube with %d faces is not supported; save all six", faces)
	}
	if err := f.image.setShape("DDS header", h.Width, h.Height, 1, cube, l); err != nil {
		return err
	}
	p := h.Pixel
	if p.usesFourCC() {
		if code := string(p.FourCC[:]); code == "DXT2" || code == "DXT4" {
			f.image.warnPremultiplied("DDS header: " + code)
		}
		f.layout, err = fourCCLayout(p.FourCC)
		return err
	}
	f.noteZero(p.TexelBits == 0, "bit count")
	f.noteZero(p.Masks == [4]uint32{}, "masks")
	if p.TexelBits == 0 {
		p.TexelBits = uint32(bits.Len32(p.Masks[0]|p.Masks[1]|p.Masks[2]|p.Masks[3])+7) &^ 7
		// Three bytes of colour may have a fourth of padding, which only the file's length shows.
		if p.TexelBits == 24 && f.file.size-f.bodyAt == f.image.chainBytes(RGBA8, int(min(max(h.MipCount, 1), ddsMaxMips))) {
			p.TexelBits = 32
		}
	} else if p.Masks == [4]uint32{} {
		p.Masks = p.usualMasks()
	}
	f.layout, err = p.maskLayout()
	return err
}

// rowBytes gives the size of a row of an uncompressed mip, without and with its padding.
func (f *ddsFile) rowBytes(level int) (tight, stored int) {
	width, _ := f.image.LevelSize(level)
	tight = width * f.layout.texelBytes
	if f.padded {
		return tight, (tight + 3) &^ 3
	}
	return tight, tight
}

func (f *ddsFile) mipBytes(level int) int64 {
	width, height := f.image.LevelSize(level)
	if f.padded {
		_, stored := f.rowBytes(level)
		return int64(stored) * int64(height)
	}
	return f.layout.storedBytes(width, height)
}

// bodyBytes is the size of every layer with the given number of mips.
func (f *ddsFile) bodyBytes(mips int) (total int64) {
	for level := range mips {
		total += f.mipBytes(level)
	}
	return total * int64(f.image.Layers)
}

// countMips decides how many mips are stored. The file's length overrules the
// header only when it fits another count exactly. Any other shortfall means
// that the file was cut short.
func (f *ddsFile) countMips() error {
	have, full := f.file.size-f.bodyAt, fullChain(f.image.Width, f.image.Height)
	declared := int(min(max(f.header.MipCount, 1), ddsMaxMips))
	f.mips = declared
	if !f.layout.format.Compressed() && have != f.bodyBytes(declared) {
		f.padded = true
		_, pitch := f.rowBytes(0)
		if f.padded = have == f.bodyBytes(declared) && int64(f.header.PitchOrSize) == int64(pitch); f.padded {
			f.image.warnf("DDS data: rows are padded to four bytes; the padding was dropped")
		}
	}
	if have < f.bodyBytes(declared) || f.header.MipCount == 0 {
		for mips := 1; mips <= full; mips++ {
			if have == f.bodyBytes(mips) {
				f.mips = mips
			}
		}
	}
	if need := f.bodyBytes(f.mips); have < need {
		return cutShortAt("DDS data", uint64(f.bodyAt+need), f.file.size)
	}
	switch {
	case f.mips != declared:
		f.image.warnf("DDS header: the mip count is %d, but the file holds %d", f.header.MipCount, f.mips)
	case f.mips > full:
		f.image.warnf("DDS header: the mip count is %d, but this size has only %d; the rest were dropped", f.header.MipCount, full)
	case f.mips > 1 && f.mips < full:
		f.image.warnf("DDS data: the mip chain is short, with %d of %d mips", f.mips, full)
	}
	return nil
}

// decode reads the mips from first up to kept.
func (f *ddsFile) decode(first, kept int) (*Image, error) {
	levels, layers := make([][][]byte, kept-first), int64(f.image.Layers)
	layerBytes, from, to := f.bodyBytes(f.mips)/layers, f.bodyBytes(first)/layers, f.bodyBytes(kept)/layers
	for layer := range layers {
		rest, err := f.file.section("DDS data", uint64(f.bodyAt+layer*layerBytes+from), uint64(to-from))
		if err != nil {
			return nil, err
		}
		for i := range levels {
			mip := rest[:f.mipBytes(first+i)]
			if rest = rest[len(mip):]; !f.padded {
				levels[i] = append(levels[i], mip)
				continue
			}
			tight, stored := f.rowBytes(first + i)
			for row := range slices.Chunk(mip, stored) {
				levels[i] = append(levels[i], row[:tight])
			}
		}
	}
	img := f.image // a copy, so that the result does not keep the file alive
	img.Width, img.Height = img.LevelSize(first)
	f.layout.fill(&img, levels, false)
	return &img, nil
}
