package texfile

import (
	"errors"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

const (
	identityEntries = "0 0 0\n1 0 0\n0 1 0\n1 1 0\n0 0 1\n1 0 1\n0 1 1\n1 1 1\n"
	identityCube    = "LUT_3D_SIZE 2\n" + identityEntries
)

func TestACubeFileIsReadAsGradersSaveIt(t *testing.T) {
	want := NewLUT(2)
	for i := range 8 {
		want.AppendEntry([3]float32{float32(i & 1), float32(i >> 1 & 1), float32(i >> 2)})
	}
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(identityCube)
	for name, text := range map[string]string{
		"clean":            identityCube,
		"CRLF":             strings.ReplaceAll(identityCube, "\n", "\r\n"),
		"CR":               strings.ReplaceAll(identityCube, "\n", "\r"),
		"tabs":             strings.ReplaceAll(identityCube, " ", " \t"),
		"no last line end": strings.TrimSpace(identityCube),
		"byte order mark":  "\ufeff" + identityCube,
		"UTF-16":           utf16,
		"exponents":        "LUT_3D_SIZE 2\n" + strings.ReplaceAll(identityEntries, "1", "+1.0e0"),
		"a header":         "# Caf\xe9\nTITLE \"Take #2\"\n\nLUT_3D_SIZE 2 # small\nDOMAIN_MIN 0 0 0\nDOMAIN_MAX 1.0 1.0 1.0\n\n" + identityEntries + "\n# end\n",
		"an input range":   "LUT_3D_INPUT_RANGE 0 1\n" + identityCube,
	} {
		if got, err := decodeLUT(strings.NewReader(text)); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, %v", name, got, err)
		}
	}
}

func TestABrokenCubeFileIsRefusedWithItsLine(t *testing.T) {
	for text, want := range map[string]string{
		"":                                  "line 1: .*without a LUT_3D_SIZE",
		identityEntries:                     "line 1: .*where a keyword",
		"LUT_3D_SIZE 257":                   "line 1: .*from 2 to 256",
		"LUT_3D_SIZE 2.5":                   "line 1: .*whole number",
		"LUT_3D_SIZE 256\r\n0 0 0\r\n":      "line 2: .*16777215 entries short",
		"LUT_3D_SIZE 2\n\n0 0\n":            "line 3: .*should have 3 numbers",
		"LUT_3D_SIZE 2\n0 nan 0\n":          "line 2: .*not a finite number",
		"LUT_3D_SIZE 2\n0,5 0 0\n":          "line 2: .*not a finite number",
		"LUT_3D_SIZE 2\n" + identityCube:    "line 2: .*second",
		identityCube + "1 1 1":              "line 10: .*beyond the last entry",
		"DOMAIN_MIN 0 1 0\n" + identityCube: "line 1: .*empty",
		"#\nLUT_1D_SIZE 2":                  "line 2: .*only plain 3D",
		"#\n" + strings.Repeat("x", 1<<17):  "line 2: .*too long",
	} {
		_, err := decodeLUT(strings.NewReader(text))
		line, cause, _ := strings.Cut(want, ".*")
		if !errors.Is(err, ErrInvalid) && !errors.Is(err, ErrUnsupported) || !strings.HasPrefix(err.Error(), line) || !strings.Contains(err.Error(), cause) {
			t.Errorf("%.40q: got %v, want %s", text, err, want)
		}
	}
}
