package main

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/model"
)

const (
	wallHeight, wallThickness = 4.7, 0.5
	// A wall that would hide the floor from the camera is cut away above this height.
	parapetHeight = 0.55
	footingDepth  = 2.2
	doorHeight    = 2.3
	stairsDepth   = 1.6
)

// daylightWay is the direction in which daylight falls through the windows.
var daylightWay = vec{0.12, -0.6, 0.8}.Normalize()

// A side is one of a cell's four. Its wall is built as if it were the north one, and then turned.
type side struct {
	step    image.Point
	heading float32
	corners [2]image.Point
}

var (
	north = side{image.Pt(0, -1), 0, [2]image.Point{{0, 0}, {1, 0}}}
	west  = side{image.Pt(-1, 0), math.Pi / 2, [2]image.Point{{0, 0}, {0, 1}}}
	south = side{image.Pt(0, 1), math.Pi, [2]image.Point{{0, 1}, {1, 1}}}
	east  = side{image.Pt(1, 0), -math.Pi / 2, [2]image.Point{{1, 0}, {1, 1}}}
)

// onSide builds about the middle of a cell's side, with +Z into the cell, and raises the posts at its ends.
func (m *floorBuilder) onSide(cell image.Point, s side, height float32, build func()) {
	for _, corner := range s.corners {
		m.posts[cell.Add(corner)] = max(m.posts[cell.Add(corner)], height)
	}
	m.within(mgl32.HomogRotate3DY(s.heading).Mul4(mgl32.Translate3D(0, 0, -cellMetres/2)), build)
}

func (m *floorBuilder) walls(cell image.Point) {
	mark := m.mark(cell)
	if mark == 'n' {
		across := north
		if m.open(cell.Add(west.step)) {
			across = west
		}
		m.onSide(cell, across, doorHeight, func() { m.casting(func() { m.arch(doorHeight, 0.9, 0.42, 0.3) }) })
	}
	for _, s := range []side{north, west, south, east} {
		if m.open(cell.Add(s.step)) {
			continue
		}
		if s == south || s == east {
			m.onSide(cell, s, 0, m.footing)
		}
		fitted := mark == 't' || mark == 'f' || mark == 'W'
		if s == south || s == east || !fitted && m.hidesFloor(cell, s) {
			m.onSide(cell, s, parapetHeight+0.3, m.parapet)
			continue
		}
		m.onSide(cell, s, wallHeight, func() { m.wall(mark) })
		mark = '.'
	}
}

// hidesFloor reports whether a wall on a side of a cell would stand between the camera and another cell.
func (m *floorBuilder) hidesFloor(cell image.Point, s side) bool {
	middle := vec{float32(cell.X) + 0.5 + float32(s.step.X)/2, 0, float32(cell.Y) + 0.5 + float32(s.step.Y)/2}
	for _, metres := range []float32{2, 3.5} {
		if behind := middle.Sub(ahead(cameraHeading).Mul(metres / cellMetres)); m.open(image.Pt(floorOf(behind[0]), floorOf(behind[2]))) {
			return true
		}
	}
	return false
}

func (m *floorBuilder) coursed() paint { return paint{masonry, m.stone} }

// span adds a stretch of wall between two heights.
func (m *floorBuilder) span(left, right, bottom, top float32) {
	m.box(m.coursed(), vec{(left + right) / 2, bottom, 0}, vec{right - left, top - bottom, wallThickness})
}

// footing carries a wall down into the dark. Only one on the camera's side of a floor shows.
func (m *floorBuilder) footing() { m.span(-cellMetres/2, cellMetres/2, -footingDepth, 0) }

func (m *floorBuilder) barrier() { m.obstacle(vec{}, cellMetres+wallThickness, wallThickness) }

func (m *floorBuilder) parapet() {
	m.barrier()
	m.span(-cellMetres/2, cellMetres/2, 0, parapetHeight-0.15)
	for _, x := range []float32{-0.45, 0.45} {
		m.block(m.hewn().times(0.8), vec{x, parapetHeight - 0.15, 0}, vec{0.89, m.between(0.13, 0.17), wallThickness + 0.12})
	}
	m.backing()
}

// backing stands in for a wall, along its outer face.
func (m *floorBuilder) backing() { m.shadowProxy(vec{0, 0, -0.23}, vec{cellMetres, wallHeight, 0.03}) }

func (m *floorBuilder) wall(mark byte) {
	m.barrier()
	m.block(m.hewn(), vec{}, vec{cellMetres, 0.4, wallThickness + 0.14})
	m.block(m.hewn().times(0.7), vec{0, wallHeight - 0.1, 0}, vec{cellMetres, 0.22, wallThickness + 0.2})
	if mark == 'W' {
		m.casting(m.window)
		return
	}
	m.backing()
	switch mark {
	case 't':
		m.span(-cellMetres/2, cellMetres/2, 0, wallHeight)
		m.arch(2.7, 0.72, 0.16, 0.33)
		m.torch()
	case 'f':
		m.span(-cellMetres/2, cellMetres/2, 0, wallHeight)
		m.banner()
	default:
		m.niche()
	}
}

// archPoint is on the right half of a pointed arch that springs from the origin's height, from 0 at its foot to 1 at its apex.
func archPoint(halfWidth, outset, share float32) vec2 {
	radius := 1.5*halfWidth + outset
	angle := share * float32(math.Acos(float64(halfWidth/2/radius)))
	return vec2{radius*cos(angle) - halfWidth/2, radius * sin(angle)}
}

// bothHalves builds the right half of something, and the same turned about for its left.
func (m *floorBuilder) bothHalves(height float32, build func()) {
	m.within(placed(up.Mul(height), 0), build)
	m.within(placed(up.Mul(height), math.Pi), build)
}

const archStones = 4 // on each side

func (m *floorBuilder) arch(spring, halfWidth, breadth, halfDepth float32) {
	m.bothHalves(spring, func() {
		for i := range archStones {
			from, to, depth := (float32(i)+0.04)/archStones, float32(i+1)/archStones, halfDepth+m.between(0, 0.03)
			m.prism(m.hewn(), -depth, depth,
				archPoint(halfWidth, -0.01, from), archPoint(halfWidth, breadth, from), archPoint(halfWidth, breadth, to), archPoint(halfWidth, -0.01, to))
		}
	})
}

// pierced adds a wall with a pointed opening.
func (m *floorBuilder) pierced(sill, spring, halfWidth float32) {
	m.span(-halfWidth, halfWidth, 0, sill)
	m.block(m.hewn(), vec{0, sill - 0.1, 0.1}, vec{2*halfWidth + 0.4, 0.14, wallThickness + 0.1})
	m.arch(spring, halfWidth, 0.18, 0.3)
	m.bothHalves(0, func() {
		m.span(halfWidth, cellMetres/2, 0, wallHeight)
		m.box(m.hewn(), vec{halfWidth + 0.08, sill, 0}, vec{0.18, spring - sill, 0.6})
	})
	m.bothHalves(spring, func() {
		for i := range archStones {
			low, high := archPoint(halfWidth, 0, float32(i)/archStones), archPoint(halfWidth, 0, float32(i+1)/archStones)
			m.prism(m.coursed(), -wallThickness/2, wallThickness/2, high, low, vec2{low[0], wallHeight - spring}, vec2{high[0], wallHeight - spring})
		}
	})
}

func (m *floorBuilder) niche() {
	const sill = 1.1
	m.pierced(sill, 2.4, 0.55)
	m.box(m.coursed().times(0.45), vec{0, sill, -0.21}, vec{1.2, 2.3, 0.1})
	if m.chance(0.4) {
		m.urn(vec{0, sill, 0.08}, 0.9)
		return
	}
	for _, at := range []vec2{{-0.17, 0}, {0.17, 0}, {0, 0.27}} {
		m.within(placed(vec{at[0], sill + 0.17 + at[1], 0.1 - at[1]/3}, m.between(-0.4, 0.4)).Mul4(scaled(0.78)), func() { m.skull(bone.times(0.7), soot) })
	}
}

// window lets daylight in. The light is a lamp far outside, whose shadow is kept from frame to frame, unlike a sun's.
func (m *floorBuilder) window() {
	const sill, spring, halfWidth, paneSide = 1.3, 3.2, 0.68, 0.34
	m.pierced(sill, spring, halfWidth)
	m.box(m.hewn(), vec{0, sill, -0.08}, vec{0.1, 2.9, 0.12})
	for row := range 9 {
		y := sill + paneSide*float32(row)
		if row%2 == 0 && row > 0 {
			m.box(iron, vec{0, y - 0.03, -0.1}, vec{2 * halfWidth, 0.06, 0.04})
		}
		for column := range 4 {
			x, light := paneSide*float32(column-2), vec{0.45, 0.85, 1.7}.Mul(m.between(0.6, 1.4))
			if m.chance(0.25) {
				light = []vec{{1.8, 0.8, 0.08}, {1.2, 0.06, 0.08}, {0.05, 0.2, 1.4}}[(row+column)%3]
			}
			const setGoal = 0.015
			m.face(glow(light), vec{x + setGoal, y + setGoal, -0.14}, vec{x + paneSide - setGoal, y + setGoal, -0.14},
				vec{x + paneSide - setGoal, y + paneSide - setGoal, -0.14}, vec{x + setGoal, y + paneSide - setGoal, -0.14})
		}
	}
	const metres = 16
	middle := m.placeOf(vec{0, 2.7, 0})
	m.windows = append(m.windows, middle)
	m.lamps = append(m.lamps, model.Light{
		Kind: model.SpotLight, Position: middle.Sub(daylightWay.Mul(metres)), Direction: daylightWay,
		Color: vec{0.33, 0.6, 1}, Intensity: 7500, Range: 2 * metres, InnerDegrees: 4.5, OuterDegrees: 5.5,
	})
}

// post builds the post at the north-west corner of a cell, if a wall ends there.
func (m *floorBuilder) post(cell image.Point) {
	height, foot := m.posts[cell], vec{-cellMetres / 2, 0, -cellMetres / 2}
	if height == 0 {
		return
	}
	m.shadowProxy(foot, vec{0.62, height, 0.62})
	if !m.open(cell) {
		m.box(m.coursed(), foot.Sub(up.Mul(footingDepth)), vec{0.8, footingDepth, 0.8})
	}
	m.block(m.hewn(), foot, vec{0.86, min(0.6, height/2), 0.86})
	m.box(m.coursed().times(0.9), foot, vec{0.7, height - 0.1, 0.7})
	m.block(m.hewn().times(0.85), foot.Add(up.Mul(height-0.1)), vec{0.86, 0.28, 0.86})
	if height == wallHeight {
		m.block(m.hewn(), foot.Add(up.Mul(3.1)), vec{0.82, 0.18, 0.82})
	}
}

func (m *floorBuilder) pillar() {
	m.block(m.hewn(), vec{}, vec{1.05, 0.3, 1.05})
	m.column(m.hewn(), vec{}, 8, vec2{0.5, 0.3}, vec2{0.48, 0.45}, vec2{0.37, 0.58})
	m.column(m.coursed(), vec{}, 8, vec2{0.36, 0.5}, vec2{0.33, 2.7})
	m.column(m.hewn(), vec{}, 8, vec2{0.4, 2.6}, vec2{0.4, 2.7}, vec2{0.35, 2.75}, vec2{0.52, 3.05})
	m.block(m.hewn().times(0.8), vec{0, 3.05, 0}, vec{1, 0.2, 1})
	m.obstacle(vec{}, 1, 1)
}

// stairwell descends southwards under an arch, towards the camera.
func (m *floorBuilder) stairwell() {
	const steps, half = 7, cellMetres / 2
	for i := range steps {
		top, z := -stairsDepth*float32(i+1)/steps, cellMetres*((float32(i)+0.5)/steps-0.5)
		m.block(m.hewn(), vec{0, top - 0.4, z}, vec{cellMetres, 0.4, cellMetres / steps})
	}
	m.box(m.hewn(), vec{0, -0.41, -half - 0.1}, vec{cellMetres, 0.4, 0.2})
	for _, s := range []side{west, south, east} {
		m.within(mgl32.HomogRotate3DY(s.heading).Mul4(mgl32.Translate3D(0, 0, -half)), func() {
			m.footing()
			m.barrier()
			m.block(m.hewn(), vec{}, vec{cellMetres + 0.5, m.between(0.25, 0.28), wallThickness + m.between(0.03, 0.06)})
		})
	}
	m.within(mgl32.Translate3D(0, 0, -half), func() {
		m.arch(doorHeight, 0.95, 0.4, 0.25)
		m.bothHalves(0, func() { m.block(m.hewn(), vec{1.17, 0, 0}, vec{0.5, doorHeight, 0.62}) })
	})
	m.glows = append(m.glows, model.Light{Position: m.placeOf(vec{0, 0.3, 0.5}), Color: vec{0.2, 0.7, 1}, Intensity: 11, Range: 5})
}
