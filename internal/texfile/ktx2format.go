package texfile

// vkLayouts is keyed by VkFormat. Vulkan names a packed format's channels from the highest bit
// down, which is the reverse of the order here.
var vkLayouts = func() map[uint32]layout {
	m := map[uint32]layout{}
	for _, family := range []struct {
		unorm, snorm, srgb, float uint32
		channels                  string
		widths                    []uint8
	}{
		{1, 0, 0, 0, "gr", []uint8{4}},
		{2, 0, 0, 0, "abgr", []uint8{4}},
		{3, 0, 0, 0, "argb", []uint8{4}},
		{4, 0, 0, 0, "bgr", []uint8{5, 6, 5}},
		{5, 0, 0, 0, "rgb", []uint8{5, 6, 5}},
		{6, 0, 0, 0, "abgr", []uint8{1, 5}},
		{7, 0, 0, 0, "argb", []uint8{1, 5}},
		{8, 0, 0, 0, "bgra", []uint8{5, 5, 5, 1}},
		{9, 10, 15, 0, "r", []uint8{8}},
		{16, 17, 22, 0, "rg", []uint8{8}},
		{23, 24, 29, 0, "rgb", []uint8{8}},
		{30, 31, 36, 0, "bgr", []uint8{8}},
		{37, 38, 43, 0, "rgba", []uint8{8}},
		{44, 45, 50, 0, "bgra", []uint8{8}},
		{51, 52, 57, 0, "rgba", []uint8{8}},
		{58, 59, 0, 0, "bgra", []uint8{10, 10, 10, 2}},
		{64, 65, 0, 0, "rgba", []uint8{10, 10, 10, 2}},
		{70, 71, 0, 76, "r", []uint8{16}},
		{77, 78, 0, 83, "rg", []uint8{16}},
		{84, 85, 0, 90, "rgb", []uint8{16}},
		{91, 92, 0, 97, "rgba", []uint8{16}},
		{0, 0, 0, 100, "r", []uint8{32}},
		{0, 0, 0, 103, "rg", []uint8{32}},
		{0, 0, 0, 106, "rgb", []uint8{32}},
		{0, 0, 0, 109, "rgba", []uint8{32}},
		{0, 0, 0, 122, "rgb", []uint8{11, 11, 10}},
		{1000340000, 0, 0, 0, "bgra", []uint8{4}},
		{1000340001, 0, 0, 0, "rgba", []uint8{4}},
		{1000470000, 0, 0, 0, "rgba", []uint8{5, 5, 5, 1}},
		{1000470001, 0, 0, 0, "a", []uint8{8}},
	} {
		m[family.unorm] = packed(unorm, family.channels, family.widths...).in(Linear)
		m[family.snorm] = packed(snorm, family.channels, family.widths...).in(Linear)
		m[family.srgb] = packed(unorm, family.channels, family.widths...).in(SRGB)
		m[family.float] = packed(float, family.channels, family.widths...).in(Linear)
	}
	delete(m, 0) // where the variants that do not exist were put
	m[123] = packed(sharedExponent, "rgbx", 9, 9, 9, 5).in(Linear)
	for code, f := range map[uint32]Format{131: BC1Opaque, 133: BC1, 135: BC2, 137: BC3, 145: BC7} {
		m[code], m[code+1] = blocks(f).in(Linear), blocks(f).in(SRGB)
	}
	for code, f := range map[uint32]Format{139: BC4, 140: BC4Signed, 141: BC5, 142: BC5Signed, 143: BC6H, 144: BC6HSigned} {
		m[code] = blocks(f).in(Linear)
	}
	return m
}()

// Colour models of a data format descriptor.
const (
	modelETC1S  = 163
	modelUASTC  = 166
	modelXUASTC = 169 // The two before it are UASTC HDR.
)

func vkLayout(code uint32, colourModel byte) (layout, error) {
	if l, ok := vkLayouts[code]; ok {
		return l, nil
	}
	name := "this format"
	switch {
	case colourModel > modelUASTC && colourModel <= modelXUASTC:
		name = "Basis Universal other than ETC1S and LDR UASTC"
	case code == 0:
		return layout{}, unsupportedf("KTX2 header: colour model %d, with no Vulkan format, is not supported; %s", colourModel, saveInstead)
	case code <= 121:
		name = "an integer or 64-bit format"
	case code <= 130:
		name = "a depth or stencil format"
	case code <= 152:
		name = "ETC2"
	case code <= 156:
		name = "ETC2 EAC"
	case code <= 184, code/1000 == 1000066, code/1000 == 1000288:
		name = "ASTC"
	case code/1000 == 1000054:
		name = "PVRTC"
	}
	return layout{}, unsupportedf("KTX2 header: %s (Vulkan format %d) is not supported; %s", name, code, saveInstead)
}
