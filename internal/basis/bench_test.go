//go:build unix

package basis_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"image/png"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/plateau/plateau/internal/texfile"
)

// processorTime is that of all the process's threads, which a busy machine does not stretch.
func processorTime(b *testing.B) time.Duration {
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
		b.Fatal(err)
	}
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// basisImages finds the Basis textures in a file, which may be a binary glTF.
func basisImages(data []byte) (images [][]byte) {
	for {
		at := bytes.Index(data, []byte("\xabKTX 20\xbb\r\n\x1a\n\x00\x00\x00\x00"))
		if at < 0 {
			return images
		}
		data = data[at:]
		end := binary.LittleEndian.Uint64(data[levelsAt:]) + binary.LittleEndian.Uint64(data[levelsAt+8:]) // The largest level is last.
		images, data = append(images, data[:end]), data[end:]
	}
}

// BenchmarkAgainstPNG reports the processor time for all of a file's levels to reach BC, over that for
// its largest to be decoded from PNG. It takes the shared corpus's files too, if they are there.
func BenchmarkAgainstPNG(b *testing.B) {
	const corpus = "../../../shared/corpus/"
	for _, name := range []string{
		"testdata/etc1s_large.ktx2", corpus + "textures/ktx2/color_grid_basis.ktx2",
		corpus + "textures/ktx2/color_grid_uastc_zstd.ktx2", corpus + "gltf/CesiumBalloonBasis/CesiumBalloonKTX2.glb",
	} {
		b.Run(filepath.Base(name), func(b *testing.B) {
			data, err := os.ReadFile(name)
			if err != nil {
				if _, missing := os.Stat(corpus); strings.HasPrefix(name, corpus) && errors.Is(missing, fs.ErrNotExist) {
					b.Skip("there is no corpus")
				}
				b.Fatal(err)
			}
			files, worst := [2][][]byte{basisImages(data)}, 99.0
			for _, file := range files[0] {
				img := decode(b, file)
				var encoded bytes.Buffer
				if err := png.Encode(&encoded, img.Picture()); err != nil {
					b.Fatal(err)
				}
				decibels, _ := compare(sampled(img), img.Decompress())
				files[1], worst = append(files[1], encoded.Bytes()), min(worst, decibels)
			}
			var spent [2]time.Duration
			for b.Loop() {
				for form := range files {
					start := processorTime(b)
					for _, file := range files[form] {
						if _, err := texfile.Decode(file, texfile.Limits{}); err != nil {
							b.Fatal(err)
						}
					}
					spent[form] += processorTime(b) - start
				}
			}
			b.ReportMetric(spent[0].Seconds()*1000/float64(b.N), "basis-ms")
			b.ReportMetric(float64(spent[0])/float64(spent[1]), "x-png")
			b.ReportMetric(worst, "dB")
		})
	}
}
