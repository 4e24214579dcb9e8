package texfile

// setShape checks and records a container's size. count is of array elements, each a cube or not.
func (i *Image) setShape(place string, width, height, count uint32, cube bool, l Limits) error {
	if err := l.checkSide(place, int64(width), int64(height)); err != nil {
		return err
	}
	layers := int64(count)
	if cube {
		if width != height {
			return invalidf("%s: a cube's faces are %dx%d, not square", place, width, height)
		}
		layers *= 6
	}
	if layers > maxLayers {
		return limitf("%s: %d layers are over the limit of %d", place, layers, maxLayers)
	}
	if cube && count > 1 {
		i.warnf("%s: an array of %d cubes was read as an array of %d faces", place, count, layers)
	}
	i.Width, i.Height, i.Layers, i.Cube = int(width), int(height), int(layers), cube && count == 1
	return nil
}

// chainBytes is the size that the given number of the image's mips would have
// in format f.
func (i *Image) chainBytes(f Format, mips int) (total int64) {
	for level := range mips {
		total += f.layerBytes64(i.LevelSize(level))
	}
	return total * int64(i.Layers)
}

// layerBytes64 is LayerBytes for a size that has not yet passed the limits.
func (f Format) layerBytes64(width, height int) int64 {
	side, bytes := f.Block()
	return int64((width+side-1)/side) * int64((height+side-1)/side) * int64(bytes)
}

func refuse3D(place string) error {
	return unsupportedf("%s: 3D textures are not supported; save the slices as an array", place)
}
