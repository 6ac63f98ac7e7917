// Package lint holds the rules that point at a likely mistake and have no rewrite, one file each.
package lint

import "quad/analysis/rule"

// Rules lists them.
var Rules = []*rule.Rule{Uninitialized, DivisionByZero, InfiniteLoop, IrreducibleLoop, AmbiguousDivision}
