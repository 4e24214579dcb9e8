package main

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/tex"
)

func puffSmoke(s *fixture) (round, error) {
	const count, columns, heights = 200, 15, 10
	texture, err := tex.New(s.scope, stripes(16), tex.Config{Name: "puff"})
	puffs := make([]render3d.Billboard, count)
	s.frame.Billboards = []render3d.BillboardBatch{{Billboards: puffs[:count/2], Texture: texture}, {Billboards: puffs[count/2:], Additive: true}}
	s.lookAt(gridBounds(columns))
	n := 0
	return func() error {
		n++
		for i := range puffs {
			puffs[i] = render3d.Billboard{
				Position: onGrid(i, columns, float32((n+i)%heights)/5).Col(3).Vec3(),
				Size:     mgl32.Vec2{1, 1}, TurnDegrees: float32(n % 360), Color: mgl32.Vec4{1, 1, 1, 0.5},
			}
		}
		return s.draw()
	}, err
}
