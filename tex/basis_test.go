package tex_test

import (
	"testing"
	"testing/fstest"

	"github.com/plateau/plateau/internal/gltfbuild"
	rt "github.com/plateau/plateau/internal/rendertest"
	"github.com/plateau/plateau/internal/simulate"
	"github.com/plateau/plateau/internal/texfile"
	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/tex"
)

func TestBasisStaysCompressedWithBCAndIsExactWithout(t *testing.T) {
	check := func(t *testing.T) {
		r := rt.Open(t, render3d.Config{})
		for name, file := range map[string]string{"ETC1S": gltfbuild.ETC1S, "UASTC": gltfbuild.UASTC} {
			decoded := rt.Must(tex.Decode(t.Context(), fstest.MapFS{name: {Data: []byte(file)}}, name))
			want := decoded.Picture()
			if r.Info().BC {
				blocks := rt.Must(texfile.Decode([]byte(file), texfile.Limits{}))
				want = (&texfile.Image{Format: texfile.BC7, Width: 32, Height: 32, Layers: 1, Levels: blocks.Levels}).Picture()
			}
			config := tex.Config{Nearest: true}
			texture := rt.Must(tex.Load(r.Root(), fstest.MapFS{name: {Data: []byte(file)}}, name, config))
			plain := rt.Must(tex.New(r.Root(), tex.Pixels{Width: 32, Height: 32, Data: want.Pix}, tex.Config{Nearest: true, Space: tex.SRGB}))
			if n := show(t, r, texture, 1).Differing(show(t, r, plain, 1)); n > 0 {
				t.Errorf("%s: %d pixels differ", name, n)
			}
		}
	}
	t.Run("this device", check)
	t.Run("no BC", func(t *testing.T) {
		defer simulate.Start(simulate.NoBC).Stop()
		t.Run("drawn", check)
	})
}
