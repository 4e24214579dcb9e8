package main

import (
	"image"

	"github.com/plateau/plateau/model"
)

// A layout is what play needs to know of a floor.
type layout struct {
	*plan
	origin, start, stairs vec
	ground                ground
	lamps                 []model.Light // with shadows
	glows                 []model.Light // without
	flames                []flame
	windows               []vec
	monsters, items       []spot
}

// A spot is a mark of the plan, and its place in the world.
type spot struct {
	mark    byte
	at      vec
	heading float32
}

func (l *layout) centre(cell image.Point) vec {
	return l.origin.Add(vec{float32(cell.X) + 0.5, 0, float32(cell.Y) + 0.5}.Mul(cellMetres))
}

// heightAt is 0 but on the stairs.
func (l *layout) heightAt(at vec) float32 {
	if way := at.Sub(l.stairs); abs(way[0]) < cellMetres/2 && abs(way[2]) < cellMetres/2 {
		return -stairsDepth * (way[2]/cellMetres + 0.5)
	}
	return 0
}
