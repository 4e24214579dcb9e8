package graph

import (
	"cmp"
	"slices"

	"github.com/plateau/plateau/internal/gpu"
	"github.com/plateau/plateau/internal/meter"
	"github.com/plateau/plateau/internal/vk"
)

// A Device makes and frees the images of a pool.
type Device interface {
	NewImage(shape gpu.ImageShape, holder meter.Holder, name string) (gpu.Image, error)
	PartView(image *gpu.Image, level, layer int) (vk.ImageView, error)
	RetireImage(image *gpu.Image)
}

// When the pool has to grow, it frees the images that have been unused for this
// many frames. Views that take turns, as a minimap and a mirror may, keep their
// images.
const idleFrames = 8

// The pool lends images by their exact shape. It changes only when a frame asks for more than it has, or on Trim.
type pool struct {
	images []*pooled
	frame  uint64
	order  []Resource
}

type pooled struct {
	gpu.Image
	name      string
	frame     uint64 // the last frame in which it was used
	busyUntil int    // the last node that uses it in that frame
}

// Allocate gives each transient resource an image. Those whose lives do not overlap share one.
func (g *Graph) Allocate(d Device) error {
	p := &g.pool
	p.frame++
	// Go packs smaller objects together, and a heap profile would then show this line's bytes come and go by chance.
	const leastOrder = 4 // 16 bytes
	p.order = slices.Grow(p.order[:0], leastOrder)
	for i := range g.resources {
		if r := &g.resources[i]; !r.imported && !r.isBuffer() && r.first <= r.last {
			p.order = append(p.order, Resource(i+1))
		}
	}
	slices.SortStableFunc(p.order, func(a, b Resource) int { return cmp.Compare(g.at(a).first, g.at(b).first) })
	had := len(p.images)
	for _, r := range p.order {
		p.lend(g.at(r))
	}
	if len(p.images) > had {
		if err := p.grow(d); err != nil {
			return err
		}
	}
	for i := range g.steps {
		s := &g.steps[i]
		for _, t := range s.targets[:s.count] {
			if _, err := d.PartView(g.Image(t.Image), t.Level, t.Layer); err != nil {
				return err
			}
			if t.resolve != 0 {
				if _, err := d.PartView(g.Image(t.resolve), 0, 0); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

func (p *pool) lend(r *resource) {
	i := slices.IndexFunc(p.images, func(each *pooled) bool {
		return each.ImageShape == r.shape && (each.frame != p.frame || each.busyUntil < r.first)
	})
	if i < 0 {
		i, p.images = len(p.images), append(p.images, &pooled{Image: gpu.Image{ImageShape: r.shape}, name: r.name})
	}
	p.images[i].frame, p.images[i].busyUntil, r.image = p.frame, r.last, &p.images[i].Image
}

// grow makes the images that were asked for and do not exist, in place of those that have been idle.
func (p *pool) grow(d Device) (err error) {
	p.drop(d, func(each *pooled) bool { return p.frame-each.frame >= idleFrames })
	for _, each := range p.images {
		if each.Handle == 0 && err == nil {
			each.Image, err = d.NewImage(each.ImageShape, meter.Targets, each.name)
		}
	}
	p.drop(d, func(each *pooled) bool { return each.Handle == 0 })
	return err
}

func (p *pool) drop(d Device, chosen func(*pooled) bool) {
	p.images = slices.DeleteFunc(p.images, func(each *pooled) bool {
		if !chosen(each) {
			return false
		}
		d.RetireImage(&each.Image)
		return true
	})
}

// DropImages frees the pooled images whose shapes are chosen. It is for a resize or a change of settings.
func (g *Graph) DropImages(d Device, chosen func(gpu.ImageShape) bool) {
	g.pool.drop(d, func(each *pooled) bool { return chosen(each.ImageShape) })
}

// Trim frees every pooled image and all of the graph's storage.
func (g *Graph) Trim(d Device) {
	g.pool.drop(d, func(*pooled) bool { return true })
	*g = Graph{}
}
