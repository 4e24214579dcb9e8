package main

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
)

type program string

const (
	plateau program = "Plateau"
	floor   program = "floor"
	ogre    program = "OGRE"
	// Mesa's OpenGL shades vertices on the calling thread, so OGRE's own time is taken with drawing off.
	ogreAlone program = "OGRE alone"
	ogreNext  program = "OGRE-Next"
	// These are Plateau with its calls counted, on the system's driver and on conda-forge's lavapipe.
	counted      program = "counted"
	countedNewer program = "counted on a newer driver"
)

type key struct {
	program
	benchCase
}

type results map[key]*trial

func (r results) add(p program, c benchCase, command []string) *trial {
	r[key{p, c}] = &trial{command: command}
	return r[key{p, c}]
}

// median is NaN for a program that was not run.
func (r results) median(p program, c benchCase, of figure) float64 {
	if t := r[key{p, c}]; t != nil {
		return t.median(of)
	}
	return math.NaN()
}

// ogreNextEngine is the least of OGRE-Next's medians without a driver.
func (r results) ogreNextEngine(c benchCase) float64 {
	least := math.Inf(1)
	for _, mode := range ogreNextModes {
		least = min(least, r.median(ogreNextAlone(mode), c, cpuMS))
	}
	return least
}

func number(x float64) string {
	if math.IsNaN(x) {
		return "–"
	}
	if x >= 100 {
		return strconv.FormatFloat(x, 'f', 0, 64)
	}
	return strconv.FormatFloat(x, 'g', 3, 64)
}

func (r results) print(w io.Writer) error {
	var out strings.Builder
	ran := slices.DeleteFunc(slices.Clone(cases), func(c benchCase) bool { return r[key{plateau, c}] == nil })
	fmt.Fprintf(&out, "On %s. Medians in ms, as frame / game thread, and for Plateau / engine.\n\n", r[key{plateau, ran[0]}].lines[0].Device)
	out.WriteString("| Scene | Plateau | Floor | OGRE | OGRE-Next |\n| --- | --- | --- | --- | --- |\n")
	for _, c := range ran {
		if slices.Contains(effects, c) {
			continue
		}
		pair := func(p program, cpu float64) string {
			if r[key{p, c}] == nil {
				return "–"
			}
			return number(r.median(p, c, frameMS)) + " / " + number(cpu)
		}
		fmt.Fprintf(&out, "| %s | %s / %s | %s | %s | %s |\n", c, pair(plateau, r.median(plateau, c, cpuMS)), number(r.median(plateau, c, engineMS)),
			pair(floor, r.median(floor, c, cpuMS)), pair(ogre, r.median(ogreAlone, c, cpuMS)), pair(ogreNext, r.ogreNextEngine(c)))
	}
	out.WriteString("\n| Figure | Measured | Target | |\n| --- | --- | --- | --- |\n")
	for _, t := range r.targets() {
		fmt.Fprintf(&out, "| %s | %s | %s | %s |\n", t.name, number(t.value), number(t.most), t.verdict())
	}
	r.printEffects(&out)
	_, err := io.WriteString(w, out.String())
	return err
}

// printEffects gives what each effect adds to the same scene with none.
func (r results) printEffects(out *strings.Builder) {
	none := effects[0]
	if r[key{plateau, none}] == nil {
		return
	}
	mebibytes := func(l line) float64 { return l.DeviceBytes / (1 << 20) }
	out.WriteString("\n| Effect at 1920×1080 | Frame | Frame ÷ that with none | Game thread | Device memory added, MiB |\n| --- | --- | --- | --- | --- |\n")
	for _, c := range effects {
		frame := r.median(plateau, c, frameMS)
		fmt.Fprintf(out, "| %s | %s | %s | %s | %s |\n", strings.TrimPrefix(c.scene, "effect-"), number(frame), number(frame/r.median(plateau, none, frameMS)),
			number(r.median(plateau, c, cpuMS)), number(r.median(plateau, c, mebibytes)-r.median(plateau, none, mebibytes)))
	}
}

type target struct {
	name        string
	value, most float64
}

func (t target) verdict() string {
	switch {
	case math.IsNaN(t.value):
		return "not run"
	case t.value <= t.most:
		return "met"
	}
	return "missed"
}

func (r results) targets() []target {
	ours := func(c benchCase, of figure) float64 { return r.median(plateau, c, of) }
	against := func(p program, c benchCase, of figure) float64 { return ours(c, of) / r.median(p, c, of) }
	draws := func(l line) float64 { return l.Draws }
	var allocations float64
	for _, c := range cases {
		if c != load && c != materials && c != gallery && r[key{plateau, c}] != nil {
			allocations = max(allocations, ours(c, func(l line) float64 { return l.Allocations }))
		}
	}
	var towns []target
	for _, c := range []benchCase{town10k, town20k, town40k} {
		name, engine := fmt.Sprintf("Town of %d,000, ", c.actors/1000), r.ogreNextEngine(c)
		calls := func(l line) float64 { return l.DrawsAndBinds }
		towns = append(towns,
			target{name + "game thread ÷ OGRE-Next's", ours(c, cpuMS) / engine, 0.25},
			target{name + "engine ÷ OGRE-Next's", ours(c, engineMS) / engine, 0.75},
			target{name + "frame ÷ OGRE-Next's", against(ogreNext, c, frameMS), 0.7},
			target{name + "draws and binds", r.median(counted, c, calls), 900},
			target{name + "draws and binds on conda-forge's lavapipe", r.median(countedNewer, c, calls), 100})
	}
	return append(towns, []target{
		{"Town behind a wall, frame ÷ that without occlusion culling", ours(wall, frameMS) / ours(wallAll, frameMS), 0.5},
		{"100,000 moving, game thread ÷ OGRE's", against(ogreAlone, moving100k, cpuMS), 0.1},
		{"10,000 moving, frame ÷ the floor's", against(floor, moving10k, frameMS), 1.3},
		{"100,000 moving, frame ÷ the floor's", against(floor, moving100k, frameMS), 1.3},
		{"100,000 still, game thread ÷ OGRE's", against(ogreAlone, still100k, cpuMS), 0.2},
		{"100,000 still, frame ÷ OGRE's", against(ogre, still100k, frameMS), 1.25},
		{"1,000,000 still ÷ 100,000, game thread", ours(still1M, cpuMS) / ours(still100k, cpuMS), 1.5},
		{"1,000,000 still ÷ 100,000, frame", ours(still1M, frameMS) / ours(still100k, frameMS), 2},
		{"Bytes for a still actor, host and device", ours(still100k, func(l line) float64 { return l.BytesPerActor }), 256},
		{"Crowd of 1,000 ÷ 100, game thread", ours(crowd1k, cpuMS) / ours(crowd100, cpuMS), 10},
		{"Crowd of 1,000 ÷ 100, draws", ours(crowd1k, draws) / ours(crowd100, draws), 1},
		{"Foliage, game thread, 99th percentile ÷ median", ours(foliage, func(l line) float64 { return l.CPUP99MS / l.CPUMS }), 3},
		{"20 new materials, game thread, worst ÷ median", ours(materials, func(l line) float64 { return l.CPUWorstMS / l.CPUMS }), 5},
		{"64 lamps, game thread ÷ that without shadows", ours(lamps, cpuMS) / ours(lampsPlain, cpuMS), 1.5},
		{"64 lamps with nothing moving, shadow draws", ours(lampsStill, func(l line) float64 { return l.LampDraws }), 0},
		{"Gallery, game thread, 99th percentile ÷ median", ours(gallery, func(l line) float64 { return l.CPUP99MS / l.CPUMS }), 4},
		{"Gallery, peak MiB at vkAllocateMemory", ours(gallery, func(l line) float64 { return l.PeakAllocatedBytes / (1 << 20) }), 256},
		{"Gallery, bytes uploaded while the camera is still", ours(gallery, func(l line) float64 { return l.StillUploadBytes }), 0},
		{"Load, decoding ÷ its images one after another", ours(load, func(l line) float64 { return l.DecodeMS / l.ImagesMS }), 0.65},
		// The runtime refills its own caches now and then, so this little counts as none.
		{"Go allocations a frame, worst drawn scene", allocations, 0.2},
	}...)
}
