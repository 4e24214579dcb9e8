package render3d_test

import (
	"fmt"
	"log"
	"os"

	"github.com/plateau/plateau/render3d"
)

// A pass gets new code, and the frames that name its shader stay as they are.
func ExamplePassShader_Replace() {
	r, err := render3d.New(render3d.Config{})
	if err != nil {
		log.Fatal(err)
	}
	defer r.Close()
	load := func(name string) render3d.PassShader {
		code, err := os.ReadFile("../internal/render/custom/testdata/" + name + ".frag.spv")
		if err != nil {
			log.Fatal(err)
		}
		shader, err := render3d.NewPassShader(r.Root(), name, code)
		if err != nil {
			log.Fatal(err)
		}
		return shader
	}
	sonar := load("sonar")
	defer sonar.Release()
	fmt.Println(sonar.Replace(load("normal")), sonar)
	// Output: <nil> shader "sonar"
}
