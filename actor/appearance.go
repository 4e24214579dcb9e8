package actor

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/scene"
)

// An Outline picks an actor out. It is drawn over the finished picture, in colours that no light, fog, tone
// map or effect changes. Outlined actors that overlap on the screen share one line around them all. The zero
// Outline draws nothing.
type Outline struct {
	Color mgl32.Vec3 // of the line; linear, from 0 to 1
	Width float32    // of the line, in pixels of the view's target, up to 15
	// ThroughWalls also draws the line around the parts of the actor that are hidden.
	ThroughWalls bool
	// Silhouette is laid over the parts of the actor that are hidden, by its alpha. It needs no line.
	Silhouette mgl32.Vec4
}

// A flash is kept in half floats, and is added to other light.
const brightestFlash = 30000

// SetFlash adds a linear colour to the light that leaves all of the actor, as an emissive material does: 1 is
// about white at any exposure. It starts as black. It does nothing to a shader of version 1.
//
// A flash and an opacity share one more pipeline for each material. The renderer's Prepare builds those
// while any actor, even a hidden one, has either.
func (a Actor) SetFlash(color mgl32.Vec3) {
	clampEach(color[:], brightestFlash)
	a.editAppearance(func(p scene.Appearance) scene.Appearance {
		p.Flash = color
		return p
	})
}

// SetOpacity fades the actor and its shadow, from 1 down to 0, whatever its materials' alpha modes. It starts
// as 1. It does nothing to a shader of version 1.
//
// An opaque or masked material leaves out a share of its samples, in a fine pattern that multisampling and
// temporal anti-aliasing smooth. All its surfaces leave out the same ones, so its insides never show. Nor
// does an actor show through another that is at least as opaque.
func (a Actor) SetOpacity(opacity float32) {
	a.editAppearance(func(p scene.Appearance) scene.Appearance {
		p.Opacity = clamp(opacity, 1)
		return p
	})
}

// SetOutline gives the actor an outline or a silhouette, whatever its opacity. The actor is hidden by opaque
// surfaces that have no outline of their own and are at least half opaque, so give what it wears the same
// outline. The renderer's Prepare builds the pipelines for outlines while any actor, even a hidden one, has one.
func (a Actor) SetOutline(outline Outline) {
	clampEach(outline.Color[:], 1)
	clampEach(outline.Silhouette[:], 1)
	outline.Width = clamp(outline.Width, scene.MostOutlineWidth)
	a.editAppearance(func(p scene.Appearance) scene.Appearance {
		p.Outline = scene.Outline(outline)
		return p
	})
}

func (a Actor) editAppearance(edit func(scene.Appearance) scene.Appearance) {
	if s, slot := a.find(); s != nil {
		s.Scene.Actors.SetAppearance(slot, edit(s.Scene.Actors.Appearance(slot)))
	}
}

// clamp keeps a number from 0 to most, and takes NaN as 0.
func clamp(x, most float32) float32 {
	if x > 0 {
		return min(x, most)
	}
	return 0
}

func clampEach(numbers []float32, most float32) {
	for i, x := range numbers {
		numbers[i] = clamp(x, most)
	}
}
