package gltf

import (
	"testing"

	gb "github.com/plateau/plateau/internal/gltfbuild"
	"github.com/plateau/plateau/internal/texfile"
)

func TestABasisImageIsReadWithOrWithoutAFallback(t *testing.T) {
	for _, image := range []string{gb.ETC1S, gb.UASTC} {
		f := texturedFile(gb.Image{URI: "absent.png"})
		f.Images = append(f.Images, gb.Image{URI: gb.DataURI("image/ktx2", []byte(image))})
		f.Textures[0].Extensions.Basis = &gb.Source{Image: 1}
		equal(t, clean(t, f).Images[0].Pixels.Format, texfile.BC7)

		f.Textures[0].Source, f.ExtensionsRequired = nil, []string{"KHR_texture_basisu"}
		equal(t, len(clean(t, f).Images[0].Pixels.Levels), 6)

		f.Images[1].URI = gb.DataURI("image/ktx2", []byte(image[:len(image)-1]))
		_, err := readBytes(f.GLB(), Options{})
		refused(t, err, ErrInvalid, "m: images[1]: KTX2 level 0: the file is cut short")
	}
}
