package main

import (
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/tex"
)

// A chunk is this many cells a side. A view draws only the chunks that it sees.
const chunkCells = 3

// A floorData is a floor on the host, before it is uploaded. Making one does not touch the renderer, so any goroutine can.
type floorData struct {
	layout
	chunks  []*shape
	casters []*shape // pillars, tombs and the like, which alone cast their own shadows
	cutaway *shape   // the vault, and plain walls that cast the shadows of the carved ones
	minimap *shape
	props   []spot
	weave   *tex.Image
	err     error
}

// A floorBuilder turns a plan into a floorData.
type floorBuilder struct {
	*floorData
	*shape // the chunk that is being built
	random
	posts map[image.Point]float32 // the height of the post at each corner of a cell
}

func newFloorData(index, textureSide int) *floorData {
	p := &plans[index]
	d := &floorData{layout: layout{plan: p, origin: vec{floorSpacingMetres * float32(index), 0, 0}}, cutaway: newShape(), minimap: newShape()}
	d.ground = newGround(d.origin, p)
	d.weave, d.err = streamed(p.name+".png", weave(p.dyed).picture(max(textureSide/2, 128)))

	m := floorBuilder{floorData: d, random: newRandom(index, 0), posts: map[image.Point]float32{}}
	chunks := map[image.Point]*shape{}
	visit := func(size image.Point, build func(cell image.Point)) {
		for i := range size.X * size.Y {
			cell := image.Pt(i%size.X, i/size.X)
			if m.shape = chunks[cell.Div(chunkCells)]; m.shape == nil {
				m.shape = newShape()
				chunks[cell.Div(chunkCells)], d.chunks = m.shape, append(d.chunks, m.shape)
			}
			m.within(placed(d.centre(cell), 0), func() { build(cell) })
		}
	}
	visit(p.size(), m.cell)
	visit(p.size().Add(image.Pt(1, 1)), m.post)
	return d
}

// cell builds a cell about its centre.
func (m *floorBuilder) cell(cell image.Point) {
	mark, at := m.mark(cell), m.centre(cell)
	if mark == ' ' {
		return
	}
	m.cutaway.within(placed(at.Add(up.Mul(wallHeight)), 0).Mul4(mgl32.Scale3D(1, -1, -1)), func() { m.cutaway.tile(glow(m.gloom), vec{}, cellMetres) })
	m.minimap.tile(glow(vec{0.035, 0.04, 0.055}), at, cellMetres)
	if mark != '>' {
		m.tile(paint{flagstones, m.stone.Mul(0.8)}, vec{}, cellMetres)
	}
	m.walls(cell)

	switch mark {
	case '@':
		m.start = at
		m.carpet(cell)
	case '>':
		m.stairs = at
		m.casting(m.stairwell)
	case '=':
		m.carpet(cell)
	case 'I':
		m.casting(m.pillar)
	case 'T':
		m.casting(m.tomb)
	case 'A':
		m.casting(m.altar)
	case 'B':
		m.casting(m.brazier)
	case 'k':
		m.candles(vec{}, 9, 0.55)
		m.glows = append(m.glows, model.Light{Position: at.Add(up.Mul(1.1)), Color: m.fire, Intensity: 5, Range: 3.5})
	case 'b', 'c':
		m.stores(mark)
	case 's', 'g', 'K':
		m.monsters = append(m.monsters, spot{mark, at, m.between(-0.6, 1.2)})
	case 'p', '1', '2', '3':
		m.items = append(m.items, spot{mark: mark, at: at})
	case '.':
		m.litter()
	}
}

// casting builds something that casts its own shadow. A lamp draws every caster again when something moves near it, so they are kept few.
func (m *floorBuilder) casting(build func()) {
	chunk := m.shape
	m.shape = newShape()
	m.within(chunk.place, build)
	m.casters, m.shape = append(m.casters, m.shape), chunk
}

// shadowProxy adds a box that lamps and probes see, and the player does not.
func (m *floorBuilder) shadowProxy(foot, size vec) {
	m.cutaway.within(m.place, func() { m.cutaway.box(paint{matte, m.stone.Mul(0.3)}, foot, size) })
}

// obstacle keeps walkers out of a rectangle of what is being built, and draws it on the minimap.
func (m *floorBuilder) obstacle(centre vec, width, depth float32) {
	least, most := m.placeOf(centre.Sub(vec{width / 2, 0, depth / 2})), m.placeOf(centre.Add(vec{width / 2, 0, depth / 2}))
	middle, size := blend(least, most, 0.5), most.Sub(least)
	m.ground.block(middle, abs(size[0]), abs(size[2]))
	m.minimap.face(glow(vec{0.42, 0.33, 0.19}), ring(vec{middle[0], 0.1, middle[2]}, abs(size[0]), abs(size[2]))...)
}

// hewn is dressed stone, and each piece has a shade of its own.
func (m *floorBuilder) hewn() paint { return paint{dressedStone, m.stone.Mul(m.between(0.8, 1))} }
