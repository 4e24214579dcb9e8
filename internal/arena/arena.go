// Package arena hands out the fixed pages of a buffer. It knows only their numbers.
//
// Any free page serves any request, so a request fails only when too few are free. Consecutive
// pages are preferred, since each run of them is one copy and one draw.
package arena

import "math/bits"

// An Arena is a fixed number of pages. It allocates nothing after [New].
type Arena struct {
	used []uint64 // a bit for each page
	runs []run    // by first page
	free int
}

type run struct{ pages, next int32 }

// A Chain is the pages of one allocation. The zero value has none.
type Chain struct{ first, pages int32 }

// Pages is the chain's length.
func (c Chain) Pages() int { return int(c.pages) }

// New makes an arena whose pages are all free.
func New(pages int) Arena {
	return Arena{used: make([]uint64, (pages+63)/64), runs: make([]run, pages), free: pages}
}

// Pages counts all the pages.
func (a *Arena) Pages() int { return len(a.runs) }

// FreePages counts the pages in no chain.
func (a *Arena) FreePages() int { return a.free }

// Take makes a chain. It panics if too few pages are free.
func (a *Arena) Take(pages int) Chain {
	if pages < 0 || pages > a.free {
		panic("arena: that many pages are not free")
	}
	chain := Chain{pages: int32(pages)}
	for link := &chain.first; pages > 0; {
		first, count := a.bestGap(pages)
		a.flip(first, count)
		*link, a.runs[first].pages = int32(first), int32(count)
		link = &a.runs[first].next
		pages -= count
	}
	a.free -= chain.Pages()
	return chain
}

// Give frees a chain's pages, and zeroes it.
func (a *Arena) Give(c *Chain) {
	for rest := *c; rest.pages > 0; {
		a.flip(a.Next(&rest))
	}
	a.free += c.Pages()
	*c = Chain{}
}

// Next cuts the first run of consecutive pages off a copy of a chain that is not empty.
func (a *Arena) Next(rest *Chain) (first, pages int) {
	first, r := int(rest.first), a.runs[rest.first]
	*rest = Chain{r.next, rest.pages - r.pages}
	return first, int(r.pages)
}

// bestGap is the start of the first gap that holds all the pages, or else the longest gap.
func (a *Arena) bestGap(pages int) (first, count int) {
	for at := a.seek(0, false); at < a.Pages(); {
		end := a.seek(at, true)
		if end-at >= pages {
			return at, pages
		}
		if end-at > count {
			first, count = at, end-at
		}
		at = a.seek(end, false)
	}
	return first, count
}

// seek is the first page from at that is used, or that is free, or else the end of the arena.
func (a *Arena) seek(at int, used bool) int {
	for ; at < a.Pages(); at = at&^63 + 64 {
		word := a.used[at/64]
		if !used {
			word = ^word
		}
		if word >>= at % 64; word != 0 {
			return min(at+bits.TrailingZeros64(word), a.Pages())
		}
	}
	return a.Pages()
}

func (a *Arena) flip(first, pages int) {
	for page := first; page < first+pages; page++ {
		a.used[page/64] ^= 1 << (page % 64)
	}
}
