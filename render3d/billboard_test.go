package render3d_test

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/render3d"
)

// A trail fades towards its oldest point, and a spark is drawn out along its flight.
func ExampleRibbon() {
	r := must(render3d.New(render3d.Config{Width: 64, Height: 64}))
	defer r.Close()
	var trail render3d.Ribbon
	for i := range 8 {
		young := float32(i) / 7
		trail = append(trail, render3d.RibbonPoint{Position: mgl32.Vec3{2*young - 1, 0, 0}, Width: 0.2, Color: mgl32.Vec4{1, 1, 1, young}})
	}
	velocity := mgl32.Vec3{6, 3, 0}
	spark := render3d.Billboard{Position: mgl32.Vec3{0, 0.5, 0}, Size: mgl32.Vec2{0.05, 0.05}, Color: mgl32.Vec4{4, 2, 1, 1}, Stretch: velocity.Mul(1.0 / 30)}

	frame := render3d.Frame{Camera: render3d.LookAt(mgl32.Vec3{0, 0, 2}, mgl32.Vec3{})}
	frame.Billboards = []render3d.BillboardBatch{{Ribbons: []render3d.Ribbon{trail}, Billboards: []render3d.Billboard{spark}, Additive: true}}
	picture := must(r.Capture(&frame))
	fmt.Println("it fades:", picture.RGBAAt(16, 32).R < picture.RGBAAt(48, 32).R)
	// Output: it fades: true
}
