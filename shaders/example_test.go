package shaders_test

import (
	"fmt"
	"io/fs"
	"log"

	"github.com/plateau/plateau/shaders"
)

// A game that compiles its shaders from Go can hand its compiler the includes from here.
func Example() {
	info, err := fs.Stat(shaders.Include, "plateau/v1/fragment.glsl")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(info.Name())
	// Output: fragment.glsl
}
