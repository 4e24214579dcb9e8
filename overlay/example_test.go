package overlay_test

import (
	"fmt"
	"image"
	"image/color"
	"log"
	"strconv"

	"github.com/plateau/plateau/overlay"
	"github.com/plateau/plateau/render3d"
)

func Example() {
	r, err := render3d.New(render3d.Config{Width: 160, Height: 90})
	if err != nil {
		log.Fatal(err)
	}
	defer r.Close()
	ui := r.NewScope("ui")
	defer ui.Release()
	font, err := overlay.NewFont(ui, overlay.FontConfig{SizePixels: 18})
	if err != nil {
		log.Fatal(err)
	}

	var canvas overlay.Canvas
	var text []byte
	frame := render3d.Frame{Overlay: []*overlay.List{&canvas.List}}
	for score := int64(98); score <= 100; score++ {
		text = strconv.AppendInt(append(text[:0], "Score "...), score, 10)
		at := image.Pt(12, 10)
		canvas.Reset()
		canvas.Rect(image.Rectangle{at, at.Add(font.MeasureBytes(text))}.Inset(-4), color.NRGBA{20, 40, 90, 255})
		canvas.TextBytes(font, at, color.NRGBA{255, 255, 255, 255}, text)
		if err := r.Render(&frame); err != nil {
			log.Fatal(err)
		}
	}
	fmt.Printf("%s in %d draws\n", text, len(canvas.Commands))
	// Output: Score 100 in 2 draws
}
