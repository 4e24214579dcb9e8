package gltf

import (
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"

	gb "github.com/plateau/plateau/internal/gltfbuild"
)

func TestURIsAsPeopleWriteThemFindTheirFile(t *testing.T) {
	for _, c := range []struct{ uri, path, warning string }{
		{"a%20b.png", "game/knight/a b.png", ""},
		{"a+b.png", "game/knight/a+b.png", ""},
		{"a%2Bb.png", "game/knight/a+b.png", ""},
		{"50%25.png", "game/knight/50%.png", ""},
		{"épée.png", "game/knight/épée.png", ""},
		{"%C3%A9p%C3%A9e.png", "game/knight/épée.png", ""},
		{"A.PNG", "game/knight/A.PNG", ""},
		{"rig:a#1.png", "game/knight/rig:a#1.png", ""},
		{"./maps/../a.png", "game/knight/a.png", ""},
		{"../../shared/a.png", "shared/a.png", ""},
		{"a b.png", "game/knight/a b.png", "not percent-encoded"},
		{"50%.png", "game/knight/50%.png", "not percent-encoded"},
		{"50%%20grey.png", "game/knight/50% grey.png", "not percent-encoded"},
		{"a%20b.png", "game/knight/a%20b.png", "not percent-encoded"},
		{"a+b.png", "game/knight/a b.png", "+ for a space"},
		{`..\maps\a.png`, "game/maps/a.png", "backslashes"},
		{"maps%5Ca.png", "game/knight/maps/a.png", "backslashes"},
		{"MAPS/Armour.PNG", "game/knight/Maps/armour.png", "letter case"},
		{`..\..\Shared\É%20b.png`, "shared/é B.png", "letter case"},
		{"é.png", "game/knight/e\u0301.png", "accent form"},
	} {
		t.Run(c.uri, func(t *testing.T) {
			const name = "game/knight/m.gltf"
			f, asBuffer := texturedFile(gb.Image{URI: c.uri}), strings.NewReplacer(".png", ".bin", ".PNG", ".BIN")
			files := fstest.MapFS{
				name: {Data: f.Separate(asBuffer.Replace(c.uri))}, c.path: {Data: solidPNG(red)}, asBuffer.Replace(c.path): {Data: f.Bin},
			}
			doc, err := Read(t.Context(), files, name, Options{Strict: true})
			if c.warning != "" {
				doc = repairedIn(t, files, name, c.warning)
			} else if err != nil {
				t.Fatal(err)
			}
			equal(t, doc.Images[0].Path, c.path)
			equal(t, doc.Images[0].Pixels.Levels[0], []byte{255, 0, 0, 255})
			near(t, doc.Geometries[0].Positions[2][:], 1, 1, 0)
		})
	}
}

func TestAURIThatFindsNoFileIsRefused(t *testing.T) {
	for _, c := range []struct {
		uri  string
		kind error
		want string
	}{
		{"Armour.png", fs.ErrNotExist, `models/knight/m.glb: images[0]: "Armour.png" not found in "models/knight"`},
		{"TWIN.png", fs.ErrNotExist, `both "models/knight/Twin.png" and "models/knight/twin.png" fit`},
		{"../../../a.png", fs.ErrNotExist, "outside the file system"},
		{"%2E%2E/%2E%2E/%2E%2E/a.png", fs.ErrNotExist, "not found"},
		{"..", fs.ErrNotExist, "not found"},
		{"https://example.invalid/a.png", ErrUnsupported, "not a relative path"},
		{`C:\art\a.png`, ErrUnsupported, "not a relative path"},
		{"/a.png", ErrUnsupported, "not a relative path"},
		{"pointer.png", ErrInvalid, "images[0]: models/knight/pointer.png: is a Git LFS pointer"},
		{"pipe.png", ErrInvalid, "not a regular file"},
		{"data:image/png;base64,@@", ErrInvalid, "data URI is damaged"},
		{"data:image/png", ErrInvalid, "no comma"},
	} {
		png := &fstest.MapFile{Data: solidPNG(red)}
		_, err := Read(t.Context(), fstest.MapFS{
			"models/knight/m.glb": {Data: texturedFile(gb.Image{URI: c.uri}).GLB()},
			"a.png":               png, "models/knight/twin.png": png, "models/knight/Twin.png": png,
			"models/knight/pointer.png": {Data: []byte("version https://git-lfs.github.com/spec/v1\n")},
			"models/knight/pipe.png":    {Mode: fs.ModeNamedPipe},
		}, "models/knight/m.glb", Options{})
		refused(t, err, c.kind, c.want)
	}
}

func TestAMissingOrShortBufferIsNamed(t *testing.T) {
	f, _ := quadFile()
	files := fstest.MapFS{"m.gltf": {Data: f.Separate("m.bin")}}
	_, err := Read(t.Context(), files, "m.gltf", Options{})
	refused(t, err, fs.ErrNotExist, `buffers[0]: "m.bin" not found`)
	files["m.bin"] = &fstest.MapFile{Data: f.Bin[:10]}
	_, err = Read(t.Context(), files, "m.gltf", Options{})
	refused(t, err, ErrInvalid, "buffers[0]: m.bin: cut short: it has 10 of its 152 bytes")
}

func TestDataURIsNeedNeitherPaddingNorBase64(t *testing.T) {
	for _, uri := range []string{"data:;base64,+/8=", "DATA:a/b;x=y;BASE64,+/8", "data:;base64,%2B%2F8%3D", "data:;base64,+/\r\n8=\r\n", "data:,%FB%ff"} {
		data, _, err := decodeDataURI(place{}, uri)
		equal(t, err, nil)
		equal(t, data, []byte{0xfb, 0xff})
	}
}
