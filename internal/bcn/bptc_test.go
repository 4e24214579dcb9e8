package bcn

import (
	"encoding/binary"
	"hash/crc32"
	"math/rand/v2"
	"slices"
	"testing"
)

// The checksums below are of what lavapipe samples from a 512x512 texture of these blocks, which
// reach every mode and partition many times.
const side = 512

func randomBlocks() [][]byte {
	data := make([]byte, side*side)
	_, _ = rand.NewChaCha8([32]byte{}).Read(data) // never fails
	return slices.Collect(slices.Chunk(data, 16))
}

func rowOrder(block, texel int) int {
	return (block/(side/4)*4+texel/4)*side + block%(side/4)*4 + texel%4
}

func TestBC7MatchesADriver(t *testing.T) {
	picture := make([]byte, side*side*4)
	for b, block := range randomBlocks() {
		block[0] = (block[0] | 1) << (b % 8) // each mode in turn
		for i, texel := range BC7(block) {
			copy(picture[4*rowOrder(b, i):], texel[:])
		}
	}
	if got := crc32.ChecksumIEEE(picture); got != 0x9577f3f7 {
		t.Errorf("the checksum is %#x", got)
	}
}

func TestBC6HMatchesADriver(t *testing.T) {
	for signed, want := range map[bool]uint32{false: 0x247647b2, true: 0x7e9ca9b9} {
		picture := make([]byte, side*side*6)
		for b, block := range randomBlocks() {
			for i, texel := range BC6H(block, signed) {
				for c, h := range texel {
					if h != 0x8000 { // the sign of zero is not compared
						binary.LittleEndian.PutUint16(picture[6*rowOrder(b, i)+2*c:], h)
					}
				}
			}
		}
		if got := crc32.ChecksumIEEE(picture); got != want {
			t.Errorf("signed %t: the checksum is %#x, want %#x", signed, got, want)
		}
	}
}

func TestReservedModesAreBlack(t *testing.T) {
	block := slices.Repeat([]byte{0xff}, 16)
	if got := BC6H(block, true); got != [16][3]uint16{} {
		t.Errorf("BC6H gave %v", got)
	}
	block[0] = 0
	if got := BC7(block); got != (RGBA{}) {
		t.Errorf("BC7 gave %v", got)
	}
}

func FuzzAnyBlockDecodes(f *testing.F) {
	for _, block := range randomBlocks()[:32] {
		f.Add(binary.LittleEndian.Uint64(block), binary.LittleEndian.Uint64(block[8:]))
	}
	f.Fuzz(func(t *testing.T, low, high uint64) {
		block := binary.LittleEndian.AppendUint64(binary.LittleEndian.AppendUint64(nil, low), high)
		BC1(block)
		BC2(block)
		BC3(block)
		BC7(block)
		BC6H(block, true)
		for _, v := range BC4Signed(block) {
			if v < -1 || v > 1 {
				t.Fatalf("signed BC4 gave %g", v)
			}
		}
		for _, texel := range BC6H(block, false) {
			if slices.Max(texel[:]) > 0x7bff {
				t.Fatalf("unsigned BC6H gave %#x, which is negative or not finite", texel)
			}
		}
	})
}
