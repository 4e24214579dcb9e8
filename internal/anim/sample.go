package anim

// The samplers follow the glTF 2.0 specification's appendix on animation sampler interpolation modes.

func (c *channel) vec(m moment) vec {
	if c.interpolation == Cubic {
		v := c.values[9*m.key+3:]
		if m.fraction == 0 {
			return vecOf(v)
		}
		s := m.spline()
		return vec{s.at(v, 3), s.at(v[1:], 3), s.at(v[2:], 3)}
	}
	v := c.values[3*m.key:]
	if m.fraction == 0 || c.interpolation == Step {
		return vecOf(v)
	}
	return vecOf(v).lerp(vecOf(v[3:]), m.fraction)
}

func (c *channel) quat(m moment) quat {
	if c.interpolation == Cubic {
		v := c.values[12*m.key+4:]
		if m.fraction == 0 {
			return quatOf(v).unit()
		}
		s := m.spline()
		return quat{s.at(v, 4), s.at(v[1:], 4), s.at(v[2:], 4), s.at(v[3:], 4)}.unit()
	}
	v := c.values[4*m.key:]
	if m.fraction == 0 || c.interpolation == Step {
		return quatOf(v)
	}
	return quatOf(v).slerp(quatOf(v[4:]), m.fraction)
}

// mixWeights moves each of weights a fraction of the way to its sampled value.
func (c *channel) mixWeights(m moment, weights []float32, fraction float32) {
	width := len(weights)
	v := c.values[width*m.key:]
	if c.interpolation == Cubic {
		v = c.values[width*(3*m.key+1):]
	}
	s := m.spline()
	for i := range weights {
		value := v[i]
		switch {
		case m.fraction == 0:
		case c.interpolation == Linear:
			value = lerp(value, v[width+i], m.fraction)
		case c.interpolation == Cubic:
			value = s.at(v[i:], width)
		}
		if fraction < 1 {
			value = lerp(weights[i], value, fraction)
		}
		weights[i] = value
	}
}
