package meshpack

import (
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/asset"
)

func TestOnlyClosedShellsThatFaceOutwardsAreSolid(t *testing.T) {
	faces := []uint32{0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3}
	corners := []mgl32.Vec3{{}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}}
	// A negative size turns the tetrahedron inside out.
	tetrahedron := func(x, size float32) (positions []mgl32.Vec3) {
		for _, i := range faces {
			positions = append(positions, corners[i].Mul(size).Add(mgl32.Vec3{x, 0, 0}))
		}
		return positions
	}
	negativeZero := tetrahedron(0, 1)
	negativeZero[0][1] = float32(math.Copysign(0, -1))
	for name, c := range map[string]struct {
		asset.Geometry
		want bool
	}{
		"indexed":              {asset.Geometry{Positions: corners, Indices: faces}, true},
		"with split vertices":  {asset.Geometry{Positions: tetrahedron(1000, 1)}, true},
		"with a negative zero": {asset.Geometry{Positions: negativeZero}, true},
		"two shells":           {asset.Geometry{Positions: slices.Concat(tetrahedron(0, 1), tetrahedron(5, 2))}, true},
		"open":                 {asset.Geometry{Positions: corners, Indices: faces[3:]}, false},
		"with a flipped face":  {asset.Geometry{Positions: corners, Indices: slices.Concat([]uint32{0, 1, 2}, faces[3:])}, false},
		"inside out":           {asset.Geometry{Positions: tetrahedron(0, -1)}, false},
		"a room beside a rock": {asset.Geometry{Positions: slices.Concat(tetrahedron(0, 9), tetrahedron(50, -1))}, false},
		"morphed":              {asset.Geometry{Positions: corners, Indices: faces, Targets: make([]asset.Target, 1)}, false},
		"lines":                {asset.Geometry{Positions: corners, Indices: faces, Topology: asset.Lines}, false},
		"empty":                {},
	} {
		if got := IsSolid(&c.Geometry); got != c.want {
			t.Errorf("%s: solid is %t", name, got)
		}
	}
}
