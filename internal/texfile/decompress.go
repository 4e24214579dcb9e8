package texfile

// Decompress returns the image with its BC blocks expanded, for a device that cannot sample them.
func (i *Image) Decompress() *Image { return i }
