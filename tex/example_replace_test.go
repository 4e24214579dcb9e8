package tex_test

import (
	"fmt"
	"log"

	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/tex"
)

// A placeholder is drawn until the real picture is there. The materials that use it follow.
func ExampleTexture_Replace() {
	r, err := render3d.New(render3d.Config{})
	if err != nil {
		log.Fatal(err)
	}
	defer r.Close()
	level := r.NewScope("gallery")
	defer level.Release()

	portrait, err := tex.New(level, tex.Pixels{Width: 1, Height: 1}, tex.Config{Name: "portrait"})
	if err != nil {
		log.Fatal(err)
	}
	painted, err := tex.New(level, tex.Pixels{Width: 64, Height: 128, Format: tex.RGBA16F}, tex.Config{})
	if err == nil {
		err = portrait.Replace(painted)
	}
	fmt.Println(portrait.Name(), portrait.Size(), painted.Valid(), err)
	// Output: portrait (64,128) false <nil>
}
