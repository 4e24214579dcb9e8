package main

import (
	"math"
)

const unreached = math.MaxUint16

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

// setGoal sets the goal, or the nearest free place to it.
func (r *route) setGoal(to vec) {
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
