// Package graph turns the passes of a frame into commands.
//
// Each pass declares what it reads and writes. From that, [Graph.Compile] drops the passes whose
// output nobody reads, joins those that can share a render pass, and derives every barrier and every
// load and store operation. It needs no driver. [Graph.Allocate] then lends transient images from a
// pool, and [Graph.Record] records the whole. A graph keeps its storage, so a frame allocates nothing.
package graph

import (
	"image"

	"github.com/plateau/plateau/internal/gpu"
)

// A Pass does the work of one or more nodes, which it tells apart by their tags.
type Pass interface {
	// Prepare does all the work that can fail. It is called once the images
	// exist, unless the node was dropped.
	Prepare(tag int) error
	// Record cannot fail, and places no barrier. If the node draws, its render pass has begun.
	Record(e *gpu.Encoder, tag int)
}

// A Resource is an image or a buffer of one frame. The zero Resource is none.
type Resource int32

type resource struct {
	name     string
	shape    gpu.ImageShape // It is zero for a buffer.
	image    *gpu.Image
	imported bool

	// A transient image is allocated from node first to node last. It is not
	// allocated while last is less than first.
	first, last int
	declaredAt  int

	needed, written gpu.Levels
	state           [gpu.MaxLevels]levelState
}

func (r *resource) isBuffer() bool { return r.shape.Width == 0 }

func (r *resource) allLevels() gpu.Levels { return gpu.FirstLevels(max(r.shape.Levels, 1)) }

// Load says what an attachment holds when a node starts to draw.
type Load uint8

// The loads.
const (
	Keep      Load = iota // whatever earlier nodes left there
	Clear                 // the target's ClearColor, or for depth the far plane
	Overwrite             // anything, since the node writes every pixel of its area
)

// A Target is one level and layer of an image that a node draws into. Its format says whether it is colour or depth.
type Target struct {
	Image        Resource
	Level, Layer int
	Load         Load
	ClearColor   [4]float32
}

// An access is one use of a resource by a node.
type access struct {
	Target
	levels      gpu.Levels
	use         gpu.Use
	role        role
	neededAfter bool
}

type role uint8

const (
	bound    role = iota // It is used through a descriptor, or by a command.
	attached             // It is an attachment of the render pass.
	resolved             // It receives the samples of the attachment that was declared before it.
)

type span struct{ first, end int }

type kind uint8

const (
	passNode kind = iota
	resolveNode
	copyNode
	leaveNode
)

type node struct {
	kind     kind
	name     string
	pass     Pass
	tag      int
	area     image.Rectangle // It is empty unless the node draws or copies.
	accesses span
	live     bool
}

// A Graph is the passes of one frame, in the order of their declaration. The zero Graph is empty.
type Graph struct {
	// Timed keeps passes of different names out of one render pass, so that each has a time of its own.
	Timed bool

	resources []resource
	nodes     []node
	accesses  []access

	steps    []step
	barriers []barrier
	pool     pool
}

// Reset empties the graph, and lets go of all that it referred to. The pool keeps its images.
func (g *Graph) Reset() {
	clear(g.resources)
	clear(g.nodes)
	g.resources, g.nodes, g.accesses = g.resources[:0], g.nodes[:0], g.accesses[:0]
	g.steps, g.barriers = g.steps[:0], g.barriers[:0]
}

func (g *Graph) at(r Resource) *resource { return &g.resources[r-1] }

func (g *Graph) add(r resource) Resource {
	r.first, r.last, r.declaredAt = 0, -1, len(g.nodes)
	g.resources = append(g.resources, r)
	return Resource(len(g.resources))
}

// Transient declares an image that lasts from its first use in the frame to its last. It starts undefined.
func (g *Graph) Transient(name string, shape gpu.ImageShape) Resource {
	return g.add(resource{name: name, shape: shape.WithDefaults()})
}

// Reserve keeps a transient image allocated from its declaration until now,
// even if no node uses it. The pool then stays the same whether or not the
// image's reader is in sight.
func (g *Graph) Reserve(r Resource) { g.at(r).lend(g.at(r).declaredAt, len(g.nodes)) }

// Import declares an image that outlives the frame, so whatever writes it is never dropped. One image is one resource.
func (g *Graph) Import(image *gpu.Image) Resource {
	for i := range g.resources {
		if r := &g.resources[i]; r.imported && r.image == image {
			return Resource(i + 1)
		}
	}
	return g.add(resource{shape: image.ImageShape, image: image, imported: true})
}

// Replace gives an imported resource another image of the same shape, such as a window's, before Record.
func (g *Graph) Replace(r Resource, image *gpu.Image) { g.at(r).image = image }

// Buffer declares a buffer. The graph only orders its uses, and its owner holds the memory. One
// that outlives the frame is imported.
func (g *Graph) Buffer(imported bool) Resource { return g.add(resource{imported: imported}) }

// Shape is an image's description.
func (g *Graph) Shape(r Resource) gpu.ImageShape { return g.at(r).shape }

// Image is a resource's image. A transient one has it from Allocate on.
func (g *Graph) Image(r Resource) *gpu.Image { return g.at(r).image }

// A Node is a piece of a pass's work, whose uses are being declared. It is valid until the next node is added.
type Node struct{ graph *Graph }

// Add declares a node. The name is its label in a debugger, and its key in the pass times.
// A node that only clears needs no pass.
func (g *Graph) Add(name string, pass Pass, tag int) Node {
	return g.addNode(node{name: name, pass: pass, tag: tag})
}

func (g *Graph) addNode(n node) Node {
	n.accesses = span{len(g.accesses), len(g.accesses)}
	g.nodes = append(g.nodes, n)
	return Node{g}
}

func (n Node) declare(a access) {
	g := n.graph
	g.accesses = append(g.accesses, a)
	g.nodes[len(g.nodes)-1].accesses.end++
}

// Use declares a use of a whole resource. The zero Resource is ignored.
func (n Node) Use(r Resource, use gpu.Use) {
	if r != 0 {
		n.declare(access{Target: Target{Image: r}, levels: n.graph.at(r).allLevels(), use: use})
	}
}

// UseLevel declares a use of one level of an image.
func (n Node) UseLevel(r Resource, level int, use gpu.Use) {
	n.declare(access{Target: Target{Image: r, Level: level}, levels: 1 << level, use: use})
}

// Draw declares that the node draws into an area of targets, which is also its viewport. A target with no image is ignored.
func (n Node) Draw(area image.Rectangle, targets ...Target) {
	n.graph.nodes[len(n.graph.nodes)-1].area = area
	for _, t := range targets {
		if t.Image != 0 {
			n.attach(t, attached)
		}
	}
}

func (n Node) attach(t Target, as role) {
	use := gpu.ColorTarget
	if n.graph.at(t.Image).shape.IsDepth() {
		use = gpu.DepthTarget
	}
	n.declare(access{Target: t, levels: 1 << t.Level, use: use, role: as})
}

// Resolve declares that an area of src goes to dst, which has one sample and the same format.
// Colour samples are averaged, and of depth samples the first is taken.
func (g *Graph) Resolve(name string, dst, src Resource, area image.Rectangle) {
	if g.at(src).shape.Samples == 1 {
		n := g.addNode(node{kind: copyNode, name: name, area: area})
		n.UseLevel(src, 0, gpu.CopySource)
		n.UseLevel(dst, 0, gpu.CopyTarget)
		return
	}
	n := g.addNode(node{kind: resolveNode, name: name, area: area})
	n.attach(Target{Image: src}, attached)
	n.attach(Target{Image: dst, Load: Overwrite}, resolved)
}

// Leave makes a resource ready for a use that no node declares, such as by materials, a window or the host.
func (g *Graph) Leave(r Resource, use gpu.Use) { g.addNode(node{kind: leaveNode}).Use(r, use) }

func (g *Graph) accessesOf(n *node) []access { return g.accesses[n.accesses.first:n.accesses.end] }
