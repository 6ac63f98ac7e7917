package opt_test

import (
	"testing"

	"quad/internal/gen"
)

// TestRandomTexts runs programs that join texts before and after every rewrite.
func TestRandomTexts(t *testing.T) { rewriteSample(t, gen.Texts) }
