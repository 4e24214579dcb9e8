package custom_test

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	rt "github.com/plateau/plateau/internal/rendertest"
	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/vkmem"
)

func addSonar(scope vkmem.Scope, frame *render3d.Frame, spirv []byte) error {
	sonar, err := render3d.NewPassShader(scope, "sonar", spirv)
	if err != nil {
		return err
	}
	ring := mgl32.Vec4{0, 2, 3, 8} // its light, and its radius in metres
	frame.Effects.Passes = append(frame.Effects.Passes, render3d.Pass{Shader: sonar, Params: [8]mgl32.Vec4{ring}})
	return nil
}

func text(name string) string {
	return strings.ReplaceAll(string(rt.Must(os.ReadFile(name))), "\r\n", "\n")
}

func TestTheGuidesPassIsShortAndDrawsItsRing(t *testing.T) {
	_, section, _ := strings.Cut(text("../../../docs/effects.md"), "## A game's own pass")
	lines := 0
	for language, file := range map[string]string{"glsl": "testdata/sonar.frag", "go": "guide_test.go"} {
		block := regexp.MustCompile("(?s)```" + language + "\n(.*?)```").FindStringSubmatch(section)
		if block == nil || !strings.Contains(text(file), block[1]) {
			t.Fatalf("the guide's %s is not what %s has", language, file)
		}
		lines += strings.Count(block[1], "\n")
	}
	if lines >= 30 {
		t.Errorf("the guide's pass takes %d lines", lines)
	}

	r := rt.Open(t, render3d.Config{Width: 320, Height: 180, Samples: 4})
	rt.Place(r.Root(), rt.Shape(r.Root(), model.Box(40, 1, 40), model.MaterialConfig{BaseColor: mgl32.Vec4{0.1, 0.1, 0.1, 1}}), 0, -0.5, 0)
	rt.Place(r.Root(), rt.Shape(r.Root(), model.Box(1, 3, 3), model.MaterialConfig{BaseColor: mgl32.Vec4{0.4, 0.1, 0.05, 1}}), 3, 1.5, -7)
	frame := render3d.Daylight()
	frame.Camera = render3d.LookAt(mgl32.Vec3{0, 4.8, 0}, mgl32.Vec3{0, 0, -6.4}) // The ground there is 8 m away.
	plain := rt.Capture(t, r, &frame)
	rt.Check(t, addSonar(r.Root(), &frame, code("sonar")))
	swept := rt.Capture(t, r, &frame)
	if on, was := swept.RGBAAt(160, 90), plain.RGBAAt(160, 90); on.B < 240 || was.B > 128 {
		t.Errorf("the ring is %v on ground of %v", on, was)
	}
	for _, y := range []int{5, 60, 130} {
		if got, want := swept.RGBAAt(160, y), plain.RGBAAt(160, y); rt.Distance(got, want) > 1 {
			t.Errorf("row %d is off the ring, and went from %v to %v", y, want, got)
		}
	}
}
