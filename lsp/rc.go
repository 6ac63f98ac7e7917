package lsp

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"strings"
	"time"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"quad/analysis"
	"quad/ir/source"
	"quad/ir/syntax"
)

// rcPeriod is how often each open file's .quadrc is looked at. Some clients watch no files, and none watches
// the folders above its workspace.
const rcPeriod = time.Second

// options says how a document is to be read now.
func (s *server) options(key uri.URI) syntax.Options {
	chosen := s.settings.Load()
	options := syntax.Options{Numbers: chosen.numbers, LiveOut: chosen.liveOut}
	if !key.IsFile() {
		return options
	}
	path, text, err := source.FindRC(filepath.Dir(key.FsPath()))
	if err != nil && !s.unreadable[path] {
		s.show(protocol.MessageTypeWarning, err.Error())
	}
	s.unreadable[path], options.RC = err != nil, text
	return options
}

// readAgain gives the document the options now in force, and reports whether they are new.
func (s *server) readAgain(doc *document) bool {
	options := s.options(doc.key)
	if options == doc.File.Options() {
		return false
	}
	doc.Snapshot = analysis.Parse(doc.File.Text(), options)
	return true
}

// reread brings every document up to date with its .quadrc and the settings. If the settings are new, all are
// published again. The caller holds s.reading.
func (s *server) reread(newSettings bool) {
	changed := newSettings
	for _, current := range s.documents.all() {
		if doc := *current; s.readAgain(&doc) || newSettings {
			s.documents.put(doc)
			changed = true
		}
	}
	if changed {
		s.documents.announce()
		s.refresh()
	}
}

func (s *server) checkRC() {
	defer s.survive()
	s.reading.Lock()
	defer s.reading.Unlock()
	if s.stage.Load() == stageRunning {
		s.reread(false)
	}
}

func (s *server) pollRC() {
	ticker := time.NewTicker(rcPeriod)
	defer ticker.Stop()
	for {
		select {
		case <-ticker.C:
			s.checkRC()
		case <-s.life.Done():
			return
		}
	}
}

func rcWatcher() protocol.Registration {
	watchers := []protocol.FileSystemWatcher{{GlobPattern: protocol.Pattern("**/" + source.RCName)}}
	return protocol.Registration{
		ID: source.RCName, Method: protocol.MethodWorkspaceDidChangeWatchedFiles,
		RegisterOptions: raw(&protocol.DidChangeWatchedFilesRegistrationOptions{Watchers: watchers}),
	}
}

// DidChangeWatchedFiles spares a client that watches files the wait for the next look.
func (s *server) DidChangeWatchedFiles(context.Context, *protocol.DidChangeWatchedFilesParams) error {
	s.checkRC()
	return nil
}

// appendToRC adds a line to the .quadrc in force for a document, or to a new one beside it.
func (s *server) appendToRC(doc *document, line string) error {
	dir := filepath.Dir(doc.key.FsPath())
	path, _, err := source.FindRC(dir)
	if err != nil {
		return err
	}
	path = cmp.Or(path, filepath.Join(dir, source.RCName))
	if err := appendLine(path, line); err != nil {
		return err
	}
	s.checkRC()
	s.show(protocol.MessageTypeInfo, "added '"+line+"' to "+path)
	return nil
}

// appendLine ends a file with a line, in the file's encoding and with its line ends.
func appendLine(path, line string) error {
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE|os.O_APPEND, 0o666)
	if err != nil {
		return err
	}
	defer file.Close()
	text, encoding, err := source.Encoding{}.Read(file)
	if err != nil {
		return err
	}
	end := "\n"
	if strings.Contains(text, "\r\n") {
		end = "\r\n"
	}
	if text != "" && !strings.HasSuffix(text, "\n") {
		line = end + line
	}
	data, err := encoding.Encode(line + end)
	if err == nil {
		_, err = file.Write(data)
	}
	return cmp.Or(err, file.Close())
}
