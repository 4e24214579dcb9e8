package cells

import (
	"testing"

	"pgregory.net/rapid"
)

func TestTableAgreesWithAMap(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		const capacity = 15
		table, model := newTable(capacity), map[Cell]int{}
		for i := range 300 {
			c := Cell{rapid.Int32Range(-2, 2).Draw(t, "x"), rapid.Int32Range(-1, 1).Draw(t, "z"), rapid.Int32Range(0, 1).Draw(t, "level")}
			if _, ok := model[c]; ok {
				table.remove(c)
				delete(model, c)
			} else if len(model) < capacity {
				table.set(c, i)
				model[c] = i
			}
			if _, ok := table.find(c); ok != (model[c] == i) && i > 0 {
				t.Fatalf("%v is found: %v", c, ok)
			}
			for c, want := range model {
				if got, _ := table.find(c); got != want {
					t.Fatalf("%v is %d, want %d", c, got, want)
				}
			}
		}
	})
}
