package lsp

import (
	"context"

	"go.lsp.dev/protocol"

	"quad/analysis/navigate"
)

// symbolKinds are all of the protocol's first edition, which every client knows.
var symbolKinds = [...]protocol.SymbolKind{
	navigate.ProcedurePart: protocol.SymbolKindFunction,
	navigate.LoopPart:      protocol.SymbolKindNamespace,
	navigate.BlockPart:     protocol.SymbolKindField,
}

// DocumentSymbol gives the outline.
func (s *server) DocumentSymbol(ctx context.Context, params *protocol.DocumentSymbolParams) (protocol.DocumentSymbolResult, error) {
	doc, err := s.take(ctx, params.TextDocument.URI)
	if err != nil {
		return nil, err
	}
	m, outline := s.mapper(doc.File), navigate.Outline(doc.Snapshot)
	if s.can.nestedSymbols {
		return protocol.DocumentSymbolSlice(nestedSymbols(m, outline)), nil
	}
	flat := protocol.SymbolInformationSlice{}
	var flatten func(parts []navigate.Part, container *string)
	flatten = func(parts []navigate.Part, container *string) {
		for _, part := range parts {
			flat = append(flat, protocol.SymbolInformation{
				BaseSymbolInformation: protocol.BaseSymbolInformation{Name: part.Name, Kind: symbolKinds[part.Kind], ContainerName: container},
				Location:              protocol.Location{URI: doc.uri, Range: m.rangeOf(part.Range)},
			})
			flatten(part.Parts, &part.Name)
		}
	}
	flatten(outline, nil)
	return flat, nil
}

func nestedSymbols(m *mapper, parts []navigate.Part) []protocol.DocumentSymbol {
	return mapSlice(parts, func(part navigate.Part) protocol.DocumentSymbol {
		return protocol.DocumentSymbol{
			Name: part.Name, Detail: &part.Detail, Kind: symbolKinds[part.Kind],
			Range: m.rangeOf(part.Range), SelectionRange: m.rangeOf(part.Head), Children: nestedSymbols(m, part.Parts),
		}
	})
}
