package overlay

import (
	"image"
	"image/color"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/plateau/plateau/tex"
)

// A Canvas is a list that shapes and text are added to, each over the last. The zero Canvas is empty
// and clips nothing. Keep one and Reset it each frame, and drawing allocates nothing once it has
// grown. Do not copy one that has been drawn on, or keep its List without it: its glyphs stay in
// their fonts' atlases only until it is reset, or dropped and collected.
//
// No output is over 32,768 pixels a side, so what lies farther than that from the origin is left out.
//
// Consecutive shapes that share a texture and a clip become one command, and
// plain shapes share any font's.
type Canvas struct {
	List

	clip    image.Rectangle
	clipped bool
	solid   tex.Texture // zero, or an atlas: either is white at UV (0, 0)
	pins    []*pinSet   // one for each font that it has drawn with
	err     error
}

var unclipped = image.Rect(0, 0, math.MaxInt32, math.MaxInt32)

// Shapes are cropped to this many pixels around the origin, where 32-bit floats are still exact.
const reachPixels = 1 << 15

var reach = image.Rect(-reachPixels, -reachPixels, reachPixels, reachPixels)

// visible is the part of the clip that is within reach.
func (c *Canvas) visible() image.Rectangle { return c.Clip().Intersect(reach) }

// Reset empties the canvas and keeps its storage. It clears the clip and the error, and lets fonts
// reuse the room of the glyphs that were on it.
func (c *Canvas) Reset() {
	c.List.Reset()
	for _, set := range c.pins {
		unpinAll(set.pinned, set.counts)
	}
	c.pins = slices.DeleteFunc(c.pins, func(set *pinSet) bool { return !set.atlas.Valid() })
	c.solid, c.clipped, c.err = tex.Texture{}, false, nil
}

// Err is the first reason, since Reset, that a glyph was left out, such as [ErrAtlasFull].
func (c *Canvas) Err() error { return c.err }

// SetClip confines what is drawn from now on to an area. An empty one hides it all.
func (c *Canvas) SetClip(area image.Rectangle) { c.clip, c.clipped = area, true }

// Clip is the area that drawing is confined to, which at first is larger than
// any output. Pass it back to SetClip to end a nested clip.
func (c *Canvas) Clip() image.Rectangle {
	if !c.clipped {
		return unclipped
	}
	return c.clip
}

// Rect fills an area.
func (c *Canvas) Rect(area image.Rectangle, fill color.NRGBA) {
	c.box(c.solid, area, mgl32.Vec4{}, fill)
}

// Line draws a line with smooth sides and square ends. The centre of pixel (0, 0) is (0.5, 0.5).
// A line with a number that is not finite is left out.
func (c *Canvas) Line(from, to mgl32.Vec2, widthPixels float32, stroke color.NRGBA) {
	a, b := mgl64.Vec2{float64(from[0]), float64(from[1])}, mgl64.Vec2{float64(to[0]), float64(to[1])}
	length := b.Sub(a).Len()
	if !(length > 0 && widthPixels > 0) || math.IsInf(length+float64(widthPixels), 0) || c.Clip().Empty() {
		return
	}
	// Each side fades out over one pixel. A line thinner than that is drawn fainter instead.
	stroke.A = uint8(float32(stroke.A)*min(widthPixels, 1) + 0.5)
	core := float64(max(widthPixels-1, 0) / 2)
	// Corners are measured from the origin, along the line and across it, so that far ones can be cropped.
	along := b.Sub(a).Mul(1 / length)
	across, distance := mgl64.Vec2{-along[1], along[0]}, (a[1]*b[0]-a[0]*b[1])/length
	corner := func(end mgl64.Vec2, offset float64, shade color.NRGBA) Vertex {
		const most = math.Sqrt2 * reachPixels
		p := along.Mul(mgl64.Clamp(end.Dot(along), -most, most)).Add(across.Mul(mgl64.Clamp(distance+offset, -most, most)))
		return Vertex{X: float32(p[0]), Y: float32(p[1]), Color: shade}
	}
	first := uint32(len(c.Vertices))
	c.Vertices = withRoom(c.Vertices, 8, 4*firstQuads)
	for i, offset := range [...]float64{-core - 1, -core, core, core + 1} {
		shade := stroke
		if i == 0 || i == 3 {
			shade.A = 0
		}
		c.Vertices = append(c.Vertices, corner(a, offset, shade), corner(b, offset, shade))
	}
	for strip := range uint32(3) {
		c.quad(c.solid, first+2*strip)
	}
}

// Image stretches part of a texture over an area, multiplied by a tint: opaque white leaves it as it
// is. The part is in texels, and zero for the whole texture.
func (c *Canvas) Image(t tex.Texture, area, part image.Rectangle, tint color.NRGBA) {
	uv := mgl32.Vec4{0, 0, 1, 1}
	if part != (image.Rectangle{}) {
		if size := t.Size(); size.X > 0 {
			uv = fractions(part, size)
		}
	}
	c.box(t, area, uv, tint)
}

// fractions gives the left, top, right and bottom of part of a texture, from 0 to 1.
func fractions(part image.Rectangle, size image.Point) mgl32.Vec4 {
	w, h := float32(size.X), float32(size.Y)
	return mgl32.Vec4{float32(part.Min.X) / w, float32(part.Min.Y) / h, float32(part.Max.X) / w, float32(part.Max.Y) / h}
}

func (c *Canvas) box(t tex.Texture, area image.Rectangle, uv mgl32.Vec4, tint color.NRGBA) {
	if !area.Overlaps(c.visible()) {
		return
	}
	if !area.In(reach) {
		area, uv = cropped(area, uv)
	}
	left, top, right, bottom := float32(area.Min.X), float32(area.Min.Y), float32(area.Max.X), float32(area.Max.Y)
	first := uint32(len(c.Vertices))
	c.Vertices = append(withRoom(c.Vertices, 4, 4*firstQuads),
		Vertex{left, top, uv[0], uv[1], tint}, Vertex{right, top, uv[2], uv[1], tint},
		Vertex{left, bottom, uv[0], uv[3], tint}, Vertex{right, bottom, uv[2], uv[3], tint})
	c.quad(t, first)
}

// cropped is the part of an area that is within reach, and its texture coordinates.
func cropped(area image.Rectangle, uv mgl32.Vec4) (image.Rectangle, mgl32.Vec4) {
	part := area.Intersect(reach)
	between := func(at, low, high int, from, to float32) float32 {
		return from + (to-from)*float32((float64(at)-float64(low))/(float64(high)-float64(low)))
	}
	u := func(x int) float32 { return between(x, area.Min.X, area.Max.X, uv[0], uv[2]) }
	v := func(y int) float32 { return between(y, area.Min.Y, area.Max.Y, uv[1], uv[3]) }
	return part, mgl32.Vec4{u(part.Min.X), v(part.Min.Y), u(part.Max.X), v(part.Max.Y)}
}

// quad adds the two triangles of four vertices, to the last command if it can take them.
func (c *Canvas) quad(t tex.Texture, first uint32) {
	next := Command{Texture: t, Clip: c.Clip(), FirstIndex: len(c.Indices), IndexCount: 6}
	c.Indices = append(withRoom(c.Indices, 6, 6*firstQuads), first, first+1, first+2, first+2, first+1, first+3)
	if n := len(c.Commands); n > 0 {
		last := &c.Commands[n-1]
		if last.Texture == t && last.Clip == next.Clip && last.BaseVertex == 0 && last.FirstIndex+last.IndexCount == next.FirstIndex {
			last.IndexCount += next.IndexCount
			return
		}
	}
	c.Commands = append(withRoom(c.Commands, 1, firstCommands), next)
}

// A canvas starts with room for a few lines of text, in 14 KB.
const firstQuads, firstCommands = 128, 16

// withRoom returns a list that can take more items. A full one grows eightfold until it is 64 times
// its first size, and then doubles. The many small steps of append would look like a leak while a
// chat log fills.
func withRoom[T any](list []T, more, firstSize int) []T {
	if len(list)+more <= cap(list) {
		return list
	}
	size := max(firstSize, min(8*cap(list), 64*firstSize), 2*cap(list))
	return append(make([]T, 0, size), list...)
}
