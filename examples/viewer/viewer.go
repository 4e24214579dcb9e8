package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/overlay"
	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/vkmem"
	"github.com/plateau/plateau/window"
)

const title = "Plateau viewer"

const controls = `Drag: orbit
Right drag: pan
Wheel: zoom
F: frame the model
Left, Right: choose a clip
Space: pause
M: memory
A, R, V: MSAA, render scale, vsync
T, G: temporal anti-aliasing, tone map
B, E: bloom, automatic exposure
O: ambient occlusion
F11: full screen
H: this help
Esc: quit`

var (
	background   = mgl32.Vec3{0.02, 0.023, 0.03}
	renderScales = [...]float32{1, 0.5, 2}
	toneMaps     = [...]string{render3d.Neutral: "Neutral", render3d.ACES: "ACES", render3d.NoToneMap: "no tone map", render3d.AgX: "AgX"}
)

// A viewer has one subject on show. The next is decoded, then uploaded unseen, and then takes its place.
type viewer struct {
	win   *window.Window
	r     *render3d.Renderer
	frame render3d.Frame
	orbit orbit
	hud   hud

	shown, uploading subject
	decoding         decoding

	lastUpdate              time.Time
	paused, noMSAA, noVSync bool
	renderScale             int // an index into renderScales
}

func newViewer(win *window.Window, r *render3d.Renderer) *viewer {
	v := &viewer{win: win, r: r, frame: render3d.Daylight()}
	v.frame.Sky.Drawn, v.frame.Background = false, background
	v.frame.Overlay = []*overlay.List{&v.hud.canvas.List}
	return v
}

// begin puts the first subject on show, and has all of it there for the first frame.
func (v *viewer) begin(source decoding, doc *model.Document) (err error) {
	if v.frame.History, err = render3d.NewHistory(v.r.Root(), "view"); err != nil {
		return err
	}
	if v.uploading, err = newSubject(v.r, source, doc); err != nil {
		return err
	}
	return v.r.Settle()
}

func (v *viewer) release() {
	v.decoding.stop()
	v.uploading.release()
	v.shown.release()
	v.hud.scope.Release()
	v.frame.History.Release()
}

// update takes in the player's input and makes the next frame.
func (v *viewer) update() error {
	now := time.Now()
	elapsed := now.Sub(v.lastUpdate).Seconds()
	v.lastUpdate = now
	v.frame.Seconds += min(elapsed, 1)

	v.load()
	clip := v.shown.playing
	if v.readKeys(); v.paused || clip != v.shown.playing {
		elapsed = 0
	}
	v.shown.play(elapsed)
	if v.win.Minimised() {
		return nil
	}
	size := v.r.Size()
	v.frame.Camera = v.orbit.steer(v.win, size)
	v.frame.Sun.Towards = v.orbit.keyLight()
	v.frame.TimePasses = v.hud.memory
	return v.hud.draw(v.r, size, v.win.ContentScale())
}

func (v *viewer) render() error {
	err := v.r.Render(&v.frame)
	if errors.Is(err, vkmem.ErrOutOfMemory) && v.uploading.scope.Valid() {
		v.uploading.release()
		v.refuse(fmt.Errorf("%s: %w", v.uploading.name, err))
		return nil
	}
	if errors.Is(err, vkmem.ErrOutOfMemory) && v.shown.next.Valid() {
		v.shown.next.Release()
		v.refuse(fmt.Errorf("%s: %w", v.shown.name, err))
		return nil
	}
	return err
}

// load takes the newest file one step nearer to the screen, and never waits.
func (v *viewer) load() {
	if dropped := v.win.Dropped(); len(dropped) > 0 {
		v.decoding.stop()
		v.uploading.release()
		v.decoding = startDecoding(chooseModel(dropped))
		v.hud.tell("Loading "+filepath.Base(v.decoding.path)+"…", plain)
	}
	select {
	case file := <-v.decoding.done:
		if file.err == nil {
			v.uploading, file.err = newSubject(v.r, v.decoding, file.doc)
			v.decoding = decoding{} // The subject has it now.
		}
		if v.decoding.stop(); file.err != nil {
			v.refuse(file.err)
		}
	default:
	}
	if v.uploading.scope.Valid() && v.uploading.scope.PendingBytes() == 0 {
		v.shown.release()
		v.shown, v.uploading, v.orbit = v.uploading, subject{}, home
		v.shown.scope.SetHidden(false)
		v.announce()
	}
	if arrived, err := v.shown.reload(); err != nil {
		v.refuse(err)
	} else if arrived {
		v.announce()
	}
}

// announce tells of a model that has just come on show.
func (v *viewer) announce() {
	v.frame.History.Cut()
	v.hud.tell("", plain)
	for i, warning := range v.shown.model.Warnings() {
		fmt.Fprintf(os.Stderr, "viewer: warning: %s: %s\n", v.shown.name, warning)
		if i == 0 {
			v.hud.tell(warning, caution)
		}
	}
	v.describe()
}

func (v *viewer) refuse(err error) {
	fmt.Fprintln(os.Stderr, "viewer:", err)
	v.hud.tell(err.Error(), alarm)
}

func (v *viewer) readKeys() {
	changed := false
	on := func(happened bool, act func()) {
		if happened {
			act()
			changed = true
		}
	}
	win := v.win
	on(win.Repeated(window.KeyRight), func() { v.shown.stepClip(1) })
	on(win.Repeated(window.KeyLeft), func() { v.shown.stepClip(-1) })
	on(win.Pressed(window.KeySpace), func() { v.paused = !v.paused })
	on(win.Pressed(window.KeyM), func() { v.hud.memory = !v.hud.memory })
	on(win.Pressed(window.KeyH), func() { v.hud.help = !v.hud.help })
	on(win.Pressed(window.KeyF11), func() { win.SetFullscreen(!win.Fullscreen()) })
	on(win.Pressed(window.KeyA), func() {
		v.noMSAA = !v.noMSAA
		v.r.SetSamples(pick(v.noMSAA, 1, 4))
	})
	on(win.Pressed(window.KeyR), func() {
		v.renderScale = (v.renderScale + 1) % len(renderScales)
		v.r.SetRenderScale(renderScales[v.renderScale])
	})
	on(win.Pressed(window.KeyV), func() {
		v.noVSync = !v.noVSync
		v.r.SetVSync(!v.noVSync)
	})
	effects := &v.frame.Effects
	on(win.Pressed(window.KeyT), func() { effects.TemporalAA = !effects.TemporalAA })
	on(win.Pressed(window.KeyG), func() { v.frame.ToneMap = (v.frame.ToneMap + 1) % render3d.ToneMap(len(toneMaps)) })
	on(win.Pressed(window.KeyB), func() { effects.Bloom = pick[float32](effects.Bloom > 0, 0, 0.06) })
	on(win.Pressed(window.KeyO), func() { effects.AmbientOcclusion.Radius = pick[float32](effects.AmbientOcclusion.Radius > 0, 0, 0.25) })
	on(win.Pressed(window.KeyE), func() {
		effects.AutoExposure = pick(effects.AutoExposure.MaxStops > 0, render3d.AutoExposure{}, render3d.AutoExposure{MinStops: -4, MaxStops: 4})
	})
	if changed {
		v.describe()
	}
}

// describe writes the text that changes only with the subject or a key, so that other frames make no garbage.
func (v *viewer) describe() {
	s := &v.shown
	clip := s.describeClip() + pick(v.paused, ", paused", "")
	v.win.SetTitle(fmt.Sprintf("%s: %s - %s", s.name, clip, title))
	v.hud.status = fmt.Sprintf("%s\n%d triangles, %.2f MiB on the device\n%s", s.name, s.model.Triangles(), float64(s.scope.DeviceBytes())/(1<<20), clip)
	v.hud.settings = fmt.Sprintf("MSAA %d×, scale %g, vsync %s", v.r.Stats().Samples, renderScales[v.renderScale], pick(v.noVSync, "off", "on"))
	effects := &v.frame.Effects
	v.hud.settings += "\n" + toneMaps[v.frame.ToneMap] + pick(effects.TemporalAA, ", TAA", "") + pick(effects.Bloom > 0, ", bloom", "") +
		pick(effects.AutoExposure.MaxStops > 0, ", automatic exposure", "") + pick(effects.AmbientOcclusion.Radius > 0, ", AO", "")
}

func pick[T any](condition bool, yes, no T) T {
	if condition {
		return yes
	}
	return no
}
