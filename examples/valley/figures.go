package main

import "math"

var bothSides = [2]float32{1, -1}

func hikerRig() *rig {
	jacket, trousers, skin := rgb(0xe0492f), rgb(0x3b4f73), rgb(0xf0b98f)
	leather, canvas, felt := rgb(0x5c3a24), rgb(0xe5aa36), rgb(0xb08a55)
	r := &rig{}
	hips := r.joint("hips", noJoint, vec{0, 0.88, 0})
	r.limb(vec{0, 0.78, 0}, vec{0, 0.95, 0}, 0.18, 0.18, 8, trousers)
	chest := r.joint("chest", hips, vec{0, 0.95, 0})
	r.limb(vec{0, 0.88, 0}, vec{0, 1.33, 0}, 0.2, 0.215, 8, jacket)
	r.limb(vec{0, 1.33, 0}, vec{0, 1.43, 0}, 0.215, 0.1, 8, jacket)
	r.limb(vec{0, 1.4, 0}, vec{0, 1.47, 0}, 0.125, 0.11, 7, rgb(0xf3ead8))
	r.box(vec{0, 1.16, -0.27}, vec{0.34, 0.44, 0.22}, canvas)
	r.box(vec{0, 1.08, -0.4}, vec{0.24, 0.18, 0.07}, canvas.Mul(0.7))
	r.box(vec{0, 1.33, -0.28}, vec{0.36, 0.13, 0.25}, leather)
	r.limb(vec{-0.27, 0.87, -0.28}, vec{0.27, 0.87, -0.28}, 0.09, 0.09, 7, rgb(0x3f8f8a))
	head := r.joint("head", chest, vec{0, 1.45, 0})
	r.lump(vec{0, 1.6, 0.02}, vec{0.155, 0.17, 0.155}, 3, 8, 0, skin)
	r.lump(vec{0, 1.62, -0.035}, vec{0.165, 0.15, 0.15}, 2, 7, 0, leather)
	r.limb(vec{0, 1.69, 0}, vec{0, 1.74, 0}, 0.3, 0.16, 9, felt)
	r.limb(vec{0, 1.73, 0}, vec{0, 1.86, 0}, 0.16, 0.12, 7, felt)
	for _, side := range bothSides {
		r.box(vec{0.06 * side, 1.62, 0.16}, vec{0.028, 0.04, 0.02}, rgb(0x20160f))
	}
	var arms, forearms, thighs, shins [2]int
	for i, side := range bothSides {
		name := [2]string{".l", ".r"}[i]
		shoulder, elbow, wrist := vec{0.24 * side, 1.34, 0}, vec{0.29 * side, 1.08, 0}, vec{0.3 * side, 0.87, 0}
		arms[i] = r.joint("arm"+name, chest, shoulder)
		r.limb(shoulder.Add(vec{0, 0.03, 0}), elbow, 0.08, 0.068, 6, jacket)
		forearms[i] = r.joint("forearm"+name, arms[i], elbow)
		r.limb(elbow.Add(vec{0, 0.03, 0}), wrist, 0.068, 0.058, 6, jacket)
		r.lump(wrist.Sub(vec{0, 0.04, 0}), vec{0.06, 0.07, 0.06}, 2, 5, 0, skin)
		hip, knee, ankle := vec{0.1 * side, 0.84, 0}, vec{0.11 * side, 0.47, 0}, vec{0.11 * side, 0.1, 0}
		thighs[i] = r.joint("thigh"+name, hips, hip)
		r.limb(hip, knee, 0.1, 0.08, 6, trousers)
		shins[i] = r.joint("shin"+name, thighs[i], knee)
		r.limb(knee.Add(vec{0, 0.04, 0}), ankle, 0.08, 0.066, 6, trousers)
		r.box(vec{0.11 * side, 0.07, 0.04}, vec{0.15, 0.14, 0.27}, leather)
	}

	r.clip("Idle", 5, func(phase float32, turns []vec) float32 {
		turns[chest][0], turns[head][1] = 0.025*sin(2*phase), 0.45*sin(phase)
		for i, side := range bothSides {
			turns[arms[i]][2], turns[forearms[i]][0], turns[thighs[i]][2] = 0.06*side, -0.25, 0.05*side
		}
		return 0.006 * sin(2*phase)
	})
	stride := func(swing, bend, lean, bounce float32) func(float32, []vec) float32 {
		return func(phase float32, turns []vec) float32 {
			turns[chest], turns[head][0] = vec{lean, 0.2 * swing * sin(phase), 0}, -lean/2
			for i, side := range bothSides {
				turns[thighs[i]][0] = side*swing*sin(phase) - lean
				turns[shins[i]][0] = 0.1 + bend*max(-side*cos(phase+0.5), 0)
				turns[arms[i]][0], turns[forearms[i]][0] = -side*swing*sin(phase), -0.8*bend
			}
			return bounce * (cos(2*phase) - 1)
		}
	}
	r.clip("Walk", 1, stride(0.52, 0.8, 0.05, 0.03))
	r.clip("Run", 0.7, stride(0.85, 1.6, 0.25, 0.04))
	return r
}

func deerRig() *rig {
	coat, pale, dark := rgb(0xb9773f), rgb(0xf2e4cd), rgb(0x4a3222)
	r := &rig{}
	body := r.joint("body", noJoint, vec{0, 0.9, 0})
	r.lump(vec{0, 0.92, 0}, vec{0.25, 0.28, 0.66}, 2, 7, 0, coat)
	r.limb(vec{0, 0.98, -0.52}, vec{0, 1.16, -0.72}, 0.09, 0, 4, pale)
	neck := r.joint("neck", body, vec{0, 0.95, 0.38})
	r.limb(vec{0, 0.92, 0.38}, vec{0, 1.42, 0.66}, 0.16, 0.085, 5, coat)
	r.limb(vec{0, 1.46, 0.58}, vec{0, 1.37, 0.95}, 0.125, 0.045, 5, coat)
	for _, side := range bothSides {
		r.limb(vec{0.07 * side, 1.5, 0.62}, vec{0.25 * side, 1.6, 0.56}, 0.05, 0, 3, coat)
		r.limb(vec{0.04 * side, 1.52, 0.66}, vec{0.24 * side, 1.98, 0.52}, 0.03, 0, 3, pale)
		r.limb(vec{0.12 * side, 1.7, 0.6}, vec{0.14 * side, 1.92, 0.8}, 0.022, 0, 3, pale)
	}
	var legs [4]int
	for i, name := range [4]string{"fore.l", "fore.r", "hind.l", "hind.r"} {
		x, z := 0.13*bothSides[i%2], 0.38*bothSides[i/2]
		legs[i] = r.joint(name, body, vec{x, 0.88, z})
		r.limb(vec{x, 0.95, z}, vec{x, 0.44, z - 0.05}, 0.11, 0.042, 4, coat)
		r.limb(vec{x, 0.46, z - 0.05}, vec{x, 0, z}, 0.042, 0.03, 3, dark)
	}

	r.clip("Idle", 7, func(phase float32, turns []vec) float32 {
		turns[neck] = vec{1.6 * ease(-0.4, 0.3, -cos(phase)), 0.2 * sin(2*phase), 0}
		return 0
	})
	gait := func(swing, leap float32, offsets [4]float32) func(float32, []vec) float32 {
		return func(phase float32, turns []vec) float32 {
			for i, leg := range legs {
				turns[leg][0] = swing * sin(phase+offsets[i])
			}
			turns[body][0], turns[neck][0] = leap*cos(phase), 0.15+0.06*sin(2*phase)
			return leap * (1 - sin(phase))
		}
	}
	r.clip("Walk", 1, gait(0.38, 0, [4]float32{0, math.Pi, math.Pi, 0}))
	r.clip("Run", 0.6, gait(0.85, 0.13, [4]float32{0, 0.4, math.Pi, math.Pi + 0.4}))
	return r
}

func birdRig() *rig {
	feathers, tips := rgb(0xf6f3ec), rgb(0x4b5160)
	r := &rig{}
	body := r.joint("body", noJoint, vec{})
	r.lump(vec{}, vec{0.11, 0.1, 0.38}, 2, 5, 0, feathers)
	r.limb(vec{0, 0, 0.28}, vec{0, 0, 0.5}, 0.04, 0, 3, rgb(0xf0a030))
	r.sheet(vec{0, 0, -0.2}, vec{0.13, 0, -0.55}, vec{-0.13, 0, -0.55}, feathers)
	var wings, ends [2]int
	for i, side := range bothSides {
		name := [2]string{".l", ".r"}[i]
		front, back := vec{0.45 * side, 0, 0.2}, vec{0.45 * side, 0, -0.08}
		wings[i] = r.joint("wing"+name, body, vec{})
		r.sheet(vec{0, 0, 0.15}, front, back, feathers)
		r.sheet(vec{0, 0, 0.15}, back, vec{0, 0, -0.15}, feathers)
		ends[i] = r.joint("tip"+name, wings[i], vec{0.45 * side, 0, 0})
		r.sheet(front, vec{1 * side, 0, -0.12}, back, tips)
	}
	flap := func(beat float32) func(float32, []vec) float32 {
		return func(phase float32, turns []vec) float32 {
			for i, side := range bothSides {
				turns[wings[i]][2], turns[ends[i]][2] = side*(0.3+beat*sin(phase)), -side*(0.4+0.7*beat*cos(phase))
			}
			return -0.1 * beat * sin(phase)
		}
	}
	r.clip("Idle", 3, flap(0.08))
	r.clip("Walk", 1, flap(0.4))
	r.clip("Run", 0.6, flap(0.65))
	return r
}
