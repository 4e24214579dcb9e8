package texfile

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/plateau/plateau/internal/half"
)

// MaxLUTSide is the most entries along a side of a grading table, in the .cube format and on every device.
const MaxLUTSide = 256

// A Domain is the least and the greatest input of a grading table, for each of red, green and blue.
type Domain [2][3]float32

// NewLUT returns an empty grading table from 0 to 1. Red runs across it, green down it, and blue through its layers.
func NewLUT(side int) *Image {
	return &Image{Format: RGBA16F, Space: Linear, Width: side, Height: side, Layers: side, Levels: [][]byte{nil}, Domain: Domain{1: {1, 1, 1}}}
}

// AppendEntry adds the next entry to a grading table.
func (i *Image) AppendEntry(color [3]float32) {
	for _, c := range [...]float32{color[0], color[1], color[2], 1} {
		i.Levels[0] = binary.LittleEndian.AppendUint16(i.Levels[0], half.From(min(max(c, -half.Max), half.Max)))
	}
}

// ReadLUT reads a three-dimensional grading table from a .cube file.
func ReadLUT(fsys fs.FS, name string) (*Image, error) {
	if _, err := statRegular(fsys, name); err != nil {
		return nil, err
	}
	file, err := fsys.Open(name)
	if err != nil {
		return nil, withoutPath(err)
	}
	defer file.Close()
	return decodeLUT(file)
}

func decodeLUT(file io.Reader) (*Image, error) {
	lines := bufio.NewScanner(transform.NewReader(file, unicode.BOMOverride(transform.Nop)))
	lines.Split(scanLine)
	p, number := cubeParser{domain: Domain{1: {1, 1, 1}}}, 1
	for ; lines.Scan(); number++ {
		text, _, _ := strings.Cut(lines.Text(), "#")
		if err := p.parse(strings.Fields(text), number); err != nil {
			return nil, fmt.Errorf("line %d: %w", number, err)
		}
	}
	switch err := lines.Err(); {
	case errors.Is(err, bufio.ErrTooLong):
		return nil, fmt.Errorf("line %d: %w", number, invalidf("it is too long for a .cube file"))
	case err != nil:
		return nil, withoutPath(err)
	case p.table == nil:
		return nil, fmt.Errorf("line %d: %w", max(number-1, 1), invalidf("the file ends without a LUT_3D_SIZE"))
	case p.left > 0:
		return nil, fmt.Errorf("line %d: %w", number-1, invalidf("the file ends %d entries short of a table of side %d", p.left, p.table.Width))
	}
	for i, least := range p.domain[0] {
		if span := p.domain[1][i] - least; !(span > 1e-20 && span <= math.MaxFloat32) {
			return nil, fmt.Errorf("line %d: %w", p.domainLine, invalidf("the domain from %v to %v is empty or too wide", p.domain[0], p.domain[1]))
		}
	}
	p.table.Domain = p.domain
	return p.table, nil
}

// scanLine is bufio.ScanLines, with the lone carriage return that the format's older writers end a line with.
func scanLine(data []byte, atEnd bool) (advance int, line []byte, err error) {
	if i := bytes.IndexAny(data, "\r\n"); i >= 0 && i+1 < len(data) && data[i] == '\r' && data[i+1] != '\n' {
		return i + 1, data[:i], nil
	}
	return bufio.ScanLines(data, atEnd)
}

type cubeParser struct {
	table      *Image
	left       int // entries
	domain     Domain
	domainLine int
}

func (p *cubeParser) parse(words []string, line int) error {
	if len(words) == 0 {
		return nil
	}
	switch keyword, values := strings.ToUpper(words[0]), words[1:]; {
	case strings.HasPrefix(keyword, "TITLE"):
		return nil
	case keyword == "LUT_3D_SIZE":
		return p.parseSize(values)
	case keyword == "DOMAIN_MIN":
		p.domainLine = line
		return parseNumbers(values, p.domain[0][:])
	case keyword == "DOMAIN_MAX":
		p.domainLine = line
		return parseNumbers(values, p.domain[1][:])
	case keyword == "LUT_3D_INPUT_RANGE":
		var ends [2]float32
		err := parseNumbers(values, ends[:])
		p.domain, p.domainLine = Domain{{ends[0], ends[0], ends[0]}, {ends[1], ends[1], ends[1]}}, line
		return err
	case strings.HasPrefix(keyword, "LUT_"):
		return fmt.Errorf("%w: it has %.40q, and only plain 3D tables are read", ErrUnsupported, words[0])
	case p.table == nil:
		return invalidf("it has %.40q where a keyword such as LUT_3D_SIZE should be", words[0])
	}
	var color [3]float32
	if err := parseNumbers(words, color[:]); err != nil {
		return err
	}
	if p.left--; p.left < 0 {
		return invalidf("it is beyond the last entry of a table of side %d", p.table.Width)
	}
	p.table.AppendEntry(color)
	return nil
}

func (p *cubeParser) parseSize(values []string) error {
	side, err := strconv.Atoi(strings.Join(values, " "))
	switch {
	case p.table != nil:
		return invalidf("it is a second LUT_3D_SIZE")
	case err != nil || side < 2 || side > MaxLUTSide:
		return invalidf("LUT_3D_SIZE must be a whole number from 2 to %d", MaxLUTSide)
	}
	p.table, p.left = NewLUT(side), side*side*side
	return nil
}

func parseNumbers(words []string, numbers []float32) error {
	if len(words) != len(numbers) {
		return invalidf("it should have %d numbers, and has %d", len(numbers), len(words))
	}
	for i, word := range words {
		x, err := strconv.ParseFloat(word, 32)
		if err != nil || math.IsNaN(x) || math.IsInf(x, 0) {
			return invalidf("%.40q is not a finite number", word)
		}
		numbers[i] = float32(x)
	}
	return nil
}
