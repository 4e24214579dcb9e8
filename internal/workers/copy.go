package workers

// A Copy is a large copy, as a job. One core cannot use all of the memory's bandwidth.
type Copy struct{ dst, src []byte }

const bytesPerBatch = 512 << 10

// Run copies src to dst on a pool's goroutines.
func (c *Copy) Run(p *Pool, dst, src []byte) {
	if len(src) < 2*bytesPerBatch {
		copy(dst, src)
		return
	}
	*c = Copy{dst, src}
	p.Run(c, Batches(len(src), bytesPerBatch))
	*c = Copy{}
}

// Do implements Job.
func (c *Copy) Do(batch, _ int) {
	copy(c.dst[batch*bytesPerBatch:], Batch(c.src, batch, bytesPerBatch))
}
