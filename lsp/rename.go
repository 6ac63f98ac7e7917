package lsp

import (
	"context"

	"go.lsp.dev/protocol"

	"quad/analysis/navigate"
)

// PrepareRename gives the name at the cursor, or says why it cannot be changed.
func (s *server) PrepareRename(ctx context.Context, params *protocol.PrepareRenameParams) (protocol.PrepareRenameResult, error) {
	doc, err := s.take(ctx, params.TextDocument.URI)
	if err != nil {
		return nil, err
	}
	m := s.mapper(doc.File)
	name, err := navigate.Renamable(doc.Snapshot, m.pos(params.Position))
	if err != nil {
		return nil, err
	}
	return new(m.rangeOf(name)), nil
}

// Rename changes a name everywhere, unless that would change what the program means.
func (s *server) Rename(ctx context.Context, params *protocol.RenameParams) (*protocol.WorkspaceEdit, error) {
	doc, err := s.take(ctx, params.TextDocument.URI)
	if err != nil {
		return nil, err
	}
	edits, err := navigate.Rename(doc.Snapshot, s.mapper(doc.File).pos(params.Position), params.NewName)
	if err != nil {
		return nil, err
	}
	return s.workspaceEdit(doc, edits)
}
