package main

import "math"

var (
	bark      = rgb(0x6e4a32)
	birchBark = rgb(0xe3ddd0)
	white     = vec{1, 1, 1}
)

// Trunks start below the ground, as distant ground is too coarse to meet them exactly.
var roots = vec{0, -1.2, 0}

func pine(needles vec, near bool) *shape {
	s := &shape{random: 100}
	if !near {
		s.limb(vec{0, 0.8, 0}, vec{0, 6.8, 0}, 2.1, 0, 5, needles.Mul(0.9))
		s.limb(vec{0, 4.4, 0}, vec{0, 9, 0}, 1.45, 0, 4, needles.Mul(1.2))
		return s
	}
	s.limb(roots, vec{0, 3, 0}, 0.33, 0.2, 5, bark)
	for tier := range 5 {
		t := float32(tier) / 4
		base := vec{s.between(-0.1, 0.1), mix(2.3, 6.9, t), s.between(-0.1, 0.1)}
		s.limb(base, base.Add(vec{s.between(-0.2, 0.2), mix(3, 2.3, t), s.between(-0.2, 0.2)}), mix(2.1, 0.8, t), 0, 7, needles.Mul(mix(0.8, 1.35, t)))
	}
	return s
}

func oak(leaves vec, near bool) *shape {
	s := &shape{random: 200}
	if !near {
		s.limb(roots, vec{0, 4, 0}, 0.45, 0, 3, bark)
		s.lump(vec{0, 4.7, 0}, vec{3, 2.5, 3}, 2, 5, 0.12, leaves)
		return s
	}
	fork := vec{0.1, 2.3, 0}
	s.limb(roots, fork, 0.48, 0.26, 6, bark)
	s.lump(vec{0, 5.4, 0}, vec{2.2, 1.8, 2.2}, 3, 7, 0.12, leaves.Mul(1.1))
	for i := range 4 {
		angle := float32(i)*math.Pi/2 + s.between(-0.4, 0.4)
		bough, size := vec{1.7 * sin(angle), s.between(3.6, 4.5), 1.7 * cos(angle)}, s.between(1.3, 1.7)
		s.limb(fork.Sub(vec{0, 0.3, 0}), bough, 0.2, 0, 4, bark)
		s.lump(bough, vec{size, 0.8 * size, size}, 2, 6, 0.14, leaves.Mul(s.between(0.8, 1.05)))
	}
	return s
}

func birch(leaves vec, near bool) *shape {
	s := &shape{random: 300}
	if !near {
		s.limb(roots, vec{0, 5, 0}, 0.28, 0, 3, birchBark)
		s.lump(vec{0.1, 5.1, 0}, vec{1.7, 2.6, 1.7}, 2, 4, 0.1, leaves)
		return s
	}
	s.limb(roots, vec{0.2, 4.5, 0}, 0.21, 0.1, 5, birchBark)
	s.lump(vec{0.2, 5.7, 0}, vec{1.4, 2.1, 1.4}, 3, 6, 0.13, leaves.Mul(1.1))
	s.lump(vec{-0.7, 4.1, 0.4}, vec{1.1, 1.2, 1.1}, 2, 6, 0.13, leaves.Mul(0.9))
	s.lump(vec{0.9, 3.8, -0.4}, vec{0.9, 1, 0.9}, 2, 5, 0.13, leaves)
	return s
}

func bush(leaves vec) *shape {
	s := &shape{random: 400}
	s.lump(vec{0, 0.35, 0}, vec{0.75, 0.6, 0.75}, 2, 6, 0.15, leaves.Mul(0.8))
	s.lump(vec{0.6, 0.2, 0.25}, vec{0.5, 0.42, 0.5}, 2, 5, 0.15, leaves.Mul(0.95))
	return s
}

func boulder(rock vec) *shape {
	s := &shape{random: 500}
	s.lump(vec{0, 0.2, 0}, vec{0.9, 0.68, 0.7}, 2, 6, 0.2, rock.Mul(1.25))
	s.lump(vec{0.8, 0.05, 0.4}, vec{0.42, 0.32, 0.4}, 2, 4, 0.2, rock.Mul(1.1))
	return s
}

// tuft is grey, and takes the colour of the ground from its tint.
func tuft() *shape {
	s := &shape{random: 600}
	for range 6 {
		s.stalk(vec{s.between(-0.3, 0.3), -0.03, s.between(-0.3, 0.3)}, 0.04, s.between(0.2, 0.44), white.Mul(0.85), vec{1.55, 1.45, 1.2})
	}
	return s
}

// stalk adds a leaning blade, and returns its tip.
func (s *shape) stalk(foot vec, halfWidth, height float32, color, tipColor vec) vec {
	angle := s.angle()
	across := vec{halfWidth * sin(angle), 0, halfWidth * cos(angle)}
	tip := foot.Add(vec{s.between(-0.3, 0.3), 1, s.between(-0.3, 0.3)}.Mul(height))
	s.blade(foot.Sub(across), foot.Add(across), tip, color, tipColor)
	return tip
}

func flowers(petals, stems vec) *shape {
	s := &shape{random: 700}
	for range 3 {
		head := s.stalk(vec{s.between(-0.25, 0.25), 0, s.between(-0.25, 0.25)}, 0.018, s.between(0.3, 0.48), stems, stems)
		s.limb(head.Add(vec{0, 0.015, 0}), head.Sub(vec{s.between(-0.02, 0.02), 0.05, 0}), 0.06, 0, 5, petals.Mul(1.2))
	}
	return s
}

func reeds(stems vec) *shape {
	s := &shape{random: 800}
	for i := range 6 {
		tip := s.stalk(vec{s.between(-0.3, 0.3), -0.1, s.between(-0.3, 0.3)}, 0.035, s.between(0.8, 1.3), stems.Mul(0.7), stems.Mul(1.4))
		if i < 2 {
			s.limb(tip.Sub(vec{0, 0.18, 0}), tip, 0.03, 0.03, 3, bark)
		}
	}
	return s
}
