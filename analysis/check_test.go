package analysis

import (
	"strings"
	"testing"

	"quad/analysis/rule"
	"quad/ir"
	"quad/ir/syntax"
)

func TestAPanicCostsOnlyItsOwnFindings(t *testing.T) {
	sound := Checks
	t.Cleanup(func() { Checks = sound })
	Checks = append([]*rule.Rule{{Finding: &rule.Finding{Code: "faulty", Find: func(rule.Context) []ir.Stmt { panic("oops") }}}}, sound...)

	s := Parse("t1 = a\nwrite a\n", syntax.Options{})
	if found := s.Diagnostics(); len(found) != 1 || found[0].Code != "dead-assignment" {
		t.Errorf("findings %v, want the dead assignment", found)
	}
	if err := s.Failure(); err == nil || !strings.Contains(err.Error(), "faulty") {
		t.Errorf("failure %v, want one that names the check", err)
	}
}
