package filekind

import (
	"strings"
	"testing"
)

func TestAFileIsNamedByItsBytes(t *testing.T) {
	for _, c := range []struct {
		data  string
		class Class
		want  string
	}{
		{"Kaydara FBX Binary  \x00\x1a\x00", Model, "FBX"},
		{"; FBX 7.4.0 project file\n", Model, "FBX"},
		{"\ufeff# Blender 4.2\r\no Cube\r\nv -1.0 1.0 0.5\r\n", Model, "OBJ"},
		{"BLENDER-v402", Model, "Blender"},
		{"<?xml version=\"1.0\"?>\n<COLLADA>", Model, "COLLADA"},
		{strings.Repeat("\x00", 80) + "\x01\x00\x00\x00" + strings.Repeat("\x00", 50), Model, "STL"},
		{"GIF89a", Image, "GIF"},
		{"II*\x00\x08", Image, "TIFF"},
		{"\x00\x00\x00\x1cftypavif", Image, "AVIF"},
		{"\x00\x00\x02 TRUEVISION-XFILE.\x00", Image, "TGA"},
		{"<?xml version=\"1.0\"?>\n<svg>", Image, "SVG"},
		{"PK\x03\x04\x14", Other, "zip"},
		{"\n\n<!doctype HTML>\n<html><svg>", Other, "HTML"},
		{`{"asset":{}}`, Other, "JSON"},
		{"very\nplain words", Unknown, `it starts with "very\nplain words"; `},
		{"", Unknown, `it starts with ""`},
	} {
		class, text := Describe([]byte(c.data))
		if class != c.class || !strings.Contains(text, c.want) || !strings.Contains(text, "reads models in glTF 2.0") || strings.Contains(text, "\n") {
			t.Errorf("%q: got class %d and %q, want %d and %q", c.data, class, text, c.class, c.want)
		}
	}
}
