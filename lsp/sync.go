package lsp

import (
	"cmp"
	"context"
	"errors"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"quad/analysis"
	"quad/internal/message"
	"quad/ir/syntax"
	"quad/lsp/wire"
)

// Why a notification that carries text cannot be applied.
var (
	noDocument      = message.New("sync.no-document", "it names no document")
	noText          = message.New("sync.no-text", "it has no text")
	noChanges       = message.New("sync.no-changes", "it has no changes")
	oldVersion      = message.New("sync.old-version", "version {older} came after version {newer}")
	reversedRange   = message.New("sync.reversed-range", "a change ends before it starts")
	incompleteRange = message.New("sync.incomplete-range", "the range of a change is incomplete")
	halfCharacter   = message.New("sync.half-character", "a change cuts a character in half")
	halfLineEnd     = message.New("sync.half-line-end", "the editor counts a carriage return as a column")
	syncPanicked    = message.New("sync.internal-error", "internal error")
)

func carriesText(method string) bool {
	return method == protocol.MethodTextDocumentDidOpen || method == protocol.MethodTextDocumentDidChange || method == protocol.MethodTextDocumentDidSave
}

// syncParams is the parameters of didOpen, didChange and didSave. The library's own types will not do: they take
// a change whose range cannot be read for the whole text, respell the URI, and replace bytes that are not UTF-8.
type syncParams struct {
	TextDocument struct {
		URI     string     `json:"uri"`
		Version int32      `json:"version"`
		Text    *wire.Text `json:"text"`
	} `json:"textDocument"`
	ContentChanges []change   `json:"contentChanges"`
	Text           *wire.Text `json:"text"`
	LineCount      *int       `json:"lineCount"` // quad's Neovim plugin adds it to a whole text
}

type change struct {
	Range *struct {
		Start changePosition `json:"start"`
		End   changePosition `json:"end"`
	} `json:"range"`
	Text *wire.Text `json:"text"`
}

type changePosition struct {
	Line      *uint32 `json:"line"`
	Character *uint32 `json:"character"`
}

// syncing makes the handler of a notification that carries text. If that cannot be applied, the user is told.
func (s *server) syncing(apply func(uri.URI, *syncParams) error) jsonrpc2.Handler {
	return func(_ context.Context, incoming *jsonrpc2.Request) (any, error) {
		var err error = syncPanicked.With() // unless apply returns
		defer func() {
			if err != nil {
				about := wire.ReadEnvelope(incoming.Params())
				about.Method = incoming.Method()
				s.dropped(about, err)
			}
		}()
		err = s.sync(incoming.Params(), apply)
		return nil, nil
	}
}

func (s *server) sync(encoded []byte, apply func(uri.URI, *syncParams) error) error {
	var params syncParams
	if err := wire.Unmarshal(encoded, &params); err != nil {
		return err
	}
	key, err := keyOf(params.TextDocument.URI)
	if err != nil || params.TextDocument.URI == "" {
		return errors.Join(err, noDocument.With())
	}
	s.reading.Lock()
	defer s.reading.Unlock()
	return apply(key, &params)
}

func (s *server) didOpen(key uri.URI, params *syncParams) error {
	item := params.TextDocument
	if item.Text == nil {
		return noText.With()
	}
	doc := document{Snapshot: analysis.Parse(string(*item.Text), s.options(key)), key: key, uri: uri.URI(item.URI), version: item.Version}
	doc.compareLines(params.LineCount)
	s.documents.put(doc)
	return nil
}

func (s *server) didChange(key uri.URI, params *syncParams) error {
	current := s.documents.get(key)
	if current == nil {
		s.Log.Warn("dropped a change to a document that is not open", "uri", key)
		return nil
	}
	doc := *current
	doc.version = params.TextDocument.Version
	if doc.version < current.version {
		return oldVersion.With(doc.version, current.version)
	}
	if params.ContentChanges == nil {
		return noChanges.With()
	}
	for _, c := range params.ContentChanges {
		if err := s.change(&doc, c); err != nil {
			s.lose(&doc, err)
		}
	}
	doc.compareLines(params.LineCount)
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
		return noText.With()
	case c.Range == nil:
		doc.replace(string(*c.Text))
		return nil
	case doc.isLost():
		return nil
	}
	m := s.mapper(doc.File)
	start, err := c.Range.Start.in(m)
	end, endErr := c.Range.End.in(m)
	if err := cmp.Or(err, endErr); err != nil {
		return err
	}
	if end.Line < start.Line || end.Line == start.Line && end.Col < start.Col {
		return reversedRange.With()
	}
	doc.Snapshot, doc.lastEdit = doc.Edit(syntax.TextEdit{Range: syntax.Range{Start: start, End: end}, Text: string(*c.Text)}), start.Line
	return nil
}

func (c changePosition) in(m *mapper) (syntax.Pos, error) {
	if c.Line == nil || c.Character == nil {
		return syntax.Pos{}, incompleteRange.With()
	}
	at, exact := m.locate(protocol.Position{Line: *c.Line, Character: *c.Character})
	if !exact {
		return at, halfCharacter.With()
	}
	if m.splitsLineEnd(at, *c.Character) {
		return at, halfLineEnd.With()
	}
	return at, nil
}

// replace gives the document a whole new text, which is the client's whatever went before.
func (doc *document) replace(text string) {
	old, edit := doc.File, doc.File.Difference(text)
	doc.Snapshot, doc.lastEdit, doc.lost = doc.Edit(edit), edit.Range.Start.Line, message.Text{}
	for doc.lastEdit+1 < min(old.LineCount(), doc.File.LineCount()) && old.Line(doc.lastEdit) == doc.File.Line(doc.lastEdit) {
		doc.lastEdit++
	}
}

// didSave brings a lost document back in step.
func (s *server) didSave(key uri.URI, params *syncParams) error {
	current := s.documents.get(key)
	if current != nil && current.isLost() && params.Text != nil {
		doc := *current
		doc.replace(string(*params.Text))
		doc.compareLines(params.LineCount)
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
