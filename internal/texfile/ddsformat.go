package texfile

import (
	"encoding/binary"
	"fmt"
	"math/bits"
)

// dxgiLayouts is keyed by DXGI_FORMAT. A typeless format is read as its usual type.
var dxgiLayouts = func() map[uint32]layout {
	m := map[uint32]layout{
		11: packed(unorm, "rgba", 16), 13: packed(snorm, "rgba", 16),
		26: packed(float, "rgb", 11, 11, 10),
		31: packed(snorm, "rgba", 8),
		35: packed(unorm, "rg", 16), 37: packed(snorm, "rg", 16),
		51: packed(snorm, "rg", 8),
		56: packed(unorm, "r", 16), 58: packed(snorm, "r", 16),
		63: packed(snorm, "r", 8),
		65: packed(unorm, "a", 8),
		67: packed(sharedExponent, "rgbx", 9, 9, 9, 5),
		81: blocks(BC4Signed), 84: blocks(BC5Signed), 96: blocks(BC6HSigned),
		85: packed(unorm, "bgr", 5, 6, 5), 86: packed(unorm, "bgra", 5, 5, 5, 1),
		115: packed(unorm, "bgra", 4), 191: packed(unorm, "abgr", 4),
	}
	for code, l := range m {
		m[code] = l.in(Linear)
	}
	for _, family := range []struct {
		typeless, linear, srgb uint32
		layout                 layout
	}{
		{1, 2, 0, packed(float, "rgba", 32)},
		{5, 6, 0, packed(float, "rgb", 32)},
		{9, 10, 0, packed(float, "rgba", 16)},
		{15, 16, 0, packed(float, "rg", 32)},
		{23, 24, 0, packed(unorm, "rgba", 10, 10, 10, 2)},
		{27, 28, 29, packed(unorm, "rgba", 8)},
		{33, 34, 0, packed(float, "rg", 16)},
		{39, 41, 0, packed(float, "r", 32)},
		{48, 49, 0, packed(unorm, "rg", 8)},
		{53, 54, 0, packed(float, "r", 16)},
		{60, 61, 0, packed(unorm, "r", 8)},
		{70, 71, 72, blocks(BC1)},
		{73, 74, 75, blocks(BC2)},
		{76, 77, 78, blocks(BC3)},
		{79, 80, 0, blocks(BC4)},
		{82, 83, 0, blocks(BC5)},
		{90, 87, 91, packed(unorm, "bgra", 8)},
		{92, 88, 93, packed(unorm, "bgrx", 8)},
		{94, 95, 0, blocks(BC6H)},
		{97, 98, 99, blocks(BC7)},
	} {
		m[family.typeless], m[family.linear] = family.layout, family.layout.in(Linear)
		if family.srgb != 0 {
			m[family.srgb] = family.layout.in(SRGB)
		}
	}
	return m
}()

const saveInstead = "save it as BC1 to BC7 or RGBA8"

func dxgiLayout(code uint32) (layout, error) {
	if l, ok := dxgiLayouts[code]; ok {
		return l, nil
	}
	name := "this format"
	switch code {
	case 0:
		return layout{}, invalidf("DDS DX10 header: the format is left at 0")
	case 3, 4, 7, 8, 12, 14, 17, 18, 25, 30, 32, 36, 38, 42, 43, 50, 52, 57, 59, 62, 64:
		name = "an integer format"
	case 19, 20, 21, 22, 40, 44, 45, 46, 47, 55:
		name = "a depth format"
	}
	switch {
	case code >= 100 && code <= 114:
		name = "a video format"
	case code >= 133 && code <= 187:
		name = "ASTC"
	}
	return layout{}, unsupportedf("DDS DX10 header: %s (DXGI format %d) is not supported; %s", name, code, saveInstead)
}

// fourCCLayouts also holds the Direct3D 9 formats that are named by a small number.
var fourCCLayouts = map[string]layout{
	"DXT1": blocks(BC1),
	"DXT2": blocks(BC2), "DXT3": blocks(BC2),
	"DXT4": blocks(BC3), "DXT5": blocks(BC3),
	"ATI1": blocks(BC4), "BC4U": blocks(BC4), "BC4S": blocks(BC4Signed),
	"ATI2": blocks(BC5), "BC5U": blocks(BC5), "BC5S": blocks(BC5Signed),
	"BC6H": blocks(BC6H), "BC7L": blocks(BC7), "BC7\x00": blocks(BC7),

	d3dFormat(20):  packed(unorm, "bgr", 8),
	d3dFormat(21):  packed(unorm, "bgra", 8),
	d3dFormat(22):  packed(unorm, "bgrx", 8),
	d3dFormat(36):  packed(unorm, "rgba", 16),
	d3dFormat(110): packed(snorm, "rgba", 16),
	d3dFormat(111): packed(float, "r", 16),
	d3dFormat(112): packed(float, "rg", 16),
	d3dFormat(113): packed(float, "rgba", 16),
	d3dFormat(114): packed(float, "r", 32),
	d3dFormat(115): packed(float, "rg", 32),
	d3dFormat(116): packed(float, "rgba", 32),
}

func d3dFormat(code byte) string { return string([]byte{code, 0, 0, 0}) }

func fourCCLayout(code [4]byte) (layout, error) {
	if l, ok := fourCCLayouts[string(code[:])]; ok {
		return l, nil
	}
	name := fmt.Sprintf("FourCC %q", code[:])
	if n := binary.LittleEndian.Uint32(code[:]); n < 256 {
		name = fmt.Sprintf("Direct3D format %d", n)
	}
	return layout{}, unsupportedf("DDS header: %s is not supported; %s", name, saveInstead)
}

// ddsPixelFormat is DDS_PIXELFORMAT.
type ddsPixelFormat struct {
	Size, Flags uint32
	FourCC      [4]byte
	TexelBits   uint32
	Masks       [4]uint32 // red, green, blue and alpha
}

// The flags of a ddsPixelFormat.
const (
	ddsHasAlpha  = 0x1
	ddsOnlyAlpha = 0x2
	ddsFourCC    = 0x4
	ddsPalette   = 0x28 // of 4 or 8 bits
	ddsRGB       = 0x40
	ddsYUV       = 0x200
	ddsLuminance = 0x20000
	ddsSigned    = 0x80000
)

// usesFourCC trusts a code whose flag was left out, unless other flags say that the masks apply.
func (p ddsPixelFormat) usesFourCC() bool {
	return p.FourCC != [4]byte{} && (p.Flags&ddsFourCC != 0 || p.Flags&(ddsRGB|ddsLuminance|ddsOnlyAlpha|ddsSigned) == 0)
}

// usualMasks are those of the commonest format of each size.
func (p ddsPixelFormat) usualMasks() [4]uint32 {
	switch {
	case p.Flags&ddsOnlyAlpha != 0:
		return [4]uint32{3: 0xff}
	case p.TexelBits == 8:
		return [4]uint32{0xff, 0xff, 0xff}
	case p.TexelBits == 16 && p.Flags&ddsLuminance != 0 && p.Flags&ddsHasAlpha != 0:
		return [4]uint32{0xff, 0, 0, 0xff00}
	case p.TexelBits == 16 && p.Flags&ddsLuminance != 0:
		return [4]uint32{0xffff}
	case p.TexelBits == 16:
		return [4]uint32{0xf800, 0x7e0, 0x1f}
	}
	return [4]uint32{0xff0000, 0xff00, 0xff, 0xff000000}
}

func (p ddsPixelFormat) maskLayout() (layout, error) {
	switch {
	case p.Flags&ddsPalette != 0:
		return layout{}, unsupportedf("DDS header: a palette is not supported; %s", saveInstead)
	case p.Flags&ddsYUV != 0:
		return layout{}, unsupportedf("DDS header: YUV is not supported; %s", saveInstead)
	case p.TexelBits == 0:
		return layout{}, invalidf("DDS header: the pixel format has no FourCC, bit count or masks")
	case p.TexelBits%8 != 0 || p.TexelBits > 32:
		return layout{}, unsupportedf("DDS header: masks over %d bits a texel are not supported; %s", p.TexelBits, saveInstead)
	}
	masks := p.Masks
	switch {
	case p.Flags&ddsLuminance != 0:
		masks[1], masks[2] = masks[0], masks[0]
	case p.Flags&(ddsOnlyAlpha|ddsRGB) == ddsOnlyAlpha:
		masks = [4]uint32{3: masks[3]}
	}
	if p.Flags != 0 && p.Flags&(ddsHasAlpha|ddsOnlyAlpha|ddsSigned) == 0 {
		masks[3] = 0
	}
	n := unorm
	if p.Flags&ddsSigned != 0 {
		n = snorm
	}
	var fields [4]field
	for c, mask := range masks {
		// Some writers give a 24-bit file the alpha mask of a 32-bit one.
		if mask == 0 || c == 3 && bits.TrailingZeros32(mask) >= int(p.TexelBits) {
			continue
		}
		f := field{uint8(bits.TrailingZeros32(mask)), uint8(bits.OnesCount32(mask))}
		if end := int(f.shift + f.bits); end != bits.Len32(mask) || end > int(p.TexelBits) || n == snorm && f.bits < 2 {
			return layout{}, invalidf("DDS header: the mask %#x is not a run of bits within a %d-bit texel", mask, p.TexelBits)
		}
		fields[c] = f
	}
	if fields == [4]field{} {
		return layout{}, invalidf("DDS header: the masks select no channel")
	}
	return plain(n, int(p.TexelBits/8), fields), nil
}
