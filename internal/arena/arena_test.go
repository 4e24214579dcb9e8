package arena

import (
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func pagesOf(a *Arena, c Chain) (pages []int, runs int) {
	for ; c.Pages() > 0; runs++ {
		first, count := a.Next(&c)
		for i := range count {
			pages = append(pages, first+i)
		}
	}
	return pages, runs
}

func longestGap(used []bool) (longest int) {
	gap := 0
	for _, u := range used {
		if gap++; u {
			gap = 0
		}
		longest = max(longest, gap)
	}
	return longest
}

func TestChainsNeverOverlapAndAnyFreePageServes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		size := rapid.IntRange(0, 300).Draw(t, "size")
		a, used, free := New(size), make([]bool, size), size
		var chains []Chain
		give := func(i int) {
			pages, _ := pagesOf(&a, chains[i])
			for _, page := range pages {
				used[page] = false
			}
			free += len(pages)
			a.Give(&chains[i])
			chains = slices.Delete(chains, i, i+1)
		}
		t.Repeat(map[string]func(*rapid.T){
			"take": func(t *rapid.T) {
				want := rapid.IntRange(0, free).Draw(t, "pages")
				chains = append(chains, a.Take(want))
				pages, runs := pagesOf(&a, chains[len(chains)-1])
				if len(pages) != want || runs > 1 && longestGap(used) >= want {
					t.Fatalf("asked for %d pages and got %v in %d runs", want, pages, runs)
				}
				for _, page := range pages {
					if used[page] {
						t.Fatalf("page %d was given twice", page)
					}
					used[page] = true
				}
				free -= want
			},
			"give": func(t *rapid.T) {
				if len(chains) > 0 {
					give(rapid.IntRange(0, len(chains)-1).Draw(t, "chain"))
				}
			},
			"": func(t *rapid.T) {
				if a.FreePages() != free {
					t.Fatalf("%d pages are free, not %d", free, a.FreePages())
				}
			},
		})
		for len(chains) > 0 {
			give(0)
		}
		if pages, runs := pagesOf(&a, a.Take(size)); len(pages) != size || runs > 1 {
			t.Fatalf("the emptied arena gave %d of %d pages in %d runs", len(pages), size, runs)
		}
	})
}
