package main

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

const swordMetres = 1.25

var (
	skin    = paint{matte, vec{0.72, 0.42, 0.28}}
	tunic   = paint{matte, vec{0.05, 0.17, 0.42}}
	scarlet = paint{matte, vec{0.55, 0.03, 0.03}}
	rust    = paint{metal, vec{0.36, 0.2, 0.12}}
	burning = paint{glowing, vec{}}
)

// Heads, hands and weapons are large, so that they read from far above.
func heroRig() *rig {
	r := &rig{shape: newShape(), clips: clipsFor(0)}
	r.on(hips, func() {
		r.lathe(tunic, vec{}, 10, vec2{0.31, -0.22}, vec2{0.24, 0.1})
		r.lathe(leather, vec{}, 10, vec2{0.26, 0.04}, vec2{0.26, 0.14})
		r.box(gold, vec{0, 0.03, 0.26}, vec{0.11, 0.12, 0.03})
	})
	r.on(chest, func() {
		r.ball(tunic, vec{0, 0.24, 0}, vec{0.3, 0.32, 0.22})
		r.ball(scarlet, vec{0, 0.48, -0.03}, vec{0.25, 0.09, 0.22})
	})
	r.on(head, func() {
		r.ball(skin, vec{0, 0.2, 0.02}, vec{0.19, 0.21, 0.19})
		r.ball(paint{matte, vec{0.3, 0.12, 0.03}}, vec{0, 0.27, -0.04}, vec{0.21, 0.18, 0.21})
		for _, x := range []float32{-0.07, 0.07} {
			r.ball(soot, vec{x, 0.2, 0.19}, vec{0.025, 0.035, 0.02})
		}
	})
	r.cloak(scarlet)
	r.onBoth(rightArm, leftArm, func(out float32) { r.limb(tunic, vec{}, vec{0.02 * out, -0.28, 0}, 0.115, 0.09) })
	r.onBoth(rightForearm, leftForearm, func(float32) {
		r.limb(leather, vec{}, vec{0, -0.2, 0}, 0.08, 0.095)
		r.ball(skin, vec{0, -0.27, 0}, vec{0.085, 0.085, 0.085})
	})
	r.on(rightHand, func() { r.sword(steel, gold, swordMetres) })
	r.onBoth(rightThigh, leftThigh, func(float32) { r.limb(paint{matte, vec{0.1, 0.09, 0.08}}, vec{}, vec{0, -0.37, 0}, 0.125, 0.1) })
	r.onBoth(rightShin, leftShin, func(float32) {
		r.limb(leather, vec{}, vec{0, -0.36, 0}, 0.115, 0.09)
		r.ball(leather, vec{0, -0.37, 0.07}, vec{0.1, 0.08, 0.18})
	})
	return r
}

// cloak hangs in folds.
func (r *rig) cloak(p paint) {
	r.on(cape, func() {
		const folds = 6
		edge := func(i int) (top, hem vec) {
			x := 2*float32(i)/folds - 1
			return vec{0.24 * x, 0, 0.08*x*x - 0.03}, vec{0.44 * x, -1, 0.14*x*x - 0.1 - 0.07*float32(i%2)}
		}
		for i := range folds {
			a, b := edge(i)
			d, c := edge(i + 1)
			r.face(p.times(0.6), a, b, c, d)
			r.face(p, d, c, b, a)
		}
	})
}

// sword points along +Z from a grip at the origin.
func (r *rig) sword(blade, hilt paint, length float32) {
	r.limb(leather, vec{0, 0, -0.14}, vec{0, 0, 0.12}, 0.03, 0.03)
	r.ball(hilt, vec{0, 0, -0.16}, vec{0.05, 0.05, 0.05})
	r.limb(hilt, vec{-0.18, 0, 0.13}, vec{0.18, 0, 0.13}, 0.035, 0.035)
	section := func(z, half float32) []vec {
		return []vec{{half, 0, z}, {0, half / 3, z}, {-half, 0, z}, {0, -half / 3, z}}
	}
	r.loft(blade, section(0.13, 0.08), section(length-0.2, 0.07), section(length, 0))
}

func skeletonRig() *rig {
	r := &rig{shape: newShape(), clips: clipsFor(0.12), eyes: vec{1, 0.22, 0.03}}
	r.on(hips, func() {
		r.ball(bone, vec{}, vec{0.19, 0.1, 0.12})
		r.column(leather, vec{}, 7, vec2{0.25, -0.25}, vec2{0.19, -0.02})
	})
	r.on(chest, func() {
		r.limb(bone, vec{0, -0.1, -0.05}, vec{0, 0.55, -0.03}, 0.045, 0.04)
		r.ball(soot, vec{0, 0.27, 0}, vec{0.16, 0.17, 0.11})
		for i, width := range []float32{0.18, 0.23, 0.25} {
			r.ball(bone, vec{0, 0.14 + 0.11*float32(i), 0.02}, vec{width, 0.038, 0.17})
		}
		r.limb(bone, vec{-0.32, 0.43, 0}, vec{0.32, 0.43, 0}, 0.045, 0.045)
	})
	r.on(head, func() { r.within(placed(vec{0, 0.24, 0.02}, 0), func() { r.skull(bone, burning) }) })
	long := func(metres float32) {
		r.ball(bone, vec{}, vec{0.075, 0.075, 0.075})
		r.limb(bone, vec{}, vec{0, -metres, 0}, 0.05, 0.04)
	}
	r.onBoth(rightArm, leftArm, func(float32) { long(0.28) })
	r.on(leftArm, func() { r.ball(rust, vec{0.03, 0.04, 0}, vec{0.16, 0.1, 0.16}) })
	r.onBoth(rightForearm, leftForearm, func(float32) {
		long(0.24)
		r.ball(bone, vec{0, -0.27, 0}, vec{0.07, 0.08, 0.07})
	})
	r.on(rightHand, func() { r.sword(rust.times(1.5), iron, 0.95) })
	r.onBoth(rightThigh, leftThigh, func(float32) { long(0.37) })
	r.onBoth(rightShin, leftShin, func(float32) {
		long(0.4)
		r.block(bone, vec{0, -0.45, 0.06}, vec{0.12, 0.07, 0.26})
	})
	return r
}

func kingRig() *rig {
	r := skeletonRig()
	r.eyes = vec{0.25, 0.6, 1}
	r.cloak(paint{matte, vec{0.16, 0.03, 0.3}})
	r.onBoth(rightArm, leftArm, func(out float32) { r.ball(gold, vec{0.03 * out, 0.05, 0}, vec{0.19, 0.13, 0.19}) })
	r.on(head, func() {
		r.lathe(gold, vec{0, 0.36, 0.02}, 10, vec2{0.2, 0}, vec2{0.21, 0.08})
		for i := range 7 {
			out := ahead(2 * math.Pi * float32(i) / 7)
			r.limb(gold, out.Mul(0.18).Add(up.Mul(0.42)), out.Mul(0.25).Add(up.Mul(0.66)), 0.05, 0.005)
		}
	})
	return r
}

func ghoulRig() *rig {
	r := &rig{shape: newShape(), clips: clipsFor(0.6), eyes: vec{0.8, 1, 0.1}}
	hide := paint{matte, vec{0.2, 0.36, 0.13}}
	r.on(hips, func() { r.column(leather, vec{}, 7, vec2{0.3, -0.22}, vec2{0.22, 0.12}) })
	r.on(chest, func() {
		r.ball(hide.times(1.3), vec{0, 0.08, 0.03}, vec{0.24, 0.24, 0.22})
		r.ball(hide, vec{0, 0.33, -0.04}, vec{0.36, 0.26, 0.27})
		for i := range 4 {
			root := vec{0, 0.12 + 0.13*float32(i), -0.24 + 0.025*float32(i*i-2*i)}
			r.limb(bone, root, root.Add(vec{0, 0.1, -0.22}), 0.06, 0.005)
		}
	})
	r.on(head, func() {
		r.ball(hide.times(1.3), vec{0, 0.16, 0.1}, vec{0.2, 0.18, 0.22})
		r.ball(scarlet.times(0.3), vec{0, 0.05, 0.22}, vec{0.13, 0.06, 0.1})
		for _, x := range []float32{-1, 1} {
			r.ball(burning, vec{0.085 * x, 0.21, 0.28}, vec{0.045, 0.035, 0.035})
			r.limb(hide, vec{0.16 * x, 0.2, 0.06}, vec{0.42 * x, 0.34, -0.04}, 0.07, 0.005)
			r.limb(bone, vec{0.08 * x, 0.02, 0.29}, vec{0.1 * x, 0.14, 0.33}, 0.025, 0.004)
		}
	})
	r.onBoth(rightArm, leftArm, func(float32) { r.limb(hide, vec{}, vec{0, -0.28, 0}, 0.13, 0.08) })
	r.onBoth(rightForearm, leftForearm, func(float32) {
		r.limb(hide, vec{}, vec{0, -0.36, 0}, 0.075, 0.11)
		for _, x := range []float32{-0.07, 0, 0.07} {
			r.limb(bone, vec{x, -0.38, 0}, vec{1.8 * x, -0.66, -0.08}, 0.035, 0.004)
		}
	})
	r.onBoth(rightThigh, leftThigh, func(float32) { r.limb(hide, vec{}, vec{0, -0.37, 0}, 0.12, 0.085) })
	r.onBoth(rightShin, leftShin, func(float32) {
		r.limb(hide, vec{}, vec{0, -0.38, 0}, 0.085, 0.06)
		r.ball(hide, vec{0, -0.39, 0.09}, vec{0.1, 0.06, 0.2})
	})
	return r
}

// A piece of armour is a skinned model with no clips. It shares the skeleton of its wearer.
const (
	helm = iota
	cuirass
	shield
	armourCount
)

var armoury = [armourCount]struct {
	name, found string
	middle      vec // at rest
	build       func(*rig)
}{
	helm:    {"Helm", "You put on a plumed helm.", vec{0, 1.7, 0}, (*rig).helm},
	cuirass: {"Cuirass", "You buckle on a cuirass.", vec{0, 1.2, 0}, (*rig).cuirass},
	shield:  {"Shield", "You take up a shield.", vec{0.48, 0.9, 0}, (*rig).shield},
}

func (r *rig) helm() {
	r.on(head, func() {
		r.lathe(steel, vec{}, 12, vec2{0.25, 0.02}, vec2{0.245, 0.3}, vec2{0.2, 0.43}, vec2{0.1, 0.5}, vec2{0, 0.52})
		r.lathe(gold, vec{}, 12, vec2{0.256, 0.27}, vec2{0.252, 0.32})
		r.box(soot, vec{0, 0.19, 0.19}, vec{0.28, 0.05, 0.125})
		r.box(gold, vec{0, 0.03, 0.245}, vec{0.05, 0.26, 0.03})
		r.ball(scarlet, vec{0, 0.58, -0.07}, vec{0.06, 0.13, 0.24})
		r.ball(scarlet, vec{0, 0.44, -0.28}, vec{0.055, 0.19, 0.1})
	})
}

func (r *rig) cuirass() {
	r.on(chest, func() {
		r.ball(steel, vec{0, 0.25, 0.02}, vec{0.32, 0.29, 0.255})
		r.ball(gold, vec{0, 0.3, 0.26}, vec{0.07, 0.07, 0.03})
	})
	r.onBoth(rightArm, leftArm, func(out float32) {
		r.ball(steel, vec{0.03 * out, 0.04, 0}, vec{0.19, 0.14, 0.19})
		r.ball(gold, vec{0.04 * out, -0.02, 0}, vec{0.2, 0.05, 0.2})
	})
}

func (r *rig) shield() {
	r.on(leftForearm, func() {
		r.within(placed(vec{0.11, -0.17, 0}, math.Pi/2).Mul4(mgl32.HomogRotate3DZ(1.2)), func() {
			outline := []vec2{{0, -0.52}, {0.24, -0.27}, {0.33, 0.05}, {0.33, 0.36}, {-0.33, 0.36}, {-0.33, 0.05}, {-0.24, -0.27}}
			r.prism(gold, 0, 0.04, outline...)
			r.within(mgl32.Scale3D(0.84, 0.86, 1), func() { r.prism(tunic, -0.01, 0.055, outline...) })
			r.box(bone, vec{0, -0.36, 0.055}, vec{0.08, 0.64, 0.02})
			r.box(bone, vec{0, 0.04, 0.055}, vec{0.48, 0.08, 0.024})
		})
	})
}
