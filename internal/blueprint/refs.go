package blueprint

import "github.com/plateau/plateau/internal/anim"

// A ClipRef is what a public clip is defined over, so that sibling packages can open it.
type ClipRef struct{ clip *anim.Clip }

// ReferToClip wraps a clip.
func ReferToClip(c *anim.Clip) ClipRef { return ClipRef{c} }

// Clip is nil for the zero ClipRef.
func (r ClipRef) Clip() *anim.Clip { return r.clip }

// A MaskRef is what a public joint mask is defined over.
type MaskRef struct{ mask *anim.Mask }

// ReferToMask wraps a mask.
func ReferToMask(m *anim.Mask) MaskRef { return MaskRef{m} }

// Mask is nil for the zero MaskRef.
func (r MaskRef) Mask() *anim.Mask { return r.mask }
