package lsp

import (
	"context"

	"go.lsp.dev/protocol"

	"quad/analysis/navigate"
)

// DocumentHighlight marks the mentions of a name near the cursor, and tells reads from writes.
func (s *server) DocumentHighlight(ctx context.Context, params *protocol.DocumentHighlightParams) ([]protocol.DocumentHighlight, error) {
	doc, err := s.take(ctx, params.TextDocument.URI)
	if err != nil {
		return nil, err
	}
	m := s.mapper(doc.File)
	return mapSlice(navigate.Highlights(doc.Snapshot, m.pos(params.Position)), func(h navigate.Highlight) protocol.DocumentHighlight {
		kind := protocol.DocumentHighlightKindText
		if h.Writes {
			kind = protocol.DocumentHighlightKindWrite
		} else if h.Reads {
			kind = protocol.DocumentHighlightKindRead
		}
		return protocol.DocumentHighlight{Range: m.rangeOf(h.Range), Kind: kind}
	}), nil
}
