package texfile

import (
	"crypto/sha256"
	"fmt"
)

// A Digest is equal for two images only if their texels are.
type Digest [sha256.Size]byte

// Digest reads all of the image's texels. A streamed image has it from [StreamOptions].
func (i *Image) Digest() Digest {
	if i.Source != nil {
		return i.Source.digest
	}
	hash := sha256.New()
	_, _ = fmt.Fprintln(hash, i.Format, i.Width, i.Height, i.Layers, len(i.Levels)) // A hash takes every write.
	for _, level := range i.Levels {
		hash.Write(level)
	}
	return Digest(hash.Sum(nil))
}
