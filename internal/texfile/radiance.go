package texfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"

	"github.com/plateau/plateau/internal/half"
)

// A radianceFile is scanlines of 8-bit red, green and blue that share an 8-bit exponent.
type radianceFile struct {
	image Image // without its levels
	body  []byte
	gain  [3]float64 // undoes the exposure and colour correction that the header records

	scanlines, scanlineTexels int
	// Where texels land in the image, in texels: the first, and the steps along and between scanlines.
	origin, texelStep, scanlineStep int
}

func planRadiance(data []byte, l Limits) (plan, error) {
	f := &radianceFile{image: Image{Format: RGBA16F, Space: Linear, Layers: 1}, body: data, gain: [3]float64{1, 1, 1}}
	for {
		line, rest, whole := bytes.Cut(f.body, []byte{'\n'})
		if !whole {
			return plan{}, invalidf("Radiance header: the file is cut short before the end of a size line such as -Y 512 +X 1024")
		}
		f.body, line = rest, bytes.TrimSpace(line)
		if len(line) > 2 && (line[0] == '-' || line[0] == '+') && (line[1] == 'X' || line[1] == 'Y') {
			if err := f.readSize(line, l); err != nil {
				return plan{}, err
			}
			break
		}
		if err := f.readVariable(line); err != nil {
			return plan{}, err
		}
	}
	width, height := int64(f.image.Width), int64(f.image.Height)
	if len(f.body) < 4*f.scanlines {
		return plan{}, tooShortForSize("Radiance header", width, height, int64(len(f.body)))
	}
	decodedBytes := width * height * 8
	if err := l.checkBytes("Radiance header", decodedBytes); err != nil {
		return plan{}, err
	}
	return plan{decodedBytes: decodedBytes, decode: f.decode}, nil
}

func (f *radianceFile) readVariable(line []byte) error {
	name, value, _ := bytes.Cut(line, []byte{'='})
	value = bytes.TrimSpace(value)
	switch name := string(bytes.TrimSpace(name)); name {
	case "FORMAT":
		if !bytes.EqualFold(value, []byte("32-bit_rle_rgbe")) {
			return unsupportedf("Radiance header: FORMAT %.32q is not supported; save it as RGBE", value)
		}
	case "EXPOSURE", "COLORCORR":
		factors := strings.Fields(string(value[:min(len(value), 256)]))
		if name == "EXPOSURE" && len(factors) == 1 {
			factors = append(factors, factors[0], factors[0])
		}
		gain, valid := f.gain, len(factors) == 3
		for c := 0; c < 3 && valid; c++ {
			factor, err := strconv.ParseFloat(factors[c], 64)
			gain[c] /= factor
			valid = err == nil && gain[c] > 1e-30 && gain[c] < 1e30
		}
		if valid {
			f.gain = gain
		} else if len(f.image.Warnings) == 0 { // one is enough, however long the header
			f.image.warnf("Radiance header: %s %.32q is not a positive factor and was ignored", name, value)
		}
	}
	return nil
}

// readSize reads a line such as "-Y 512 +X 1024": the axis between scanlines, then the axis
// along them. +X is rightwards and +Y is upwards.
func (f *radianceFile) readSize(line []byte, l Limits) error {
	var axes [2]string
	var counts [2]int64
	_, err := fmt.Sscanf(string(line[:min(len(line), 256)]), "%2s%d %2s%d", &axes[0], &counts[0], &axes[1], &counts[1])
	x := 1
	if strings.HasSuffix(axes[0], "X") {
		x = 0
	}
	y := 1 - x
	if err != nil || axes[x] != "+X" && axes[x] != "-X" || axes[y] != "+Y" && axes[y] != "-Y" {
		return invalidf("Radiance header: %.40q is not a size such as -Y 512 +X 1024", line)
	}
	if err := l.checkSide("Radiance header", counts[x], counts[y]); err != nil {
		return err
	}
	width, height := int(counts[x]), int(counts[y])
	var steps [2]int
	steps[x], steps[y] = 1, width
	if axes[x] == "-X" {
		f.origin, steps[x] = width-1, -1
	}
	if axes[y] == "+Y" {
		f.origin, steps[y] = f.origin+(height-1)*width, -width
	}
	f.image.Width, f.image.Height = width, height
	f.scanlines, f.scanlineTexels = int(counts[0]), int(counts[1])
	f.scanlineStep, f.texelStep = steps[0], steps[1]
	return nil
}

// decode reads the scanlines twice. The first pass finds the scale, and proves that the file
// holds all it claims before the image is allocated.
func (f *radianceFile) decode() (*Image, error) {
	var units [256][3]float64 // the value of 1, by exponent and channel; exponent 0 is black
	for exponent := 1; exponent < len(units); exponent++ {
		for c, gain := range f.gain {
			units[exponent][c] = math.Ldexp(gain, exponent-(128+8))
		}
	}
	var peak float64
	err := f.eachScanline(func(_ int, texels [][4]byte) {
		for _, texel := range texels {
			for c, unit := range &units[texel[3]] {
				if v := float64(texel[c]) * unit; v > peak {
					peak = v
				}
			}
		}
	})
	if err != nil {
		return nil, err
	}
	img := f.image // a copy, so that the result does not keep the file alive
	img.Scale = scaleFor(peak)
	var scaled [256][3]float32
	for exponent := range units {
		for c, unit := range units[exponent] {
			scaled[exponent][c] = float32(min(unit/float64(img.scale()), half.Max))
		}
	}
	out := make([]byte, img.Format.LayerBytes(img.Width, img.Height))
	img.Levels = [][]byte{out}
	return &img, f.eachScanline(func(scanline int, texels [][4]byte) {
		at := f.origin + scanline*f.scanlineStep
		for _, t := range texels {
			unit := &scaled[t[3]]
			putHalves(out[8*at:], half.From(float32(t[0])*unit[0]), half.From(float32(t[1])*unit[1]), half.From(float32(t[2])*unit[2]), half.One)
			at += f.texelStep
		}
	})
}

func (f *radianceFile) eachScanline(visit func(scanline int, texels [][4]byte)) error {
	texels := make([][4]byte, f.scanlineTexels)
	rest := f.body
	for scanline := range f.scanlines {
		var err error
		// The first texel of a flat scanline is never 2, 2 and a small blue: it would not be normalised.
		if len(texels) < 0x8000 && len(rest) >= 4 && rest[0] == 2 && rest[1] == 2 && rest[2] < 0x80 {
			rest, err = readPlanarScanline(texels, rest)
		} else {
			rest, err = readFlatScanline(texels, rest, scanline > 0)
		}
		if errors.Is(err, io.ErrUnexpectedEOF) {
			return invalidf("Radiance scanline %d of %d: the file is cut short", scanline, f.scanlines)
		}
		if err != nil {
			return invalidf("Radiance scanline %d: %v", scanline, err)
		}
		visit(scanline, texels)
	}
	return nil
}

var errRunLength = errors.New("a run does not fit the scanline")

// readPlanarScanline reads the newer encoding, in which each channel has its own runs.
func readPlanarScanline(texels [][4]byte, src []byte) (rest []byte, err error) {
	if length := int(src[2])<<8 | int(src[3]); length != len(texels) {
		return nil, fmt.Errorf("it has %d texels, not the header's %d", length, len(texels))
	}
	src = src[4:]
	for c := range 4 {
		for left := texels; len(left) > 0; {
			if len(src) < 2 {
				return nil, io.ErrUnexpectedEOF
			}
			count, stride, storedBytes := int(src[0]), 1, int(src[0])
			if count > 128 {
				count, stride, storedBytes = count-128, 0, 1
			}
			if count > len(left) {
				return nil, errRunLength
			}
			if 1+storedBytes > len(src) {
				return nil, io.ErrUnexpectedEOF
			}
			for i := range count {
				left[i][c] = src[1+i*stride]
			}
			left, src = left[count:], src[1+storedBytes:]
		}
	}
	return src, nil
}

// readFlatScanline reads whole texels. Among them, the older encoding puts 1, 1, 1, n to repeat
// the last texel n times, and each further such marker gives the count's next byte. Where
// continues is set, texels still holds the scanline before, whose end a first marker repeats.
func readFlatScanline(texels [][4]byte, src []byte, continues bool) (rest []byte, err error) {
	last, shift := texels[len(texels)-1], 0
	for at := 0; at < len(texels); src = src[4:] {
		if len(src) < 4 {
			return nil, io.ErrUnexpectedEOF
		}
		if src[0] != 1 || src[1] != 1 || src[2] != 1 {
			last, shift = [4]byte(src), 0
			texels[at] = last
			at++
			continue
		}
		count := int(src[3]) << shift
		if at == 0 && !continues || shift > 16 || count > len(texels)-at {
			return nil, errRunLength
		}
		for range count {
			texels[at] = last
			at++
		}
		shift += 8
	}
	return src, nil
}
