package syntax_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"quad/internal/testkit/medley"
)

func TestMedleysOfPatterns(t *testing.T) {
	for seed := range uint64(1500) {
		exercise(t, parse(medley.Any(seed)))
	}
}

// TestMistypedLines takes good texts apart and puts them together wrongly, which reaches further than random bytes do.
func TestMistypedLines(t *testing.T) {
	var texts, bits []string
	addSeeds(func(text string) { texts = append(texts, text) })
	for _, text := range texts {
		bits = append(bits, strings.Fields(text)...)
	}
	bits = append(bits, strings.Split("( ) [ ] { } < > , ; : | ~ ' \" # - * & . \\ % = ! \t \n （ ， “ ≤ \xff \x1b \ufeff", " ")...)
	rng := rand.New(rand.NewPCG(3, 4))
	for range 3000 {
		text := texts[rng.IntN(len(texts))]
		for range 1 + rng.IntN(3) {
			at := rng.IntN(len(text) + 1)
			end := min(len(text), at+rng.IntN(2)*rng.IntN(12))
			bit := [...]string{"", " ", bits[rng.IntN(len(bits))], bits[len(bits)-1-rng.IntN(32)]}[rng.IntN(4)]
			text = text[:at] + bit + text[end:]
		}
		exercise(t, parse(text))
	}
}
