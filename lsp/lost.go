package lsp

import (
	"fmt"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"
	"go.uber.org/zap"

	"quad/analysis"
	"quad/lsp/wire"
)

// refuse tells of a message that is too large, before it has been read.
func (s *server) refuse(reason error) { s.show(protocol.MessageTypeError, reason.Error()) }

// skipped deals with input that never became a message.
func (s *server) skipped(remains wire.Remains, reason error) {
	s.dropped(remains, reason, remains.Field("method"))
}

// dropped gives up the document whose text a message may have changed. The method is "" where it is not known.
func (s *server) dropped(remains wire.Remains, reason error, method string) {
	s.Log.Warn("dropped a message", zap.String("method", method), zap.Error(reason))
	opens, changes := method == protocol.MethodTextDocumentDidOpen, method == protocol.MethodTextDocumentDidChange
	if s.stage.Load() != stageRunning || !opens && !changes && method != "" {
		return
	}
	s.reading.Lock()
	defer s.reading.Unlock()
	spelled := remains.Field("uri")
	key, err := uri.Parse(spelled)
	doc := orZero(s.documents.get(key))
	switch {
	case doc.Snapshot != nil:
	case opens && spelled != "" && err == nil:
		doc = document{Snapshot: analysis.Parse("", s.options(key)), key: key, uri: uri.URI(spelled)}
	case opens || changes:
		s.show(protocol.MessageTypeError, fmt.Sprintf("%s was dropped (%v); if findings look misplaced, reopen the file", method, reason))
		return
	default:
		return
	}
	if version, ok := remains.Number("version"); ok {
		doc.version = max(doc.version, int32(version))
	}
	s.lose(&doc, reason)
	s.documents.put(doc)
}

// lose marks a document whose text may no longer be the client's. It is not served until its whole text comes again.
func (s *server) lose(doc *document, reason error) {
	if doc.lost == "" {
		doc.lost = fmt.Sprintf("the server does not have the text of %s (%v); save or reopen the file", uri.Basename(doc.key), reason)
		s.show(protocol.MessageTypeError, doc.lost)
	}
}
