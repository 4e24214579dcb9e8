package main

import (
	"errors"
	"fmt"
	"image"
	"io"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/render3d"
)

// A pick is what the ray through a pixel hit.
type pick struct {
	Node     string     `json:"node"`
	Distance float32    `json:"distance"`
	Position mgl32.Vec3 `json:"position"`
	Normal   mgl32.Vec3 `json:"normal"`
}

func (o *options) addPick(text string) error {
	left, right, _ := strings.Cut(text, ",")
	x, errX := strconv.Atoi(strings.TrimSpace(left))
	y, errY := strconv.Atoi(strings.TrimSpace(right))
	if errX != nil || errY != nil {
		return errors.New("want two whole numbers, such as 400,300")
	}
	o.pixels = append(o.pixels, image.Pt(x, y))
	return nil
}

// checkPicks refuses a pixel that the picture does not have.
func (o *options) checkPicks() error {
	for _, pixel := range o.pixels {
		if !pixel.In(image.Rectangle{Max: o.size}) {
			return fmt.Errorf("-pick: %d,%d is outside a picture of %dx%d", pixel.X, pixel.Y, o.size.X, o.size.Y)
		}
	}
	return nil
}

// castPicks returns a pick for each pixel, which is nil where the ray hit nothing.
func (o *options) castPicks(r *render3d.Renderer, camera render3d.Camera, m model.Model) []*pick {
	picks, names := make([]*pick, len(o.pixels)), append([]string{""}, m.JointNames()...)
	for i, pixel := range o.pixels {
		centre := mgl32.Vec2{float32(pixel.X) + 0.5, float32(pixel.Y) + 0.5}
		if hit, ok := r.CastRay(render3d.RayThrough(camera, image.Rectangle{Max: o.size}, centre)); ok {
			picks[i] = &pick{names[hit.Joint], hit.Distance, hit.Position, hit.Normal}
		}
	}
	return picks
}

func (o *options) printPicks(w io.Writer, picks []*pick) {
	for i, p := range picks {
		if pixel := o.pixels[i]; p == nil {
			fmt.Fprintf(w, "pick %d,%d: nothing\n", pixel.X, pixel.Y)
		} else {
			fmt.Fprintf(w, "pick %d,%d: node %q, distance %g, position %g, normal %.3f\n", pixel.X, pixel.Y, p.Node, p.Distance, p.Position, p.Normal)
		}
	}
}
