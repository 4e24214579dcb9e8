package main

import "image"

const (
	cellMetres = 2.5
	// The floors lie side by side and this far apart, so that one can be baked while another is played.
	floorSpacingMetres = 100
)

// A plan is a floor as a designer writes it, with north at the top. A space is solid rock, and any
// other mark is a cell of floor:
//
//	@ the start     > the stairs down    n an arch     = a carpet
//	t a torch       W a window           f a banner    (each on the north wall, or else the west)
//	I a pillar      T a tomb             A an altar    B a brazier
//	b barrels       c a chest            k candles     p a potion
//	s a skeleton    g a ghoul            K the king    1, 2, 3 armour
type plan struct {
	name              string
	stone, fire, dyed vec // the colours of its walls, flames and cloth
	gloom             vec // the faint light of its vault
	rows              []string
}

var plans = [...]plan{
	{
		name: "The Sunken Chapel", stone: vec{1, 0.97, 0.92}, fire: vec{1, 0.47, 0.16}, dyed: vec{0.5, 0.07, 0.09}, gloom: vec{0.1, 0.15, 0.27},
		rows: []string{
			"tfWAWft   bt.c",
			"ks.=g.k   .g..",
			"TI.=.Isn.t....",
			"t..=...   ..Tp",
			".I1=2I.   bBs.",
			"f..@.Bb     n ",
			"            . ",
			"          t...",
			"          .3>g",
			"          p..k",
		},
	},
	{
		name: "The Ossuary", stone: vec{0.86, 0.94, 0.9}, fire: vec{1, 0.48, 0.17}, dyed: vec{0.08, 0.3, 0.24}, gloom: vec{0.06, 0.19, 0.19},
		rows: []string{
			"kt.b   t.fWf.t",
			".@..n...g....k",
			"..1.   T.T.TsT",
			"       .s..g..",
			"       TBT.T.p",
			"          n   ",
			"          .   ",
			"  ctf.t ..2t  ",
			"  .>.g.n.s..  ",
			"  k..3. b.gp  ",
		},
	},
	{
		name: "The Hall of the King", stone: vec{0.95, 0.85, 0.9}, fire: vec{1, 0.36, 0.12}, dyed: vec{0.27, 0.1, 0.42}, gloom: vec{0.15, 0.11, 0.28},
		rows: []string{
			"      tfWAWft",
			"      c..K.>k",
			"      .I.=.I.",
			"kt.b  ..s=s..",
			".@.2n...B=B.p",
			".1.3  .I.=.I.",
			"p..T  Tg.=.gT",
		},
	},
}

// mark returns what a cell holds. Outside the plan there is rock.
func (p *plan) mark(cell image.Point) byte {
	if !cell.In(image.Rectangle{Max: p.size()}) {
		return ' '
	}
	return p.rows[cell.Y][cell.X]
}

func (p *plan) open(cell image.Point) bool { return p.mark(cell) != ' ' }

func (p *plan) size() image.Point { return image.Pt(len(p.rows[0]), len(p.rows)) }
