package draco

// A scheme predicts each value from those before it, so that only a correction is stored.
type scheme int8

const (
	noPrediction      scheme = -2
	fromPrevious      scheme = 0
	parallelogram     scheme = 1
	meanParallelogram scheme = 4 // the specification's "constrained multi-parallelogram"
	texCoordsByShape  scheme = 5
	normalsByShape    scheme = 6
)

func (d *decoder) readScheme(a *attribute) scheme {
	const wrapped, canonicalOctahedral = 1, 3
	s := scheme(d.byte())
	if s == noPrediction {
		return s
	}
	normals, transform := a.storage == storedOctahedral, d.byte()
	if normals && transform != canonicalOctahedral || !normals && transform != wrapped {
		d.unsupported("attribute %d's prediction transform, %d,", a.ID, transform)
	}
	switch {
	case s == fromPrevious || a.order == nil:
		return fromPrevious
	case !normals && (s == parallelogram || s == meanParallelogram):
	case !normals && s == texCoordsByShape && a.width == 2, normals && s == normalsByShape:
		if d.positions == nil {
			d.invalid("attribute %d is predicted from quantized positions, and there are none", a.ID)
		}
	default:
		d.unsupported("attribute %d's prediction scheme, %d,", a.ID, s)
	}
	return s
}

// predict replaces an attribute's corrections with its values.
func (d *decoder) predict(a *attribute, s scheme) {
	switch {
	case s == noPrediction:
	case a.storage == storedOctahedral:
		d.predictNormals(a, s)
	case s == texCoordsByShape:
		d.predictTexCoords(a)
	case s == meanParallelogram:
		d.predictByMeans(a)
	default:
		limits, guess := d.readRange(), allocate[int32](&d.stream, a.width)
		for i := range a.count {
			d.poll(i)
			if s == parallelogram && a.parallelogram(i, a.order.corners[i], guess) || i == 0 {
				limits.correct(a.value(i), guess)
			} else {
				limits.correct(a.value(i), a.value(i-1))
			}
		}
	}
}

func (a *attribute) value(i int) []int32 { return a.integers[i*a.width:][:a.width] }

// A valueRange holds all of an attribute's integers. A corrected value wraps round it.
type valueRange struct{ low, high int32 }

func (s *stream) readRange() valueRange {
	r := valueRange{int32(s.fixed(4)), int32(s.fixed(4))}
	if r.high < r.low {
		s.invalid("the range from %d to %d is empty", r.low, r.high)
	}
	return r
}

func (r valueRange) correct(value, guess []int32) {
	for c, correction := range value {
		v := min(max(guess[c], r.low), r.high) + correction
		if v > r.high {
			v -= r.high - r.low + 1
		} else if v < r.low {
			v += r.high - r.low + 1
		}
		value[c] = v
	}
}

// parallelogram guesses value i, at a corner, by completing the triangle across from it.
// It reports false, and leaves guess alone, if that triangle's values are not all known yet.
func (a *attribute) parallelogram(i int, corner int32, guess []int32) bool {
	facing := a.order.opposites[corner]
	if facing == none {
		return false
	}
	values := a.order.values
	far, p, q := int(values[facing]), int(values[next(facing)]), int(values[previous(facing)])
	if max(far, p, q) >= i {
		return false
	}
	far, p, q = far*a.width, p*a.width, q*a.width
	for c := range guess {
		guess[c] = a.integers[p+c] + a.integers[q+c] - a.integers[far+c]
	}
	return true
}

// predictByMeans takes the mean of up to four parallelograms round a vertex, less those flagged as creases.
func (d *decoder) predictByMeans(a *attribute) {
	const most = 4
	if d.minor < 2 && d.byte() != 0 {
		d.invalid("the mode of parallelogram prediction is unknown")
	}
	var creases [most]struct { // by the number of parallelograms that a vertex has
		flagDecoder
		left int
	}
	for i := range creases {
		if creases[i].left = d.varint(); creases[i].left > 0 {
			creases[i].flagDecoder = d.flags()
		}
	}
	limits, guesses, mean := d.readRange(), allocate[int32](&d.stream, most*a.width), allocate[int32](&d.stream, a.width)
	for i, corner := range a.order.corners {
		d.poll(i)
		found, used := 0, int32(0)
		for f := (fan{start: corner, corner: corner}); f.corner != none && found < most; f.advance(a.order.opposites) {
			if a.parallelogram(i, f.corner, guesses[found*a.width:][:a.width]) {
				found++
			}
		}
		clear(mean)
		for k := range found {
			flags := &creases[found-1]
			if flags.left--; flags.left < 0 {
				d.invalid("attribute %d has too few crease flags", a.ID)
			}
			if !flags.next() {
				used++
				for c := range mean {
					mean[c] += guesses[k*a.width+c]
				}
			}
		}
		if used > 1 {
			for c := range mean {
				mean[c] /= used
			}
		} else if used == 0 && i > 0 {
			copy(mean, a.value(i-1))
		}
		limits.correct(a.value(i), mean)
	}
}
