package gpu

import "github.com/plateau/plateau/internal/vk"

// CopyLastLevels fills an image from another that is the same but for having larger mips too, and leaves both ready to be sampled.
func (u *Uploader) CopyLastLevels(dst, src *Image) error {
	if err := u.BeginImage(dst); err != nil {
		return err
	}
	u.Transition(src, CopySource)
	e := u.Encoder()
	for level := range dst.Levels {
		region := vk.ImageCopy{
			SrcSubresource: src.layers(level+src.Levels-dst.Levels, 0, src.Layers), DstSubresource: dst.layers(level, 0, dst.Layers), Extent: extent(dst.Bounds(level)),
		}
		e.api.CmdCopyImage(e.commands, src.Handle, uses[CopySource].layout, dst.Handle, uses[CopyTarget].layout, keep(e, &e.kept.imageCopies, region))
	}
	u.Transition(src, Sampled)
	u.Transition(dst, Sampled)
	return nil
}
