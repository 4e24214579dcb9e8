package basis_test

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/plateau/plateau/internal/basis"
	"github.com/plateau/plateau/internal/bcn"
	"github.com/plateau/plateau/internal/texfile"
)

// checkAnyFile requires a whole image of the measured size in both forms, or a one-line error of a known kind.
func checkAnyFile(data []byte) error {
	limits := texfile.Limits{Side: 256, Bytes: 1 << 17}
	img, err := texfile.Decode(data, limits)
	if err != nil {
		known := errors.Is(err, texfile.ErrInvalid) || errors.Is(err, texfile.ErrUnsupported) || errors.Is(err, texfile.ErrLimit)
		if img != nil || !known || strings.ContainsAny(err.Error(), "\r\n") {
			return fmt.Errorf("a bad refusal: %w", err)
		}
		return nil
	}
	if measured, _ := texfile.Measure(data, limits); measured != int64(len(slices.Concat(img.Levels...))) {
		return fmt.Errorf("it was measured as %d bytes", measured)
	}
	for _, form := range []*texfile.Image{img, img.Decompress()} {
		for level, texels := range form.Levels {
			if len(texels) != form.Layers*form.Format.LayerBytes(form.LevelSize(level)) {
				return fmt.Errorf("level %d has %d bytes in format %d", level, len(texels), form.Format)
			}
		}
	}
	return nil
}

func smallFiles(t testing.TB) (files [][]byte) {
	names, _ := samples(t)
	for _, name := range names {
		if data := load(t, name); len(data) < 4096 {
			files = append(files, data)
		}
	}
	return append(files, withChannels(load(t, "etc1s_grey_linear.ktx2"), 1, 3, 4), withChannels(load(t, "uastc_array.ktx2"), 1, 6),
		withKey(load(t, "etc1s_array.ktx2"), "KTXorientation", "lu"))
}

func FuzzBasis(f *testing.F) {
	for _, data := range smallFiles(f) {
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if err := checkAnyFile(data); err != nil {
			t.Fatal(err)
		}
	})
}

func TestADamagedFileGivesAnImageOrOneLine(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for i, file := range smallFiles(t) {
		for round := range 300 {
			data := bytes.Clone(file)
			for range 1 + random.IntN(3) {
				data[random.IntN(len(data))] ^= 1 << random.IntN(8)
			}
			if round%10 == 0 {
				data = data[:random.IntN(len(data))]
			}
			if err := checkAnyFile(data); err != nil {
				t.Fatalf("file %d, round %d: %v", i, round, err)
			}
		}
	}
}

func TestAnyUASTCBlockIsCloseInBC7AndASolidOneIsExact(t *testing.T) {
	random := rand.NewChaCha8([32]byte{})
	level, valid := basis.Level{Width: 4, Height: 4, Layers: 1, Data: make([]byte, 16)}, 0
	for round := range 10000 {
		_, _ = random.Read(level.Data)
		if round < 256 { // every value of a solid colour's red
			level.Data[0], level.Data[1] = 0x17|byte(round<<5), level.Data[1]&0xe0|byte(round>>3)
		}
		exact, exactErr := basis.Transcoder{}.Transcode(t.Context(), level, basis.RGBA8)
		block, err := basis.Transcoder{}.Transcode(t.Context(), level, basis.BC7)
		if (err == nil) != (exactErr == nil) {
			t.Fatalf("%x: got %v for BC7 and %v for RGBA8", level.Data, err, exactErr)
		}
		if err != nil {
			continue
		}
		valid++
		// Five bits can miss an end by 8, and four can miss a weight by 2 in 64.
		most := 10
		if level.Data[0]&31 == 0x17 {
			most = 0
		}
		for i, texel := range bcn.BC7(block) {
			for c, v := range texel {
				if miss := int(v) - int(exact[4*i+c]); max(miss, -miss) > most {
					t.Fatalf("%x: texel %d is %v, want %v", level.Data, i, texel, exact[4*i:][:4])
				}
			}
		}
	}
	if valid < 9000 {
		t.Errorf("only %d blocks were valid", valid)
	}
}
