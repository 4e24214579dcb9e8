package gltf

import "slices"

// A hierarchy is the file's nodes, checked to be a forest. All its indices are the file's.
type hierarchy struct {
	parents     []int // -1 for a root
	order       []int // every node, depth first
	drawn, kept []bool
}

// hierarchy works out which nodes the scene draws, and which more its skins need.
func (r *reader) hierarchy() (*hierarchy, error) {
	nodes := r.json.Nodes
	if len(nodes) > r.limits.Nodes {
		return nil, place{field: "nodes"}.exceeds("Nodes", int64(r.limits.Nodes), "nodes")
	}
	h := &hierarchy{
		parents: slices.Repeat([]int{-1}, len(nodes)), order: make([]int, 0, len(nodes)),
		drawn: make([]bool, len(nodes)), kept: make([]bool, len(nodes)),
	}
	for i := range nodes {
		at := item("nodes", i).dot("children")
		for _, child := range nodes[i].Children {
			if err := at.refers(child, "nodes", len(nodes)); err != nil {
				return nil, err
			}
			switch other := h.parents[child]; {
			case other == i:
				r.repair(at, "lists nodes[%d] twice", child)
			case other >= 0 && h.descends(i, child):
				return nil, errCycle(child)
			case other >= 0:
				return nil, at.invalid("nodes[%d] is already a child of nodes[%d], which makes two parents or a cycle", child, other)
			}
			h.parents[child] = i
		}
	}
	if err := h.sort(nodes); err != nil {
		return nil, err
	}
	if err := r.markScene(h); err != nil {
		return nil, err
	}
	return h, r.markJoints(h)
}

func errCycle(node int) error {
	return item("nodes", node).invalid("is its own ancestor: the nodes form a cycle")
}

// descends reports whether node is ancestor or lies below it.
func (h *hierarchy) descends(node, ancestor int) bool {
	for range h.parents {
		if node < 0 || node == ancestor {
			break
		}
		node = h.parents[node]
	}
	return node == ancestor
}

func (h *hierarchy) sort(nodes []nodeJSON) error {
	seen := make([]bool, len(nodes))
	var stack []int
	for root, parent := range h.parents {
		if parent < 0 {
			stack = append(stack, root)
		}
		for len(stack) > 0 {
			node := stack[len(stack)-1]
			if stack = stack[:len(stack)-1]; seen[node] {
				continue
			}
			seen[node], h.order = true, append(h.order, node)
			for _, child := range slices.Backward(nodes[node].Children) {
				stack = append(stack, child)
			}
		}
	}
	node := slices.Index(seen, false)
	if node < 0 {
		return nil
	}
	for range nodes { // The node may be a descendant of the cycle, and not part of it.
		node = h.parents[node]
	}
	return errCycle(node)
}

func (r *reader) markScene(h *hierarchy) error {
	scenes := r.json.Scenes
	if len(scenes) == 0 && valueOr(r.options.Scene, 0) == 0 {
		if r.json.Scene != nil {
			r.repair(place{field: "scene"}, "ignored, as there are no scenes")
		}
		for i := range h.drawn {
			h.drawn[i] = true
		}
		return nil
	}
	scene := valueOr(r.options.Scene, valueOr(r.json.Scene, 0))
	if err := (place{field: "scene"}).refers(scene, "scenes", len(scenes)); err != nil {
		return err
	}
	at := item("scenes", scene).dot("nodes")
	for _, node := range scenes[scene].Nodes {
		if err := at.refers(node, "nodes", len(h.parents)); err != nil {
			return err
		}
		if h.parents[node] >= 0 || h.drawn[node] {
			r.repair(at, "nodes[%d] is not a root, or is listed twice; it is drawn once", node)
		}
		h.drawn[node] = true
	}
	for _, node := range h.order {
		if parent := h.parents[node]; parent >= 0 && h.drawn[parent] {
			h.drawn[node] = true
		}
	}
	return nil
}

func (r *reader) markJoints(h *hierarchy) error {
	empty := !slices.Contains(h.drawn, true) // such as a file of clips, whose rig is all that it has
	marked := make([]bool, len(r.json.Skins))
	for i := range r.json.Nodes {
		if h.drawn[i] || empty {
			h.keep(i)
		}
		n := &r.json.Nodes[i]
		if !h.drawn[i] || n.Skin == nil || n.Mesh == nil {
			continue
		}
		if err := item("nodes", i).dot("skin").refers(*n.Skin, "skins", len(marked)); err != nil {
			return err
		}
		if marked[*n.Skin] {
			continue
		}
		marked[*n.Skin] = true
		at, joints := item("skins", *n.Skin).dot("joints"), r.json.Skins[*n.Skin].Joints
		if len(joints) == 0 {
			return at.invalid("is empty")
		}
		for _, joint := range joints {
			if err := at.refers(joint, "nodes", len(h.parents)); err != nil {
				return err
			}
			h.keep(joint)
		}
	}
	return nil
}

// keep marks a node and its ancestors.
func (h *hierarchy) keep(node int) {
	for ; node >= 0 && !h.kept[node]; node = h.parents[node] {
		h.kept[node] = true
	}
}
