package tex_test

import (
	"fmt"
	"image"
	"log"

	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/tex"
)

// A map of what the player has explored starts blank, and is filled in a piece at a time.
func Example() {
	r, err := render3d.New(render3d.Config{})
	if err != nil {
		log.Fatal(err)
	}
	defer r.Close()
	level := r.NewScope("valley")

	explored, err := tex.New(level, tex.Pixels{Width: 256, Height: 128, Format: tex.R8}, tex.Config{Name: "explored", Wrap: tex.Clamp})
	if err != nil {
		log.Fatal(err)
	}
	if err := explored.Update(0, image.Rect(10, 10, 12, 12), []byte{255, 255, 255, 255}); err != nil {
		log.Fatal(err)
	}
	fmt.Println(explored.Name(), explored.Size(), explored.Valid())

	level.Release()
	fmt.Println(explored.Valid())
	// Output:
	// explored (256,128) true
	// false
}
