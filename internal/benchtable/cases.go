package main

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
)

// A benchCase is a scene at one size.
type benchCase struct {
	scene          string
	actors, frames int
}

var (
	moving520  = benchCase{"moving", 520, 100}
	moving10k  = benchCase{"moving", 10_000, 30}
	moving100k = benchCase{"moving", 100_000, 10}
	still100k  = benchCase{"static", 100_000, 100}
	still1M    = benchCase{"static", 1_000_000, 100}
	town10k    = benchCase{"town", 10_000, 20}
	town20k    = benchCase{"town", 20_000, 20}
	town40k    = benchCase{"town", 40_000, 20}
	wall       = benchCase{"wall", 20_000, 20}
	wallAll    = benchCase{"wall-all", 20_000, 20}
	crowd100   = benchCase{"crowd", 100, 15}
	crowd1k    = benchCase{"crowd", 1000, 10}
	foliage    = benchCase{"foliage", 1_000_000, 101}
	materials  = benchCase{"materials", 10_000, 60}
	lamps      = benchCase{"lamps", 64, 60}
	lampsStill = benchCase{"lamps-still", 64, 60}
	lampsPlain = benchCase{"lamps-plain", 64, 60}
	gallery    = benchCase{"gallery", 384, 3072}
	load       = benchCase{"load", 12, 2}
	effects    = effectCases("none", "agx", "vignette", "dither", "grading", "bloom", "exposure", "taa", "ao", "pass", "all")
	cases      = append([]benchCase{moving520, moving10k, moving100k, still100k, still1M, town10k, town20k, town40k, wall, wallAll, crowd100, crowd1k, foliage, materials, lamps, lampsStill, lampsPlain, gallery, load}, effects...)
)

func effectCases(names ...string) (list []benchCase) {
	for _, name := range names {
		list = append(list, benchCase{"effect-" + name, 520, 5})
	}
	return list
}

func (c benchCase) String() string { return c.scene + " " + strconv.Itoa(c.actors) }

// frameCount is the case's frames, under a limit if that is above 0. Rows of 100 frames or more keep
// them all, since they are quick or need them for a percentile.
func (c benchCase) frameCount(limit int) string {
	if limit > 0 && c.frames < 100 {
		return strconv.Itoa(min(c.frames, limit))
	}
	return strconv.Itoa(c.frames)
}

func (c benchCase) command(binary string, limit int) []string {
	return []string{binary, "-json", "-scene", c.scene, "-actors", strconv.Itoa(c.actors), "-frames", c.frameCount(limit)}
}

func choose(only string) ([]benchCase, error) {
	pattern, err := regexp.Compile(only)
	if err != nil {
		return nil, err
	}
	chosen := slices.DeleteFunc(slices.Clone(cases), func(c benchCase) bool { return !pattern.MatchString(c.String()) })
	if len(chosen) == 0 {
		return nil, fmt.Errorf("%q matches none of %v", only, cases)
	}
	return chosen, nil
}
