package lsp

import (
	"context"

	"go.lsp.dev/protocol"

	"quad/analysis/navigate"
)

// FoldingRanges lists what can be folded.
func (s *server) FoldingRanges(ctx context.Context, params *protocol.FoldingRangeParams) ([]protocol.FoldingRange, error) {
	doc, err := s.take(ctx, params.TextDocument.URI)
	if err != nil {
		return nil, err
	}
	return mapSlice(navigate.Folds(doc.Snapshot, s.can.foldLimit), func(fold navigate.Fold) protocol.FoldingRange {
		lines := protocol.FoldingRange{StartLine: uint32(fold.First), EndLine: uint32(fold.Last)}
		if fold.Comment {
			lines.Kind = protocol.FoldingRangeKindComment
		}
		return lines
	}), nil
}
