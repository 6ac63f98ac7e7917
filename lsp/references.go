package lsp

import (
	"context"

	"go.lsp.dev/protocol"

	"quad/analysis/navigate"
	"quad/ir/syntax"
)

// Definition finds where a name is declared or gets its value.
func (s *server) Definition(ctx context.Context, params *protocol.DefinitionParams) (protocol.DefinitionResult, error) {
	doc, err := s.take(ctx, params.TextDocument.URI)
	if err != nil {
		return nil, err
	}
	m := s.mapper(doc.File)
	return protocol.LocationSlice(doc.locations(m, navigate.Definitions(doc.Snapshot, m.pos(params.Position)))), nil
}

// References finds each mention of what a name stands for.
func (s *server) References(ctx context.Context, params *protocol.ReferenceParams) ([]protocol.Location, error) {
	doc, err := s.take(ctx, params.TextDocument.URI)
	if err != nil {
		return nil, err
	}
	m := s.mapper(doc.File)
	return doc.locations(m, navigate.References(doc.Snapshot, m.pos(params.Position), params.Context.IncludeDeclaration)), nil
}

func (doc *document) locations(m *mapper, ranges []syntax.Range) []protocol.Location {
	return mapSlice(ranges, func(r syntax.Range) protocol.Location { return protocol.Location{URI: doc.uri, Range: m.rangeOf(r)} })
}
