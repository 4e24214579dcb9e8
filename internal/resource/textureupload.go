package resource

import (
	"errors"
	"fmt"
	"image"

	"github.com/plateau/plateau/internal/gpu"
	"github.com/plateau/plateau/internal/table"
	"github.com/plateau/plateau/internal/texfile"
)

// imageUpload is the job of filling an image with pixels.
func imageUpload(dst *gpu.Image, pixels *texfile.Image) upload {
	job := upload{pixels: pixels, levels: min(len(pixels.Levels), dst.Levels)}
	for level := range job.levels {
		size := dst.Bounds(level).Size()
		job.left += int64(dst.Layers * pixels.Format.LayerBytes(size.X, size.Y))
	}
	return job
}

// uploadTexture is uploadRows for a job of the queue.
func (s *Store) uploadTexture(job *upload, budget int) error {
	t := &s.Textures.Items[job.slot]
	err := s.uploadRows(&t.Image, job, budget)
	if job.left == 0 {
		s.outdateCutouts(t, t.Bounds(0))
		s.OutdateTiles(t)
	}
	return err
}

// uploadRows records the next rows of a job: at least one row, and otherwise at most budget bytes.
// After the last, it makes the mips that the job lacks.
func (s *Store) uploadRows(dst *gpu.Image, job *upload, budget int) error {
	d, format := s.Device, job.pixels.Format
	if job.level == 0 && job.layer == 0 && job.row == 0 {
		if err := d.Uploader.BeginImage(dst); err != nil {
			return err
		}
	}
	whole := dst.Bounds(job.level)
	side, blockBytes := format.Block()
	stride := format.LayerBytes(whole.Dx(), 1)
	area := image.Rect(0, job.row, whole.Dx(), min(whole.Dy(), job.row+side*max(budget/stride, 1)))
	data := job.pixels.Levels[job.level][job.layer*format.LayerBytes(whole.Dx(), whole.Dy())+job.row/side*stride:]
	if err := d.Uploader.WriteImage(dst, job.level, job.layer, area, gpu.Texels{Data: data, StrideBytes: stride, BlockSide: side, BlockBytes: blockBytes}); err != nil {
		return err
	}
	job.left -= int64(format.LayerBytes(area.Dx(), area.Dy()))
	if job.row = area.Max.Y; job.row == whole.Dy() {
		if job.row, job.layer = 0, job.layer+1; job.layer == dst.Layers {
			job.layer, job.level = 0, job.level+1
		}
	}
	if job.left == 0 {
		d.Uploader.FillMips(dst, job.levels)
	}
	return nil
}

// UpdateTexture replaces an area of one layer with tightly packed texels, and remakes that
// part of its mips.
func (s *Store) UpdateTexture(slot uint32, layer int, area image.Rectangle, data []byte) error {
	d, t := s.Device, &s.Textures.Items[slot]
	_, texelBytes := t.Texels.Block()
	switch {
	case t.stream != nil:
		return errors.New("a streamed texture cannot be updated")
	case t.Texels.Compressed():
		return errors.New("a compressed texture cannot be updated")
	case layer < 0 || layer >= t.Layers:
		return fmt.Errorf("there is no layer %d among %d", layer, t.Layers)
	case area.Empty():
		return nil
	case !area.In(t.Bounds(0)):
		return fmt.Errorf("the area %v is not within %v", area, t.Bounds(0))
	case len(data) != area.Dx()*area.Dy()*texelBytes:
		return fmt.Errorf("an area of %d×%d needs %d bytes, not %d", area.Dx(), area.Dy(), area.Dx()*area.Dy()*texelBytes, len(data))
	}
	if err := s.finishUploads(t.Ticket); err != nil {
		return err
	}
	if err := d.Uploader.BeginImage(&t.Image); err != nil {
		return err
	}
	t.updates++
	s.TextureUpdates++
	err := d.Uploader.WriteImage(&t.Image, 0, layer, area, gpu.Texels{Data: data, StrideBytes: area.Dx() * texelBytes, BlockSide: 1, BlockBytes: texelBytes})
	if err != nil {
		// The texture must not be drawn with until a later batch has made it fit to be sampled.
		s.markUnfinished(t)
		return err
	}
	d.Uploader.UpdateMips(&t.Image, layer, area)
	s.outdateCutouts(t, area)
	s.OutdateTiles(t)
	return nil
}

func (s *Store) amongUnfinished(texture table.Ref) *table.Link[table.Ref] {
	return &s.Textures.Items[texture.Slot()].unfinished
}

func (s *Store) markUnfinished(t *Texture) {
	if !t.unfinished.Listed() {
		table.Ring[table.Ref](s.amongUnfinished).Add(&s.unfinished, t.self)
	}
}

// finishTextures makes the textures that a failed update left as copy targets fit to be sampled, and draws outdated cut-out mips and tiles.
func (s *Store) finishTextures() error {
	for s.unfinished != 0 {
		t := &s.Textures.Items[s.unfinished.Slot()]
		if err := s.Device.Uploader.Begin(); err != nil {
			return err
		}
		s.Device.Uploader.Transition(&t.Image, gpu.Sampled)
		if err := s.drawCutouts(t); err != nil {
			return err
		}
		if err := s.drawTiles(t); err != nil {
			return err
		}
		table.Ring[table.Ref](s.amongUnfinished).Remove(&s.unfinished, t.self)
	}
	return nil
}
