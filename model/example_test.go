package model_test

import (
	"context"
	"fmt"
	"log"
	"testing/fstest"

	"github.com/plateau/plateau/internal/gltfbuild"
	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/render3d"
)

// assets stands in for a game's folder or embedded files.
var assets = fstest.MapFS{"reed.glb": {Data: gltfbuild.Character(2, 4)}}

// A model is decoded away from the game's goroutine, and uploaded while frames go on.
func Example() {
	r, err := render3d.New(render3d.Config{Width: 64, Height: 64})
	if err != nil {
		log.Fatal(err)
	}
	defer r.Close()
	level := r.NewScope("marsh")
	defer level.Release()

	decoded := make(chan *model.Document)
	go func() {
		doc, err := model.Decode(context.Background(), assets, "reed.glb")
		if err != nil {
			log.Fatal(err)
		}
		decoded <- doc
	}()

	reed, err := model.Upload(level, <-decoded)
	if err != nil {
		log.Fatal(err)
	}
	var loadingScreen render3d.Frame
	for level.PendingBytes() > 0 {
		if err := r.Render(&loadingScreen); err != nil {
			log.Fatal(err)
		}
	}
	fmt.Println(reed.Name(), reed.Triangles(), reed.JointNames())
	// Output: reed 92 [joint0 joint1 body]
}
