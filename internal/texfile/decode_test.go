package texfile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"image"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/plateau/plateau/internal/half"
)

// encode lays values out little-endian, one after another.
func encode(values ...any) (out []byte) {
	for _, v := range values {
		var err error
		if out, err = binary.Append(out, binary.LittleEndian, v); err != nil {
			panic(err)
		}
	}
	return out
}

// counting returns bytes that differ from their neighbours.
func counting(n int) []byte {
	out := make([]byte, n)
	for i := range out {
		out[i] = byte(i % 251)
	}
	return out
}

// checkShape checks what holds for every image that was read from data.
func checkShape(t *testing.T, img *Image, data []byte) {
	t.Helper()
	var total int64
	for level, texels := range img.Levels {
		if want := img.Format.LayerBytes(img.LevelSize(level)) * img.Layers; len(texels) != want {
			t.Fatalf("level %d has %d bytes, want %d", level, len(texels), want)
		}
		total += int64(len(texels))
	}
	if measured, err := Measure(data, Limits{}); measured != total || total == 0 {
		t.Fatalf("measured %d bytes (%v), but decoded %d", measured, err, total)
	}
	if len(img.Levels) > fullChain(img.Width, img.Height) || img.Cube && (img.Layers != 6 || img.Width != img.Height) {
		t.Fatalf("%dx%d has %d levels and %d layers, cube %t", img.Width, img.Height, len(img.Levels), img.Layers, img.Cube)
	}
}

// read decodes data, which must give one warning with each of the texts and no other.
func read(t *testing.T, data []byte, warnings ...string) *Image {
	t.Helper()
	lent := bytes.Clone(data)
	img, err := Decode(lent, Limits{})
	if err != nil {
		t.Fatal(err)
	}
	if !bytes.Equal(lent, data) {
		t.Fatal("the file's bytes were changed")
	}
	clear(lent) // spoils any level that points into the file
	checkShape(t, img, data)
	if !slices.EqualFunc(img.Warnings, warnings, strings.Contains) {
		t.Fatalf("the warnings are %q, want %q", img.Warnings, warnings)
	}
	return img
}

// refuse checks that data is refused for the given cause, without a large allocation.
func refuse(t *testing.T, data []byte, kind error, cause string) {
	t.Helper()
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	img, err := Decode(data, Limits{})
	runtime.ReadMemStats(&after)
	if img != nil || !errors.Is(err, kind) || !strings.Contains(err.Error(), cause) || strings.Contains(err.Error(), kind.Error()) {
		t.Errorf("got %v, want %v with %q", err, kind, cause)
	}
	if allocated := after.TotalAlloc - before.TotalAlloc; allocated > 2<<20 {
		t.Errorf("%s: allocated %d bytes first", cause, allocated)
	}
}

func sameBytes(t *testing.T, what string, got, want []byte) {
	t.Helper()
	if !bytes.Equal(got, want) {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

// values returns mip 0: bytes as they are, and half floats as their values.
func values(img *Image) (out []float32) {
	for i, b := range img.Levels[0] {
		if img.Format != RGBA16F {
			out = append(out, float32(b))
		} else if i%2 == 0 {
			out = append(out, half.Float(binary.LittleEndian.Uint16(img.Levels[0][i:])))
		}
	}
	return out
}

func sameValues(t *testing.T, what string, img *Image, want ...float32) {
	t.Helper()
	if got := values(img); !slices.Equal(got, want) {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func fileOfEachKind() map[string][]byte {
	img := &image.NRGBA{Pix: counting(8 * 8 * 4), Stride: 8 * 4, Rect: image.Rect(0, 0, 8, 8)}
	return map[string][]byte{
		"png":  pngFile(img),
		"jpeg": jpegFile(img),
		"webp": lossyWebP,
		"dds":  encode(ddsOf(8, 8, 1, fourCC("DXT5")), counting(64)),
		"ktx2": ktx2Of(37, 8, 8, img.Pix).bytes(),
		"hdr":  hdrFile("", "-Y 8 +X 8", img.Pix...),
	}
}

func TestKindIsToldByTheBytes(t *testing.T) {
	for kind, data := range fileOfEachKind() {
		if img := read(t, data); Sniff(data) != kind || img.Width != 8 || img.Height != 8 {
			t.Errorf("%s was read as a %dx%d %q", kind, img.Width, img.Height, Sniff(data))
		}
	}
}

func TestAFileCutAnywhereIsNamedAsCutShort(t *testing.T) {
	for kind, data := range fileOfEachKind() {
		for length := 1; length < len(data); length++ {
			if _, err := Decode(data[:length], Limits{}); !errors.Is(err, ErrInvalid) || !strings.Contains(err.Error(), "cut short") {
				t.Fatalf("%s cut to %d of %d bytes: %v", kind, length, len(data), err)
			}
		}
	}
}

func TestLimitsAreExact(t *testing.T) {
	for kind, data := range fileOfEachKind() {
		size := int64(len(read(t, data).Levels[0]))
		for limits, want := range map[Limits]error{{8, size}: nil, {Side: 7}: ErrLimit, {Bytes: size - 1}: ErrLimit} {
			_, decodeErr := Decode(data, limits)
			_, measureErr := Measure(data, limits)
			if !errors.Is(decodeErr, want) || !errors.Is(measureErr, want) {
				t.Errorf("%s under %v: got %v and %v, want %v", kind, limits, decodeErr, measureErr, want)
			}
		}
	}
}

func TestOtherFilesAreNamed(t *testing.T) {
	refuse(t, nil, ErrInvalid, "empty")
	refuse(t, []byte("version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n"), ErrInvalid, "Git LFS pointer")
	refuse(t, []byte("<!DOCTYPE html>"), ErrInvalid, `starts with "<!DOCTYPE`)
	refuse(t, []byte("\x89PNG\n\x1a\n\x00\x00\x00"), ErrInvalid, "line ends")
	refuse(t, []byte("\xabKTX 11\xbb\r\n\x1a\n"), ErrUnsupported, "KTX 1")
	refuse(t, []byte("sB\x13\x00M\x00"), ErrUnsupported, "Basis")
	refuse(t, []byte("v/1\x01\x02"), ErrUnsupported, "OpenEXR")
}

// fuzzDecode checks that any file gives a sound image or a one-line error of one kind.
func fuzzDecode(f *testing.F, seeds ...[]byte) {
	for _, seed := range seeds {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		img, err := Decode(data, Limits{Side: 256, Bytes: 1 << 18})
		if err == nil {
			checkShape(t, img, data)
			img.Decompress()
			img.Picture()
			return
		}
		known := errors.Is(err, ErrInvalid) || errors.Is(err, ErrUnsupported) || errors.Is(err, ErrLimit)
		if img != nil || !known || strings.ContainsAny(err.Error(), "\r\n") {
			t.Fatalf("got %v and %q", img, err)
		}
	})
}
