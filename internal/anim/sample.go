package anim

// The samplers follow the glTF 2.0 specification's appendix on animation sampler interpolation modes.
// Each writes one value to out for each list of keyframes in values.

func sampleVecs(out []vec, values [][]float32, how Interpolation, m moment) {
	out = out[:len(values)]
	switch first := how.valueIndex(m.key, 3); {
	case how == Step || m.fraction == 0:
		for i, v := range values {
			out[i] = vecOf(v[first : first+3])
		}
	case how == Linear:
		for i, v := range values {
			v = v[first : first+6]
			out[i] = vec{v[0], v[1], v[2]}.lerp(vec{v[3], v[4], v[5]}, m.fraction)
		}
	default:
		s := m.spline()
		for i, v := range values {
			v = v[first : first+12]
			out[i] = vec{s.at(v, 3), s.at(v[1:], 3), s.at(v[2:], 3)}
		}
	}
}

func sampleQuats(out []quat, values [][]float32, how Interpolation, m moment) {
	out = out[:len(values)]
	switch first := how.valueIndex(m.key, 4); {
	case how == Cubic && m.fraction == 0:
		for i, v := range values {
			out[i] = quatOf(v[first : first+4]).unit()
		}
	case how == Cubic:
		s := m.spline()
		for i, v := range values {
			v = v[first : first+16]
			out[i] = quat{s.at(v, 4), s.at(v[1:], 4), s.at(v[2:], 4), s.at(v[3:], 4)}.unit()
		}
	case how == Step || m.fraction == 0:
		for i, v := range values {
			out[i] = quatOf(v[first : first+4])
		}
	default:
		// Neighbouring keys are nearly always close, and then all channels share slerp's series.
		from, to := seriesFor(1-m.fraction), seriesFor(m.fraction)
		for i, v := range values {
			v = v[first : first+8]
			a, b := quat{v[0], v[1], v[2], v[3]}, quat{v[4], v[5], v[6], v[7]}
			if cosine := a.dot(b); cosine >= seriesCosine {
				out[i] = a.sum(from.at(cosine-1), b, to.at(cosine-1))
			} else {
				out[i] = a.slerp(b, m.fraction)
			}
		}
	}
}

// sampleNumber samples one number of a value that has width of them.
func sampleNumber(values []float32, number, width int, how Interpolation, m moment) float32 {
	switch v := values[how.valueIndex(m.key, width)+number:]; {
	case how == Step || m.fraction == 0:
		return v[0]
	case how == Linear:
		return v[0] + (v[width]-v[0])*m.fraction
	default:
		return m.spline().at(v, width)
	}
}

// valueIndex is where a key's value starts.
func (how Interpolation) valueIndex(key, width int) int {
	if how == Cubic {
		return (3*key + 1) * width
	}
	return key * width
}
