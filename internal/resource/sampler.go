package resource

import (
	"github.com/plateau/plateau/internal/asset"
	"github.com/plateau/plateau/internal/gpu"
	"github.com/plateau/plateau/internal/vk"
)

// Describe points a descriptor at a texture, sampled in the given way.
func (s *Store) Describe(t *Texture, how asset.Sampler) (gpu.Descriptor, error) {
	sampler, err := s.sampler(t, how)
	return t.Describe(sampler), err
}

func (s *Store) sampler(t *Texture, how asset.Sampler) (vk.Sampler, error) {
	wraps := [...]vk.SamplerAddressMode{
		asset.Repeat: vk.SamplerAddressModeRepeat, asset.Clamp: vk.SamplerAddressModeClampToEdge, asset.Mirror: vk.SamplerAddressModeMirroredRepeat,
	}
	state := gpu.SamplerState{WrapU: wraps[how.WrapU], WrapV: wraps[how.WrapV], NoMips: how.Mip == asset.MipNone}
	if !how.NearestMag {
		state.Mag = vk.FilterLinear
	}
	if !how.NearestMin {
		state.Min = vk.FilterLinear
	}
	if how.Mip == asset.MipLinear {
		state.Mip = vk.SamplerMipmapModeLinear
		if !how.NearestMag && !how.NearestMin && t.Levels > 1 {
			state.Anisotropy = uint8(s.config.Anisotropy)
		}
	}
	return s.Device.Sampler(state)
}
