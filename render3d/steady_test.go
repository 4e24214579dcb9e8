package render3d_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/rendertest"
	"github.com/plateau/plateau/leaktest"
	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/tex"
)

// A driver may build a uniform's value into a shader, compile it again when that changes, and keep
// every copy. So this changes each value that a shader branches on, in every round.
func TestAFrameWhoseEveryValueChangesIsFlat(t *testing.T) {
	r := rendertest.OpenPlain(t, render3d.Config{Width: 16, Height: 16, Samples: 4})
	bumps := rendertest.Must(tex.New(r.Root(), tex.Pixels{Width: 2, Height: 2}, tex.Config{Space: tex.Linear}))
	wall(r, model.MaterialConfig{})
	rendertest.Place(r.Root(), rendertest.Shape(r.Root(), model.Box(1, 1, 1), model.MaterialConfig{NormalMap: bumps}), 0, 0, 1)
	sky := rendertest.Must(tex.NewEnvironment(r.Root(), tex.PaintPanorama(4, func(mgl32.Vec3) mgl32.Vec3 { return rendertest.White }), tex.EnvironmentConfig{}))
	lights := make([]render3d.Light, 40)
	for i := range lights {
		lights[i] = render3d.Light{Position: mgl32.Vec3{0, 0, 2}, Color: rendertest.White, Intensity: 1, Kind: model.LightKind(i % 3), OuterDegrees: 30}
	}
	frame := render3d.Daylight()
	frame.Sun.Shadows = render3d.Shadows{Distance: 10, Cascades: 1, Resolution: 32}
	frame.Billboards = []render3d.BillboardBatch{{Billboards: []render3d.Billboard{{Size: mgl32.Vec2{1, 1}, Color: rendertest.White.Vec4(1)}}}}
	var round int
	leaktest.Check(t, r, 10, func() {
		round++
		drift := 1 + float32(round)/1000
		frame.Camera = render3d.Camera{Position: mgl32.Vec3{0, 0, 4}, Direction: mgl32.Vec3{drift - 1, 0, -1}, OrthoHeight: float32(round % 2 * 2)}
		frame.Lights, frame.Fog.Density = lights[:1+round%10*4], drift/100
		frame.Sky.Environments = [2]render3d.SkyImage{{Environment: sky, Intensity: drift}, {Environment: sky, Intensity: drift * float32(round%2)}}
		frame.Billboards[0].Softness, frame.Billboards[0].Lit = drift, round%2 == 0
		rendertest.Check(t, r.Render(&frame))
	})
}
