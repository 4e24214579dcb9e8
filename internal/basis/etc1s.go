package basis

import "github.com/plateau/plateau/internal/bcn"

// An etc1sLevel is a level's blocks. Alpha is the green of a second set, which may be empty.
type etc1sLevel struct {
	*Codebooks
	colour, alpha []etc1sBlock
}

func (l *etc1sLevel) repeats(block int) bool {
	return l.colour[block] == l.colour[block-1] && (len(l.alpha) == 0 || l.alpha[block] == l.alpha[block-1])
}

func (l *etc1sLevel) texels(block int, dst *bcn.RGBA) error {
	colours, choices := &l.endpoints[l.colour[block].endpoint], l.selectors[l.colour[block].selector].choices
	for t := range dst {
		c := &colours[choices>>(2*t)&3]
		dst[t] = [4]uint8{c[0], c[1], c[2], 255}
	}
	if len(l.alpha) > 0 {
		colours, choices = &l.endpoints[l.alpha[block].endpoint], l.selectors[l.alpha[block].selector].choices
		for t := range dst {
			dst[t][3] = colours[choices>>(2*t)&3][1]
		}
	}
	return nil
}

func (l *etc1sLevel) bc7(block int, dst []byte) error {
	out := bcn.BC7Block{Mode: 5}
	kind, alphaFrom, alphaTo := opaqueFit, uint8(255), uint8(255)
	if len(l.alpha) > 0 {
		alpha := l.fitOf(alphaFit, l.alpha[block])
		if alphaFrom, alphaTo = alpha.ends[0][1], alpha.ends[1][1]; alphaFrom&alphaTo != 255 {
			kind, out.SecondIndices = colourFit, l.selectors[l.alpha[block].selector].indices(alpha.indices, 2)
		}
	}
	colour := l.fitOf(kind, l.colour[block])
	if colour.indexBits == 4 {
		out.Mode = 6
	}
	from, to := &colour.ends[0], &colour.ends[1]
	out.Ends[0], out.Ends[1] = [4]uint8{from[0], from[1], from[2], alphaFrom}, [4]uint8{to[0], to[1], to[2], alphaTo}
	choices := l.selectors[l.colour[block].selector]
	out.Indices = choices.indices(colour.indices, colour.indexBits)
	if colour.rotation != 0 {
		out.Rotation, out.SecondIndices = colour.rotation, choices.indices(colour.rotatedIndices, 2)
	}
	out.Pack(dst)
	return nil
}
