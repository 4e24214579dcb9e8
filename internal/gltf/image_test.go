package gltf

import (
	"encoding/base64"
	"slices"
	"testing"
	"testing/fstest"

	gb "github.com/plateau/plateau/internal/gltfbuild"
	"github.com/plateau/plateau/internal/texfile"
)

// bc1DDS is one block that claims the given number of mips, on each face that caps2 names.
func bc1DDS(mips, caps2 uint32, faces int) []byte {
	header := [31]uint32{0: 124, 1: 0xa1007, 2: 4, 3: 4, 4: 8, 6: mips, 18: 32, 19: 4, 20: 0x31545844, 26: 0x1000, 27: caps2}
	return slices.Concat([]byte("DDS "), gb.Bytes(header[:]...), make([]byte, 8*faces))
}

func TestAnImageIsWhatItsBytesSay(t *testing.T) {
	png := solidPNG(blue)
	for _, image := range []gb.Image{{URI: "a.jpg"}, {URI: "a.png", MimeType: "image/jpeg"}, {URI: gb.DataURI("image/webp", png)}} {
		files := fstest.MapFS{"m.glb": {Data: texturedFile(image).GLB()}, "a.jpg": {Data: png}, "a.png": {Data: png}}
		equal(t, repairedIn(t, files, "m.glb", "but holds PNG").Images[0].Pixels.Levels[0], []byte{0, 0, 255, 255})
	}
}

func TestOnlyImagesInUseAreReadAndEachOnce(t *testing.T) {
	f := texturedFile(gb.Image{URI: "a.png"})
	f.AddMaterial(gb.Material{Normal: f.AddMap(gb.Image{URI: "unused.png"})})
	f.Materials[0].EmissiveMap = f.AddMap(gb.Image{URI: "./a.png"})
	doc, err := Read(t.Context(), fstest.MapFS{"m.glb": {Data: f.GLB()}, "a.png": {Data: solidPNG(red)}}, "m.glb", Options{})
	equal(t, err, nil)
	equal(t, [2]int{len(doc.Images), len(doc.Materials)}, [2]int{1, 1})
}

func TestASuppliedImageNeedNotExist(t *testing.T) {
	var asked []string
	files := fstest.MapFS{"d/m.glb": {Data: texturedFile(gb.Image{URI: "../maps/a%20b.png"}).GLB()}}
	doc, err := Read(t.Context(), files, "d/m.glb", Options{Strict: true, PreferDDS: true, Supplied: func(path string) bool {
		asked = append(asked, path)
		return true
	}})
	equal(t, err, nil)
	equal(t, asked, []string{"maps/a b.png"})
	equal(t, doc.Images[0].Path, "maps/a b.png")
	equal(t, doc.Images[0].Pixels, nil)
}

func TestPreferDDSTakesTheFileBeside(t *testing.T) {
	for _, c := range []struct {
		prefer  bool
		present []string
		want    string
	}{
		{false, []string{"a.png", "a.dds"}, "a.png"},
		{true, []string{"a.png", "a.dds"}, "a.dds"},
		{true, []string{"a.png", "a.DDS"}, "a.DDS"},
		{true, []string{"a.dds"}, "a.dds"},
		{true, []string{"a.png"}, "a.png"},
	} {
		files := fstest.MapFS{"m.glb": {Data: texturedFile(gb.Image{URI: "a.png", MimeType: "image/png"}).GLB()}}
		for _, name := range c.present {
			files[name] = &fstest.MapFile{Data: bc1DDS(1, 0, 1)}
			if name == "a.png" {
				files[name].Data = solidPNG(red)
			}
		}
		doc, err := Read(t.Context(), files, "m.glb", Options{Strict: true, PreferDDS: c.prefer})
		if err != nil {
			t.Fatal(err)
		}
		equal(t, doc.Images[0].Path, c.want)
		equal(t, doc.Images[0].Pixels.Format.Compressed(), c.want != "a.png")
	}
}

func TestAnExtensionsImageReplacesItsFallback(t *testing.T) {
	f := texturedFile(gb.Image{URI: "absent.png"})
	webp, _ := base64.StdEncoding.DecodeString("UklGRhoAAABXRUJQVlA4TA0AAAAvAAAAEAcQERGIiP4HAA==") // one texel
	f.Images = append(f.Images, gb.Image{URI: gb.DataURI("image/webp", webp)}, gb.Image{URI: gb.DataURI("image/vnd-ms.dds", bc1DDS(1, 0, 1))})
	f.Textures[0].Extensions.WebP = &gb.Source{Image: 1}
	equal(t, clean(t, f).Images[0].Name, "images[1]")
	f.Textures[0].Extensions.DDS = &gb.Source{Image: 2}
	equal(t, clean(t, f).Images[0].Pixels.Format, texfile.BC1)
}

func TestAnImagesRepairsAreTheModels(t *testing.T) {
	repaired(t, texturedFile(gb.Image{URI: gb.DataURI("", bc1DDS(3, 0, 1))}), "images[0]: ")
}

func TestACubeIsNoMaterialsMap(t *testing.T) {
	_, err := readBytes(texturedFile(gb.Image{URI: gb.DataURI("", bc1DDS(1, 0xfe00, 6))}).GLB(), Options{})
	refused(t, err, ErrUnsupported, "images[0]: is a cube")
}

func TestTheFirstBrokenImageIsTheOneNamed(t *testing.T) {
	f := manyImages(12)
	for _, image := range f.Images[5:] {
		view := f.BufferViews[*image.BufferView]
		f.Bin[view.ByteOffset+view.ByteLength-20] ^= 0xff // in the pixels, where only decoding finds it
	}
	for range 20 {
		_, err := readBytes(f.GLB(), Options{})
		refused(t, err, ErrInvalid, "m: images[5]: ")
	}
}
