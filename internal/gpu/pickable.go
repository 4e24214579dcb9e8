package gpu

// CountPickable adds to the figure for what is kept on the host for rays.
func (d *Device) CountPickable(bytes int64) {
	if bytes != 0 {
		d.figures.Lock()
		d.figures.PickableBytes += bytes
		d.figures.Unlock()
	}
}
