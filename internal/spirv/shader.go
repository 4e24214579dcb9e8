package spirv

import (
	"cmp"
	"slices"

	"github.com/plateau/plateau/internal/shader"
)

// Stage is a set of shader stages.
type Stage = shader.Stage

// The stages of a material.
const (
	Vertex   = shader.Vertex
	Fragment = shader.Fragment
)

// A stageShader is a module that suits a stage of a material or a pass, with what it takes and gives.
type stageShader struct {
	*module
	stage           Stage
	inputs, outputs ports
	builtIns        map[usedBuiltIn]bool // those declared, and whether code uses them
	version         shader.Version
	role            *role
	bindings        uint32 // a bit for each binding of set 0 that code uses
}

// A role is what a shader is for. It decides what the renderer offers the shader.
type role struct {
	sets     []*shader.Set
	includes map[Stage]string
	ownData  string // where a game's own data is
}

var materialRole = &role{
	sets:     []*shader.Set{&shader.ViewSet, &shader.MaterialSet, &shader.MorphSet},
	includes: map[Stage]string{Vertex: "plateau/v1/vertex.glsl", Fragment: "plateau/v1/fragment.glsl"},
	ownData:  "material.params, texture0 to texture3, array0 and array1, which only version 1 has",
}

type usedBuiltIn struct{ number, storage uint32 }

// load checks all that can be checked of one stage alone.
func load(data []byte, stage Stage, as *role) (*stageShader, error) {
	m, err := parse(data)
	if err != nil {
		return nil, err
	}
	s := &stageShader{module: m, stage: stage, role: as, builtIns: map[usedBuiltIn]bool{}}
	entry, err := s.entryPoint()
	if err != nil {
		return nil, err
	}
	if stage == Vertex && m.fragmentOnly != nil {
		return nil, invalidf("it uses Op%s, which only a fragment shader can", m.fragmentOnly.rule.name)
	}
	last := map[Stage]string{Vertex: "writeVertex", Fragment: "writeColor"}[stage]
	features := m.specConstants(0)
	if len(features) == 0 {
		return nil, invalidf(`it has no specialization constant 0, so it does not include %q or a later version's, or never calls %s`, as.includes[stage], last)
	}
	if len(features) > 1 || features[0].typ.String() != "uint" {
		return nil, invalidf("its specialization constant 0 is not the include's alone: number the game's own from %d", shader.Latest.Constants())
	}
	for v := shader.V1; v <= shader.Latest; v++ {
		if slices.Equal(features[0].words, []uint32{v.Mark()}) {
			s.version = v
		}
	}
	if s.version == 0 {
		return nil, invalidf("its specialization constant 0 is of no version that the renderer knows: was it compiled against a later release?")
	}
	if as == passRole {
		return s, s.checkPass(entry)
	}
	if err := cmp.Or(s.checkVariables(entry), s.checkModes(entry), s.checkReserved()); err != nil {
		return nil, err
	}
	if stage == Vertex && !s.builtIns[usedBuiltIn{builtInPosition, storeOutput}] {
		return nil, invalidf("it never sets gl_Position: call %s", last)
	}
	if stage == Fragment {
		return s, s.checkFragmentPorts()
	}
	return s, s.checkVertexInputs()
}

// checkReserved refuses the specialization constants and varyings that a version keeps for the
// renderer's later use. A game that took one would work today, and break in a later release.
func (s *stageShader) checkReserved() error {
	const declared = 2 // The include declares the constants below this number itself.
	for number := declared; number < s.version.Constants(); number++ {
		if len(s.specConstants(uint32(number))) > 0 {
			return invalidf("its specialization constant %d is the renderer's: number the game's own from %d", number, s.version.Constants())
		}
	}
	if s.role == passRole {
		return nil // It has no varyings of its own.
	}
	varyings, standard := &s.outputs, portsOf(shader.Varyings, s.version)
	if s.stage == Fragment {
		varyings = &s.inputs
	}
	for location := range s.version.FirstOwnLocation() {
		for _, own := range varyings[location] {
			if own != nil && standard[location][0] == nil {
				return invalidf("its varying %s is the renderer's: number the game's own from %d", own.place, s.version.FirstOwnLocation())
			}
		}
	}
	return nil
}

func (s *stageShader) entryPoint() (*instruction, error) {
	if len(s.entries) != 1 {
		return nil, invalidf("it has %d entry points, and must have one", len(s.entries))
	}
	entry := s.entries[0]
	main := s.ids[entry.words[1]]
	switch stage := materialStages[entry.words[0]]; {
	case stage != s.stage && s.role == passRole:
		return nil, invalidf("it is a %s shader, and a pass has only a fragment shader", stage)
	case stage != s.stage:
		return nil, invalidf("it is a %s shader: are Vertex and Fragment swapped?", stage)
	case entry.text != "main":
		return nil, invalidf(`its entry point is %q, and must be "main"`, entry.text)
	}
	return entry, entry.fits(main.op == opFunction && main.typ.op == opTypeVoid && len(main.args[0].declares.members) == 0)
}

func (s *stageShader) checkVariables(entry *instruction) error {
	_, nameWords := readString(entry.words[2:])
	listed := map[uint32]bool{}
	// Before SPIR-V 1.4, an entry point lists only its inputs and outputs.
	listable := func(v *instruction) bool {
		return s.minor >= 4 || v.typ.storage == storeInput || v.typ.storage == storeOutput
	}
	for _, id := range entry.words[2+nameWords:] {
		v := s.ids[id]
		if v.op != opVariable || v.within != nil || listed[id] || !listable(v) {
			return entry.damaged("cannot list %%%d", id)
		}
		listed[id] = true
	}
	pushes := 0
	for _, v := range s.variables {
		var err error
		switch storage := v.typ.storage; {
		case v.used && listable(v) && !listed[v.id]:
			err = entry.damaged("does not list %%%d", v.id)
		case listed[v.id] && (storage == storeInput || storage == storeOutput):
			err = s.addPorts(v)
		case !v.used || storage == storePrivate:
		case storage == storePush && s.role == passRole:
			return invalidf("it has push constants, and a pass is given none: the game's own data is in %s", s.role.ownData)
		case storage == storePush:
			if pushes++; pushes > 1 {
				return invalidf("it has two blocks of push constants")
			}
			err = s.checkPush(v)
		default:
			err = s.checkDescriptor(v)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// These are the execution modes that a fragment shader may have.
const originUpperLeft, earlyTests, depthReplacing, depthGreater, depthLess, depthUnchanged = 7, 9, 12, 14, 15, 16

func (s *stageShader) checkModes(entry *instruction) error {
	var modes []uint32
	for _, in := range s.modes {
		mode := in.words[1]
		known := slices.Contains([]uint32{originUpperLeft, earlyTests, depthReplacing, depthGreater, depthLess, depthUnchanged}, mode)
		if !known || s.stage != Fragment || in.words[0] != entry.words[1] || len(in.words) != 2 {
			return invalidf("it has execution mode %d, which a material's %s shader cannot", mode, s.stage)
		}
		modes = append(modes, mode)
	}
	writesDepth := s.builtIns[usedBuiltIn{builtInFragDepth, storeOutput}]
	if s.stage == Fragment && !slices.Contains(modes, originUpperLeft) || writesDepth && !slices.Contains(modes, depthReplacing) {
		return invalidf("it is damaged: an execution mode that it needs is missing")
	}
	return nil
}

func (s *stageShader) checkFragmentPorts() error {
	color := s.outputs[0][0]
	for output := range s.outputs.against(&ports{}) {
		if output != color || output.typ != "vec4" {
			return invalidf("it has an output of %s, %s, and the only one is a vec4 at location 0", output.typ, output.place)
		}
	}
	if color == nil || !color.used {
		return invalidf("it never sets its colour: call writeColor")
	}
	for input := range s.inputs.against(&ports{}) {
		if input.numbers != "float" && !input.flat {
			return invalidf("its input %s holds integers, and so must be flat", input.place)
		}
	}
	return nil
}
