package draco

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
)

// A shape describes a bumpy torus whose UVs have seams.
type shape struct {
	rings, sides int
	holes, fins  float64 // the chance that a square is left out, or has a third triangle on its diagonal
	creases      float64 // the chance that a square has a normal of its own
	uvs, normals bool
}

func (s shape) obj(random *rand.Rand) (text []byte) {
	for i := range s.rings {
		for j := range s.sides {
			sinA, cosA := math.Sincos(2 * math.Pi * float64(i) / float64(s.rings))
			sinB, cosB := math.Sincos(2 * math.Pi * float64(j) / float64(s.sides))
			r := 0.3 + random.Float64()/float64(s.rings)
			text = fmt.Appendf(text, "v %f %f %f\n", (1+r*cosB)*cosA, (1+r*cosB)*sinA, r*sinB)
			if s.normals {
				text = fmt.Appendf(text, "vn %f %f %f\n", cosB*cosA, cosB*sinA, sinB)
			}
		}
	}
	for i := 0; s.uvs && i < (s.rings+1)*(s.sides+1); i++ {
		text = fmt.Appendf(text, "vt %f %f\n", float64(i/(s.sides+1))/float64(s.rings), float64(i%(s.sides+1))/float64(s.sides))
	}
	for square := range s.rings * s.sides {
		if square > 0 && random.Float64() < s.holes {
			continue
		}
		creased, normal := random.Float64() < s.creases, 1+random.IntN(s.rings*s.sides)
		triangle := func(steps ...int) {
			text = append(text, 'f')
			for k := 0; k < 6; k += 2 {
				i, j := square/s.sides+steps[k], square%s.sides+steps[k+1]
				v := 1 + i%s.rings*s.sides + j%s.sides
				if text = fmt.Appendf(text, " %d", v); s.uvs {
					text = fmt.Appendf(text, "/%d", 1+i%(s.rings+1)*(s.sides+1)+j)
				} else if s.normals {
					text = append(text, '/')
				}
				if creased {
					v = normal
				}
				if s.normals {
					text = fmt.Appendf(text, "/%d", v)
				}
			}
			text = append(text, '\n')
		}
		triangle(0, 0, 1, 0, 1, 1)
		triangle(0, 0, 1, 1, 0, 1)
		if random.Float64() < s.fins {
			triangle(0, 0, 1, 1, 2, 0)
		}
	}
	return text
}

func run(t testing.TB, program string, args ...string) {
	t.Helper()
	if out, err := exec.Command(program, args...).CombinedOutput(); err != nil {
		t.Fatalf("%s %v: %v (it is in the package draco)\n%s", program, args, err, out)
	}
}

// encode returns the name of the file that draco_encoder makes of an OBJ.
func encode(t testing.TB, obj []byte, options ...string) string {
	t.Helper()
	name := filepath.Join(t.TempDir(), "mesh")
	if err := os.WriteFile(name+".obj", obj, 0o600); err != nil {
		t.Fatal(err)
	}
	run(t, "draco_encoder", append(options, "-i", name+".obj", "-o", name+".drc")...)
	return name + ".drc"
}

// compareWithPeer checks each corner against the OBJ that draco_decoder writes, which has six decimals.
func compareWithPeer(t *testing.T, obj []byte, options ...string) {
	t.Helper()
	name := encode(t, obj, options...)
	m, err := Decode(t.Context(), readFile(t, name), plenty)
	if err != nil {
		t.Fatalf("%v: %v", options, err)
	}
	run(t, "draco_decoder", "-i", name, "-o", name+".obj")
	lists := map[string][][]string{}
	for line := range strings.Lines(string(readFile(t, name+".obj"))) {
		if fields := strings.Fields(line); len(fields) > 0 {
			lists[fields[0]] = append(lists[fields[0]], fields[1:])
		}
	}
	if len(m.Indices) != 3*len(lists["f"]) {
		t.Fatalf("%v: got %d indices for %d triangles", options, len(m.Indices), len(lists["f"]))
	}
	byKind := map[Kind]*Attribute{}
	for i, a := range m.Attributes {
		byKind[a.Kind] = &m.Attributes[i]
	}
	for corner, point := range m.Indices {
		for slot, reference := range strings.Split(lists["f"][corner/3][corner%3], "/") {
			if reference == "" {
				continue
			}
			list, a := []string{"v", "vt", "vn"}[slot], byKind[[]Kind{Position, TexCoord, Normal}[slot]]
			index, _ := strconv.Atoi(reference)
			for c, text := range lists[list][index-1] {
				want, err := strconv.ParseFloat(text, 64)
				if got := a.Number(int(point)*a.Components + c); err != nil || !(math.Abs(got-want) < 1e-6) {
					t.Fatalf("%v: corner %d has %v in its %s, want %s", options, corner, got, list, text)
				}
			}
		}
	}
}

func TestEveryCompressionLevelDecodesToWhatDracoDecoderGives(t *testing.T) {
	for _, s := range []shape{{12, 8, 0, 0, 0, true, true}, {36, 20, 0.1, 0.02, 0.1, true, true}} {
		obj := s.obj(rand.New(rand.NewPCG(3, 4)))
		for level := range 11 {
			compareWithPeer(t, obj, "-cl", strconv.Itoa(level))
		}
	}
}

func TestRandomMeshesDecodeToWhatDracoDecoderGives(t *testing.T) {
	for seed := range uint64(40) {
		random := rand.New(rand.NewPCG(seed, 5))
		chance := func() float64 { return max(random.Float64()-0.4, 0) }
		between := func(low, high int) string { return strconv.Itoa(low + random.IntN(high-low+1)) }
		s := shape{3 + random.IntN(40), 3 + random.IntN(30), chance(), chance() / 4, chance(), random.IntN(3) > 0, random.IntN(3) > 0}
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			compareWithPeer(t, s.obj(random), "-cl", between(0, 10), "-qp", between(4, 18), "-qt", between(4, 16), "-qn", between(2, 16), "--metadata")
		})
	}
}
