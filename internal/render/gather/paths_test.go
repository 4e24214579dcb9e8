package gather_test

import (
	"sync/atomic"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	rt "github.com/plateau/plateau/internal/rendertest"
	"github.com/plateau/plateau/internal/seal"
	"github.com/plateau/plateau/internal/simulate"
	"github.com/plateau/plateau/internal/stage"
	"github.com/plateau/plateau/internal/vk"
	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/tex"
)

// countDrawsAndBinds counts those commands for the renderers that the test then opens.
func countDrawsAndBinds(t *testing.T) *atomic.Int64 {
	count := new(atomic.Int64)
	t.Cleanup(vk.InterceptAll(func(api *vk.API) {
		api.Intercept(func(next vk.Call) vk.Call {
			return func(cmd vk.Command, args []uintptr) uintptr {
				switch cmd {
				case vk.CommandCmdDraw, vk.CommandCmdDrawIndexed, vk.CommandCmdDrawIndexedIndirect,
					vk.CommandCmdBindPipeline, vk.CommandCmdBindDescriptorSets, vk.CommandCmdBindVertexBuffers, vk.CommandCmdBindIndexBuffer:
					count.Add(1)
				}
				return next(cmd, args)
			}
		})
	}))
	return count
}

// The device with few samplers has multi-draw and no table of materials, and the least one has neither.
func TestEveryWayOfDrawingShowsEachMeshInItsMaterial(t *testing.T) {
	fewSamplers := simulate.Device{Name: "few samplers", Limit: func(l *vk.PhysicalDeviceLimits) { l.MaxPerStageDescriptorSamplers = 16 }}
	for _, device := range []simulate.Device{{Name: "real"}, fewSamplers, simulate.Least} {
		t.Run(device.Name, func(t *testing.T) {
			simulation := simulate.Start(device)
			defer simulation.Stop()
			calls := countDrawsAndBinds(t)
			drawMeshesInMaterials(t, rt.Open(t, render3d.Config{}), calls)
			rt.Check(t, simulation.Mistakes())
		})
	}
}

// drawMeshesInMaterials gives each material a cell of 4 by 4 pixels, in which each mesh covers a pixel of its own.
func drawMeshesInMaterials(t *testing.T, r *render3d.Renderer, calls *atomic.Int64) {
	const materialCount, meshCount, pixel = 140, 8, 1.0 / rt.Middle
	scope, s := r.Root(), rt.Must(stage.Of(seal.Open(r.Root())))
	var meshes [meshCount]model.Mesh
	for m := range meshes {
		g := model.Quad(pixel, pixel)
		for i := range g.Positions {
			g.Positions[i] = g.Positions[i].Add(mgl32.Vec3{pixel * float32(m%4), -pixel * float32(m/4), 0})
			if m >= meshCount/2 {
				g.Colors = append(g.Colors, mgl32.Vec4{1, 1, 1, 1}) // These meshes have another stride.
			}
		}
		meshes[m] = rt.Must(model.NewMesh(scope, "dot", g))
	}
	var (
		materials [materialCount]model.Material
		colors    [materialCount]mgl32.Vec3
	)
	// A material's red and green come from its texture, and its blue from its factor.
	config := func(k, shade int) model.MaterialConfig {
		texel := []byte{byte(shade % 12 * 20), byte(shade / 12 * 20), 255, 255}
		colors[k] = mgl32.Vec3{float32(texel[0]) / 255, float32(texel[1]) / 255, float32(shade%5) / 4}
		texture := rt.Must(tex.New(scope, tex.Pixels{Width: 1, Height: 1, Data: texel}, tex.Config{Space: tex.Linear}))
		return model.MaterialConfig{Unlit: true, BaseColor: mgl32.Vec4{1, 1, colors[k][2], 1}, BaseColorMap: texture}
	}
	for k := range materials {
		materials[k] = rt.Must(model.NewMaterial(scope, config(k, k)))
		for _, mesh := range meshes {
			at := atPixel(k%16*4, k/16*4)
			rt.Place(scope, rt.Must(model.New(scope, "dot", model.Part{Mesh: mesh, Material: materials[k]})), at[12], at[13], 0)
		}
	}
	frame := rt.Flat()
	check := func() {
		t.Helper()
		picture := rt.Capture(t, r, &frame)
		for i := 0; i < materialCount*meshCount && !t.Failed(); i++ {
			k, m := i/meshCount, i%meshCount
			picture.Want(k%16*4+m%4, k/16*4+m/4, colors[k])
		}
	}
	check()

	most := int64(materialCount * (meshCount + 2*4))
	if s.Device.Caps.MultiDraw {
		if most = materialCount * 2 * 4; s.Resources.Table.Indexed {
			most = 40
		}
	}
	t.Logf("%d draws and binds, with multi-draw %t and the table %t", calls.Load(), s.Device.Caps.MultiDraw, s.Resources.Table.Indexed)
	if calls.Load() > most {
		t.Errorf("%d draws and binds, want at most %d", calls.Load(), most)
	}

	rt.Check(t, materials[3].Update(config(3, 77)))
	rt.Check(t, materials[130].Update(config(130, 14)))
	check()

	s.Enter()
	for slot := range uint32(meshCount) {
		rt.Check(t, s.Resources.MoveMesh(slot))
		rt.Check(t, s.Resources.MoveTexture(slot))
	}
	s.Leave()
	check()
}
