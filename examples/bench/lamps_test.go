package main

import "testing"

func TestLampsDrawShadowsOnlyWhereTheWalkerIs(t *testing.T) {
	for scene, faces := range map[string][2]int{"lamps-still": {0, 0}, "lamps": {1, 6}} {
		got, line := runBench(t, "-scene", scene, "-frames", "1")
		if got.LampFaces < faces[0] || got.LampFaces > faces[1] || got.LampDraws > 0 != (faces[0] > 0) {
			t.Errorf("got %s", line)
		}
	}
}
