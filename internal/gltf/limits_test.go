package gltf

import (
	"runtime"
	"slices"
	"strings"
	"testing"

	gb "github.com/plateau/plateau/internal/gltfbuild"
)

func TestEachLimitCanBeSet(t *testing.T) {
	data := everything().GLB()
	for want, limits := range map[string]Limits{
		"Limits.FileBytes": {FileBytes: int64(len(data)) - 1}, "Limits.DecodedBytes": {DecodedBytes: 500},
		"images[0]: ": {ImageSide: 1}, "Limits.Nodes": {Nodes: 5}, "Limits.Parts": {Parts: 4},
		"Limits.Depth": {Depth: 4}, "Limits.Objects": {Objects: 20}, "Limits.Elements": {Elements: 100},
	} {
		_, err := readBytes(data, Options{Limits: limits})
		refused(t, err, ErrLimit, want)
	}
	_, err := readBytes(data, Options{Limits: Limits{FileBytes: int64(len(data)), ImageSide: 2, Nodes: 6, Parts: 5}})
	equal(t, err, nil)
}

func TestImagesAreBudgetedTogether(t *testing.T) {
	_, err := readBytes(manyImages(20).GLB(), Options{Limits: Limits{DecodedBytes: 10_000}})
	refused(t, err, ErrLimit, "bytes once decoded")
}

// amplifiers are small files that ask for gigabytes.
func amplifiers() map[string][]byte {
	const large = 300_000
	build := func(change func(f *gb.File, p *gb.Primitive, big int)) []byte {
		f, p := quadFile()
		change(f, p, f.AddFloats("VEC3", make([]float32, 3*large)...))
		return f.GLB()
	}
	zeros := func(f *gb.File, kind string, count int) int {
		return f.AddAccessor(gb.Accessor{ComponentType: gb.Float, Type: kind, Count: count})
	}
	list := func(open, entry, end string) []byte {
		return []byte(`{"asset":{"version":"2.0"},` + open + strings.Repeat(entry, 2_200_000) + end)
	}
	return map[string][]byte{
		"a count with no view": build(func(f *gb.File, p *gb.Primitive, _ int) {
			*p = gb.Primitive{Attributes: gb.Attributes{"POSITION": zeros(f, "VEC3", 150_000_000)}}
		}),
		"primitives on one view": build(func(f *gb.File, _ *gb.Primitive, big int) {
			for range 2000 {
				f.AddNode(gb.Node{Mesh: new(f.AddMesh(gb.Primitive{Attributes: gb.Attributes{"POSITION": f.AddAccessor(f.Accessors[big])}}))})
			}
		}),
		"targets of one accessor": build(func(_ *gb.File, p *gb.Primitive, big int) {
			*p = gb.Primitive{Attributes: gb.Attributes{"POSITION": big}, Targets: slices.Repeat([]gb.Attributes{{"POSITION": big}}, 2000)}
		}),
		"nodes times primitives": build(func(f *gb.File, _ *gb.Primitive, _ int) {
			f.Nodes, f.Meshes[0].Primitives = slices.Repeat(f.Nodes, 10_000), slices.Repeat(f.Meshes[0].Primitives, 10_000)
		}),
		"nodes times targets": build(func(f *gb.File, p *gb.Primitive, _ int) {
			f.Nodes, p.Targets = slices.Repeat(f.Nodes, 30_000), slices.Repeat([]gb.Attributes{{}}, 30_000)
		}),
		"nodes times instances": build(func(f *gb.File, _ *gb.Primitive, big int) {
			f.Nodes[0].Extensions.Instances = &gb.Instances{Attributes: gb.Attributes{"SCALE": big}}
			f.Nodes = slices.Repeat(f.Nodes, 1000)
		}),
		"channels of one sampler": build(func(f *gb.File, _ *gb.Primitive, big int) {
			f.Animations = []gb.Animation{{
				Samplers: []gb.Curve{{Input: zeros(f, "SCALAR", large), Output: big}},
				Channels: slices.Repeat([]gb.Channel{{Target: gb.Target{Path: "scale"}}}, 2000),
			}}
		}),
		"empty objects":         list(`"materials":[`, "{},", "{}]}"),
		"numbers for objects":   list(`"nodes":[`, "0,", "0]}"),
		"a list in upper case":  list(`"extensions":{"KHR_LIGHTS_PUNCTUAL":{"LIGHTS":[`, "0,", "0]}}}"),
		"nesting inside extras": list(`"extras":`, "[", ""),
	}
}

func TestAmplificationIsRefusedBeforeItIsAllocated(t *testing.T) {
	for name, data := range amplifiers() {
		t.Run(name, func(t *testing.T) {
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			_, err := readBytes(data, Options{})
			runtime.ReadMemStats(&after)
			refused(t, err, ErrLimit, "raise Limits.")
			if allocated := after.TotalAlloc - before.TotalAlloc; allocated > 64<<20 {
				t.Errorf("allocated %d bytes for a file of %d", allocated, len(data))
			}
		})
	}
}

func BenchmarkRefusal(b *testing.B) {
	for name, data := range amplifiers() {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if _, err := readBytes(data, Options{}); err == nil {
					b.Fatal("it was read")
				}
			}
		})
	}
}
