package mempanel

import (
	"image"
	"image/color"
	"slices"
	"strconv"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/overlay"
)

// The layout, in pixels at a scale of 1.
const (
	fontSize      = 11
	width, height = 288, 477
	margin        = 10
	left, right   = margin, width - margin
	graphLeft     = 68
	graphRight    = graphLeft + 148
	meterRow      = 19
	textRow       = 14
	barHeight     = 6
	columnGap     = 14
	sectionGap    = 6
	frameGraph    = 24
)

// All shapes are opaque but the backdrop, since a little light added in linear blending looks like a lot.
var (
	backdrop      = color.NRGBA{14, 17, 23, 252}
	graphBackdrop = color.NRGBA{27, 32, 42, 255}
	faint         = color.NRGBA{118, 128, 146, 255}
	plain         = color.NRGBA{172, 181, 196, 255}
	bright        = color.NRGBA{238, 242, 248, 255}
	warning       = color.NRGBA{255, 128, 104, 255}
	palette       = [...]color.NRGBA{
		{92, 170, 255, 255}, {84, 214, 176, 255}, {244, 196, 92, 255}, {190, 148, 255, 255}, {255, 138, 170, 255},
		{110, 212, 236, 255}, {176, 214, 104, 255}, {255, 232, 170, 255}, {74, 84, 104, 255}, warning,
	}
)

// These bound the panel's shapes: a fill and a line for each point of a meter, the frames' bars, the map of blocks, and the text.
const (
	otherQuads   = points + mapCells + 700
	mostVertices = (4+8)*len(meters)*points + 4*otherQuads
	mostIndices  = (6+18)*len(meters)*points + 6*otherQuads
)

const unavailable = "unavailable"

// A painter draws the panel from top to bottom.
type painter struct {
	*Panel
	canvas *overlay.Canvas
	corner image.Point
	y      int
}

func (p *Panel) pixels(length int) int { return int(float32(length)*p.scale + 0.5) }

func (p *Panel) paint(c *overlay.Canvas, at image.Point, timestamps bool) {
	// Room for full graphs is reserved at once, so that the panel allocates nothing as they fill.
	c.Vertices, c.Indices = slices.Grow(c.Vertices, mostVertices), slices.Grow(c.Indices, mostIndices)
	g := painter{Panel: p, canvas: c, corner: at}
	c.Rect(g.area(0, 0, width, height), backdrop)
	g.y = margin - 2
	g.meters()
	g.holders()
	g.blocks()
	g.frames()
	g.passes(timestamps)
}

func (g *painter) area(x0, y0, x1, y1 int) image.Rectangle {
	return image.Rect(g.pixels(x0), g.pixels(g.y+y0), g.pixels(x1), g.pixels(g.y+y1)).Add(g.corner)
}

func (g *painter) label(x int, ink color.NRGBA, text string) {
	g.canvas.Text(g.font, g.area(x, 0, x, 0).Min, ink, text)
}

// figure draws text that ends at x.
func (g *painter) figure(x int, ink color.NRGBA, text []byte) {
	g.canvas.TextBytes(g.font, g.area(x, 0, x, 0).Min.Sub(image.Pt(g.font.MeasureBytes(text).X, 0)), ink, text)
}

func (g *painter) words(text string) []byte { return append(g.text[:0], text...) }

func (g *painter) heading(title string, ink color.NRGBA, summary []byte) {
	g.label(left, bright, title)
	g.figure(right, ink, summary)
	g.y += textRow + 3
}

func (g *painter) meters() {
	span := strconv.AppendFloat(g.words("last "), g.history.span.Round(time.Millisecond).Seconds(), 'f', -1, 64)
	g.heading("Memory", faint, append(span, " s"...))
	for i, m := range meters {
		reading := m.read(&g.history.snapshot)
		g.graph(g.area(graphLeft, 0, graphRight, meterRow-2), g.history.meters[i].all(), palette[i])
		g.y += 2
		g.label(left, plain, m.name)
		switch {
		case !reading.Available:
			g.figure(right, faint, g.words(unavailable))
		case m.bytes:
			g.figure(right, bright, appendBytes(g.text[:0], reading.Value))
		default:
			g.figure(right, bright, strconv.AppendInt(g.text[:0], reading.Value, 10))
		}
		g.y += meterRow - 2
	}
	g.y += sectionGap
}

// graph draws a meter with its latest point on the right. It spans the meter's own range, so that a
// slow climb shows, but no less than a twentieth of its level, so that noise does not.
func (g *painter) graph(area image.Rectangle, values []int64, stroke color.NRGBA) {
	g.canvas.Rect(area, graphBackdrop)
	if len(values) == 0 {
		return
	}
	least, most := slices.Min(values), slices.Max(values)
	span := float64(max(most-least, most/20, 1))
	inset := 2 * g.scale
	point := func(i int) mgl32.Vec2 {
		above := float32((float64(values[max(i, 0)]-least) - float64(most-least)/2) / span)
		return mgl32.Vec2{
			float32(area.Max.X) - float32((len(values)-1-i)*area.Dx())/points,
			float32(area.Min.Y+area.Dy()/2) + 0.5 - above*(float32(area.Dy())-2*inset),
		}
	}
	under := mix(graphBackdrop, stroke, 0.2)
	for i := range values {
		from, to := point(i-1), point(i)
		g.canvas.Rect(image.Rect(int(from[0]+0.5), int((from[1]+to[1])/2+0.5), int(to[0]+0.5), area.Max.Y), under)
	}
	for i := range values {
		g.canvas.Line(point(i-1), point(i), g.scale, stroke)
	}
}

func mix(a, b color.NRGBA, share float32) color.NRGBA {
	channel := func(a, b uint8) uint8 { return uint8(float32(a) + share*(float32(b)-float32(a))) }
	return color.NRGBA{channel(a.R, b.R), channel(a.G, b.G), channel(a.B, b.B), 255}
}

// A share is one part of a whole.
type share struct {
	name   string
	amount int64
}

// shares draws a bar that is split among parts, over a key in two columns.
func (g *painter) shares(parts []share, format func([]byte, int64) []byte) {
	var total, sum int64
	for _, part := range parts {
		total += max(part.amount, 0)
	}
	bar := g.area(left, 0, right, barHeight)
	g.canvas.Rect(bar, graphBackdrop)
	edge := func() int { return bar.Min.X + int(float64(bar.Dx())*float64(sum)/float64(max(total, 1))+0.5) }
	for i, part := range parts {
		from := edge()
		sum += max(part.amount, 0)
		g.canvas.Rect(image.Rect(from, bar.Min.Y, edge(), bar.Max.Y), palette[i%len(palette)])
	}

	const column = (right - left - columnGap) / 2
	top, rows := g.y+barHeight+4, (len(parts)+1)/2
	for i, part := range parts {
		x, name, value := left+i/rows*(column+columnGap), plain, bright
		if g.y = top + i%rows*textRow; part.amount == 0 {
			name, value = faint, faint
		}
		g.canvas.Rect(g.area(x, 4, x+6, 10), palette[i%len(palette)])
		g.label(x+10, name, part.name)
		if format != nil {
			g.figure(x+column, value, format(g.text[:0], part.amount))
		}
	}
	g.y = top + rows*textRow + sectionGap
}

func (g *painter) holders() {
	device := &g.history.snapshot.Device
	g.heading("Device memory", plain, append(appendBytes(g.text[:0], device.ReservedBytes), " reserved"...))
	parts := make([]share, 0, 16)
	for name, bytes := range device.Holders.All() {
		switch name { // These names are too long for a column.
		case "awaiting retirement":
			name = "retiring"
		case "chunk arenas":
			name = "chunks"
		}
		parts = append(parts, share{name, bytes})
	}
	g.shares(parts, appendBytes)
}

func (g *painter) frames() {
	h := &g.history
	if h.meanFrame == 0 {
		g.heading("Frame", faint, g.words(unavailable))
	} else {
		g.heading("Frame", plain, appendTime(append(appendTime(g.text[:0], h.meanFrame), ", worst "...), h.worstFrame))
	}
	area := g.area(left, 0, right, frameGraph)
	g.canvas.Rect(area, graphBackdrop)
	times, tallest := h.frames.all(), max(2*int64(h.meanFrame), int64(h.worstFrame), 1)
	for i, took := range times {
		slot, fill := points-len(times)+i, mix(graphBackdrop, palette[1], 0.7)
		if 2*took > 3*int64(h.meanFrame) {
			fill = warning
		}
		rise := max(int(int64(area.Dy())*min(took, tallest)/tallest), 1)
		g.canvas.Rect(image.Rect(area.Min.X+slot*area.Dx()/points, area.Max.Y-rise, area.Min.X+(slot+1)*area.Dx()/points-1, area.Max.Y), fill)
	}
	g.y += frameGraph + sectionGap + 2
}

func (g *painter) passes(timestamps bool) {
	t := &g.history.stats.Passes
	parts := []share{
		{"gather", int64(t.Gather)}, {"shadows", int64(t.Shadows)}, {"scene", int64(t.Scene)},
		{"composite", int64(t.Composite)}, {"overlay", int64(t.Overlay)},
	}
	switch total := t.Gather + t.Shadows + t.Scene + t.Composite + t.Overlay; {
	case total > 0:
		g.heading("Device time", plain, appendTime(g.text[:0], total))
		g.shares(parts, func(text []byte, took int64) []byte { return appendTime(text, time.Duration(took)) })
	case timestamps:
		g.heading("Device time", faint, g.words(unavailable+" without TimePasses"))
		g.shares(parts, nil)
	default:
		g.heading("Device time", faint, g.words(unavailable))
		g.shares(parts, nil)
	}
}
