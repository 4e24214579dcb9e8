package gpu

import "github.com/plateau/plateau/internal/vk"

// SamplerState names a sampler. There are few states, and a driver can keep much for each, so
// samplers are shared and live as long as the device.
type SamplerState struct {
	Mag, Min     vk.Filter
	Mip          vk.SamplerMipmapMode
	WrapU, WrapV vk.SamplerAddressMode
	NoMips       bool
	Anisotropy   uint8 // the most samples; 0 or 1 for none
	Shadow       bool  // compares reversed depths
}

// Sampler returns the sampler with the given state.
func (d *Device) Sampler(s SamplerState) (vk.Sampler, error) {
	if sampler, ok := d.samplers[s]; ok {
		return sampler, nil
	}
	info := vk.SamplerCreateInfo{
		SType: vk.StructureTypeSamplerCreateInfo, MagFilter: s.Mag, MinFilter: s.Min, MipmapMode: s.Mip,
		AddressModeU: s.WrapU, AddressModeV: s.WrapV, AddressModeW: vk.SamplerAddressModeClampToEdge, MaxLod: vk.LodClampNone,
	}
	if s.NoMips {
		// MaxLod stays above 0, so that the sampler still chooses between its Min
		// and Mag filters.
		info.MipmapMode, info.MaxLod = vk.SamplerMipmapModeNearest, 0.25
	}
	if s.Anisotropy > 1 && d.Caps.Anisotropy {
		info.AnisotropyEnable, info.MaxAnisotropy = vk.True, min(float32(s.Anisotropy), d.Caps.Limits.MaxSamplerAnisotropy)
	}
	if s.Shadow {
		info.CompareEnable, info.CompareOp = vk.True, vk.CompareOpGreaterOrEqual
	}
	sampler, err := d.VK.CreateSampler(&info)
	if err != nil {
		return 0, d.Check(err)
	}
	d.samplers[s] = sampler
	d.CountCached()
	return sampler, nil
}
