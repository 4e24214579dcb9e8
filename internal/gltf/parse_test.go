package gltf

import (
	"bytes"
	"encoding/binary"
	"io/fs"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/text/encoding/unicode"

	gb "github.com/plateau/plateau/internal/gltfbuild"
)

func TestFilesAsPeopleSaveThemGiveTheSameDocument(t *testing.T) {
	f := everything()
	want, text, glb := clean(t, f), f.GLTF(), f.GLB()
	replace := func(pairs ...string) []byte {
		changed := []byte(strings.NewReplacer(pairs...).Replace(string(text)))
		if bytes.Equal(changed, text) {
			t.Fatalf("the file has no %s", pairs[0])
		}
		return changed
	}
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(text)
	zeroPadded := slices.Concat([]byte("glTF\x02\x00\x00\x00....----JSON"), text, []byte{0, 0})
	binary.LittleEndian.PutUint32(zeroPadded[8:], uint32(len(zeroPadded)))
	binary.LittleEndian.PutUint32(zeroPadded[12:], uint32(len(text)+2))
	for _, c := range []struct {
		form, name string
		data       []byte
		warning    string // empty where the form is valid
	}{
		{"data URI", "m.gltf", text, ""},
		{"CRLF", "m.gltf", replace(`,"`, ",\r\n\t\""), ""},
		{"any extras", "m.gltf", replace(`"mesh":`, `"extras":[[],{"count":1.0,"nodes":"\\\"]"},null],"mesh":`, `"name":`, `"extras":1e999,"name":`), ""},
		{"unknown properties", "m.gltf", replace(`"version":"2.0"`, `"version":"2.1","extensions":{"X_y":{"mode":1.0,"a":[]}}`), ""},
		{"upper-case extension", "M.GLB", glb, ""},
		{"byte-order mark", "m.gltf", slices.Concat([]byte("\ufeff"), text), "byte-order mark"},
		{"UTF-16", "m.gltf", utf16, "byte-order mark"},
		{"decimal count", "m.gltf", replace(`"count":4`, `"count":4.0`), "accessors[0].count: read a decimal as an integer"},
		{"decimal attribute", "m.gltf", replace(`"NORMAL":1`, `"NORMAL":1.00`, `"joints":[1,2]`, `"joints":[1.0,2e0]`), "attributes.NORMAL: read a decimal as an integer (3 in"},
		{"exponent", "m.gltf", replace(`5126`, `5.126E+3`), "read a decimal"},
		{"empty arrays", "m.gltf", replace(`"mesh":`, `"children":[],"matrix":[ ],"mesh":`), "nodes[0].children: ignored an empty array (4 in"},
		{"version as a number", "m.gltf", replace(`"2.0"`, `2.0`), "asset.version"},
		{"GLB named gltf", "m.gltf", glb, "holds binary"},
		{"JSON named glb", "m.glb", text, "holds JSON"},
		{"bytes after a GLB", "m.glb", slices.Concat(glb, []byte("\r\n")), "2 bytes after"},
		{"JSON padded with zeros", "m.glb", zeroPadded, "padded with zeros"},
	} {
		t.Run(c.form, func(t *testing.T) {
			files := fstest.MapFS{c.name: {Data: c.data}}
			if c.warning != "" {
				equal(t, repairedIn(t, files, c.name, c.warning), want)
				return
			}
			got, err := Read(t.Context(), files, c.name, Options{Strict: true})
			equal(t, err, nil)
			if c.form == "any extras" {
				equal(t, got.NodeExtras[0].JSON, `[[],{"count":1.0,"nodes":"\\\"]"},null]`)
				got.NodeExtras = nil
			}
			equal(t, got, want)
		})
	}
}

func TestWhatIsNotGLTF2IsRefusedWithItsCause(t *testing.T) {
	const start = `{"asset":{"version":"2.0"},`
	for _, c := range []struct {
		text string
		kind error
		want string
	}{
		{"", ErrInvalid, "m: is empty"},
		{"<!DOCTYPE html>", ErrInvalid, `not a glTF file: it starts with "<!DOCTYPE html>"`},
		{"version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 9\n", ErrInvalid, "Git LFS pointer"},
		{`{"name":"package"}`, ErrInvalid, "asset.version: is missing"},
		{`{"nodes":{"a":{}},"scene":"main","asset":{"version":"1.0"}}`, ErrUnsupported, "is glTF 1.0"},
		{"glTF\x01\x00\x00\x00\x14\x00\x00\x00", ErrUnsupported, "is glTF 1.0"},
		{`{"asset":{"version":"2.1","minVersion":"2.1"}}`, ErrUnsupported, "asset.minVersion: is glTF 2.1"},
		{start + "\n" + `"nodes":[{},{"mesh":`, ErrInvalid, "nodes[1].mesh: the JSON is cut short on line 2"},
		{start + "\n\n" + `"nodes":[{"scale":[1,NaN,1]}]}`, ErrInvalid, "nodes[0].scale[1]: bad JSON on line 3"},
		{start + `"nodes":[{},{"mesh":1.5}]}`, ErrInvalid, "nodes[1].mesh: found number 1.5 where an integer belongs"},
		{start + `"nodes":[{"scale":[1,1e39,1]}]}`, ErrInvalid, "nodes[0].scale[1]: found number 1e39 where a finite number"},
		{start + `"nodes":[{"scale":[1,1]}]}`, ErrInvalid, "nodes[0].scale: has 2 numbers, and needs 3"},
		{start + `"nodes":{}}`, ErrInvalid, "nodes: found object where an array belongs"},
		{start + `"extensionsRequired":["X_magic"]}`, ErrUnsupported, "needs X_magic, which is not supported"},
		{"Kaydara FBX Binary  \x00", ErrUnsupported, "m: is not a glTF file: it seems to be an FBX model; Plateau reads models in glTF 2.0"},
		{"\xff\xd8\xff\xe0", ErrInvalid, "it seems to be a JPEG image"},
	} {
		_, err := readBytes([]byte(c.text), Options{})
		refused(t, err, c.kind, c.want)
	}
	_, err := Read(t.Context(), fstest.MapFS{}, "gone.glb", Options{})
	refused(t, err, fs.ErrNotExist, "gone.glb: file not found")
}

func TestAFileCutAnywhereIsCalledCutShort(t *testing.T) {
	for _, data := range [][]byte{everything().GLB(), everything().GLTF()} {
		for n := 4; n < len(data) && !t.Failed(); n++ {
			_, err := readBytes(data[:n], Options{})
			refused(t, err, ErrInvalid, "cut short")
		}
	}
}

func TestAnUnknownOptionalExtensionIsListedEvenWhenStrict(t *testing.T) {
	doc := clean(t, &gb.File{ExtensionsUsed: []string{"KHR_materials_diffuse_transmission"}, ExtensionsRequired: supportedExtensions})
	equal(t, doc.Warnings, []string{"ignored KHR_materials_diffuse_transmission, which is not supported"})
}
