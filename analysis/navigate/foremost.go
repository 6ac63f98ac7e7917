package navigate

import (
	"math/bits"
	"slices"

	"quad/analysis"
	"quad/analysis/rule"
)

// Foremost picks at most limit findings: the more severe first, and within a severity those nearest to a line.
// It counts them into ranks by severity and rough distance, so that only the ranks that are shown need sorting.
func Foremost(all []analysis.Finding, line, limit int) []analysis.Finding {
	const distanceBits, indexBits = 28, 32
	distance := func(f analysis.Finding) uint64 { return uint64(max(int(f.Line)-line, line-int(f.Line))) }
	rank := func(f analysis.Finding) int { return int(f.Severity)*(distanceBits+1) + bits.Len64(distance(f)) }

	var counts [(rule.Hint + 1) * (distanceBits + 1)]int
	for _, f := range all {
		counts[rank(f)]++
	}
	ranks, count := 0, 0
	for ; ranks < len(counts) && count < limit; ranks++ {
		count += counts[ranks]
	}
	keys := make([]uint64, 0, count)
	for i, f := range all {
		if rank(f) < ranks {
			keys = append(keys, (uint64(f.Severity)<<distanceBits|distance(f))<<indexBits|uint64(i))
		}
	}
	slices.Sort(keys)
	picked := make([]analysis.Finding, min(limit, count))
	for i := range picked {
		picked[i] = all[uint32(keys[i])]
	}
	return picked
}
