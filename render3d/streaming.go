package render3d

import (
	"cmp"
	"fmt"
	"image"
	"log/slog"

	"github.com/plateau/plateau/internal/projection"
	"github.com/plateau/plateau/internal/render/frame"
)

const defaultTextureBudgetBytes = 512 << 20

func textureBudget(bytes int64) int64 { return cmp.Or(max(bytes, 0), defaultTextureBudgetBytes) }

// TextureStats describe the streamed textures: see model.Loader.Streamed and tex.Decoder.Streamed.
type TextureStats struct {
	Streamed int // textures
	// Pending counts those that have yet to get, or give up, mips for the last frame. While it is 0 and
	// the frames and the scene stay the same, nothing is uploaded.
	Pending int
	Failed  int // those whose last read failed

	BudgetBytes   int64 // [Config.TextureBudgetBytes], or less where memory is short
	ResidentBytes int64 // on the device now
	NeededBytes   int64 // what the last frame would take with no budget
	UploadedBytes int64 // of mips that were read again, since the renderer was opened
}

// TextureStats describes the streamed textures. It takes time in proportion to their number.
func (r *Renderer) TextureStats() TextureStats {
	if r.passes == nil {
		return TextureStats{}
	}
	return TextureStats(r.stage.Resources.StreamStats())
}

// SetTextureBudget changes [Config.TextureBudgetBytes]. The next frames follow it.
func (r *Renderer) SetTextureBudget(bytes int64) {
	r.stage.Resources.SetTextureBudget(textureBudget(bytes))
}

// SettleTextures waits until the streamed textures have the mips that f needs, as far as the budget allows, and then
// does what Settle does. It draws nothing. It suits the end of a loading screen, and a cut.
func (r *Renderer) SettleTextures(f *Frame) error {
	if err := r.withFrame(f, func() error { return r.passes.Flush(&r.frame) }); err != nil {
		return err
	}
	return r.Settle()
}

// translatePrefetch adds the cameras of Frame.Prefetch, each as a view of the whole output.
func (r *Renderer) translatePrefetch(f *Frame, output image.Point) (err error) {
	r.frame.Prefetch = r.frame.Prefetch[:0]
	for i := 0; i < len(f.Prefetch) && output != (image.Point{}); i++ {
		view := frame.View{Area: image.Rectangle{Max: output}, Look: frame.Look{Scale: r.passes.Settings.Scale}}
		if view.Projection, err = projection.New(projection.Camera(f.Prefetch[i]), view.Area); err != nil {
			return fmt.Errorf("camera %d of Prefetch: %w", i, err)
		}
		r.frame.Prefetch = append(r.frame.Prefetch, view)
	}
	return nil
}

// reportTextureErrors runs when a call has ended, so that the game's function may use the renderer.
func (r *Renderer) reportTextureErrors() {
	for _, err := range r.stage.Resources.TakeStreamFailures() {
		if r.onTextureError != nil {
			r.onTextureError(wrap(err))
		} else {
			slog.Warn("a streamed texture keeps its smaller mips", "error", wrap(err))
		}
	}
}
