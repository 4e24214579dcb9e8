package main

import (
	"bytes"
	"encoding/json"
	"testing"

	"github.com/plateau/plateau/internal/rendertest"
)

func TestLampsDrawShadowsOnlyWhereTheWalkerIs(t *testing.T) {
	for scene, faces := range map[string][2]int{"lamps-still": {0, 0}, "lamps": {1, 6}} {
		var (
			out bytes.Buffer
			got result
		)
		rendertest.Check(t, run([]string{"-scene", scene, "-frames", "1", "-json"}, &out))
		if rendertest.Check(t, json.Unmarshal(out.Bytes(), &got)); got.LampFaces < faces[0] || got.LampFaces > faces[1] || got.LampDraws > 0 != (faces[0] > 0) {
			t.Errorf("got %s", &out)
		}
	}
}
