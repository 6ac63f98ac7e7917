package lsp

import (
	"context"
	"fmt"
	"strings"

	"go.lsp.dev/uri"

	"quad/analysis/report"
)

type analyzeParams struct {
	URI    uri.URI `json:"uri"`
	Line   *int    `json:"line"`
	Steps  bool    `json:"steps"`
	Format string  `json:"format"`
}

// analyze writes the report of a file, or of the procedure at a line.
func (s *server) analyze(ctx context.Context, params *analyzeParams) (*textResult, error) {
	doc, err := s.take(ctx, params.URI)
	if err != nil {
		return nil, err
	}
	if params.Format != "" && params.Format != "text" && params.Format != "markdown" {
		return nil, fmt.Errorf("the format must be text or markdown, not %q", params.Format)
	}
	var text boundedText
	err = report.Analyze(ctx, &text, doc.Snapshot, report.Options{Line: params.Line, Steps: params.Steps, Markdown: params.Format == "markdown"})
	return &textResult{text.text.String()}, err
}

// boundedText is a writer that takes no more than a reply may hold.
type boundedText struct{ text strings.Builder }

func (b *boundedText) Write(p []byte) (int, error) {
	if b.text.Len()+len(p) > maxReply {
		return 0, fmt.Errorf("the report is longer than %d MB; `quad analyze` writes it to a file", maxReply>>20)
	}
	return b.text.Write(p)
}
