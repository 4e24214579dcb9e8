package model_test

import (
	"fmt"
	"log"
	"os"
	"testing/fstest"

	"github.com/plateau/plateau/internal/gltfbuild"
	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/render3d"
)

// An artist saves the knight again, with more joints. Its actors follow, and the game's joints stay good.
func ExampleModel_Replace() {
	r, err := render3d.New(render3d.Config{})
	if err != nil {
		log.Fatal(err)
	}
	defer r.Close()
	level := r.NewScope("level")
	defer level.Release()

	files := fstest.MapFS{"knight.glb": {Data: gltfbuild.Character(2, 8)}}
	knight, err := model.Load(level, files, "knight.glb")
	if err != nil {
		log.Fatal(err)
	}
	body, _ := knight.Joint("body")

	files["knight.glb"].Data = gltfbuild.Character(4, 8)
	next, err := model.Load(level, files, "knight.glb")
	if err == nil {
		err = knight.Replace(next)
	}
	again, _ := knight.Joint("body")
	fmt.Println(len(knight.JointNames()), again == body, err)
	// Output: 5 true <nil>
}

// A shader that has been compiled again takes the place of the old one in every material. One that is broken does not.
func ExampleShader_Replace() {
	r, err := render3d.New(render3d.Config{})
	if err != nil {
		log.Fatal(err)
	}
	defer r.Close()
	level := r.NewScope("level")
	defer level.Release()

	code, err := os.ReadFile("testdata/shaders/lit.frag.spv")
	if err != nil {
		log.Fatal(err)
	}
	lit, err := model.NewShader(level, model.ShaderConfig{Name: "lit", Fragment: code})
	if err != nil {
		log.Fatal(err)
	}
	for _, saved := range [][]byte{code[:100], code} {
		next, err := model.NewShader(level, model.ShaderConfig{Fragment: saved})
		if err == nil {
			err = lit.Replace(next)
		}
		fmt.Println(lit, err == nil)
	}
	// Output:
	// shader "lit" false
	// shader "lit" true
}
