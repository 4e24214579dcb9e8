package render3d_test

import (
	"errors"
	"fmt"
	"log"

	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/tex"
	"github.com/plateau/plateau/vkmem"
)

func ExampleRenderer_SetMemoryCap() {
	r, err := render3d.New(render3d.Config{
		Width: 64, Height: 64, MemoryCapBytes: 24 << 20,
		OnLowMemory: func(error) { fmt.Println("memory is low") },
	})
	if err != nil {
		log.Fatal(err)
	}
	defer r.Close()
	level := r.NewScope("level")
	defer level.Release()

	mural := tex.Pixels{Width: 2048, Height: 2048}
	_, err = tex.New(level, mural, tex.Config{Name: "mural"})
	fmt.Println(errors.Is(err, vkmem.ErrOutOfMemory))

	if err = r.SetMemoryCap(64 << 20); err == nil {
		_, err = tex.New(level, mural, tex.Config{Name: "mural"})
	}
	fmt.Println(err)
	// Output:
	// memory is low
	// true
	// <nil>
}
