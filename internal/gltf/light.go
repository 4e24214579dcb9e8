package gltf

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/asset"
)

// addLight adds the node's light, if it has one.
func (r *reader) addLight(node int) error {
	const list = "extensions.KHR_lights_punctual.lights"
	index, lights := r.json.Nodes[node].Extensions.Punctual.Light, r.json.Extensions.Punctual.Lights
	if index == nil {
		return nil
	}
	if err := item("nodes", node).dot("extensions.KHR_lights_punctual.light").refers(*index, "lights", len(lights)); err != nil {
		return err
	}
	at, j := item(list, *index), &lights[*index]
	l := asset.Light{
		Name: j.Name, Node: r.nodes[node], Color: mgl32.Vec3{1, 1, 1},
		Intensity: r.clamped(at, "intensity", valueOr(j.Intensity, 1), math.MaxFloat32),
		Range:     r.clamped(at, "range", narrow(j.Range), math.MaxFloat32),
	}
	if err := r.color(at, "color", l.Color[:], j.Color); err != nil {
		return err
	}
	switch j.Type {
	case "point":
		l.Kind = asset.Point
	case "directional":
		l.Kind, l.Range = asset.Directional, 0
	case "spot":
		l.Kind = asset.Spot
		l.OuterRadians = r.clamped(at, "spot.outerConeAngle", valueOr(j.Spot.OuterConeAngle, math.Pi/4), math.Pi/2)
		l.InnerRadians = r.clamped(at, "spot.innerConeAngle", valueOr(j.Spot.InnerConeAngle, 0), l.OuterRadians)
	default:
		return at.dot("type").invalid("%.40q is unknown", j.Type)
	}
	r.lights[*index], r.doc.Lights = append(r.lights[*index], len(r.doc.Lights)), append(r.doc.Lights, l)
	return nil
}
