package draco

import "math"

// A vector is a quantized position, or a difference or product of them.
type vector struct{ x, y, z int64 }

func (v vector) minus(w vector) vector { return vector{v.x - w.x, v.y - w.y, v.z - w.z} }
func (v vector) dot(w vector) int64    { return v.x*w.x + v.y*w.y + v.z*w.z }

// at returns the position at a corner.
func (a *attribute) at(corner int32) vector {
	p := a.integers[3*int(a.order.values[corner]):][:3]
	return vector{int64(p[0]), int64(p[1]), int64(p[2])}
}

// predictTexCoords supposes that a triangle has the same shape in the texture as in space. Two of its
// corners then leave two places for the third, and a flag picks one.
func (d *decoder) predictTexCoords(a *attribute) {
	sides := allocate[bool](&d.stream, d.bounded(int(d.fixed(4)), a.count, "orientations"))
	same, side := d.flags(), true
	for i := range sides {
		side = side == same.next()
		sides[i] = side
	}
	limits := d.readRange()
	for i, corner := range a.order.corners {
		d.poll(i)
		from, to := int(a.order.values[next(corner)]), int(a.order.values[previous(corner)])
		var guess [2]int32
		if from < i {
			guess = [2]int32(a.value(from))
		} else if i > 0 {
			guess = [2]int32(a.value(i - 1))
		}
		if from < i && to < i && guess != [2]int32(a.value(to)) {
			origin := d.positions.at(next(corner))
			if edge := d.positions.at(previous(corner)).minus(origin); edge.dot(edge) != 0 {
				if len(sides) == 0 {
					d.invalid("attribute %d has too few orientations", a.ID)
				}
				side, sides = sides[len(sides)-1], sides[:len(sides)-1]
				guess = thirdCorner(guess, [2]int32(a.value(to)), edge, d.positions.at(corner).minus(origin), side)
			}
		}
		limits.correct(a.value(i), guess[:])
	}
}

// thirdCorner places tip in the texture, where edge runs between from and to. Both vectors start at from's position.
// The format fixes the rounding: everything is scaled by the edge's squared length, and divided last.
func thirdCorner(from, to [2]int32, edge, tip vector, clockwise bool) [2]int32 {
	scale, along := edge.dot(edge), edge.dot(tip)
	height := tip.minus(vector{edge.x * along / scale, edge.y * along / scale, edge.z * along / scale})
	across := squareRoot(uint64(height.dot(height)) * uint64(scale))
	if !clockwise {
		across = -across
	}
	u, v := int64(from[0]), int64(from[1])
	du, dv := int64(to[0])-u, int64(to[1])-v
	return [2]int32{int32((u*scale + du*along + dv*across) / scale), int32((v*scale + dv*along - du*across) / scale)}
}

// squareRoot rounds down.
func squareRoot(n uint64) int64 {
	root := min(uint64(math.Sqrt(float64(n)))+1, math.MaxUint32)
	for root*root > n {
		root--
	}
	return int64(root)
}
