package main

import (
	"encoding/json"
	"math"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	rt "github.com/plateau/plateau/internal/rendertest"
)

func TestPicksAreReportedInOrder(t *testing.T) {
	t.Chdir(t.TempDir())
	f := card(unlitRed)
	f.Nodes[0].Name = "door"
	write(t, "model.glb", f.GLB())
	stdout, _ := wantExit(t, 0, strings.Fields("render model.glb -size 32x32 -json -pick 7,16 -pick 8,10 "+headOn)...)
	var report renderReport
	rt.Check(t, json.Unmarshal([]byte(stdout), &report))
	if len(report.Picks) != 2 || report.Picks[0] != nil || report.Picks[1] == nil {
		t.Fatal(stdout)
	}
	want := mgl32.Vec3{-0.9375, 0.6875, 0}
	if p := report.Picks[1]; p.Node != "door" || p.Position.Sub(want).Len() > 1e-5 || p.Normal != (mgl32.Vec3{0, 0, 1}) || math.Abs(float64(p.Distance)-math.Hypot(2, float64(want.Len()))) > 1e-5 {
		t.Error(stdout)
	}
	wantExit(t, 2, "render", "model.glb", "-pick", "800,0")
	wantExit(t, 2, "render", "model.glb", "-pick", "3")
}
