package tex_test

import (
	"context"
	"errors"
	"image"
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/plateau/plateau/internal/gltfbuild"
	"github.com/plateau/plateau/tex"
)

func TestARefusalNamesTheFileAndMatchesItsCause(t *testing.T) {
	whole := gltfbuild.PNG(image.NewNRGBA(image.Rect(0, 0, 64, 64)))
	files := fstest.MapFS{
		"art/whole.png": {Data: whole},
		"art/cut.png":   {Data: whole[:len(whole)/2]},
		"art/old.gif":   {Data: []byte("GIF89a")},
		"art/long.png":  {Data: make([]byte, 2<<20)},
		"art/short.dds": dds(bc1, 8, make([]byte, 32), make([]byte, 8))["a.dds"],
	}
	for _, c := range []struct {
		name    string
		decoder tex.Decoder
		want    error
	}{
		{"art/missing.png", tex.Decoder{}, fs.ErrNotExist},
		{"art", tex.Decoder{}, tex.ErrInvalid},
		{"art/cut.png", tex.Decoder{}, tex.ErrInvalid},
		{"art/old.gif", tex.Decoder{}, tex.ErrUnsupported},
		{"art/whole.png", tex.Decoder{MaxSide: 63}, tex.ErrLimit},
		{"art/whole.png", tex.Decoder{MaxBytes: 64*64*4 - 1}, tex.ErrLimit},
		{"art/long.png", tex.Decoder{MaxBytes: 1000}, tex.ErrLimit},
		{"art/short.dds", tex.Decoder{Strict: true}, tex.ErrInvalid},
	} {
		if _, err := c.decoder.Decode(t.Context(), files, c.name); !errors.Is(err, c.want) || !strings.HasPrefix(err.Error(), "tex: "+c.name+": ") {
			t.Errorf("%s with %+v gives %v, want %v", c.name, c.decoder, err, c.want)
		}
	}
	if repaired, err := tex.Decode(t.Context(), files, "art/short.dds"); err != nil || len(repaired.Warnings()) != 1 {
		t.Errorf("a short mip chain gives %v, or not one warning", err)
	}
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := tex.Decode(cancelled, files, "art/whole.png"); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled Decode gives %v", err)
	}
}

func TestFromImageRefusesWhatMakesNoTexture(t *testing.T) {
	small, large := image.NewGray(image.Rect(0, 0, 2, 2)), image.NewGray(image.Rect(0, 0, 2, 3))
	for name, layers := range map[string][]image.Image{"nil": {nil}, "a nil layer": {small, nil}, "empty": {new(image.Gray)}, "two sizes": {small, large}} {
		if _, err := tex.FromImage(layers[0], layers[1:]...); err == nil {
			t.Errorf("%s was taken", name)
		}
	}
}

func TestAnImageThatWasNeverDecodedIsEmpty(t *testing.T) {
	for _, i := range []*tex.Image{nil, {}} {
		if i.Size() != (image.Point{}) || i.Warnings() != nil || !i.Picture().Bounds().Empty() {
			t.Errorf("%v is not empty", i)
		}
	}
}
