package lighting_test

import (
	"fmt"
	"log"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/lighting"
	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/render3d"
)

// A torch draws its shadow once, and then flickers for nothing.
func ExampleLamp() {
	r, err := render3d.New(render3d.Config{Width: 320, Height: 180, LampAtlasSide: 2048})
	if err != nil {
		log.Fatal(err)
	}
	defer r.Close()
	cellar := r.NewScope("cellar")
	defer cellar.Release()

	flame := model.Light{Position: mgl32.Vec3{0, 2, 0}, Color: mgl32.Vec3{1, 0.6, 0.3}, Intensity: 20, Range: 8}
	torch, err := lighting.NewLamp(cellar, lighting.LampConfig{Name: "torch", Light: flame})
	if err != nil {
		log.Fatal(err)
	}

	frame := render3d.Frame{Camera: render3d.LookAt(mgl32.Vec3{0, 1.7, 5}, flame.Position)}
	for _, flame.Intensity = range []float32{20, 17, 22} {
		if err := torch.SetLight(flame); err != nil {
			log.Fatal(err)
		}
		if err := r.Render(&frame); err != nil {
			log.Fatal(err)
		}
		fmt.Println(r.Stats().LampFaces, "faces drawn")
	}
	// Output:
	// 6 faces drawn
	// 0 faces drawn
	// 0 faces drawn
}
