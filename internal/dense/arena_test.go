package dense_test

import (
	"slices"
	"testing"

	"quad/internal/dense"
)

func TestAnArenaGivesSeparateZeroLists(t *testing.T) {
	a := dense.NewArena()
	for range 3 {
		var lists [][]int
		for n := range 40 {
			list := dense.Make[int](a, n)
			if len(list) != n || slices.ContainsFunc(list, func(item int) bool { return item != 0 }) {
				t.Fatalf("asked for %d zeros, and got %v", n, list)
			}
			for i := range list {
				list[i] = n
			}
			lists = append(lists, list)
		}
		for n, list := range lists {
			lists[n] = append(list, n)
		}
		for n, list := range lists {
			if !slices.Equal(list, slices.Repeat([]int{n}, n+1)) {
				t.Fatalf("list %d became %v", n, list)
			}
		}
		a.Reset()
	}
}

func TestAnArenaUsesItsMemoryAgain(t *testing.T) {
	a := dense.NewArena()
	round := func() {
		dense.Make[int32](a, 1000)[0]++
		dense.Make[bool](a, 10)[0] = true
		a.Reset()
	}
	if allocations := testing.AllocsPerRun(10, round); allocations > 0 {
		t.Errorf("a round makes %v allocations", allocations)
	}
}
