package main

import (
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/tex"
)

// A chunk is this many cells a side. A view draws only the chunks that it sees.
const chunkCells = 3

// A layout is what play needs to know of a floor.
type layout struct {
	*plan
	origin, start, stairs vec
	ground                ground
	lamps                 []model.Light // with shadows
	glows                 []model.Light // without
	flames                []flame
	windows               []vec
	monsters, items       []spot
}

// A spot is a mark of the plan, and its place in the world.
type spot struct {
	mark    byte
	at      vec
	heading float32
}

// A draft is a floor on the host. Making one does not touch the renderer, so any goroutine can.
type draft struct {
	layout
	chunks  []*shape
	casters []*shape // pillars, tombs and the like, which are all that casts its own shadow
	cutaway *shape   // the vault, and plain walls that cast the shadows of the carved ones
	minimap *shape
	props   []spot
	weave   *tex.Image
	err     error
}

// A mason turns a plan into a draft.
type mason struct {
	*draft
	*shape // the chunk in hand
	dice
	posts map[image.Point]float32 // the height of the post at each corner of a cell
}

func newDraft(index, textureSide int) *draft {
	p := &plans[index]
	d := &draft{layout: layout{plan: p, origin: vec{floorSpacingMetres * float32(index), 0, 0}}, cutaway: newShape(), minimap: newShape()}
	d.ground = newGround(d.origin, p)
	d.weave, d.err = streamed(p.name+".png", weave(p.dyed).picture(max(textureSide/2, 128)))

	m := mason{draft: d, dice: newDice(index, 0), posts: map[image.Point]float32{}}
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

func (l *layout) centre(cell image.Point) vec {
	return l.origin.Add(vec{float32(cell.X) + 0.5, 0, float32(cell.Y) + 0.5}.Mul(cellMetres))
}

// cell builds a cell about its centre.
func (m *mason) cell(cell image.Point) {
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
		m.monsters = append(m.monsters, spot{mark, at, m.roll(-0.6, 1.2)})
	case 'p', '1', '2', '3':
		m.items = append(m.items, spot{mark: mark, at: at})
	case '.':
		m.litter()
	}
}

// casting builds something that casts its own shadow. Whatever moves has lamps draw those again, so they are few.
func (m *mason) casting(build func()) {
	chunk := m.shape
	m.shape = newShape()
	m.within(chunk.place, build)
	m.casters, m.shape = append(m.casters, m.shape), chunk
}

// standIn adds a box that lamps and probes see, and the player does not.
func (m *mason) standIn(foot, size vec) {
	m.cutaway.within(m.place, func() { m.cutaway.box(paint{matte, m.stone.Mul(0.3)}, foot, size) })
}

// obstacle keeps walkers out of a rectangle of what is being built, and draws it on the minimap.
func (m *mason) obstacle(centre vec, width, depth float32) {
	least, most := m.placeOf(centre.Sub(vec{width / 2, 0, depth / 2})), m.placeOf(centre.Add(vec{width / 2, 0, depth / 2}))
	middle, size := blend(least, most, 0.5), most.Sub(least)
	m.ground.block(middle, abs(size[0]), abs(size[2]))
	m.minimap.face(glow(vec{0.42, 0.33, 0.19}), ring(vec{middle[0], 0.1, middle[2]}, abs(size[0]), abs(size[2]))...)
}

// hewn is dressed stone, and each piece has a shade of its own.
func (m *mason) hewn() paint { return paint{dressedStone, m.stone.Mul(m.roll(0.8, 1))} }
