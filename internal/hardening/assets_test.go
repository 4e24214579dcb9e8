package hardening

import (
	"bytes"
	"context"
	"encoding/binary"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/gltfbuild"
	"github.com/plateau/plateau/internal/rendertest"
	"github.com/plateau/plateau/internal/simulate"
	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/stream"
	"github.com/plateau/plateau/tex"
	"github.com/plateau/plateau/vkmem"
)

var (
	check = rendertest.Check

	black, white     = mgl32.Vec3{}, mgl32.Vec3{1, 1, 1}
	red, green, blue = mgl32.Vec3{1, 0, 0}, mgl32.Vec3{0, 1, 0}, mgl32.Vec3{0, 0, 1}

	files = fstest.MapFS{
		"column.glb": {Data: gltfbuild.Character(4, 16)},
		"light.glb":  {Data: gltfbuild.Character(2, 1)}, // without mips, whose making costs a software driver a shader
		"green.dds":  {Data: greenDDS()},
	}
)

func must[T any](value T, err error) T { return rendertest.Must(value, err) }

// greenDDS is one block of BC1.
func greenDDS() []byte {
	header := [32]uint32{1: 124, 2: 0x1007, 3: 4, 4: 4, 19: 32, 20: 4, 27: 0x1000}
	file := must(binary.Append(nil, binary.LittleEndian, header))
	copy(file, "DDS ")
	copy(file[4*21:], "DXT1")
	return append(file, 0xe0, 0x07, 0, 0, 0, 0, 0, 0)
}

func texels(side int, colour mgl32.Vec3) []byte {
	c := rendertest.Encode(colour)
	return bytes.Repeat([]byte{c.R, c.G, c.B, c.A}, side*side)
}

func plain(side int, colour mgl32.Vec3) tex.Pixels {
	return tex.Pixels{Width: side, Height: side, Data: texels(side, colour)}
}

// card is an unlit square that shows a texture.
func card(scope vkmem.Scope, side float32, texture tex.Texture) model.Model {
	return rendertest.Shape(scope, model.Quad(side, side), model.MaterialConfig{Unlit: true, BaseColorMap: texture})
}

// oneEach is a small layer with one instance in the middle of each cell.
func oneEach(m model.Model) stream.Config {
	return stream.Config{
		Models: []model.Model{m}, CellSize: 2, Radius: 3, MaxChunks: 32, MaxInstances: 64, Workers: 1,
		Fill: func(_ context.Context, _ stream.Cell, out *stream.Batch) error {
			out.Add(stream.Instance{Position: mgl32.Vec3{1, 0, 1}})
			return nil
		},
	}
}

// simulated puts a device under the renderers that the test opens, and fails it on a broken rule.
func simulated(t testing.TB, device simulate.Device) *simulate.Simulation {
	s := simulate.Start(device)
	t.Cleanup(func() {
		s.Stop()
		if err := s.Mistakes(); err != nil {
			t.Error(err)
		}
		if s.Instances() != 0 {
			t.Errorf("%d Vulkan instances are left", s.Instances())
		}
	})
	return s
}

// small keeps a renderer cheap to open.
func small() render3d.Config {
	return render3d.Config{Width: 16, Height: 16, Samples: 1, StagingBytes: 1 << 20, LampAtlasSide: 256, DecalAtlasSide: 256}
}

// holdings is what must be as it was after a call has rolled back.
type holdings struct{ records, textureBytes, meshBytes, arenaBytes, retiringBytes, stagingBytes, queuedBytes, lightingBytes int64 }

func held(t testing.TB, r *render3d.Renderer) holdings {
	t.Helper()
	check(t, r.Settle())
	s := new(vkmem.Snapshot)
	r.Root().ReadSnapshot(s)
	d := &s.Device
	if d.Holders.Other != 0 {
		t.Errorf("%d bytes of device memory are not explained", d.Holders.Other)
	}
	return holdings{s.Records.Total.Live, d.Holders.Textures, d.Holders.Meshes, d.Holders.ChunkArenas, d.Holders.Retiring, d.StagingInUseBytes, d.QueuedUploadBytes, d.Holders.Lighting}
}
