package texfile

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"sync"

	"github.com/plateau/plateau/internal/filerange"
)

const (
	// tailSide is the side of the largest mip that a streamed image keeps.
	tailSide = 64
	// An image is large if its file or its texels take more than this.
	largeFileBytes, largeTexelBytes = 8 << 20, 16 << 20
)

// ErrChanged means that a file is no longer the one that was loaded.
var ErrChanged = errors.New("the file has changed since it was loaded")

// A Source reads the mips of a streamed image again. It holds none of them, and never changes.
type Source struct {
	Range         filerange.Range
	Width, Height int // of the largest mip
	Tail          int // the first of the mips that stay
	Stored        int // the number of mips in the file

	limits       Limits
	format       Format
	layers       int
	decodedBytes int64
	stamp        filerange.Stamp
	checksum     uint32 // of the whole file, or of the tail's first mip where the file has mips
	digest       Digest
}

// StreamOptions say how to load a streamed image.
type StreamOptions struct {
	Limits Limits
	Digest bool        // [Image.Digest] will be called, which takes reading all of the file.
	Large  sync.Locker // If set, it is held while a large image is in memory.
}

// ReadStreamed is [Stream] for a file of its own.
func ReadStreamed(ctx context.Context, fsys fs.FS, name string, l Limits) (*Image, error) {
	info, err := statRegular(fsys, name)
	if err != nil {
		return nil, err
	}
	img, _, err := Stream(ctx, filerange.Whole(&filerange.File{FS: fsys, Name: name}, info.Size()), StreamOptions{Limits: l})
	return img, err
}

// Stream returns the small mips of an image, with a Source for the rest, and what [Sniff] says of the file. An image
// that is small, a cube, or compressed without mips is returned whole, with no Source. Neither has a Scale.
func Stream(ctx context.Context, r filerange.Range, o StreamOptions) (img *Image, kind string, err error) {
	s := &Source{Range: r, limits: o.Limits.withDefaults()}
	if err := s.limits.checkFile(r.Length); err != nil {
		return nil, "", err
	}
	locked := o.Large == nil
	lockIf := func(large bool) {
		if large && !locked {
			o.Large.Lock()
			locked = true
		}
	}
	defer func() {
		if locked && o.Large != nil {
			o.Large.Unlock()
		}
	}()
	reader, err := r.Open()
	if err != nil {
		return nil, "", withoutPath(err)
	}
	defer reader.Close()
	lockIf(r.Length > largeFileBytes)
	p, c, err := s.plan(ctx, reader)
	if err != nil {
		return nil, "", err
	}
	s.stamp, s.Stored, s.decodedBytes = reader.Stamp, max(p.mips, 1), p.decodedBytes
	if s.Stored > 1 {
		img, err = s.storedTail(p, c, o.Digest)
	} else {
		lockIf(p.decodedBytes > largeTexelBytes)
		img, err = s.filteredTail(ctx, p, c, o.Digest)
	}
	if err == nil && s.Tail > 0 {
		s.format, s.layers, img.Source = img.Format, img.Layers, s
	}
	return img, Sniff(c.head), err
}

// plan reads the headers of a container, or all of any other file.
func (s *Source) plan(ctx context.Context, reader *filerange.Reader) (p plan, c content, err error) {
	c = content{size: reader.Length, reader: reader}
	if c.head, err = reader.Read(0, min(c.size, headBytes)); err != nil {
		return p, c, withoutPath(err)
	}
	switch Sniff(c.head) {
	case "dds":
		p, err = planDDS(c, s.limits)
	case "ktx2":
		p, err = planKTX2(ctx, c, s.limits)
	case "":
		err = explainUnknown(c.head)
	default:
		if c.head, err = c.section("the file", 0, uint64(c.size)); err == nil {
			p, err = planFile(ctx, c.head, s.limits)
		}
	}
	return p, c, err
}

func tailOf(width, height int) int {
	return max(fullChain(width-1, height-1)-fullChain(tailSide-1, 0), 0)
}

// storedTail reads the small mips of a file that has mips. It leaves at least two, so that the texture always has mips.
func (s *Source) storedTail(p plan, c content, digest bool) (*Image, error) {
	if s.Width, s.Height = p.header.Width, p.header.Height; !p.header.Cube {
		s.Tail = min(tailOf(s.Width, s.Height), s.Stored-2)
	}
	img, err := p.decodeFrom(s.Tail)
	if err != nil {
		return nil, err
	}
	img = img.Unscaled()
	s.checksum = crc32.ChecksumIEEE(img.Levels[0])
	if digest {
		const pieceBytes = 1 << 20
		hash := sha256.New()
		for at := int64(0); at < c.size; at += pieceBytes {
			piece, err := c.section("the file", uint64(at), uint64(min(c.size-at, pieceBytes)))
			if err != nil {
				return nil, err
			}
			hash.Write(piece)
		}
		s.digest = Digest(hash.Sum(nil))
	}
	return img, nil
}

// filteredTail decodes a file that has one mip, and makes the tail's first from it, for colours and for numbers.
func (s *Source) filteredTail(ctx context.Context, p plan, c content, digest bool) (*Image, error) {
	img, err := s.decodeWhole(ctx, p)
	if err != nil || img.Cube || img.Format.Compressed() {
		return img, err
	}
	s.Width, s.Height, s.Tail = img.Width, img.Height, tailOf(img.Width, img.Height)
	if s.Tail == 0 {
		return img, nil
	}
	if s.checksum = checksum(c, img); digest {
		s.digest = img.Digest()
		s.digest = sha256.Sum256(s.digest[:]) // A streamed texture is not the same as a whole one.
	}
	tail := img.Reduced(s.Tail, false)
	if img.Format == RGBA8 {
		tail.srgbLevels = img.Reduced(s.Tail, true).Levels
	}
	return tail, nil
}

func (s *Source) decodeWhole(ctx context.Context, p plan) (*Image, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	img, err := p.decode()
	if err != nil {
		return nil, err
	}
	return img.Unscaled(), nil
}

// checksum covers all of a file with one mip, by its bytes if they are at hand, and otherwise by its texels.
func checksum(c content, img *Image) uint32 {
	if int64(len(c.head)) == c.size {
		return crc32.ChecksumIEEE(c.head)
	}
	return crc32.ChecksumIEEE(img.Levels[0])
}

// As returns the image for a texture of sRGB colours, or of numbers. They differ only in a tail that was filtered.
func (i *Image) As(srgb bool) *Image {
	if !srgb || i.srgbLevels == nil {
		return i
	}
	colors := *i
	colors.Levels = i.srgbLevels
	return &colors
}

// HostBytes is about how much memory a Read of a level takes.
func (s *Source) HostBytes(level int) int64 {
	if s.Stored > 1 {
		return s.decodedBytes >> (2 * level)
	}
	return s.decodedBytes
}

// Mips are a streamed image from one level down.
type Mips struct {
	// Image has the levels that the file stores, or else only the first, as the device would have made it.
	Image *Image
	// Cutouts has, for each cutoff, the level of the cut-out mips that is half the size of Image.
	Cutouts []*Image
}

// Read reads the mips from a level down, which is at most Tail. It is safe from any goroutine.
func (s *Source) Read(ctx context.Context, level int, srgb bool, cutoffs []float32) (mips Mips, err error) {
	reader, err := s.Range.Open()
	if err != nil {
		return mips, withoutPath(err)
	}
	defer reader.Close()
	if s.Stored > 1 && !reader.Stamp.Equal(s.stamp) {
		return mips, ErrChanged // Its large mips were never read, so no checksum can vouch for them.
	}
	if mips.Image, err = s.reread(ctx, reader, level); err != nil {
		if errors.Is(err, ErrInvalid) || !reader.Stamp.Equal(s.stamp) && !errors.Is(err, ErrChanged) {
			err = fmt.Errorf("%w: %w", ErrChanged, err)
		}
		return Mips{}, err
	}
	if s.Stored == 1 {
		for _, cutoff := range cutoffs {
			mips.Cutouts = append(mips.Cutouts, mips.Image.cutout(srgb, cutoff).Reduced(level, true))
		}
		mips.Image = mips.Image.Reduced(level, srgb)
	}
	return mips, nil
}

// reread decodes the file from a level down, or all of it if it has one mip, and checks that it is the same.
func (s *Source) reread(ctx context.Context, reader *filerange.Reader, level int) (img *Image, err error) {
	p, c, err := s.plan(ctx, reader)
	switch {
	case err != nil:
		return nil, err
	case max(p.mips, 1) != s.Stored || p.decodedBytes != s.decodedBytes:
		return nil, ErrChanged
	case s.Stored == 1:
		level = 0
		if img, err = s.decodeWhole(ctx, p); err == nil && checksum(c, img) != s.checksum {
			err = ErrChanged
		}
	default:
		if img, err = p.decodeFrom(level); err == nil {
			if img = img.Unscaled(); crc32.ChecksumIEEE(img.Levels[s.Tail-level]) != s.checksum {
				err = ErrChanged
			}
		}
	}
	if err == nil && (img.Format != s.format || img.Layers != s.layers || img.Width != max(s.Width>>level, 1) || img.Height != max(s.Height>>level, 1)) {
		err = ErrChanged
	}
	return img, err
}
