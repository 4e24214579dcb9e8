package typeface

import (
	"slices"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/font/opentype/tables"
)

// maxCachedPairs is more than the pairs of a page of text. When the cache is full it starts afresh.
const maxCachedPairs = 3000

// A pairLookup is subtables, of which the first that has a pair applies.
type pairLookup []tables.PairPosData

// An adjustment moves the pen before and after the second glyph of a pair, in the font's units.
type adjustment struct{ before, after int16 }

// kerning is the pairs of a GPOS table's kern feature or, where there are none, of a kern table.
type kerning struct {
	lookups []pairLookup
	scripts [][]uint16 // the lookups of each, with Latin and the default first
	legacy  []font.SimpleKerns
	cache   map[[2]Index]adjustment // the tables are slow to search, and the library may allocate
}

func (k *kerning) open(loader *opentype.Loader, legacy font.Kernx) {
	k.readGPOS(loader)
	for _, table := range legacy {
		if pairs, ok := table.Data.(font.SimpleKerns); ok && k.scripts == nil && table.IsHorizontal() && !table.IsCrossStream() && !table.IsVariation() {
			k.legacy = append(k.legacy, pairs)
		}
	}
	if k.scripts != nil || k.legacy != nil {
		k.cache = make(map[[2]Index]adjustment, maxCachedPairs)
	}
}

// readGPOS parses only the lookups that kern. Package font drops the whole table for a flaw in any.
func (k *kerning) readGPOS(loader *opentype.Loader) {
	defer ignoreDamage()
	content, _ := loader.RawTable(opentype.MustNewTag("GPOS")) // a missing table fails to parse
	layout, _, err := tables.ParseLayout(content)
	if err != nil {
		return
	}
	k.lookups = make([]pairLookup, len(layout.LookupList.Lookups))
	for i, script := range layout.ScriptList.Scripts {
		if script.DefaultLangSys == nil {
			continue
		}
		var indices []uint16
		for _, feature := range script.DefaultLangSys.FeatureIndices {
			if layout.FeatureList.Records[feature].Tag == opentype.MustNewTag("kern") {
				indices = append(indices, layout.FeatureList.Features[feature].LookupListIndices...)
			}
		}
		slices.Sort(indices)
		indices = slices.Compact(indices)
		for _, index := range indices {
			if k.lookups[index] == nil {
				k.lookups[index] = readPairLookup(layout.LookupList.Lookups[index])
			}
		}
		switch tag := layout.ScriptList.Records[i].Tag.String(); {
		case len(indices) == 0:
		case tag == "latn", tag == "DFLT":
			k.scripts = slices.Insert(k.scripts, 0, indices)
		default:
			k.scripts = append(k.scripts, indices)
		}
	}
}

func readPairLookup(lookup tables.Lookup) pairLookup {
	pairs := pairLookup{}
	subtables, _ := lookup.AsGPOSLookups() // a damaged lookup kerns nothing
	for _, subtable := range subtables {
		if extension, ok := subtable.(tables.ExtensionPos); ok {
			subtable, _ = extension.Resolve()
		}
		if pair, ok := subtable.(tables.PairPos); ok {
			pairs = append(pairs, pair.Data)
		}
	}
	return pairs
}

// Kern says how much farther the pen moves before and after the right glyph of a pair.
func (f *Face) Kern(left, right Index) (before, after float64) {
	k := &f.kerning
	if k.cache == nil {
		return 0, 0
	}
	a, ok := k.cache[[2]Index{left, right}]
	if !ok {
		if len(k.cache) == maxCachedPairs {
			clear(k.cache)
		}
		a = k.search(left, right)
		k.cache[[2]Index{left, right}] = a
	}
	return float64(a.before) / f.unitsPerEm, float64(a.after) / f.unitsPerEm
}

// search takes the first script that adjusts the pair, since text does not say which it is in.
func (k *kerning) search(left, right Index) (sum adjustment) {
	defer ignoreDamage()
	for _, pairs := range k.legacy {
		sum.before += pairs.KernPair(font.GID(left), font.GID(right))
	}
	for _, indices := range k.scripts {
		for _, index := range indices {
			first, second := k.lookups[index].find(left, right)
			sum.before += first.XAdvance + second.XPlacement
			sum.after += second.XAdvance - second.XPlacement
		}
		if sum != (adjustment{}) {
			break
		}
	}
	return sum
}

func (l pairLookup) find(left, right Index) (first, second tables.ValueRecord) {
	for _, subtable := range l {
		covered, ok := subtable.Cov().Index(left)
		if !ok {
			continue
		}
		switch subtable := subtable.(type) {
		case tables.PairPosData1:
			if pair, ok := subtable.PairSets[covered].FindGlyph(right); ok {
				return pair.ValueRecord1, pair.ValueRecord2
			}
		case tables.PairPosData2:
			pair := subtable.Record(classOf(subtable.ClassDef1, left), classOf(subtable.ClassDef2, right))
			return pair.ValueRecord1, pair.ValueRecord2
		}
	}
	return first, second
}

// classOf is 0 for a glyph that no class lists.
func classOf(classes tables.ClassDef, glyph Index) (class uint16) {
	if classes != nil {
		class, _ = classes.Class(glyph)
	}
	return class
}
