package lsp

import (
	"cmp"
	"context"
	"errors"

	"go.lsp.dev/uri"

	"quad/analysis/navigate"
	"quad/analysis/pipeline"
)

type optimizeParams struct {
	URI  uri.URI `json:"uri"`
	Line *int    `json:"line"`
}

type optimizeResult struct {
	editsResult
	Steps []optimizeStep `json:"steps"`
	Text  string         `json:"text"`
}

type optimizeStep struct {
	Pass    string   `json:"pass"`
	Title   string   `json:"title"`
	Reasons []string `json:"reasons"`
	Diff    string   `json:"diff"`
	Text    string   `json:"text"`
}

var errTooManySteps = errors.New(`this file is too large to show after every step; use the action "Optimize file", or quad opt --explain`)

// optimize runs the default passes on a file, or on the procedure at a line, and tells each step.
func (s *server) optimize(ctx context.Context, params *optimizeParams) (*optimizeResult, error) {
	doc, err := s.take(ctx, params.URI)
	if err != nil {
		return nil, err
	}
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	result, size := &optimizeResult{}, 0
	options := pipeline.Options{OnStep: func(step pipeline.Step) {
		told := optimizeStep{step.Pass, step.Title(), step.Reasons(), step.Diff(uri.Basename(doc.key)), step.After.File.Text()}
		result.Steps = append(result.Steps, told)
		if size += len(told.Diff) + len(told.Text); size > maxReply {
			stop(errTooManySteps)
		}
	}}
	if params.Line != nil {
		options.Procedure = &doc.Facts().Procs[navigate.ProcedureAt(doc.File, *params.Line)].Name
	}
	optimized, err := pipeline.Run(ctx, doc.Snapshot, options)
	if err != nil {
		return nil, cmp.Or(context.Cause(ctx), err)
	}
	result.Version, result.Text = doc.version, optimized.File.Text()
	result.Edits, err = s.textEdits(doc, pipeline.Edits(doc.File, optimized.File))
	return result, err
}
