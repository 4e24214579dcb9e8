package main

import (
	"cmp"
	"fmt"
	"math"
	"path/filepath"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/actor"
	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/vkmem"
)

// A subject is a model on show. Its scope owns all of it, and so knows what it costs.
type subject struct {
	name  string
	scope vkmem.Scope
	model model.Model
	actor actor.Actor

	source decoding    // It goes on watching the file.
	next   model.Model // a newer version, while it is uploaded

	clips   []model.Clip
	playing int // counted from 1, and 0 for the rest pose
	seconds float64
}

// newSubject starts to upload doc, or the sample if that is nil. It is hidden until its scope is shown.
func newSubject(r *render3d.Renderer, source decoding, doc *model.Document) (s subject, err error) {
	if s.source, s.name = source, filepath.Base(source.path); doc == nil {
		s.name = "sample"
	}
	s.scope = r.NewScope(s.name)
	s.scope.SetHidden(true)
	if doc == nil {
		s.model, err = sample(s.scope)
	} else {
		s.model, err = model.Upload(s.scope, doc)
	}
	if err == nil {
		s.actor, err = actor.New(s.scope, s.model, intoUnitSphere(s.model.Bounds()))
	}
	if err != nil {
		s.release()
		return subject{}, err
	}
	s.clips = s.model.Clips()
	return s, nil
}

func (s *subject) release() {
	s.source.stop()
	s.scope.Release()
}

// reload takes a changed file one step nearer to the screen, and reports whether it has arrived. After an
// error, such as that of a file which is half written, the model stays as it was until the next change.
func (s *subject) reload() (arrived bool, err error) {
	select {
	case file := <-s.source.done:
		if s.next.Release(); file.err != nil {
			return false, file.err
		}
		if s.next, err = model.Upload(s.scope, file.doc); err != nil {
			return false, err
		}
	default:
	}
	if !s.next.Valid() || s.scope.PendingBytes() > 0 {
		return false, nil
	}
	if err := s.model.Replace(s.next); err != nil {
		return false, err
	}
	s.actor.Teleport(intoUnitSphere(s.model.Bounds()))
	old := s.clips
	s.clips = s.model.Clips()
	if at := s.playing - 1; at >= 0 && (at >= len(s.clips) || s.clips[at].Name() != old[at].Name()) {
		s.playing = 1 + slices.IndexFunc(s.clips, func(c model.Clip) bool { return c.Name() == old[at].Name() })
	}
	return true, nil
}

// intoUnitSphere lets one camera and one light suit a model of any size, anywhere.
func intoUnitSphere(least, most mgl32.Vec3) mgl32.Mat4 {
	half := most.Mul(0.5).Sub(least.Mul(0.5))
	scale := float32(1 / cmp.Or(math.Hypot(math.Hypot(float64(half[0]), float64(half[1])), float64(half[2])), 1))
	return mgl32.Scale3D(scale, scale, scale).Mul4(mgl32.Translate3D(least.Add(half).Mul(-1).Elem()))
}

// stepClip moves through the rest pose and the clips, in a ring.
func (s *subject) stepClip(by int) {
	choices := len(s.clips) + 1
	s.playing, s.seconds = (s.playing+by+choices)%choices, 0
}

func (s *subject) play(seconds float64) {
	if s.playing == 0 {
		s.actor.Pose()
		return
	}
	s.seconds += seconds
	s.actor.Pose(actor.Track{Clip: s.clips[s.playing-1], Seconds: s.seconds, Weight: 1, Loop: true})
}

func (s *subject) describeClip() string {
	switch {
	case len(s.clips) == 0:
		return "no clips"
	case s.playing == 0:
		return fmt.Sprintf("rest pose (clips: %d)", len(s.clips))
	}
	clip := s.clips[s.playing-1]
	return fmt.Sprintf("%s (clip %d of %d, %.1f s)", cmp.Or(clip.Name(), "unnamed"), s.playing, len(s.clips), clip.Seconds())
}
