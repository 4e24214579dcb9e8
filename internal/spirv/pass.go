package spirv

import (
	"cmp"

	"github.com/plateau/plateau/internal/shader"
)

const passInclude = "plateau/v2/pass.glsl"

var passRole = &role{
	sets:     shader.PassSets,
	includes: map[Stage]string{Fragment: passInclude},
	ownData:  "pass.params and texture0 to texture3, from " + passInclude,
}

// Pass checks the fragment shader of a full-screen pass. It returns its words, and a bit for each
// binding of shader.PassSet that it uses.
func Pass(fragment []byte) (words []uint32, bindings uint32, err error) {
	s, err := load(fragment, Fragment, passRole)
	if err != nil {
		return nil, 0, err
	}
	return s.words, s.bindings, nil
}

func (s *stageShader) checkPass(entry *instruction) error {
	if s.version < shader.V2 {
		return invalidf("it includes plateau/v%d, which has no passes: include %q", s.version, passInclude)
	}
	if err := cmp.Or(s.checkVariables(entry), s.checkModes(entry), s.checkReserved(), s.checkFragmentPorts()); err != nil {
		return err
	}
	if discards(s.words) || s.builtIns[usedBuiltIn{builtInSampleMask, storeOutput}] {
		return invalidf("it discards pixels, and a pass must write every one: to keep a pixel, write what readColor returns")
	}
	if WritesDepth(s.words) {
		return invalidf("it sets gl_FragDepth, and a pass writes only colour")
	}
	return checkVaryings(portsOf(shader.PassVaryings, s.version), &s.inputs, "the triangle of a pass")
}

func discards(words []uint32) bool {
	const kill, terminateInvocation, demoteToHelperInvocation = 252, 4416, 5380
	for at := headerWords; at < len(words); at += int(words[at] >> 16) {
		if op := words[at] & 0xffff; op == kill || op == terminateInvocation || op == demoteToHelperInvocation {
			return true
		}
	}
	return false
}
