package draco

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
)

const plenty = 1 << 30

func readFile(t testing.TB, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// samples returns the streams that testdata/make.js wrote.
func samples(t testing.TB) (streams [][]byte) {
	names, _ := filepath.Glob("testdata/*.drc")
	if len(names) == 0 {
		t.Fatal("there are no samples")
	}
	for _, name := range names {
		streams = append(streams, readFile(t, name))
	}
	return streams
}

// The digests cover the numbering of points, and every bit of joints, colours, weights and tangents.
func TestSamplesDecodeToTheBytesThatGooglesDecoderGives(t *testing.T) {
	for line := range strings.Lines(string(readFile(t, "testdata/digests.txt"))) {
		name, want, _ := strings.Cut(strings.TrimSpace(line), " ")
		m, err := Decode(t.Context(), readFile(t, "testdata/"+name), plenty)
		if err != nil {
			t.Errorf("%s: %v", name, err)
			continue
		}
		all, _ := binary.Append(nil, binary.LittleEndian, m.Indices)
		slices.SortFunc(m.Attributes, func(a, b Attribute) int { return a.ID - b.ID })
		for _, a := range m.Attributes {
			all = append(all, a.Data...)
		}
		if got := fmt.Sprintf("%x", sha256.Sum256(all)); got != want {
			t.Errorf("%s has the digest %s, want %s", name, got, want)
		}
	}
}

// Encoders write these only when asked to, so the stream is made by hand.
func TestEntropyCodedIndicesAndPlainIntegers(t *testing.T) {
	data := []byte("DRACO\x02\x02\x01\x00\x00\x00" +
		"\x01\x03\x00" + // a triangle, three points, entropy-coded indices
		"\x00\x04\x0b\x01\x40\x01\x00" + "\xdc\x00" + // each of three bits: +2, -1, -1
		"\x01\x01\x04\x01\x01\x00\x07\x01" + // one attribute of signed bytes, stored as integers
		"\xfe\x00\x01\x02\x03\x08") // not predicted, a byte each
	m, err := Decode(t.Context(), data, plenty)
	if err != nil {
		t.Fatal(err)
	}
	a := m.Attributes[0]
	if !slices.Equal(m.Indices, []uint32{2, 1, 0}) || a.ID != 7 || a.Number(0) != 1 || a.Number(1) != -2 || a.Number(2) != 4 {
		t.Errorf("got %+v", m)
	}
}

// decodeAnything requires a sound mesh, or an error of one line with a position.
func decodeAnything(t testing.TB, data []byte) error {
	const limit = 16 << 20
	m, err := Decode(context.Background(), data, limit)
	if err != nil {
		if !strings.HasPrefix(err.Error(), "byte ") || strings.Contains(err.Error(), "\n") {
			t.Fatalf("the error is %q", err)
		}
		return err
	}
	if len(m.Indices)%3 != 0 || m.Bytes() > limit || len(m.Indices) > 0 && int(slices.Max(m.Indices)) >= m.Points {
		t.Fatalf("%d indices do not fit %d points, or %d bytes are too many", len(m.Indices), m.Points, m.Bytes())
	}
	for _, a := range m.Attributes {
		if len(a.Data) != m.Points*a.Components*a.Type.Size() {
			t.Fatalf("attribute %d has %d bytes for %d points", a.ID, len(a.Data), m.Points)
		}
	}
	return nil
}

func TestDamagedStreamsGiveASoundMeshOrAnError(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, whole := range samples(t) {
		for range 200 {
			data := bytes.Clone(whole)
			for range 1 + random.IntN(3) {
				data[random.IntN(1+random.IntN(len(data)))] ^= 1 << random.IntN(8)
			}
			_ = decodeAnything(t, data)
		}
		for range 30 {
			if size := random.IntN(len(whole)); decodeAnything(t, whole[:size]) == nil {
				t.Fatalf("%d of %d bytes decoded", size, len(whole))
			}
		}
	}
}

func FuzzDecode(f *testing.F) {
	for _, data := range samples(f) {
		f.Add(data)
	}
	random := rand.New(rand.NewPCG(8, 9))
	for range 40 {
		f.Add(randomSurface(random))
	}
	f.Fuzz(func(t *testing.T, data []byte) { _ = decodeAnything(t, data) })
}

func TestOtherKindsOfStreamAreNamed(t *testing.T) {
	for header, want := range map[string]string{
		"DRACO\x02\x03\x00\x01\x00\x00": "byte 11: a point cloud is not supported",
		"DRACO\x01\x03\x01\x01\x00\x00": "byte 11: bitstream version 1.3 is not supported",
	} {
		if _, err := Decode(t.Context(), []byte(header), plenty); !errors.Is(err, ErrUnsupported) || err.Error() != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestDecodeAllocatesNoMoreThanItsLimit(t *testing.T) {
	huge := []byte("DRACO\x02\x02\x01\x00\x00\x00\xff\xff\xff\x7f\x03\x00") // 268 million triangles
	for _, data := range [][]byte{huge, readFile(t, "testdata/valence.drc")} {
		for _, limit := range []uint64{0, 100 << 10, 200 << 10} {
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			_, err := Decode(t.Context(), data, int64(limit))
			runtime.ReadMemStats(&after)
			const slack = 32 << 10 // The runtime rounds sizes up.
			if used := after.TotalAlloc - before.TotalAlloc; !errors.Is(err, ErrLimit) || used > limit+slack {
				t.Errorf("with a limit of %d it allocated %d bytes, and gave %v", limit, used, err)
			}
		}
	}
}

// A countdown is a context that is cancelled once it has been asked so many times.
type countdown struct {
	context.Context
	left int
}

func (c *countdown) Err() error {
	if c.left--; c.left < 0 {
		return context.Canceled
	}
	return nil
}

func TestDecodeStopsWhereverItIsCancelled(t *testing.T) {
	data := readFile(t, "testdata/speed0.drc")
	for asked := 0; ; asked++ {
		ctx := &countdown{t.Context(), asked}
		_, err := Decode(ctx, data, plenty)
		if err == nil && ctx.left == 0 && asked > 20 {
			return
		}
		if !errors.Is(err, context.Canceled) || ctx.left != -1 {
			t.Fatalf("cancelled at check %d, it gave %v after %d more", asked, err, -1-ctx.left)
		}
	}
}
