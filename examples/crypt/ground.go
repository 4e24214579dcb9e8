package main

import (
	"image"
	"math"
)

const (
	squareMetres = 0.5
	bodyRadius   = 0.35
)

// The ground says where a walker's centre may be, on a grid of squares.
type ground struct {
	origin vec
	size   image.Point
	free   []bool
}

func newGround(origin vec, p *plan) ground {
	const perCell = cellMetres / squareMetres
	g := ground{origin: origin, size: p.size().Mul(perCell)}
	for i := range g.size.X * g.size.Y {
		g.free = append(g.free, p.open(image.Pt(i%g.size.X, i/g.size.X).Div(perCell)))
	}
	return g
}

// square returns the square beneath a place, or the nearest at the edge, which is always within a wall.
func (g *ground) square(at vec) int {
	at = at.Sub(g.origin).Mul(1 / squareMetres)
	return min(max(int(at[2]), 0), g.size.Y-1)*g.size.X + min(max(int(at[0]), 0), g.size.X-1)
}

func (g *ground) centre(square int) vec {
	return g.origin.Add(vec{float32(square%g.size.X) + 0.5, 0, float32(square/g.size.X) + 0.5}.Mul(squareMetres))
}

func (g *ground) block(middle vec, width, depth float32) {
	for square := range g.free {
		if way := g.centre(square).Sub(middle); abs(way[0]) < width/2+bodyRadius && abs(way[2]) < depth/2+bodyRadius {
			g.free[square] = false
		}
	}
}

// nearestFree returns a place if it is free, or else the centre of the nearest square that is.
func (g *ground) nearestFree(to vec) vec {
	if g.free[g.square(to)] {
		return to
	}
	best, least := to, float32(math.MaxFloat32)
	for square, free := range g.free {
		if at := g.centre(square); free && apart(at, to) < least {
			best, least = at, apart(at, to)
		}
	}
	return best
}

// slide moves a walker as far as it can go, and along what is in its way.
func (g *ground) slide(at, by vec) vec {
	steps := int(by.Len()/(squareMetres/2)) + 1
	by = by.Mul(1 / float32(steps))
	for range steps {
		for _, step := range [...]vec{{by[0], 0, 0}, {0, 0, by[2]}} {
			if g.free[g.square(at.Add(step))] {
				at = at.Add(step)
			}
		}
	}
	return at
}

func (g *ground) clear(from, to vec) bool {
	steps := int(apart(from, to)/(squareMetres/4)) + 1
	for i := range steps {
		if !g.free[g.square(blend(from, to, float32(i+1)/float32(steps)))] {
			return false
		}
	}
	return true
}
