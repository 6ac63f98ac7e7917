package action

import (
	"context"
	"slices"

	"quad/analysis"
	"quad/analysis/facts"
	"quad/analysis/pipeline"
	"quad/ir/edit"
	"quad/ir/syntax"
)

func wholeProcedure(s *analysis.Snapshot, proc int, asked bool) []Action {
	p := s.Facts().Procs[proc]
	a := optimizing(s, "Optimize procedure", Source, pipeline.Options{Procedure: &p.Name})
	if p.Broken {
		a = Action{Title: a.Title, Kind: a.Kind, Disabled: hasError}
	}
	if p.Sketch != nil || p.Broken && !asked {
		return nil
	}
	return []Action{a}
}

// WholeFile lists the actions that are the same wherever the cursor is.
func WholeFile(s *analysis.Snapshot) []Action {
	if !slices.ContainsFunc(s.Facts().Procs, func(p *facts.Proc) bool { return len(p.Quads) > 0 && !p.Broken }) {
		return nil
	}
	actions := []Action{
		optimizing(s, "Optimize file", Source, pipeline.Options{}),
		optimizing(s, "Remove all unreachable and dead code", FixAll, pipeline.Options{Passes: []string{"unreachable", "dead"}}),
	}
	if mayRenumber(s.File) {
		actions = append(actions, Action{Title: "Renumber statements", Kind: Source,
			Edits: func(context.Context) ([]syntax.TextEdit, error) { return edit.Renumber(s.File), nil }})
	}
	return actions
}

// longestRenumbered is the most lines that are renumbered just to see whether the action would change anything.
const longestRenumbered = 100

func mayRenumber(f *syntax.File) bool {
	return f.Numbered() && !f.HasErrors() && (f.LineCount() > longestRenumbered || len(edit.Renumber(f)) > 0)
}

func optimizing(s *analysis.Snapshot, title, kind string, o pipeline.Options) Action {
	return Action{Title: title, Kind: kind, Edits: func(ctx context.Context) ([]syntax.TextEdit, error) {
		optimized, err := pipeline.Run(ctx, s, o)
		if err != nil {
			return nil, err
		}
		return pipeline.Edits(s.File, optimized.File), nil
	}}
}
