package spirv

import "cmp"

// The image operands that need no capability. Their values follow in this order.
const (
	withBias   = 1 << 0
	withLod    = 1 << 1
	withGrad   = 1 << 2
	withOffset = 1 << 3 // a constant one
	withSample = 1 << 6
)

// axes is how many coordinates say where in one layer a sample is.
func (s imageShape) axes() uint32 { return [len(dimensions)]uint32{1, 2, 3, 3, 2, 1, 2}[s.dim] }

func (s imageShape) layers() uint32 {
	if s.arrayed {
		return 1
	}
	return 0
}

// checkImage checks an instruction that reads an image or asks about one.
func (m *module) checkImage(in *instruction) error {
	source, t := in.args[0].typ, in.typ
	shape, want := source.image, uint32(opTypeSampledImage)
	if in.op == opSampledImage || in.op == opImageFetch || in.op >= opImageQuerySizeLod && in.op != opImageQueryLod {
		want = opTypeImage
	}
	if source.op != want {
		return in.fits(false)
	}
	switch in.op {
	case opSampledImage:
		return in.fits(t.op == opTypeSampledImage && t.element == source && in.args[1].typ.op == opTypeSampler)
	case opImage:
		return in.fits(t == source.element)
	case opImageQuerySizeLod, opImageQuerySize:
		sides := shape.axes()
		if shape.dim == dimCube {
			sides = 2
		}
		const dimBuffer = 5
		oneLevel := shape.multisampled || shape.dim == dimBuffer
		return cmp.Or(m.need(in, capImageQuery), in.fits(t.width() == sides+shape.layers() && oneLevel == (in.op == opImageQuerySize)))
	case opImageQueryLod:
		m.fragmentOnly = cmp.Or(m.fragmentOnly, in)
		return cmp.Or(m.need(in, capImageQuery), in.fits(t.width() == 2 && in.args[1].typ.of(opTypeFloat) && in.args[1].typ.width() >= shape.axes()))
	case opImageQueryLevels, opImageQuerySamples:
		return cmp.Or(m.need(in, capImageQuery), in.fits(shape.multisampled == (in.op == opImageQuerySamples)))
	}
	return in.fits(m.samples(in, shape))
}

// samples reports whether an instruction that samples, gathers or fetches suits its image.
func (m *module) samples(in *instruction, shape imageShape) bool {
	// The eight ways to sample are numbered by three bits.
	way := in.op - opImageSampleImplicitLod
	sampling, fetching := in.op <= opImageSampleProjDrefExplicitLod, in.op == opImageFetch
	explicit, comparing, projecting := sampling && way&1 != 0, sampling && way&2 != 0 || in.op == opImageDrefGather, sampling && way&4 != 0
	fixed, axes, allowed := 2, shape.axes()+shape.layers(), uint32(withOffset)
	switch {
	case explicit:
		allowed |= withLod | withGrad
	case sampling:
		allowed |= withBias
		m.fragmentOnly = cmp.Or(m.fragmentOnly, in)
	case fetching && shape.multisampled:
		allowed |= withSample
	case fetching:
		allowed |= withLod
	}
	if comparing || in.op == opImageGather {
		fixed++
	}
	if projecting {
		axes++
	}
	place := in.args[1].typ
	switch {
	case place.width() < axes || place.of(opTypeInt) != fetching || in.typ.of(opTypeFloat) != shape.floats:
		return false
	case in.typ.width() != 4 && (!sampling || !comparing) || comparing && !shape.shadow:
		return false
	case (projecting || fetching) && shape.dim == dimCube || projecting && shape.arrayed:
		return false
	case len(in.words) == fixed:
		return true
	}

	mask, rest, ok := in.words[fixed], in.args[fixed:], true
	take := func(bit uint32, floats bool, width uint32) {
		if mask&bit != 0 {
			if ok = ok && len(rest) > 0 && rest[0].typ.of(opTypeFloat) == floats && rest[0].typ.width() == width; ok {
				ok, rest = bit != withOffset || rest[0].constant() && shape.dim != dimCube, rest[1:]
			}
		}
	}
	take(withBias, true, 1)
	take(withLod, !fetching, 1)
	take(withGrad, true, shape.axes())
	take(withGrad, true, shape.axes())
	take(withOffset, false, shape.axes())
	take(withSample, false, 1)
	return ok && len(rest) == 0 && mask&^allowed == 0 && (!explicit || (mask&withLod != 0) != (mask&withGrad != 0))
}
