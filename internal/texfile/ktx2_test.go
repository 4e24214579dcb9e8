package texfile

import (
	"bytes"
	"compress/zlib"
	"fmt"
	"io"
	"math"
	"reflect"
	"runtime"
	"testing"
	"time"

	"github.com/klauspost/compress/zstd"
)

type ktx2Spec struct {
	ktx2Header
	model, flags  byte
	keys          []string // each a key, a zero and a value
	levels        [][]byte
	claimedLength uint64 // in place of each level's true inflated length
}

func ktx2Of(format, width, height uint32, levels ...[]byte) ktx2Spec {
	return ktx2Spec{ktx2Header: ktx2Header{Format: format, Width: width, Height: height, Faces: 1, Levels: uint32(len(levels))}, levels: levels}
}

func (s ktx2Spec) with(edit func(*ktx2Spec)) []byte {
	edit(&s)
	return s.bytes()
}

func (s ktx2Spec) withKeys(keys ...string) []byte {
	s.keys = keys
	return s.bytes()
}

func (s ktx2Spec) bytes() []byte {
	s.DescriptorAt, s.DescriptorLen = uint32(80+24*len(s.levels)), 28
	body := []byte{0: 28, 12: s.model, 15: s.flags, 27: 0}
	for _, entry := range s.keys {
		body = encode(body, uint32(len(entry)+1), []byte(entry), make([]byte, 4-len(entry)%4))
	}
	s.KeysAt, s.KeysLen = s.DescriptorAt+28, uint32(len(body)-28)
	index := make([][3]uint64, len(s.levels))
	for i := len(s.levels) - 1; i >= 0; i-- { // the smallest is stored first
		stored := supercompress(s.Scheme, s.levels[i])
		index[i] = [3]uint64{uint64(s.DescriptorAt) + uint64(len(body)), uint64(len(stored)), uint64(len(s.levels[i]))}
		if s.claimedLength != 0 {
			index[i][2] = s.claimedLength
		}
		body = append(body, stored...)
	}
	return encode([]byte(ktx2Magic), encode(s.ktx2Header)[len(ktx2Magic):], index, body)
}

func supercompress(scheme uint32, level []byte) []byte {
	var out bytes.Buffer
	var w io.WriteCloser
	switch scheme {
	case schemeZstandard:
		w, _ = zstd.NewWriter(&out, zstd.WithEncoderConcurrency(1), zstd.WithWindowSize(1<<17))
	case schemeZlib:
		w = zlib.NewWriter(&out)
	default:
		return level
	}
	if _, err := w.Write(level); err != nil || w.Close() != nil {
		panic("a buffer refused a write")
	}
	return out.Bytes()
}

func TestVulkanFormatsGiveTheirValuesAndSpace(t *testing.T) {
	for code, c := range map[uint32]struct {
		texel any
		space Space
		want  []float32
	}{
		1:   {uint8(0x12), Linear, []float32{17, 34}},
		2:   {uint16(0x1234), Linear, []float32{17, 34, 51, 68}},
		4:   {uint16(0xf800), Linear, []float32{255, 0, 0, 255}},
		5:   {uint16(0xf800), Linear, []float32{0, 0, 255, 255}},
		6:   {uint16(0x003f), Linear, []float32{0, 0, 255, 255}},
		9:   {uint8(7), Linear, []float32{7}},
		15:  {uint8(7), SRGB, []float32{7, 0, 0, 255}},
		29:  {[]byte{1, 2, 3}, SRGB, []float32{1, 2, 3, 255}},
		30:  {[]byte{1, 2, 3}, Linear, []float32{3, 2, 1, 255}},
		50:  {[]byte{1, 2, 3, 4}, SRGB, []float32{3, 2, 1, 4}},
		58:  {uint32(2<<30 | 1023<<20), Linear, []float32{255, 0, 0, 170}},
		78:  {[]int16{-32767, 32767}, Linear, []float32{-1, 1, 0, 1}},
		90:  {[]uint16{0x3c00, 0x4000, 0x4200}, Linear, []float32{1, 2, 3, 1}},
		109: {[]float32{1, 2, 3, 0.5}, Linear, []float32{1, 2, 3, 0.5}},
	} {
		img := read(t, ktx2Of(code, 1, 1, encode(c.texel)).bytes())
		sameValues(t, fmt.Sprint("format ", code), img, c.want...)
		if img.Space != c.space {
			t.Errorf("format %d: the space is %d, want %d", code, img.Space, c.space)
		}
	}
}

func TestEverySchemeGivesTheStoredLevels(t *testing.T) {
	levels := [][]byte{counting(6 * 64), counting(6*16 + 1)[1:], counting(6*16 + 2)[2:]}
	goroutines := runtime.NumGoroutine()
	for _, scheme := range []uint32{schemeNone, schemeZstandard, schemeZlib} {
		cube := read(t, ktx2Of(146, 5, 5, levels...).with(func(s *ktx2Spec) { s.Scheme, s.Faces = scheme, 6 }))
		array := read(t, ktx2Of(146, 5, 5, levels...).with(func(s *ktx2Spec) { s.Scheme, s.Layers = scheme, 6 }))
		want := Image{Format: BC7, Space: SRGB, Width: 5, Height: 5, Layers: 6, Levels: levels}
		if !reflect.DeepEqual(*array, want) {
			t.Errorf("scheme %d: the array is %v", scheme, array)
		}
		if want.Cube = true; !reflect.DeepEqual(*cube, want) {
			t.Errorf("scheme %d: the cube is %v", scheme, cube)
		}
	}
	// A goroutine is counted for a moment after it has said that it is done.
	for start := time.Now(); runtime.NumGoroutine() > goroutines; time.Sleep(time.Millisecond) {
		if time.Since(start) > time.Minute {
			t.Fatalf("%d goroutines became %d", goroutines, runtime.NumGoroutine())
		}
	}
}

func TestZeroLevelsAndZeroHeightMeanOne(t *testing.T) {
	sameValues(t, "1D", read(t, ktx2Of(9, 3, 0, []byte{1, 2, 3}).with(func(s *ktx2Spec) { s.Levels = 0 })), 1, 2, 3)
}

func TestOrientationIsUndone(t *testing.T) {
	for value, want := range map[string][]float32{"rd": {1, 2, 3, 4}, "ru": {3, 4, 1, 2}, "ld": {2, 1, 4, 3}, "S=r,T=u": {3, 4, 1, 2}} {
		sameValues(t, value, read(t, ktx2Of(9, 2, 2, []byte{1, 2, 3, 4}).withKeys("A\x00b", "KTXorientation\x00"+value)), want...)
	}
	// Texel 0 takes the second endpoint.
	sameValues(t, "BC4", read(t, ktx2Of(139, 1, 3, []byte{9, 5, 1, 0, 0, 0, 0, 0}).withKeys("KTXorientation\x00ru")), 9, 9, 5)
}

func TestSwizzleIsApplied(t *testing.T) {
	swizzled := func(format uint32, texel []byte, swizzle string, warnings ...string) *Image {
		return read(t, ktx2Of(format, 1, 1, texel).withKeys("KTXswizzle\x00"+swizzle), warnings...)
	}
	sameValues(t, "grey and alpha", swizzled(16, []byte{1, 2}, "rrrg"), 1, 1, 1, 2)
	sameValues(t, "constants", swizzled(37, []byte{1, 2, 3, 4}, "a0r1"), 4, 0, 1, 255)
	sameValues(t, "float", swizzled(100, encode(float32(3)), "10rr"), 1, 0, 3, 3)
	sameValues(t, "BC4", swizzled(139, []byte{9, 7: 0}, "rrr1"), 9, 9, 9, 255)
	sameValues(t, "invalid", swizzled(9, []byte{1}, "rxyz", "not valid"), 1)
	if bc5, bc1 := swizzled(141, counting(16), "rg01"), swizzled(133, counting(8), "rgb1"); bc5.Format != BC5 || bc1.Format != BC1Opaque {
		t.Errorf("swizzles that need no work gave formats %d and %d", bc5.Format, bc1.Format)
	}
}

func TestPremultipliedKTX2IsNoted(t *testing.T) {
	sameValues(t, "texel", read(t, ktx2Of(37, 1, 1, counting(4)).with(func(s *ktx2Spec) { s.flags = 1 }), "premultiplied"), 0, 1, 2, 3)
}

func TestUnsupportedKTX2IsRefusedByName(t *testing.T) {
	for name, edit := range map[string]func(*ktx2Spec){
		"other than ETC1S": func(s *ktx2Spec) { s.Format, s.model = 0, modelXUASTC },
		"ASTC":             func(s *ktx2Spec) { s.Format = 158 },
		"ETC2":             func(s *ktx2Spec) { s.Format = 147 },
		"integer":          func(s *ktx2Spec) { s.Format = 41 },
		"3D":               func(s *ktx2Spec) { s.Depth = 2 },
		"scheme 9":         func(s *ktx2Spec) { s.Scheme = 9 },
	} {
		refuse(t, ktx2Of(9, 1, 1, []byte{1}).with(edit), ErrUnsupported, name)
	}
}

func TestBrokenKTX2IsRefusedByCause(t *testing.T) {
	good := ktx2Of(9, 2, 2, counting(4))
	refuse(t, good.with(func(s *ktx2Spec) { s.Levels = math.MaxUint32 }), ErrInvalid, "at most 2")
	refuse(t, good.with(func(s *ktx2Spec) { s.Faces = 5 }), ErrInvalid, "face count")
	refuse(t, good.with(func(s *ktx2Spec) { s.Width = 3 }), ErrInvalid, "level 0: its length is given as 4")
	wrapped := good.bytes()
	copy(wrapped[ktx2HeaderBytes:], encode(uint64(math.MaxUint64)))
	refuse(t, wrapped, ErrInvalid, "out of range")
}

func TestASupercompressedLevelMustHoldExactlyItsTexels(t *testing.T) {
	for _, scheme := range []uint32{schemeZstandard, schemeZlib} {
		claiming := func(side uint32, level []byte) []byte {
			return ktx2Of(9, side, side, level).with(func(s *ktx2Spec) { s.Scheme, s.claimedLength = scheme, uint64(side*side) })
		}
		refuse(t, claiming(4, make([]byte, 16<<20)), ErrInvalid, "holds more")
		refuse(t, claiming(4, counting(17)), ErrInvalid, "holds more")
		refuse(t, claiming(4, counting(15)), ErrInvalid, "cut short")
		refuse(t, claiming(16384, counting(16)), ErrInvalid, "cannot hold 16384x16384")
		damaged := claiming(4, counting(16))
		damaged[len(damaged)-1] ^= 1
		refuse(t, damaged, ErrInvalid, "damaged")
		sameBytes(t, "blank", read(t, claiming(1024, make([]byte, 1<<20))).Levels[0][:2], []byte{0, 0})
	}
}

func FuzzKTX2(f *testing.F) {
	mips := ktx2Of(29, 2, 2, counting(12), counting(3))
	fuzzDecode(f,
		mips.with(func(s *ktx2Spec) { s.Scheme = schemeZstandard }),
		mips.with(func(s *ktx2Spec) { s.Scheme = schemeZlib }),
		ktx2Of(109, 1, 1, counting(96)).with(func(s *ktx2Spec) { s.Faces = 6 }),
		ktx2Of(142, 3, 3, counting(16)).withKeys("KTXorientation\x00lu", "KTXswizzle\x00gr01"))
}
