package lsp

import (
	"strings"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"quad/analysis"
	"quad/internal/message"
	"quad/lsp/wire"
)

var (
	textLost       = message.New("sync.lost", "the server does not have the text of {file} ({cause}); save or reopen the file")
	messageDropped = message.New("sync.dropped", "{method} was dropped ({cause}); if findings look misplaced, reopen the file")
	strayReturn    = message.New("sync.stray-return", "line {line} holds a carriage return, which ends the line for quad but not for the editor; "+
		"replace it by a line break")
)

// dropped gives up the document whose text a message may have changed.
func (s *server) dropped(about wire.Envelope, reason error) {
	s.Log.Warn("dropped a message", "method", about.Method, "error", reason)
	opens, changes := about.Method == protocol.MethodTextDocumentDidOpen, about.Method == protocol.MethodTextDocumentDidChange
	if s.stage.Load() != stageRunning || !opens && !changes && about.Method != "" {
		return
	}
	s.reading.Lock()
	defer s.reading.Unlock()
	key, err := keyOf(about.URI)
	doc := orZero(s.documents.get(key))
	switch {
	case doc.Snapshot != nil:
	case opens && about.URI != "" && err == nil:
		doc = document{Snapshot: analysis.Parse("", s.options(key)), key: key, uri: uri.URI(about.URI)}
	case opens || changes:
		s.showError(messageDropped.With(about.Method, reason))
		return
	default:
		return
	}
	doc.version = max(doc.version, about.Version)
	s.lose(&doc, reason)
	s.documents.put(doc)
}

// lose marks a document whose text may no longer be the client's. It is not served until its whole text comes again.
func (s *server) lose(doc *document, reason error) {
	if !doc.isLost() {
		doc.lost = textLost.With(uri.Basename(doc.key), reason)
		s.showError(doc.lost)
	}
}

// compareLines marks a document as lost if the client has said how many lines it sees, and quad sees more.
// Neovim takes a carriage return within a line for a character, so edits below it would land on the wrong line.
func (doc *document) compareLines(count *int) {
	if count != nil && *count != doc.File.LineCount() {
		before, _, _ := strings.Cut(doc.File.Text(), "\r")
		doc.lost = strayReturn.With(strings.Count(before, "\n") + 1)
	}
}
