package shaders_test

import (
	"io/fs"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/plateau/plateau/shaders"
)

func TestTheSourcesOfTheFrozenShadersStillCompile(t *testing.T) {
	sources, err := filepath.Glob("../model/testdata/frozen/*/*.[vf][er][ra][tg]")
	if err != nil || len(sources) == 0 {
		t.Fatalf("found the sources %v: %v", sources, err)
	}
	for _, source := range sources {
		if out, err := exec.Command("glslc", "-I", ".", source, "-o", filepath.Join(t.TempDir(), "out.spv")).CombinedOutput(); err != nil {
			t.Errorf("%s no longer compiles (%v):\n%s", source, err, out)
		}
	}
}

// namesOfVersion2 are the functions, types, constants and variables that it was frozen with, apart from those with a reserved prefix.
const namesOfVersion2 = `
AFTER_TONE_MAP Extensions NEEDS_POSITION PI Response Surface TONE_MAP Vertex WRITES_NORMALS bendNormal branchOn colorBehind
compose convertSpecular diffuseSky distanceBehind environmentLight extensions fogClearness gradientDiffuse hasFlag imageLight
inColor inInstanceData inNormal inParams inPosition inTangent inUV indirectLight jointMatrix lightVector main mapUV morphDelta
outColor outInstanceData outNormal outParams outPosition outTangent outUV punctualLight readColor readDepth readDistance
readMotion readNormal readPosition readSurface readVertex reflectance reflectedSky safeNormalize shade shadowInCascade skinMatrix
sunVisibility toCamera toneACES toneMap toneNeutral unpackHalves view viewPixel viewUV waveSeconds worldPosition writeColor
writeVertex`

// A new name would clash with a game's own when its shader is compiled again.
func TestVersion2GainsOnlyNamesWithAReservedPrefix(t *testing.T) {
	declaration, reserved := regexp.MustCompile(`(?m)^(?:const )?\w+ (\w+)`), regexp.MustCompile(`^((?i:plateau)|IS_|HAS_|MATERIAL_)`)
	files, err := fs.Glob(shaders.Include, "plateau/v2/*")
	if err != nil || len(files) == 0 {
		t.Fatalf("found the files %v: %v", files, err)
	}
	for _, file := range files {
		text, err := fs.ReadFile(shaders.Include, file)
		if err != nil {
			t.Fatal(err)
		}
		for _, match := range declaration.FindAllStringSubmatch(string(text), -1) {
			if name := match[1]; !reserved.MatchString(name) && !slices.Contains(strings.Fields(namesOfVersion2), name) {
				t.Errorf(`%s declares %s, which a game may have taken: begin it with "plateau"`, file, name)
			}
		}
	}
}
