package main

import "math"

// A pose turns each joint about X, then Z, then Y, and shifts the hips. A turn about X swings a hanging limb back.
type pose struct {
	turns [jointCount]vec
	shift vec
}

// A clip gives a pose for each share of its length.
type clip struct {
	name    string
	seconds float32
	pose    func(share float32) pose
}

func (p pose) towards(other pose, share float32) pose {
	for j := range p.turns {
		p.turns[j] = blend(p.turns[j], other.turns[j], share)
	}
	p.shift = blend(p.shift, other.shift, share)
	return p
}

// clipsFor returns the clips of a figure that stoops by an angle.
func clipsFor(stoop float32) []clip {
	stance := pose{shift: vec{0, -0.04, 0}, turns: [jointCount]vec{
		chest: {0.08 + stoop, -0.15, 0}, head: {-0.2 - stoop, 0.15, 0}, cape: {0.12, 0, 0},
		rightArm: {-0.2 - stoop, 0, -0.3}, rightForearm: {-0.9, 0, 0}, rightHand: {0.55, 0, 0},
		leftArm: {-0.2 - stoop, 0, 0.3}, leftForearm: {-1.1, 0, 0},
		rightThigh: {0, 0, -0.12}, rightShin: {0.3, 0, 0}, leftThigh: {-0.4, 0, 0.12}, leftShin: {0.4, 0, 0},
	}}
	return []clip{
		{"Idle", 2.4, stance.idle}, {"Run", 0.7, stance.run}, {"Strike", 1, stance.strike}, {"Flinch", 0.35, stance.flinch}, {"Fall", 0.7, stance.fall},
	}
}

func (p pose) idle(share float32) pose {
	breath := sin(2 * math.Pi * share)
	p.shift[1] += 0.012 * breath
	p.turns[chest][0] += 0.04 * breath
	p.turns[head][1] += 0.15 * cos(2*math.Pi*share)
	p.turns[cape][0] -= 0.04 * breath
	return p
}

func (p pose) run(share float32) pose {
	swing, lift := sin(2*math.Pi*share), cos(2*math.Pi*share)
	p.shift[1] += 0.07 * abs(swing)
	p.turns[chest] = vec{p.turns[chest][0] + 0.2, -0.2 * swing, 0}
	p.turns[head][1], p.turns[cape][0] = 0.2*swing, 0.55+0.12*sin(4*math.Pi*share)
	p.turns[rightThigh], p.turns[leftThigh] = vec{-0.2 + 0.8*swing, 0, 0}, vec{-0.2 - 0.8*swing, 0, 0}
	p.turns[rightShin][0], p.turns[leftShin][0] = 0.7-0.6*lift, 0.7+0.6*lift
	p.turns[rightArm][0] -= 0.5 * swing
	p.turns[leftArm][0] += 0.5 * swing
	return p
}

// strike winds up to the right, sweeps across, and recovers.
func (p pose) strike(share float32) pose {
	sweep := ease(swingStarts, swingEnds, share)
	cut := p
	cut.shift = vec{0, -0.1, 0.2 * sweep}
	cut.turns[chest], cut.turns[head][1] = vec{0.1 + 0.15*sweep, mix(-0.9, 0.75, sweep), 0}, mix(0.7, -0.6, sweep)
	cut.turns[rightArm] = vec{mix(-2, -1.45, sweep), mix(-1.3, 0.6, sweep), 0}
	cut.turns[rightForearm], cut.turns[rightHand] = vec{-0.15, 0, 0}, vec{1.45, 0, 0}
	cut.turns[leftArm], cut.turns[cape][0] = vec{mix(-0.6, 0.1, sweep), 0, 0.55}, 0.2+0.4*sweep
	cut.turns[leftThigh][0], cut.turns[leftShin][0], cut.turns[rightThigh][0] = -0.75, 0.7, 0.35
	return p.towards(cut, ease(0, swingStarts, share)*ease(1, swingEnds+0.08, share))
}

func (p pose) flinch(share float32) pose {
	jolt := ease(0, 0.2, share) * ease(1, 0.3, share)
	p.turns[chest][0] -= 0.5 * jolt
	p.turns[head][0] -= 0.3 * jolt
	p.turns[leftArm][2] += 0.5 * jolt
	p.turns[rightArm][2] -= 0.5 * jolt
	return p
}

func (p pose) fall(share float32) pose {
	fallen := pose{shift: vec{0, -0.68, -0.5}, turns: [jointCount]vec{
		hips: {-math.Pi / 2, 0, 0}, head: {0, 0.6, 0}, rightArm: {0, 0, -1.2}, rightHand: {1.5, 0, 0}, leftArm: {0, 0, 0.9},
		rightThigh: {0, 0, -0.3}, leftThigh: {-0.5, 0, 0.2}, leftShin: {1, 0, 0},
	}}
	return p.towards(fallen, min(1.4*share*share, 1))
}
