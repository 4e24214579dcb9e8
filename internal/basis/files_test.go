package basis_test

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"os"
	"path"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/plateau/plateau/internal/basis"
	"github.com/plateau/plateau/internal/texfile"
)

// Offsets into a KTX2 file.
const (
	widthAt, heightAt  = 20, 24
	descriptorAt       = 48
	keysAt             = 56
	globalAt, levelsAt = 64, 80
)

func load(t testing.TB, name string) []byte {
	t.Helper()
	data, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// samples returns the name of each file, and the digest of what Binomial's transcoder makes of it.
func samples(t testing.TB) (names, digests []string) {
	for line := range strings.Lines(string(load(t, "expected.txt"))) {
		name, digest, _ := strings.Cut(strings.TrimSpace(line), " ")
		names, digests = append(names, name), append(digests, digest)
	}
	return names, digests
}

func decode(t testing.TB, data []byte) *texfile.Image {
	t.Helper()
	lent := bytes.Clone(data)
	img, err := texfile.Decode(lent, texfile.Limits{})
	if err != nil {
		t.Fatal(err)
	}
	clear(lent) // spoils whatever points into the file
	return img
}

func field(data []byte, at int) int { return int(binary.LittleEndian.Uint32(data[at:])) }

// part returns what a pair of 64-bit fields, an offset and a length, points at.
func part(data []byte, at int) []byte { return data[field(data, at):][:field(data, at+8)] }

// sampled is what a device reads from an image's BC blocks.
func sampled(img *texfile.Image) *texfile.Image {
	blocks := texfile.Image{Format: img.Format, Width: img.Width, Height: img.Height, Layers: img.Layers, Levels: img.Levels}
	return blocks.Decompress()
}

func compare(a, b *texfile.Image) (decibels float64, worst int) {
	got, want, sum := slices.Concat(a.Levels...), slices.Concat(b.Levels...), 0
	for i := range want {
		miss := int(got[i]) - int(want[i])
		sum, worst = sum+miss*miss, max(worst, miss, -miss)
	}
	return 10 * math.Log10(255*255*float64(len(want))/float64(sum)), worst
}

func TestTexelsAreThoseOfBinomialsTranscoder(t *testing.T) {
	names, digests := samples(t)
	for i, name := range names {
		img := decode(t, load(t, name))
		exact := img.Decompress()
		if got := fmt.Sprintf("%x", sha256.Sum256(slices.Concat(exact.Levels...))); got != digests[i] {
			t.Errorf("%s: the digest is %s, want %s", name, got, digests[i])
		}
		if !bytes.Equal(img.Picture().Pix, exact.Levels[0][:4*img.Width*img.Height]) {
			t.Errorf("%s: the picture is not the first layer", name)
		}
		if img.Cube != strings.Contains(name, "cube") || (img.Space == texfile.Linear) != strings.Contains(name, "linear") || len(img.Warnings) > 0 {
			t.Errorf("%s: cube %t, space %d, warnings %q", name, img.Cube, img.Space, img.Warnings)
		}
	}
}

func TestBC7IsCloseToTheTexels(t *testing.T) {
	names, _ := samples(t)
	for _, name := range names {
		img := decode(t, load(t, name))
		got, want := sampled(img), img.Decompress()
		// Each bound is within 3 dB of the file's figure. The pictures are harsh on ETC1S, whose
		// clamped colours do not lie on a line.
		least := map[string]float64{
			"etc1s.ktx2": 35, "etc1s_large.ktx2": 50, "etc1s_alpha_odd.ktx2": 32, "etc1s_array.ktx2": 37, "etc1s_cube.ktx2": 40,
			"etc1s_video.ktx2": 30, "etc1s_grey_linear.ktx2": 40, "uastc.ktx2": 45, "uastc_odd.ktx2": 53, "uastc_array.ktx2": 43,
			"uastc_cube.ktx2": 54, "uastc_grey_linear.ktx2": 47, "uastc_modes.ktx2": 46,
		}[path.Base(name)]
		decibels, worst := compare(got, want)
		t.Logf("%s: %.1f dB, and off by at most %d", name, decibels, worst)
		if img.Format != texfile.BC7 || least == 0 || decibels < least {
			t.Errorf("%s: format %d has %.1f dB, want BC7 with %v", name, img.Format, decibels, least)
		}
		// Between unequal ends UASTC and BC7 round differently, so UASTC is held to this only where it is opaque.
		texels, keepsExtremes := slices.Concat(got.Levels...), strings.Contains(name, "etc1s") || img.Picture().Opaque()
		for i, v := range slices.Concat(want.Levels...) {
			if keepsExtremes && i%4 == 3 && (v == 0 || v == 255) && texels[i] != v {
				t.Errorf("%s: an alpha of %d became %d", name, v, texels[i])
				break
			}
		}
	}
}

// withChannels relabels the samples of a file's format descriptor.
func withChannels(data []byte, transfer byte, channels ...byte) []byte {
	data = bytes.Clone(data)
	descriptor := data[field(data, descriptorAt):]
	descriptor[14] = transfer
	for i, channel := range channels {
		descriptor[31+16*i] = channel
	}
	return data
}

func TestTwoLinearChannelsBecomeRedAndGreen(t *testing.T) {
	const linear, srgb = 1, 2
	for _, c := range []struct {
		name     string
		channels []byte
		green    int
	}{
		{"etc1s_grey_linear.ktx2", []byte{3, 4}, 3}, // RRR and GGG
		{"uastc_grey_linear.ktx2", []byte{5}, 3},    // RRRG
		{"uastc_odd.ktx2", []byte{6}, 1},            // RG
	} {
		data := load(t, c.name)
		stored := slices.Concat(decode(t, data).Decompress().Levels...)
		var want []byte
		for texel := range slices.Chunk(stored, 4) {
			want = append(want, texel[0], texel[c.green])
		}
		img := decode(t, withChannels(data, linear, c.channels...))
		if img.Format != texfile.BC5 || !bytes.Equal(slices.Concat(img.Decompress().Levels...), want) {
			t.Fatalf("%s: format %d does not hold the two channels", c.name, img.Format)
		}
		if decibels, worst := compare(sampled(img), img.Decompress()); decibels < 33 || worst > 255/14+1 {
			t.Errorf("%s: BC5 has %.1f dB, and is off by %d", c.name, decibels, worst)
		}
		img = decode(t, withChannels(data, srgb, c.channels...))
		if img.Format != texfile.BC7 || !bytes.Equal(slices.Concat(img.Decompress().Levels...), stored) {
			t.Errorf("%s: in sRGB it has format %d, or other texels than were stored", c.name, img.Format)
		}
	}
}

func withKey(data []byte, key, value string) []byte {
	entry := key + "\x00" + value + "\x00"
	out := append(binary.LittleEndian.AppendUint32(bytes.Clone(data), uint32(len(entry))), entry...)
	binary.LittleEndian.PutUint32(out[keysAt:], uint32(len(data)))
	binary.LittleEndian.PutUint32(out[keysAt+4:], uint32(len(out)-len(data)))
	return out
}

func TestOrientationAndSwizzleApply(t *testing.T) {
	data := load(t, "uastc_odd.ktx2")
	plain, flipped := decode(t, data).Picture(), decode(t, withKey(data, "KTXorientation", "ru")).Picture()
	for y := range 31 {
		if !bytes.Equal(plain.Pix[y*plain.Stride:][:plain.Stride], flipped.Pix[(30-y)*plain.Stride:][:plain.Stride]) {
			t.Fatalf("row %d was not flipped", y)
		}
	}
	if got := decode(t, withKey(data, "KTXswizzle", "bgra")).Picture().Pix; got[0] != plain.Pix[2] || got[1] != plain.Pix[1] {
		t.Errorf("the swizzle made %v of %v", got[:4], plain.Pix[:4])
	}
	if img := decode(t, withKey(withChannels(data, 1, 4), "KTXswizzle", "rrr1")); img.Format != texfile.BC7 {
		t.Errorf("a swizzle that restates RRR gave format %d", img.Format)
	}
}

func TestOneLevelCanBeTranscodedAlone(t *testing.T) {
	for _, name := range []string{"etc1s_array.ktx2", "uastc_array.ktx2"} {
		data := load(t, name)
		whole := decode(t, data)
		var transcoder basis.Transcoder
		var err error
		if global := part(data, globalAt); len(global) > 0 {
			if transcoder.Codebooks, err = basis.ReadCodebooks(global, len(whole.Levels)*whole.Layers); err != nil {
				t.Fatal(err)
			}
		}
		level := basis.Level{Number: 1, Layers: whole.Layers, Data: part(data, levelsAt+24)}
		level.Width, level.Height = whole.LevelSize(1)
		if got, err := transcoder.Transcode(t.Context(), level, basis.BC7); err != nil || !bytes.Equal(got, whole.Levels[1]) {
			t.Errorf("%s: level 1 differs (%v)", name, err)
		}
	}
}

func TestLimitsAndCancellationAreObeyed(t *testing.T) {
	done, cancel := context.WithCancel(t.Context())
	cancel()
	for _, name := range []string{"etc1s_cube.ktx2", "uastc_cube.ktx2"} {
		data := load(t, name)
		size := int64(len(slices.Concat(decode(t, data).Levels...)))
		for limits, want := range map[texfile.Limits]error{{Bytes: size}: nil, {Bytes: size - 1}: texfile.ErrLimit, {Side: 7}: texfile.ErrLimit} {
			if _, err := texfile.Decode(data, limits); !errors.Is(err, want) {
				t.Errorf("%s under %v: got %v, want %v", name, limits, err, want)
			}
		}
		if _, err := texfile.DecodeContext(done, data, texfile.Limits{}); !errors.Is(err, context.Canceled) {
			t.Errorf("%s: got %v after cancellation", name, err)
		}
	}
}

func TestABrokenFileIsRefusedByPlaceWithLittleMemory(t *testing.T) {
	put := binary.LittleEndian.PutUint32
	huge := func(data []byte) { put(data[widthAt:], 16384); put(data[heightAt:], 16384) }
	for _, c := range []struct {
		name, want string
		damage     func(data []byte)
	}{
		{"uastc_array", "KTX2 level 1: layer 2, UASTC block at 4,0: its mode", func(d []byte) { part(d, levelsAt+24)[5*16] = 0x45 }},
		{"uastc_odd", "KTX2 level 0: its length", huge},
		{"etc1s_large", "KTX2 level 0: layer 0, ETC1S colour slice: row ", huge},
		{"etc1s_large", "colour slice: it ends at byte", func(d []byte) { put(part(d, globalAt)[24:], math.MaxUint32) }},
		{"etc1s_alpha_odd", "alpha slice: row 0 of blocks: the data is cut short", func(d []byte) { put(part(d, globalAt)[36:], 1) }},
		{"etc1s_large", "KTX2 global data: it has", func(d []byte) { put(part(d, globalAt)[4:], math.MaxUint32) }},
		{"etc1s_large", "KTX2 global data: endpoints: ", func(d []byte) { part(d, globalAt)[1] = 255 }},
		{"etc1s_large", "KTX2 global data: a codebook is empty", func(d []byte) { put(part(d, globalAt), 0) }},
		{"etc1s_large", "KTX2 level 1: it overlaps", func(d []byte) { copy(d[levelsAt+24:], d[levelsAt:][:24]) }},
	} {
		data := load(t, c.name+".ktx2")
		c.damage(data)
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := texfile.Decode(data, texfile.Limits{})
		runtime.ReadMemStats(&after)
		if !errors.Is(err, texfile.ErrInvalid) || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
		if allocated := after.TotalAlloc - before.TotalAlloc; allocated > 4<<20 {
			t.Errorf("%s: allocated %d bytes first", c.want, allocated)
		}
	}
}
