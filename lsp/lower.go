package lsp

import (
	"context"

	"quad/ir/lower"
)

type lowerParams struct {
	Text     string `json:"text"`
	Language string `json:"language"`
	To       string `json:"to"`
}

// lower translates C or Pascal to quadruples.
func (s *server) lower(ctx context.Context, params *lowerParams) (*textResult, error) {
	if err := s.detach(ctx); err != nil {
		return nil, err
	}
	text, err := lower.Source(params.Text, lower.Options{Language: params.Language, To: params.To})
	return &textResult{text}, err
}
