package mempanel_test

import (
	"fmt"
	"image"
	"log"

	"github.com/plateau/plateau/mempanel"
	"github.com/plateau/plateau/overlay"
	"github.com/plateau/plateau/render3d"
)

func Example() {
	r, err := render3d.New(render3d.Config{Width: 320, Height: 410, Samples: 1})
	if err != nil {
		log.Fatal(err)
	}
	defer r.Close()
	ui := r.NewScope("ui")
	defer ui.Release()
	panel, err := mempanel.New(ui, r, mempanel.Config{})
	if err != nil {
		log.Fatal(err)
	}

	var canvas overlay.Canvas
	frame := render3d.Frame{Overlay: []*overlay.List{&canvas.List}, TimePasses: true}
	for range 3 {
		canvas.Reset()
		panel.Draw(&canvas, image.Pt(8, 8))
		if err := r.Render(&frame); err != nil {
			log.Fatal(err)
		}
	}
	fmt.Println(panel.Size())
	// Output: (288,477)
}
