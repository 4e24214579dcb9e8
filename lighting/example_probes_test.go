package lighting_test

import (
	"bytes"
	"fmt"
	"log"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/lighting"
	"github.com/plateau/plateau/render3d"
)

// This bakes a room's bounced light while frames are drawn, as behind a progress bar.
func ExampleProbeVolume() {
	r, err := render3d.New(render3d.Config{Width: 64, Height: 64})
	if err != nil {
		log.Fatal(err)
	}
	defer r.Close()
	level := r.NewScope("level")
	defer level.Release()

	hall, err := lighting.NewProbeVolume(level, lighting.ProbeVolumeConfig{Name: "hall", Max: mgl32.Vec3{4, 3, 4}})
	if err == nil {
		err = hall.Bake(lighting.BakeConfig{Bounces: 2, ProbesPerFrame: 24})
	}
	frame := render3d.Daylight()
	for err == nil && hall.BakeProgress() < 1 {
		err = r.Render(&frame)
		fmt.Printf("%.0f%% ", 100*hall.BakeProgress())
	}
	fmt.Println(err)
	// Output: 25% 50% 75% 100% <nil>
}

// This bakes a room's reflection at once, as a tool would, and loads it as a game would.
func ExampleReflectionProbe() {
	r, err := render3d.New(render3d.Config{Width: 64, Height: 64})
	if err != nil {
		log.Fatal(err)
	}
	defer r.Close()
	level := r.NewScope("level")
	defer level.Release()

	frame := render3d.Daylight()
	var file bytes.Buffer
	hall, err := lighting.NewReflectionProbe(level, lighting.ReflectionProbeConfig{Max: mgl32.Vec3{4, 3, 4}})
	if err == nil {
		err = hall.Bake(lighting.BakeConfig{})
	}
	if err == nil {
		err = r.FinishBakes(&frame)
	}
	if err == nil {
		err = hall.Save(&file)
	}
	if hall.Release(); err != nil {
		log.Fatal(err)
	}

	fmt.Println(lighting.LoadReflectionProbe(level, fstest.MapFS{"hall.probes": {Data: file.Bytes()}}, "hall.probes"))
	// Output: reflection probe "hall.probes" <nil>
}
