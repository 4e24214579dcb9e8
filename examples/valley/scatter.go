package main

import (
	"context"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/stream"
)

const (
	plotMetres        = 4 // each plot of the ground has at most one tree
	trunkMetres       = 0.75
	woodCellMetres    = 16 * plotMetres
	thicketCellMetres = 32
	meadowCellMetres  = 12

	tuftsPerSquareMetre = 2.6
)

// The models of each layer, in the order that it is given them.
const (
	pineTree = iota
	oakTree
	birchTree
)

const (
	boulderStone = iota
	bushPlant
)

const (
	grassTuft = iota
	reedTuft
	firstFlower
)

// A scatter decides what grows where. Like its land it is safe from any goroutine.
type scatter struct {
	land
	density    float32
	treeSizes  [3]float32 // bring each model to its size in metres
	stoneSizes [2]float32
}

type tree struct {
	x, z    float64
	height  float32 // of the ground
	species int
	size    float32
	random
}

// The trees that frame the camp are planted by hand, by their plots from it.
var planted = [...]struct {
	i, j    int64
	species int
	size    float32
}{
	{-4, -2, pineTree, 1.05}, {-3, 1, birchTree, 1}, {-5, -1, pineTree, 0.9}, {-7, -3, oakTree, 0.9},
	{3, -2, oakTree, 1.05}, {4, -4, pineTree, 1.2}, {2, -1, birchTree, 0.85}, {5, -3, pineTree, 1},
	{2, -17, pineTree, 1.1}, {1, -17, birchTree, 0.9}, {2, -16, oakTree, 0.7},
}

// treeIn returns the tree in a plot. Its trunk keeps clear of the plot's edges.
func (s *scatter) treeIn(i, j int64) (t tree, ok bool) {
	t.random = random(hash(i, j, s.seed))
	t.x = float64(i)*plotMetres + float64(t.between(trunkMetres, plotMetres-trunkMetres))
	t.z = float64(j)*plotMetres + float64(t.between(trunkMetres, plotMetres-trunkMetres))
	for _, p := range planted {
		if i == p.i+int64(s.site[0]/plotMetres) && j == p.j+int64(s.site[2]/plotMetres) {
			t.species, t.size, t.height = p.species, p.size, s.floor(t.x, t.z)
			return t, true
		}
	}
	luck := t.between(0, 1) / min(s.density, 2)
	if luck > 0.25 || luck > 0.008+0.22*s.wooded(t.x, t.z) || s.fromCamp(t.x, t.z, 0, 0) < 18 || s.fromCamp(t.x, t.z, cabinX, cabinZ) < 13 {
		return t, false
	}
	t.height, t.size = s.floor(t.x, t.z), t.between(0.75, 1.35)
	if noise(t.x/45, t.z/45, s.seed+8)+t.between(-0.6, 0.6) > 0.05+t.height/40 {
		t.species = oakTree
		if t.chance(0.4) {
			t.species = birchTree
		}
	}
	return t, t.height > 0.8 && t.height < t.between(50, 100)
}

// instance stands something on the ground of a cell, turned and shaded by chance.
func instance(out *stream.Batch, d *random, x, z float64, height float32) stream.Instance {
	left, near := out.Corner()
	shade := d.between(0.85, 1.15)
	return stream.Instance{
		Position: vec{float32(x - left), height, float32(z - near)},
		Rotation: mgl32.QuatRotate(d.angle(), up),
		Tint:     mgl32.Vec4{shade * d.between(0.88, 1.12), shade, shade, 1},
	}
}

// anywhere picks a place in a cell.
func anywhere(out *stream.Batch, d *random) (x, z float64) {
	x, z = out.Corner()
	return x + float64(d.between(0, out.Side())), z + float64(d.between(0, out.Side()))
}

func (s *scatter) fillWoods(_ context.Context, cell stream.Cell, out *stream.Batch) error {
	const plots = woodCellMetres / plotMetres
	for n := range plots * plots {
		if t, ok := s.treeIn(int64(cell.X*plots+n%plots), int64(cell.Z*plots+n/plots)); ok {
			in := instance(out, &t.random, t.x, t.z, t.height)
			in.Model, in.Scale = t.species, t.size*s.treeSizes[t.species]
			out.Add(in)
		}
	}
	return nil
}

func (s *scatter) fillThicket(_ context.Context, cell stream.Cell, out *stream.Batch) error {
	d := random(hash(int64(cell.X), int64(cell.Z), s.seed+1))
	for range int(math.Ceil(float64(18 * s.density))) {
		x, z := anywhere(out, &d)
		height, size := s.floor(x, z), d.between(0.6, 1.25)
		if height < -0.6 || s.fromCamp(x, z, 0, 2) < 9 {
			continue
		}
		in := instance(out, &d, x, z, height)
		if height > 0.8 && height < 70 && d.chance(0.6) {
			in.Model = bushPlant
		} else {
			size *= size
			in.Tint[0] = in.Tint[1]
		}
		in.Scale = size * s.stoneSizes[in.Model]
		out.Add(in)
	}
	return nil
}

func (s *scatter) fillMeadow(_ context.Context, cell stream.Cell, out *stream.Batch) error {
	d := random(hash(int64(cell.X), int64(cell.Z), s.seed+2))
	grass, meadow, woodland := rgb(s.grass), rgb(s.meadow), rgb(s.woodland)
	for range int(tuftsPerSquareMetre * meadowCellMetres * meadowCellMetres * s.density * s.lushness) {
		x, z := anywhere(out, &d)
		height := s.floor(x, z)
		if height < -0.4 || height > 70 {
			continue
		}
		in, cover := instance(out, &d, x, z, height), s.cover(x, z, height)
		in.Scale = d.between(0.7, 1.25)
		switch patch := noise(x/4.5, z/4.5, s.seed+9); {
		case height < 0.2 && patch > 0.3 && d.chance(0.5):
			in.Model = reedTuft
		case cover[2] > d.between(0.05, 0.5):
			continue
		case d.chance(0.05 + 0.4*ease(0.1, 0.6, patch)*(1-cover[3])):
			in.Model = firstFlower + int(1.5+1.49*noise(x/3, z/3, s.seed+10))
		default:
			in.Tint = grass.Mul(cover[0] + cover[2]).Add(meadow.Mul(cover[1])).Add(woodland.Mul(cover[3])).Mul(in.Tint[1]).Vec4(1)
		}
		out.Add(in)
	}
	return nil
}
