package stream

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/plateau/plateau/internal/affine"
	"github.com/plateau/plateau/internal/cells"
	"github.com/plateau/plateau/internal/gpu"
	"github.com/plateau/plateau/internal/heightgrid"
	"github.com/plateau/plateau/internal/ledger"
	"github.com/plateau/plateau/internal/meshpack"
	"github.com/plateau/plateau/internal/resource"
	"github.com/plateau/plateau/internal/scene"
	"github.com/plateau/plateau/internal/seal"
	"github.com/plateau/plateau/internal/stage"
	"github.com/plateau/plateau/internal/vk"
)

// A ground implements content for a terrain. Its buffer holds the one instance
// that every cell draws, the index lists that they share, and then a page of
// vertices for each chunk.
type ground struct {
	streamer
	fill     func(context.Context, Cell, *Samples) error
	material uint32
	grid     heightgrid.Grid
	layout   meshpack.Layout // of a page at the start of the buffer
	detail   float64
	tileSize float64
	tree     cells.Tree
	boxes    []affine.Box    // by slot of the schedule
	meshes   []resource.Mesh // by patch
	heights  []float32       // of a pickable terrain: the samples of each slot of the schedule
}

func newGround(scope ledger.Handle, config TerrainConfig) (ledger.Handle, error) {
	g := &ground{streamer: streamer{title: fmt.Sprintf("terrain %q", config.Name)}}
	c, err := config.withDefaults()
	if err != nil {
		return ledger.Handle{}, g.named(err)
	}
	if g.stage, err = stage.Of(scope); err != nil {
		return ledger.Handle{}, g.named(err)
	}
	if g.material, err = g.stage.Resources.Materials.Resolve(seal.Open(c.Material)); err != nil {
		return ledger.Handle{}, g.named(err)
	}
	g.stage.Enter()
	defer g.stage.Leave()
	g.stage.Resources.Materials.Hold(g.material)
	g.table, g.content, g.fill = &g.stage.Scene.Terrains, g, c.Fill
	g.grid, g.detail, g.tileSize = heightgrid.Grid(c.Quads), float64(c.Detail), float64(c.TileSize)
	g.layout, g.pickable = g.grid.Layout(), c.Pickable
	g.limits = cells.Limits{Nested: true, Chunks: c.MaxChunks, Pages: c.MaxChunks}
	g.pageBytes = gpu.AlignUp(g.layout.Bytes, 16)
	g.arenaBytes = g.pageOffset(c.MaxChunks)

	h, err := g.open(scope, settings{c.Name, c.CellSize, c.Radius, c.Workers, c.UploadBytesPerUpdate, c.Mask, c.NoShadows}, g, c.MaxChunks)
	if err == nil {
		g.tree, g.boxes, g.meshes = cells.NewTree(c.Levels, c.MaxChunks), make([]affine.Box, g.limits.Slots()), make([]resource.Mesh, c.MaxChunks)
		g.record().Example = scene.Patch{Mesh: &resource.Mesh{Layout: g.layout}, Material: g.material}
	}
	return h, err
}

func (g *ground) dropHolds() { g.stage.Resources.Materials.Drop(g.material) }

func (g *ground) indexOffset(coarser cells.Sides) uint64 {
	return scene.RowBytes + uint64(coarser)*2*uint64(g.layout.Indices)
}

func (g *ground) pageOffset(page int) uint64 {
	return g.indexOffset(heightgrid.IndexLists) + uint64(page)*g.pageBytes
}

// vertexOffset is where the vertices of a cell that has data are.
func (g *ground) vertexOffset(slot int) uint64 {
	chain := g.schedule.Entry(slot).Chain
	page, _ := g.schedule.Arena(cells.Kept).Next(&chain)
	return g.pageOffset(page)
}

func (g *ground) writeShared() error {
	device, buffer := g.stage.Device, &g.record().Instances
	var row scene.Row
	new(Instance).encode(&row)
	indices := make([]uint16, 0, heightgrid.IndexLists*g.layout.Indices)
	for coarser := range cells.Sides(heightgrid.IndexLists) {
		indices = g.grid.AppendIndices(indices, coarser)
	}
	if err := device.Uploader.OrderCopies(); err != nil {
		return err
	}
	if err := device.Uploader.Write(buffer, 0, vk.BytesOf(&row)); err != nil {
		return err
	}
	return device.Uploader.Write(buffer, g.indexOffset(0), vk.Bytes(indices))
}

func (g *ground) keepForRays(keep bool) (bytes int64) {
	record := g.record()
	if g.heights, record.Fields = nil, nil; keep {
		g.heights, record.Fields = make([]float32, g.limits.Slots()*g.grid.Samples()), make([]heightgrid.Field, g.limits.Chunks)
	}
	return int64(len(vk.Bytes(g.heights)))
}

func (g *ground) heightsOf(slot int) []float32 {
	return g.heights[slot*g.grid.Samples():][:g.grid.Samples()]
}

func (g *ground) newTask() cells.Task {
	return &terrainTask{
		fill: g.fill, grid: g.grid, cellSize: g.cellSize, vertices: make([]byte, g.layout.Bytes),
		surface: heightgrid.Surface{
			Heights: make([]float32, g.grid.Samples()), Weights: make([]mgl32.Vec4, g.grid.Samples()), TileSize: g.tileSize,
		},
	}
}

func (g *ground) prepare(cells.Task) {}

func (g *ground) plan(focus cells.Point, radius float64) ([]cells.Cell, int) {
	return g.tree.Around(focus, radius, g.detail)
}

func (g *ground) measure(cells.Task) (pages int, bytes int64) { return 1, int64(g.layout.Bytes) }

func (g *ground) store(slot int, task cells.Task) error {
	t := task.(*terrainTask)
	if g.boxes[slot] = t.box; g.pickable {
		copy(g.heightsOf(slot), t.surface.Heights)
	}
	return g.stage.Device.Uploader.Write(&g.record().Instances, g.vertexOffset(slot), t.vertices)
}

func (g *ground) draw(patches []scene.Patch) []scene.Patch {
	// The finest cells are the nearest, and drawing them first hides the most.
	for _, leaf := range slices.Backward(g.tree.Leaves(g.schedule)) {
		slot, mesh := g.schedule.Wanted()[leaf.Rank], &g.meshes[len(patches)]
		mesh.Buffer, mesh.Layout, mesh.MetresPerUV[0] = g.record().Instances, g.layout, float32(g.tileSize)
		mesh.Layout.VertexOffset, mesh.Layout.IndexOffset = g.vertexOffset(slot), g.indexOffset(leaf.Coarser)
		held := g.schedule.Entry(slot).Held
		corner := held.Square(true).Min
		if g.pickable {
			g.record().Fields[len(patches)] = heightgrid.Field{Grid: g.grid, Coarser: leaf.Coarser, Surface: heightgrid.Surface{
				Heights: g.heightsOf(slot), X: corner.X * g.cellSize, Z: corner.Z * g.cellSize, Side: math.Ldexp(g.cellSize, int(held.Level)), TileSize: g.tileSize,
			}}
		}
		patches = append(patches, scene.Patch{
			Corner: mgl64.Vec3{corner.X * g.cellSize, 0, corner.Z * g.cellSize}, Box: g.boxes[slot],
			Count: 1, Mesh: mesh, Material: g.material,
		})
	}
	g.stats.Drawn = len(patches)
	return patches
}
