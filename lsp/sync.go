package lsp

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"
	"go.uber.org/zap"

	"quad/analysis"
	"quad/ir/syntax"
	"quad/lsp/wire"
)

// syncParams is the parameters of didOpen, didChange and didSave. The library's own types will not do: they take
// a change whose range cannot be read for the whole text, respell the URI, and copy a large text many times.
type syncParams struct {
	TextDocument struct {
		URI     string  `json:"uri"`
		Version int32   `json:"version"`
		Text    *string `json:"text"`
	} `json:"textDocument"`
	ContentChanges []change `json:"contentChanges"`
	Text           *string  `json:"text"`
}

type change struct {
	Range *struct {
		Start corner `json:"start"`
		End   corner `json:"end"`
	} `json:"range"`
	Text *string `json:"text"`
}

type corner struct {
	Line      *uint32 `json:"line"`
	Character *uint32 `json:"character"`
}

// syncing makes the handler of a notification that carries text. If that cannot be applied, the user is told.
func (s *server) syncing(apply func(uri.URI, *syncParams) error) jsonrpc2.Handler {
	return func(_ context.Context, message *jsonrpc2.Request) (any, error) {
		err := errors.New("internal error") // unless apply returns
		defer func() {
			if err != nil {
				s.dropped(wire.Remains(message.Params()), err, message.Method())
			}
		}()
		err = s.sync(message.Params(), apply)
		return nil, nil
	}
}

func (s *server) sync(encoded []byte, apply func(uri.URI, *syncParams) error) error {
	var params syncParams
	if err := wire.Unmarshal(encoded, &params); err != nil {
		return err
	}
	key, err := uri.Parse(params.TextDocument.URI)
	if err != nil || params.TextDocument.URI == "" {
		return errors.Join(err, errors.New("it names no document"))
	}
	s.reading.Lock()
	defer s.reading.Unlock()
	return apply(key, &params)
}

func (s *server) didOpen(key uri.URI, params *syncParams) error {
	item := params.TextDocument
	if item.Text == nil {
		return errors.New("it has no text")
	}
	s.documents.put(document{Snapshot: analysis.Parse(*item.Text, s.options(key)), key: key, uri: uri.URI(item.URI), version: item.Version})
	return nil
}

func (s *server) didChange(key uri.URI, params *syncParams) error {
	current := s.documents.get(key)
	if current == nil {
		s.Log.Warn("dropped a change to a document that is not open", zap.Stringer("uri", key))
		return nil
	}
	doc := *current
	if doc.version = params.TextDocument.Version; doc.version < current.version {
		return fmt.Errorf("version %d came after version %d", doc.version, current.version)
	}
	if params.ContentChanges == nil {
		return errors.New("it has no changes")
	}
	for _, c := range params.ContentChanges {
		if err := s.change(&doc, c); err != nil {
			s.lose(&doc, err)
		}
	}
	if s.readAgain(&doc) {
		s.refresh()
	}
	s.documents.put(doc)
	return nil
}

// change applies one change to the result of those before it.
func (s *server) change(doc *document, c change) error {
	switch {
	case c.Text == nil:
		return errors.New("a change has no text")
	case c.Range == nil:
		doc.replace(*c.Text)
		return nil
	case doc.lost != "":
		return nil
	}
	m := s.mapper(doc.File)
	start, err := c.Range.Start.in(m)
	end, endErr := c.Range.End.in(m)
	if err = cmp.Or(err, endErr); err != nil {
		return err
	}
	if end.Line < start.Line || end.Line == start.Line && end.Col < start.Col {
		return errors.New("a change ends before it starts")
	}
	doc.Snapshot, doc.lastEdit = doc.Edit(syntax.TextEdit{Range: syntax.Range{Start: start, End: end}, Text: *c.Text}), start.Line
	return nil
}

func (c corner) in(m *mapper) (syntax.Pos, error) {
	if c.Line == nil || c.Character == nil {
		return syntax.Pos{}, errors.New("the range of a change is incomplete")
	}
	at, exact := m.locate(protocol.Position{Line: *c.Line, Character: *c.Character})
	if !exact {
		return at, errors.New("a change cuts a character in half")
	}
	return at, nil
}

// replace gives the document a whole new text, which is the client's whatever went before.
func (doc *document) replace(text string) {
	old, file := doc.File, syntax.Parse(text, doc.File.Options())
	line := 0
	for line+1 < min(old.LineCount(), file.LineCount()) && old.Line(line) == file.Line(line) {
		line++
	}
	doc.Snapshot, doc.lastEdit, doc.lost = analysis.New(file, nil), line, ""
}

// didSave brings a lost document back in step.
func (s *server) didSave(key uri.URI, params *syncParams) error {
	if current := s.documents.get(key); current != nil && current.lost != "" && params.Text != nil {
		doc := *current
		doc.replace(*params.Text)
		s.documents.put(doc)
	}
	s.reread(false)
	return nil
}

// DidClose forgets a document and clears its diagnostics.
func (s *server) DidClose(_ context.Context, params *protocol.DidCloseTextDocumentParams) error {
	s.reading.Lock()
	defer s.reading.Unlock()
	if doc := s.documents.get(params.TextDocument.URI); doc != nil {
		s.documents.put(document{key: doc.key, uri: doc.uri, closed: true})
	}
	return nil
}
