package spirv

import "fmt"

// maxLocations is how many inputs or outputs of four components every Vulkan device has.
const maxLocations = 16

// A port is a scalar or a vector that enters or leaves a stage. Larger variables have several.
type port struct {
	typ     string // as GLSL writes it
	numbers string // the type of its components
	place   string // for errors
	flat    bool
	used    bool
}

// ports has an entry at each port's first component, and one without a type at its others.
type ports [maxLocations][4]*port

const (
	builtInPosition   = 0
	builtInSampleMask = 20
	builtInFragDepth  = 22
	builtInHelper     = 23
)

// builtIns has the built-in variables that need no capability to be declared, with the inputs and outputs that can be them.
var builtIns = map[uint32]struct {
	name, typ string
	in, out   Stage
}{
	builtInPosition:   {"gl_Position", "vec4", 0, Vertex},
	1:                 {"gl_PointSize", "float", 0, Vertex},
	3:                 {"gl_ClipDistance", "an array", 0, Vertex},
	4:                 {"gl_CullDistance", "an array", 0, Vertex},
	15:                {"gl_FragCoord", "vec4", Fragment, 0},
	16:                {"gl_PointCoord", "vec2", Fragment, 0},
	17:                {"gl_FrontFacing", "bool", Fragment, 0},
	builtInSampleMask: {"gl_SampleMask", "an array", Fragment, Fragment},
	builtInFragDepth:  {"gl_FragDepth", "float", 0, Fragment},
	builtInHelper:     {"gl_HelperInvocation", "bool", Fragment, 0},
	42:                {"gl_VertexIndex", "int", Vertex, 0},
	43:                {"gl_InstanceIndex", "int", Vertex, 0},
}

// addPorts adds the ports of a variable of the Input or Output class.
func (s *stageShader) addPorts(v *instruction) error {
	d, t := s.of(v.id), v.typ.element
	switch {
	case d.has(decBuiltIn):
		return s.checkBuiltIn(v, t, d.value(decBuiltIn))
	case d.value(decIndex) != 0:
		return unsupportedf("it has a second blend source, which the renderer does not enable")
	case s.ofMember(t, 0).has(decBuiltIn):
		for i, member := range t.members {
			d := s.ofMember(t, i)
			if !d.has(decBuiltIn) || !s.of(t.id).has(decBlock) {
				return v.fits(false)
			}
			if err := s.checkBuiltIn(v, member, d.value(decBuiltIn)); err != nil {
				return err
			}
		}
		return nil
	case !d.has(decLocation) && !s.ofMember(t, 0).has(decLocation):
		return v.damaged("has no location")
	}
	at := cursor{location: d.value(decLocation), component: d.value(decComponent), flat: d.has(decFlat)}
	_, err := s.spread(v, t, at)
	return err
}

func (s *stageShader) checkBuiltIn(v *instruction, t *dataType, number uint32) error {
	builtIn, known := builtIns[number]
	stages, key := builtIn.in, usedBuiltIn{number, v.typ.storage}
	if v.typ.storage == storeOutput {
		stages = builtIn.out
	}
	_, twice := s.builtIns[key]
	switch typ := t.String(); {
	case !known || stages&s.stage == 0:
		return invalidf("it uses built-in variable %d, which a material's %s shader does not have", number, s.stage)
	case number == builtInHelper && (s.minor >= 6 || s.of(v.id).has(decVolatile)):
		// There it can change as the shader runs, and Mesa 22's lavapipe crashes on that.
		return unsupportedf("it uses gl_HelperInvocation as SPIR-V 1.6 has it: compile it with --target-env=vulkan1.1")
	case twice || typ != builtIn.typ && typ != "u"+builtIn.typ:
		return v.damaged("cannot be %s", builtIn.name)
	}
	s.builtIns[key] = v.used
	return nil
}

type cursor struct {
	location, component uint32
	flat                bool
}

// spread gives a value of type t its ports, and returns the location after them.
func (s *stageShader) spread(v *instruction, t *dataType, at cursor) (next uint32, err error) {
	switch t.op {
	case opTypeMatrix, opTypeArray:
		if t.count == 0 {
			return 0, unsupportedf("the length of %s is not a plain constant", s.named(v, "location %d", at.location))
		}
		for i := uint32(0); i < t.count && err == nil; i++ {
			at.location, err = s.spread(v, t.element, at)
		}
		return at.location, err
	case opTypeStruct:
		for i := 0; i < len(t.members) && err == nil; i++ {
			d := s.ofMember(t, i)
			if d.has(decLocation) {
				at.location = d.value(decLocation)
			}
			at.location, err = s.spread(v, t.members[i], cursor{at.location, d.value(decComponent), at.flat || d.has(decFlat)})
		}
		return at.location, err
	}

	place, all := s.named(v, "location %d", at.location), &s.inputs
	if v.typ.storage == storeOutput {
		all = &s.outputs
	}
	switch {
	case at.location >= maxLocations:
		return 0, invalidf("it has %s, and locations end at %d", place, maxLocations-1)
	case !matches('n', t, nil, nil) || at.component > 4-t.width():
		return 0, v.fits(false)
	case at.component > 0:
		place += fmt.Sprintf(", component %d", at.component)
	}
	for i := range t.width() {
		slot := &all[at.location][at.component+i]
		if *slot != nil {
			return 0, invalidf("it has two variables at location %d", at.location)
		}
		*slot = &port{}
	}
	*all[at.location][at.component] = port{typ: t.String(), place: place, flat: at.flat, used: v.used, numbers: t.scalar().String()}
	return at.location + 1, nil
}

// against yields each port, with the one that starts at the same component of other, which may be nil.
func (p *ports) against(other *ports) func(yield func(own, theirs *port) bool) {
	return func(yield func(own, theirs *port) bool) {
		for location := range p {
			for component, own := range p[location] {
				if own != nil && own.typ != "" && !yield(own, other[location][component]) {
					return
				}
			}
		}
	}
}
