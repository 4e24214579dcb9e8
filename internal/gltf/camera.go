package gltf

import (
	"math"

	"github.com/plateau/plateau/internal/asset"
)

// addCamera adds the node's camera, if it has one.
func (r *reader) addCamera(node int) error {
	index := r.json.Nodes[node].Camera
	if index == nil {
		return nil
	}
	if err := item("nodes", node).dot("camera").refers(*index, "cameras", len(r.json.Cameras)); err != nil {
		return err
	}
	j := &r.json.Cameras[*index]
	c := asset.Camera{Name: j.Name, Node: r.nodes[node]}
	var sound bool
	switch j.Type {
	case "perspective":
		p := j.Perspective
		c.FovYRadians, c.Near, c.Far = narrow(p.YFov), narrow(p.ZNear), narrow(p.ZFar)
		sound = c.FovYRadians > 0 && c.FovYRadians < math.Pi && c.Near > 0 && (c.Far == 0 || c.Far > c.Near)
	case "orthographic":
		o := j.Orthographic
		c.Height, c.Near, c.Far = narrow(2*math.Abs(o.YMag)), narrow(o.ZNear), narrow(o.ZFar)
		sound = c.Height > 0 && c.Near >= 0 && c.Far > c.Near
	}
	if !sound {
		r.repair(item("cameras", *index), "left out a camera whose projection shows nothing")
		return nil
	}
	r.doc.Cameras = append(r.doc.Cameras, c)
	return nil
}

// narrow keeps a distance finite. Exporters write the largest double for "as far as it goes".
func narrow(v float64) float32 { return float32(min(max(v, -math.MaxFloat32), math.MaxFloat32)) }
