package main

import (
	"image"
	"image/color"
	"strings"

	"github.com/plateau/plateau/mempanel"
	"github.com/plateau/plateau/overlay"
	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/vkmem"
)

var (
	ink   = color.NRGBA{235, 238, 242, 255}
	faint = color.NRGBA{160, 167, 178, 255}

	// These are the background colours of a message.
	plain   = color.NRGBA{20, 22, 27, 235}
	caution = color.NRGBA{110, 80, 10, 255}
	alarm   = color.NRGBA{150, 30, 30, 255}
)

// The hud is all that is drawn over the model.
type hud struct {
	status, settings string
	help, memory     bool

	message      string
	messageColor color.NRGBA
	wrapped      string // the message, in lines of wrappedWidth
	wrappedWidth int

	canvas overlay.Canvas
	scope  vkmem.Scope
	scale  float32 // that font and panel were made for
	font   *overlay.Font
	panel  *mempanel.Panel
}

// tell shows a message along the bottom until the next message.
func (h *hud) tell(message string, behind color.NRGBA) {
	h.message, h.messageColor, h.wrappedWidth = message, behind, 0
}

func (h *hud) fitScale(r *render3d.Renderer, scale float32) (err error) {
	if scale = min(max(scale, 0.5), 8); scale == h.scale {
		return nil
	}
	h.scope.Release()
	h.scope, h.scale, h.wrappedWidth = r.NewScope("hud"), scale, 0
	if h.font, err = overlay.NewFont(h.scope, overlay.FontConfig{SizePixels: 14 * scale}); err != nil {
		return err
	}
	h.panel, err = mempanel.New(h.scope, r, mempanel.Config{Scale: scale})
	return err
}

func (h *hud) draw(r *render3d.Renderer, size image.Point, scale float32) error {
	c := &h.canvas
	c.Reset()
	if err := h.fitScale(r, scale); err != nil {
		return err
	}
	margin := int(8 * h.scale)
	at := image.Pt(margin, margin)
	at.Y += h.label(at, ink, h.status).Y
	if h.help {
		at.Y += h.label(at, faint, h.settings).Y + margin
		h.label(at, faint, controls)
	}
	if h.memory {
		h.panel.Draw(c, image.Pt(max(size.X-h.panel.Size().X-margin, 0), margin))
	}
	if h.message == "" {
		h.label(image.Pt(margin, size.Y-margin-h.font.LineHeight()), faint, "Drop a .glb or .gltf here. M: memory. H: help.")
		return nil
	}
	if h.wrappedWidth != size.X {
		h.wrapped, h.wrappedWidth = wrap(h.font, h.message, size.X-2*margin), size.X
	}
	top := size.Y - h.font.Measure(h.wrapped).Y - 2*margin
	c.Rect(image.Rect(0, top, size.X, size.Y), h.messageColor)
	c.Text(h.font, image.Pt(margin, top+margin), ink, h.wrapped)
	return nil
}

// label draws text with a shadow, so that it can be read over a pale model, and returns its size.
func (h *hud) label(at image.Point, colour color.NRGBA, text string) image.Point {
	h.canvas.Text(h.font, at.Add(image.Pt(1, 1)), plain, text)
	return h.canvas.Text(h.font, at, colour, text)
}

// wrap breaks text into lines of at most width pixels: at a space if it can, and otherwise, as in a
// long path, anywhere. What does not fit in a few lines is left out.
func wrap(font *overlay.Font, text string, width int) string {
	const maxLines = 6
	var lines []string
	for text = strings.Join(strings.Fields(text), " "); text != "" && len(lines) < maxLines; {
		end := len(text)
		fits := 0
		for i := range text + " " {
			if fits > 0 && font.Measure(text[:i]).X > width {
				if end = strings.LastIndexByte(text[:i], ' '); end <= 0 {
					end = fits
				}
				break
			}
			fits = i
		}
		lines, text = append(lines, text[:end]), strings.TrimPrefix(text[end:], " ")
	}
	return strings.Join(lines, "\n")
}
