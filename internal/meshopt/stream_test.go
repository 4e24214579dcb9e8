package meshopt

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"
)

// A sample is made-up data as meshoptimizer 1.3 encodes it, with what that library decodes it to.
type sample struct {
	Name string
	Stream
	Want []byte
}

func samples(t testing.TB) (all []sample) {
	t.Helper()
	text, err := os.ReadFile("testdata/streams.json")
	if err == nil {
		err = json.Unmarshal(text, &all)
	}
	if err != nil || len(all) == 0 {
		t.Fatalf("no samples: %v", err)
	}
	return all
}

func TestDecodeAgreesWithTheReferenceDecoder(t *testing.T) {
	for _, s := range samples(t) {
		t.Run(s.Name, func(t *testing.T) {
			got, err := s.Decode()
			if err != nil {
				t.Fatal(err)
			}
			if s.Filter == None || s.Filter == Exponential {
				if !bytes.Equal(got, s.Want) {
					t.Errorf("got %x\nwant %x", got, s.Want)
				}
				return
			}
			// The extension allows these filters one unit of error.
			for i := 0; i < len(s.Want); i += s.Stride / 4 {
				difference := int(int8(got[i] - s.Want[i]))
				if s.Stride == 8 {
					difference = int(int16(binary.LittleEndian.Uint16(got[i:]) - binary.LittleEndian.Uint16(s.Want[i:])))
				}
				if difference < -1 || difference > 1 {
					t.Fatalf("the component at byte %d is off by %d", i, difference)
				}
			}
		})
	}
}

func TestAStreamOfTheWrongLengthIsRefused(t *testing.T) {
	for _, s := range samples(t) {
		whole := s.Data
		for n := range len(whole) {
			s.Data = whole[:n]
			if _, err := s.Decode(); err == nil {
				t.Fatalf("%s: decoded %d of %d bytes", s.Name, n, len(whole))
			}
		}
		s.Data = slices.Concat(whole, []byte{0})
		if _, err := s.Decode(); err == nil {
			t.Errorf("%s: decoded a byte too many", s.Name)
		}
	}
}

func TestABrokenStreamIsRefusedWithItsCause(t *testing.T) {
	padded := func(start ...byte) []byte { return append(start, make([]byte, 36)...) }
	for want, s := range map[string]Stream{
		"at least 1":               {padded(0xa0), Attributes, None, 0, 4},
		"multiple of 4":            {padded(0xa0), Attributes, None, 1, 6},
		"no known version":         {padded(0xa2), Attributes, None, 1, 4},
		"cannot hold 1000000000":   {padded(0xa1), Attributes, None, 1e9, 4},
		"cannot hold 999999999":    {padded(0xe1), Triangles, None, 999999999, 4},
		"cannot hold 33":           {padded(0xd1), Indices, None, 33, 4},
		"multiple of 3":            {padded(0xe1), Triangles, None, 4, 4},
		"must be 2 or 4":           {padded(0xd1), Indices, None, 1, 1},
		"takes no filter":          {padded(0xd1), Indices, Color, 1, 4},
		`mode "ZIP"`:               {padded(0xa0), "ZIP", None, 1, 4},
		`filter "BLUR"`:            {padded(0xa0), Attributes, "BLUR", 1, 4},
		"QUATERNION cannot have":   {padded(0xa0), Attributes, Quaternion, 1, 4},
		"channel mode 0x10":        {append(padded(0xa1), 0x10), Attributes, None, 1, 4},
		"that has not been seen":   {padded(0xe1, 0x00), Triangles, None, 3, 4},
		"is longer than five byte": {padded(0xd1, 0x80, 0x80, 0x80, 0x80, 0x80), Indices, None, 1, 4},
	} {
		if _, err := s.Decode(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func FuzzDecode(f *testing.F) {
	for _, s := range samples(f) {
		f.Add(s.Data, string(s.Mode), string(s.Filter), s.Count, s.Stride)
	}
	f.Fuzz(func(t *testing.T, data []byte, mode, filter string, count, stride int) {
		s := Stream{data, Mode(mode), Filter(filter), count, stride}
		if s.Check() == nil && count*stride > 1024*len(data) {
			t.Fatalf("%d bytes may grow to %d", len(data), count*stride)
		}
		if out, err := s.Decode(); err == nil && len(out) != count*stride {
			t.Fatalf("got %d bytes, want %d", len(out), count*stride)
		}
	})
}
