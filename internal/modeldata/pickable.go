package modeldata

import (
	"context"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/affine"
	"github.com/plateau/plateau/internal/asset"
	"github.com/plateau/plateau/internal/raycast"
	"github.com/plateau/plateau/internal/vk"
)

// MakePickable keeps the triangles of the geometries that were packed, and the alpha of the images that cut holes in them.
func (p *Packed) MakePickable(ctx context.Context, geometries []asset.Geometry) error {
	for i := range geometries {
		if err := ctx.Err(); err != nil {
			return err
		}
		p.Meshes[i].Triangles = raycast.NewMesh(&geometries[i])
	}
	done := map[int]bool{-1: true}
	for i := range p.Materials {
		m := &p.Materials[i]
		if image := m.Maps[asset.BaseColorMap].Image; m.Alpha != asset.Opaque && !done[image] && p.Images[image].Pixels != nil && ctx.Err() == nil {
			pixels := p.Images[image].Pixels
			pixels.Coverage, done[image] = raycast.AlphaOf(pixels.Picture()), true
		}
	}
	return ctx.Err()
}

// Deformation returns how a pose moves the vertices of a group at one of its slots, and the matrix that then places them in the model.
func (s *Structure) Deformation(g *Group, slot uint32, pose []mgl32.Vec4) (d raycast.Pose, place *affine.Matrix) {
	if g.Morphed {
		d.Weights = vk.Slice[float32](vk.Bytes(pose[:s.weightVectors()]))[g.FirstWeight:]
	}
	matrices := s.Matrices(pose)[slot:]
	if g.Skinned {
		d.Joints = matrices
		return d, &affine.Identity
	}
	return d, &matrices[0]
}
