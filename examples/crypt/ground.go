package main

import (
	"image"
	"math"
)

const (
	squareMetres = 0.5
	bodyRadius   = 0.35
	unreached    = math.MaxUint16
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

// A route leads from everywhere on a ground to one goal. It keeps its storage from goal to goal.
type route struct {
	*ground
	goal  vec
	steps []uint16 // from each square to the goal
	queue []int
}

func newRoute(g *ground) route {
	return route{ground: g, steps: make([]uint16, len(g.free)), queue: make([]int, 0, len(g.free))}
}

func (r *route) neighbours(square int) [4]int {
	return [...]int{square - 1, square + 1, square - r.size.X, square + r.size.X}
}

// lead sets the goal, or the nearest free place to it.
func (r *route) lead(to vec) {
	r.goal = r.nearestFree(to)
	first := r.square(r.goal)
	if len(r.queue) > 0 && r.queue[0] == first {
		return
	}
	for i := range r.steps {
		r.steps[i] = unreached
	}
	r.steps[first], r.queue = 0, append(r.queue[:0], first)
	for i := 0; i < len(r.queue); i++ {
		for _, next := range r.neighbours(r.queue[i]) {
			if r.free[next] && r.steps[next] == unreached {
				r.steps[next], r.queue = r.steps[r.queue[i]]+1, append(r.queue, next)
			}
		}
	}
}

// metres is about how far it is to walk from a place to the goal.
func (r *route) metres(from vec) float32 { return squareMetres * float32(r.steps[r.square(from)]) }

// waypoint is the farthest place, some way along the route, to which the way is straight.
func (r *route) waypoint(from vec) vec {
	if r.clear(from, r.goal) {
		return r.goal
	}
	square, best := r.square(from), from
	for range 12 {
		for _, next := range r.neighbours(square) {
			if r.steps[next] < r.steps[square] {
				square = next
			}
		}
		if at := r.centre(square); best == from || r.clear(from, at) {
			best = at
		}
	}
	return best
}
