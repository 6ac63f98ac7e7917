package calls

import (
	"slices"

	"quad/analysis/facts"
	"quad/analysis/rule"
	"quad/internal/message"
	"quad/ir"
	"quad/ir/edit"
	"quad/ir/print"
)

// UnusedProcedure removes a declared procedure that a run of main never calls.
var UnusedProcedure = &rule.Rule{
	Name:       "unused-procedure",
	Doc:        message.New("unused-procedure.doc", "No chain of calls leads from main to the procedure."),
	Passes:     []string{"inline"},
	AcrossFile: true,
	Applies: func(c rule.Context, s ir.Stmt) bool {
		return s == c.Land(0) && c.Form == ir.Declared && !c.File.Calls(c.Proc).Run && runsMain(c.File)
	},
	Explain: func(c rule.Context, _ ir.Stmt) rule.Reason { return rule.Because(unusedProcedureUncalled, c.Name) },
	Rewrite: func(_ rule.Context, _ []ir.Stmt, b *edit.Batch) { b.DropProcedure() },
}

var unusedProcedureUncalled = message.New("unused-procedure.uncalled", "a run never calls {name}")

// runsMain reports whether the file says where a run starts, and every call in it can be seen.
var runsMain = facts.DeriveForFile(func(f *facts.File) bool {
	entry := f.Entry()
	return entry != nil && entry.Name == entry.MainName() && !entry.HasOpen && !slices.ContainsFunc(f.Procs, hidesCalls)
})

// hidesCalls reports whether p has an error or a virtual call, either of which may call anything.
var hidesCalls = facts.Derive(func(p *facts.Proc) bool {
	return p.Broken || slices.ContainsFunc(p.Quads, func(q ir.Quad) bool { return q.Op == ir.Call && q.List.Callee == print.ThroughAddress })
})
