package main

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/model"
)

// The glowing material multiplies its vertices' colours by this, so that they can be brighter than white.
const glowGain = 4

func glow(light vec) paint { return paint{glowing, light.Mul(1.0 / glowGain)} }

var (
	bone    = paint{matte, vec{0.8, 0.74, 0.58}}
	soot    = paint{matte, vec{0.012, 0.01, 0.01}}
	wood    = paint{matte, vec{0.22, 0.11, 0.045}}
	leather = paint{matte, vec{0.13, 0.06, 0.03}}
	clay    = paint{matte, vec{0.36, 0.15, 0.07}}
	wax     = paint{matte, vec{0.85, 0.75, 0.52}}
	iron    = paint{metal, vec{0.12, 0.12, 0.13}}
	steel   = paint{metal, vec{0.72, 0.76, 0.82}}
	gold    = paint{metal, vec{0.95, 0.62, 0.18}}
	crystal = paint{glass, vec{0.92, 0.97, 1}}
)

// addFlame adds a flame, and a lamp at an offset from it.
func (m *floorBuilder) addFlame(at, offset vec, size, candela float32) {
	m.flames = append(m.flames, flame{m.placeOf(at), size})
	m.lamps = append(m.lamps, model.Light{Position: m.placeOf(at.Add(offset)), Color: m.fire, Intensity: candela, Range: 9})
}

func (m *floorBuilder) torch() {
	foot, head := vec{0, 1.65, 0.3}, vec{0, 2.25, 0.6}
	m.block(iron, vec{0, 1.55, 0.27}, vec{0.2, 0.5, 0.06})
	m.limb(wood, foot, head, 0.035, 0.055)
	m.column(iron, head, 6, vec2{0.06, -0.1}, vec2{0.15, 0.1})
	m.addFlame(head.Add(up.Mul(0.1)), vec{0, 0.35, 0.85}, 0.7, 26)
}

func (m *floorBuilder) brazier() {
	m.column(m.hewn(), vec{}, 8, vec2{0.5, 0}, vec2{0.48, 0.15}, vec2{0.25, 0.25}, vec2{0.2, 0.7})
	m.column(iron, vec{}, 8, vec2{0.2, 0.7}, vec2{0.48, 0.88}, vec2{0.56, 1.08}, vec2{0.48, 1.08}, vec2{0.45, 1})
	for range 9 {
		m.ball(glow(m.fire.Mul(m.between(0.2, 2))), ahead(m.angle()).Mul(m.between(0.1, 0.36)).Add(up.Mul(1.04)), vec{0.1, 0.07, 0.1})
	}
	m.addFlame(up.Mul(1.05), up.Mul(1.1), 1, 36)
	m.obstacle(vec{}, 0.9, 0.9)
}

func (m *floorBuilder) candles(centre vec, count int, spread float32) {
	for i := range count {
		foot, height := centre.Add(ahead(2.4*float32(i)).Mul(spread*float32(i+1)/float32(count))), m.between(0.15, 0.5)
		m.column(wax, foot, 6, vec2{0.085, 0}, vec2{0.055, 0.04}, vec2{0.05, height})
		m.flames = append(m.flames, flame{m.placeOf(foot.Add(up.Mul(height))), candleSize})
	}
}

func (m *floorBuilder) banner() {
	const width, top, z = 1.15, 4, 0.33
	m.limb(gold, vec{-0.72, top, z}, vec{0.72, top, z}, 0.04, 0.04)
	m.hanging(width, vec{-width / 2, top, z}, vec{-width / 2, 1.6, z}, vec{0, 1.1, z}, vec{width / 2, 1.6, z}, vec{width / 2, top, z})
}

// carpet is laid only where it continues one to the north or the south.
func (m *floorBuilder) carpet(cell image.Point) {
	const half, length = cellMetres / 3, cellMetres / 2
	if m.mark(cell.Add(north.step)) != '=' && m.mark(cell.Add(south.step)) != '=' {
		return
	}
	m.within(mgl32.Translate3D(0, 0.015, 0).Mul4(mgl32.HomogRotate3DX(-math.Pi/2)).Mul4(mgl32.Scale3D(1, 0.75, 1)), func() {
		const end = length / 0.75
		m.hanging(2*half, vec{-half, -end, 0}, vec{half, -end, 0}, vec{half, end, 0}, vec{-half, end, 0})
	})
}

func (m *floorBuilder) tomb() {
	m.block(m.hewn(), vec{}, vec{1.25, 0.2, 2.1})
	m.box(m.hewn().times(0.8), vec{}, vec{0.95, 0.8, 1.8})
	m.box(soot, up.Mul(0.8), vec{0.7, 0.005, 1.55})
	for i := range 6 {
		m.box(m.hewn(), vec{float32(i%2)*0.9 - 0.45, 0.2, float32(i/2-1) * 0.85}, vec{0.16, 0.59, 0.18})
	}
	lid := placed(up.Mul(0.8), 0)
	if m.chance(0.4) {
		lid = placed(vec{0.22, 0.8, 0.1}, m.between(0.2, 0.4))
	}
	m.within(lid, func() {
		effigy := paint{matte, m.stone.Mul(0.36)}
		m.block(m.hewn(), vec{}, vec{1.15, 0.18, 2})
		m.ball(effigy, vec{0, 0.3, -0.65}, vec{0.16, 0.15, 0.18})
		m.ball(effigy, vec{0, 0.2, -0.15}, vec{0.33, 0.19, 0.4})
		for _, x := range []float32{-0.11, 0.11} {
			m.limb(effigy, vec{x, 0.22, 0}, vec{x, 0.22, 0.78}, 0.13, 0.09)
		}
		m.box(gold, vec{0, 0.37, 0.15}, vec{0.06, 0.03, 1})
		m.box(gold, vec{0, 0.38, -0.15}, vec{0.34, 0.03, 0.06})
	})
	m.obstacle(vec{}, 1.2, 2)
}

// altar holds a relic under a dome of glass.
func (m *floorBuilder) altar() {
	m.block(m.hewn(), vec{0, 0, 0.1}, vec{2.4, 0.16, 2})
	m.box(m.coursed(), vec{}, vec{1.6, 1, 0.9})
	m.block(m.hewn(), up.Mul(0.95), vec{2, 0.18, 1.15})
	m.hanging(0.8, vec{-0.4, 1.08, 0.585}, vec{-0.4, 0.45, 0.585}, vec{0, 0.25, 0.585}, vec{0.4, 0.45, 0.585}, vec{0.4, 1.08, 0.585})
	top := up.Mul(1.13)
	m.column(gold, top, 12, vec2{0.47, 0}, vec2{0.44, 0.08})
	m.lathe(crystal, top, 16, vec2{0.4, 0.08}, vec2{0.41, 0.55}, vec2{0.36, 0.78}, vec2{0.22, 0.94}, vec2{0, 1})
	m.ball(gold, top.Add(up.Mul(1.04)), vec{0.06, 0.06, 0.06})
	m.column(glow(vec{0.3, 2.6, 3.2}), top, 5, vec2{0, 0.15}, vec2{0.14, 0.45}, vec2{0, 0.78})
	m.candles(top.Add(vec{-0.72, 0, 0.1}), 3, 0.2)
	m.candles(top.Add(vec{0.72, 0, 0.1}), 3, 0.2)
	m.glows = append(m.glows, model.Light{Position: m.placeOf(vec{0, 2, 1}), Color: m.fire, Intensity: 6, Range: 4})
	m.obstacle(vec{}, 2.2, 1.8)
}

// stores places a chest, or barrels. They are actors, since -assets replaces them.
func (m *floorBuilder) stores(mark byte) {
	if m.obstacle(vec{}, 1.5, 1.3); mark == 'c' {
		m.props = append(m.props, spot{mark, m.placeOf(vec{}), m.between(0, 0.5)})
		return
	}
	for _, at := range []vec{{-0.42, 0, -0.3}, {0.45, 0, -0.2}} {
		m.props = append(m.props, spot{mark, m.placeOf(at), m.angle()})
	}
	m.urn(vec{-0.1, 0, 0.5}, 0.8)
}

func (m *floorBuilder) urn(foot vec, size float32) {
	m.within(placed(foot, 0).Mul4(scaled(size)), func() {
		m.lathe(clay, vec{}, 9, vec2{0.16, 0}, vec2{0.3, 0.3}, vec2{0.32, 0.55}, vec2{0.15, 0.75}, vec2{0.21, 0.88})
		m.column(soot, vec{}, 9, vec2{0.14, 0.8}, vec2{0.19, 0.86})
	})
}

// litter scatters what can be walked over: chips of stone, and sometimes bones.
func (m *floorBuilder) litter() {
	around := ahead(m.angle()).Mul(m.between(0.3, 0.7))
	near := func() vec { return around.Add(ahead(m.angle()).Mul(m.between(0.05, 0.45))) }
	switch between := m.between(0, 1); {
	case between < 0.4:
		for range 4 {
			size := m.between(0.07, 0.2)
			m.within(placed(near(), m.angle()), func() { m.column(m.hewn(), vec{}, 5, vec2{size, 0}, vec2{size * 0.7, size * 0.7}) })
		}
	case between < 0.6:
		m.within(placed(near().Add(up.Mul(0.12)), m.between(-1, 2)).Mul4(scaled(0.6)), func() { m.skull(bone.times(0.7), soot) })
		for range 3 {
			from := near().Add(up.Mul(0.03))
			m.limb(bone.times(0.7), from, from.Add(ahead(m.angle()).Mul(0.4)), 0.035, 0.025)
		}
	}
}

// skull adds one about the origin, facing +Z.
func (s *shape) skull(p, eyes paint) {
	s.ball(p, vec{0, 0.04, 0}, vec{0.21, 0.2, 0.22})
	s.box(p, vec{0, -0.21, 0.09}, vec{0.22, 0.16, 0.18})
	s.box(soot, vec{0, -0.155, 0.1}, vec{0.225, 0.02, 0.17})
	for _, x := range []float32{-0.085, 0.085} {
		s.ball(eyes, vec{x, 0.03, 0.175}, vec{0.058, 0.06, 0.045})
	}
}

func barrelShape() *shape {
	s := newShape()
	s.column(wood, vec{}, 12, vec2{0.33, 0}, vec2{0.41, 0.3}, vec2{0.41, 0.7}, vec2{0.34, 1}, vec2{0.3, 1}, vec2{0.3, 0.95})
	for _, y := range []float32{0.24, 0.68} {
		s.column(iron, up.Mul(y), 12, vec2{0.42, 0}, vec2{0.42, 0.08})
	}
	return s
}

func chestShape() *shape {
	s := newShape()
	s.within(mgl32.HomogRotate3DY(math.Pi/2), func() {
		section := func(p paint, back, front, size float32) {
			s.within(mgl32.Scale3D(size, size, 1), func() {
				s.prism(p, back, front, vec2{-0.4, 0}, vec2{0.4, 0}, vec2{0.4, 0.55}, vec2{0.2, 0.78}, vec2{-0.2, 0.78}, vec2{-0.4, 0.55})
			})
		}
		section(wood, -0.6, 0.6, 1)
		section(gold, -0.5, -0.38, 1.04)
		section(gold, 0.38, 0.5, 1.04)
	})
	s.block(gold, vec{0, 0.36, 0.41}, vec{0.18, 0.22, 0.06})
	return s
}

func potionShape() *shape {
	s := newShape()
	s.lathe(crystal, vec{}, 14, vec2{0, -0.28}, vec2{0.18, -0.23}, vec2{0.28, -0.06}, vec2{0.25, 0.12}, vec2{0.09, 0.26}, vec2{0.09, 0.42})
	s.ball(glow(vec{0.9, 0.02, 0.03}), vec{0, -0.07, 0}, vec{0.2, 0.16, 0.2})
	s.column(wood.times(2), up.Mul(0.38), 6, vec2{0.07, 0}, vec2{0.09, 0.13})
	return s
}
