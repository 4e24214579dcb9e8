package pipeline

import (
	"math/bits"

	"github.com/plateau/plateau/internal/gpu"
	"github.com/plateau/plateau/internal/shader"
)

const (
	// A draw keeps its shape without these features, and only looks plainer.
	refinements = shader.UV | shader.Extras | shader.BaseMap | shader.AllMaps | shader.TwoSided |
		shader.Lights | shader.ImageLight | shader.Shadows | shader.Fog | shader.IndoorLight |
		shader.Extensions&^(shader.Transmission|shader.ExtensionMaps)
	// A draw can do with or without these for a moment.
	shortcuts = shader.Varied | shader.Matte
)

// fallback returns the closest pipeline that is built and can draw in place of a key's, or a null one.
func (l *Library) fallback(p *Program, key Key) (best gpu.Pipeline) {
	family := []*Program{p}
	if key.Features&shader.Custom == 0 {
		family = []*Program{Standard, faded, lean, plain, bare, indexed[Standard], indexed[faded], indexed[lean], indexed[plain], indexed[bare]}
	}
	// A game's shader may do anything with its textures, and a mask takes its shape from one.
	optional := refinements
	if key.Features&(shader.Custom|shader.Masked|shader.Blended) != 0 {
		optional &^= shader.UV | shader.Extras | shader.BaseMap
	}
	// An actor that starts to flash or fade can stay as it was for a moment.
	optional |= shader.If(key.Features&shader.OutlinePass == 0, shader.Appearance|shader.DepthPass)
	bestRank := ^uint64(0)
	for _, member := range family {
		b := l.programs[member]
		if b == nil {
			continue
		}
		for other, pipeline := range b.pipelines {
			has := other.Features
			other.Features = key.Features
			differing := has ^ key.Features
			if other != key || differing&^(optional&key.Features|shortcuts) != 0 {
				continue
			}
			// The bits themselves break a tie, so that the choice does not follow the map's order.
			if rank := uint64(bits.OnesCount64(uint64(differing)))<<56 | uint64(differing); rank < bestRank {
				best, bestRank = pipeline, rank
			}
		}
	}
	return best
}
