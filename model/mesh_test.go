package model_test

import (
	"math"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/gltfbuild"
	rt "github.com/plateau/plateau/internal/rendertest"
	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/render3d"
)

func TestEveryPrimitiveModeCoversItsPixels(t *testing.T) {
	r := rt.Open(t, render3d.Config{})
	// The corners of a square, anticlockwise from the bottom left, at the centres of pixels 16 and 48.
	const low, high = -15.5 / 32, 16.5 / 32
	probes := map[string][2]int{"corner": {16, 48}, "bottom": {32, 48}, "right": {48, 32}, "top": {32, 16}, "left": {16, 32}, "lower": {40, 40}, "upper": {24, 24}}
	for _, c := range []struct {
		mode        int
		indices     []uint32
		covers      string
		least, most int
	}{
		{gltfbuild.Points, nil, "corner", 4, 4},
		{gltfbuild.Lines, nil, "bottom top", 62, 66},
		{gltfbuild.LineStrip, nil, "bottom right top", 94, 98},
		{gltfbuild.LineLoop, nil, "bottom right top left", 126, 130},
		{gltfbuild.Triangles, []uint32{0, 1, 2}, "lower", 496, 528},
		{gltfbuild.TriangleStrip, []uint32{0, 1, 3, 2}, "lower upper", 1024, 1024},
		{gltfbuild.TriangleFan, nil, "lower upper", 1024, 1024},
	} {
		var f gltfbuild.File
		p := gltfbuild.Primitive{Mode: &c.mode, Attributes: gltfbuild.Attributes{"POSITION": f.AddFloats("VEC3", low, -high, 0, high, -high, 0, high, -low, 0, low, -low, 0)}}
		if c.indices != nil {
			p.Indices = new(f.AddIndices(c.indices...))
		}
		material := gltfbuild.Matte(0, 1, 0) // with no normals, points and lines show it in the dark
		if c.mode >= gltfbuild.Triangles {
			material = gltfbuild.Unlit(0, 1, 0, 1)
		}
		picture := drawFile(t, r, rt.Flat(), fileOf(&f, p, material))
		for name := range strings.FieldsSeq(c.covers) {
			picture.Want(probes[name][0], probes[name][1], hue.green)
		}
		if n := picture.Count(hue.green); n < c.least || n > c.most {
			t.Errorf("mode %d covers %d pixels", c.mode, n)
		}
	}
}

func TestRewritingAMeshMovesItsPictureAndItsBounds(t *testing.T) {
	r := rt.Open(t, render3d.Config{})
	scope := r.NewScope("test")
	mesh := rt.Must(model.NewMesh(scope, "trail", model.Geometry{}))
	part := rt.Must(model.New(scope, "trail", model.Part{Mesh: mesh, Material: rt.Must(model.NewMaterial(scope, model.MaterialConfig{Unlit: true}))}))
	levels := rt.Must(model.NewLevels(scope, "far", model.Level{Model: part}))
	rt.Place(scope, part, -100.5, 0.5, 0)
	rt.Place(scope, levels, -99.5, 0.5, 0)
	posed := rt.Place(scope, part, -100, -0.5, 0)
	posed.Pose()
	wantDrawn := func(instances, pixels int) {
		t.Helper()
		if n := rt.Capture(t, r, new(rt.Flat())).Count(hue.white); n != pixels || r.Stats().Instances != instances {
			t.Errorf("%d instances cover %d pixels, want %d and %d", r.Stats().Instances, n, instances, pixels)
		}
	}
	quadAt := func(x, side float32) model.Geometry {
		g := model.Quad(side, side)
		for i := range g.Positions {
			g.Positions[i][0] += x
		}
		return g
	}
	wantDrawn(0, 0)
	g := quadAt(100, 0.5)
	rt.Check(t, mesh.Rewrite(g))
	clear(g.Positions)
	if least, most := posed.Bounds(); least != (mgl32.Vec3{-0.25, -0.75, 0}) || most != (mgl32.Vec3{0.25, -0.25, 0}) {
		t.Errorf("before the next frame, its bounds are %v to %v", least, most)
	}
	wantDrawn(3, 3*256)
	rt.Check(t, mesh.Rewrite(quadAt(0, 0.5)))
	wantDrawn(0, 0)
	rt.Check(t, mesh.Rewrite(quadAt(100, 0.25)))

	three := make([]mgl32.Vec3, 3)
	for cause, bad := range map[string]model.Geometry{
		"1 normals for 3":   {Positions: three, Normals: three[:1]},
		"index 2 is 3":      {Positions: three, Indices: []uint32{0, 1, 3}},
		"groups of 2":       {Positions: three, Topology: model.Lines},
		"no topology 9":     {Positions: three, Topology: 9},
		"position 0 is [Na": quadAt(float32(math.NaN()), 1),
		"position 0 is [+I": quadAt(float32(math.Inf(1)), 1),
	} {
		if err := mesh.Rewrite(bad); err == nil || !strings.Contains(err.Error(), cause) || !strings.Contains(err.Error(), "trail") {
			t.Errorf("got %v, want the name and %q", err, cause)
		}
	}
	wantDrawn(3, 3*64)
	rt.Check(t, mesh.Rewrite(model.Geometry{}))
	wantDrawn(0, 0)
}

func TestShapesWindAnticlockwiseAroundTheirNormals(t *testing.T) {
	for name, c := range map[string]struct {
		model.Geometry
		area float32
	}{"quad": {model.Quad(2, 3), 6}, "box": {model.Box(1, 2, 3), 22}, "sphere": {model.Sphere(2, 32), 16 * math.Pi}} {
		var area float32
		for i := 0; i < len(c.Indices); i += 3 {
			corner := func(n int) mgl32.Vec3 { return c.Positions[c.Indices[i+n]] }
			area += corner(1).Sub(corner(0)).Cross(corner(2).Sub(corner(0))).Dot(c.Normals[c.Indices[i]]) / 2
		}
		if mgl32.Abs(area/c.area-1) > 0.01 {
			t.Errorf("the %s faces outwards over %g m², want %g", name, area, c.area)
		}
	}
}
