package lampshadow

import (
	"image"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/asset"
	"github.com/plateau/plateau/internal/cull"
)

func newShares(count, faces int, texels float32) (all []*Share) {
	for range count {
		all = append(all, &Share{Faces: faces, Texels: texels, Needed: true})
	}
	return all
}

// allot checks that the tiles are within the atlas and apart, and counts the lamps that got new ones.
func allot(t *testing.T, side int, all []*Share) (moved int) {
	t.Helper()
	new(Atlas).Allot(side, all)
	var tiles []image.Rectangle
	for _, s := range all {
		if s.Moved {
			moved++
		}
		s.Moved = false
		for face := range s.Held {
			tile := s.Tile(face)
			for _, other := range tiles {
				if tile.Overlaps(other) {
					t.Fatalf("%v overlaps %v", tile, other)
				}
			}
			if tiles = append(tiles, tile); !tile.In(image.Rect(0, 0, side, side)) {
				t.Fatalf("%v is outside", tile)
			}
		}
	}
	return moved
}

func TestEveryLampInSightGetsTilesThatThenHoldStill(t *testing.T) {
	random, all := rand.New(rand.NewPCG(1, 2)), append(newShares(30, 6, 0), newShares(30, 1, 0)...)
	for round := range 300 {
		for range 8 {
			s := all[random.IntN(len(all))]
			s.Texels = float32(random.IntN(3) * random.IntN(900))
			s.Needed = s.Texels > 0
		}
		allot(t, 2048, all)
		for _, s := range all {
			if s.Texels > 0 && (s.Held != s.Faces || s.Strength() != 1) {
				t.Fatalf("round %d leaves %+v", round, s)
			}
		}
		if moved := allot(t, 2048, all); moved > 0 {
			t.Fatalf("round %d: %d lamps moved while nothing changed", round, moved)
		}
	}
}

func TestTilesFollowSizeButNotItsJitter(t *testing.T) {
	all := newShares(20, 6, 180)
	all[0].Texels = 1500
	if allot(t, 4096, all); all[0].Level < all[1].Level+2 {
		t.Errorf("a large lamp has level %d, and a small one %d", all[0].Level, all[1].Level)
	}
	for frame := range 20 {
		for _, s := range all[1:] {
			s.Texels = float32(160 + 40*(frame%2))
		}
		if moved := allot(t, 4096, all); moved > 0 {
			t.Fatalf("%d lamps moved", moved)
		}
	}
}

func TestALampThatOnlyAProbeNeedsDisturbsNoOther(t *testing.T) {
	all := append(newShares(20, 6, 2000), newShares(20, 6, 0)...)
	for frame := range 40 {
		for i, s := range all[20:] {
			s.Needed = i == frame%20
		}
		if moved := allot(t, 4096, all); frame > 0 && moved != 1-frame/20 || all[20+frame%20].Held != 6 {
			t.Fatalf("frame %d: %d lamps moved, and the probe's has %d tiles", frame, moved, all[20+frame%20].Held)
		}
	}
}

func TestAFullAtlasFadesTheLeastImportant(t *testing.T) {
	all := newShares(3, 6, 500)
	all[1].Texels, all[2].Texels = 300, 100
	if allot(t, 256, all); all[0].Strength() != 1 || all[1].Strength() != 1 || all[2].Held != 0 {
		t.Fatalf("at first: %+v, %+v, %+v", all[0], all[1], all[2])
	}
	all[2].Texels = 900
	for range 2 * FadeFrames {
		leaving, coming := all[1].Strength(), all[2].Strength()
		allot(t, 256, all)
		if leaving-all[1].Strength() > 1.0/FadeFrames || all[2].Strength()-coming > 1.0/FadeFrames || all[1].Held == 0 && all[1].Strength() > 0 || all[0].Strength() != 1 {
			t.Fatalf("a pop: %+v, %+v, %+v", all[0], all[1], all[2])
		}
	}
	if all[1].Held != 0 || all[2].Held != 6 || all[2].Strength() != 1 {
		t.Errorf("at last: %+v, %+v", all[1], all[2])
	}
}

func TestTouchedNamesEveryFaceThatAPointShowsIn(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for _, kind := range []asset.LightKind{asset.Point, asset.Spot} {
		s := NewShape(kind, mgl32.Vec3{1, 2, 3}, mgl32.Vec3{0.6, 0, 0.8}, 0.7, 0.01, 9)
		for range 2000 {
			point := s.Position.Add(mgl32.Vec3{random.Float32() - 0.5, random.Float32() - 0.5, random.Float32() - 0.5}.Mul(8))
			faces, _ := s.Touched(cull.Sphere{Centre: point})
			for face := range s.Faces {
				clip := s.ToClip(face, CellSide, mgl32.Vec3{}).Mul4x1(point.Vec4(1))
				if shows := max(mgl32.Abs(clip[0]), mgl32.Abs(clip[1])) < clip[3]; shows != (faces>>face&1 != 0) {
					t.Fatalf("%v shows in face %d: %v, and touches %b", point, face, shows, faces)
				}
			}
		}
	}
}
