package stream

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"

	"github.com/plateau/plateau/model"
)

const (
	defaultCellSize    = 32
	defaultBudgetBytes = 1 << 20
	minFills           = 8

	minMetres    = 1e-3
	maxMetres    = 1e7
	maxChunks    = 1 << 14
	maxInstances = 1 << 26
	maxCellRows  = 1 << 20
	maxModels    = 256
	maxWorkers   = 64
)

// Config describes a [Layer]. Models and Fill are needed, and any other zero field means its default.
type Config struct {
	Name string

	// Models are what the instances draw, at rest. The layer keeps them alive.
	Models []model.Model

	// Fill adds the instances of one cell to out, and keeps neither. It runs on several goroutines at
	// once, and should give the same instances whenever it is asked for the same cell. The context
	// ends when the layer is cleared or released.
	Fill func(ctx context.Context, cell Cell, out *Batch) error

	CellSize float32 // metres along a cell's side; 32 by default
	Radius   float32 // cells that come this near to the focus are drawn; 6 cells by default

	// LevelDistances are the rising distances at which cells go to level 1, 2 and so on. A cell whose
	// level changes is filled again, and draws its old instances meanwhile.
	LevelDistances []float32

	// MaxChunks caps the cells that are kept. Those that the focus has left stay until room is needed.
	// The default is 256, or more if the radius calls for it, up to 4,096.
	MaxChunks int

	// MaxInstances is the most that are expected within the radius; 100,000 by default. The arena holds
	// twice as many, at 64 bytes each.
	MaxInstances int

	// ScratchInstances sizes the region that cells are drawn from when the arena or MaxChunks has no
	// room for them. It takes up to half of MaxChunks cells; beyond that, the farthest are dropped.
	// The default is a quarter of MaxInstances.
	ScratchInstances int

	// MaxCellInstances is the most that one cell can have. The Go heap holds space for eight such
	// cells, or for two a worker if that is more. The default is eight times MaxInstances / MaxChunks:
	// at least 4,096, and at most MaxInstances.
	MaxCellInstances int

	// UploadBytesPerUpdate bounds what one Update copies, though it always takes one cell. The default
	// is 1 MiB.
	UploadBytesPerUpdate int64

	Workers int // goroutines that run Fill; 2 to 4 by default

	// Pickable lets rays hit the instances of pickable models, where they stand without wind. It keeps 48
	// bytes on the host for each instance that the arena and the scratch region can hold.
	Pickable bool

	Mask      uint32  // views that share a bit with it draw the layer; 1 by default
	NoShadows bool    // it casts no shadows
	Sway      float32 // metres of bend for each metre of height and each m/s of wind
	Fade      float32 // instances shrink to nothing over this many metres, ending at Radius from the camera
}

// withDefaults checks a configuration and fills in its zero fields.
func (c Config) withDefaults() (Config, error) {
	err := cmp.Or(
		checkLength("CellSize", c.CellSize), checkLength("Radius", c.Radius), checkLength("Fade", c.Fade),
		checkRange("Sway", c.Sway, 0, maxMetres), checkRange("the number of Models", len(c.Models), 1, maxModels),
		checkRange("MaxChunks", c.MaxChunks, 0, maxChunks), checkRange("MaxInstances", c.MaxInstances, 0, maxInstances),
		checkRange("ScratchInstances", c.ScratchInstances, 0, maxInstances), checkRange("MaxCellInstances", c.MaxCellInstances, 0, maxCellRows),
		checkRange("UploadBytesPerUpdate", c.UploadBytesPerUpdate, 0, math.MaxInt64), checkRange("Workers", c.Workers, 0, maxWorkers),
	)
	if c.Fill == nil {
		err = cmp.Or(err, errNoFill)
	}
	var previous float32
	for _, distance := range c.LevelDistances {
		if err == nil && !(distance > previous) {
			err = fmt.Errorf("LevelDistances %v must be positive and rising", c.LevelDistances)
		}
		previous = distance
	}
	if err != nil {
		return c, err
	}
	c.CellSize = cmp.Or(c.CellSize, defaultCellSize)
	c.Radius = cmp.Or(c.Radius, 6*c.CellSize)
	reach := float64(c.Radius/c.CellSize) + 2
	c.MaxChunks = cmp.Or(c.MaxChunks, int(min(max(math.Pi*reach*reach, 256), 4096)))
	c.MaxInstances = cmp.Or(c.MaxInstances, 100_000)
	c.ScratchInstances = cmp.Or(c.ScratchInstances, (c.MaxInstances+3)/4)
	c.MaxCellInstances = cmp.Or(c.MaxCellInstances, min(max(8*c.MaxInstances/c.MaxChunks, 4096), c.MaxInstances, maxCellRows))
	return c, nil
}

var errNoFill = errors.New("it has no Fill")

func checkRange[T cmp.Ordered](field string, value, least, most T) error {
	if value >= least && value <= most {
		return nil
	}
	return fmt.Errorf("%s is %v, and must be from %v to %v", field, value, least, most)
}

// checkLength lets 0 through, which asks for the default.
func checkLength(field string, metres float32) error {
	if metres == 0 {
		return nil
	}
	return checkRange(field, metres, minMetres, maxMetres)
}
