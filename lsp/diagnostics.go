package lsp

import (
	"slices"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"quad/analysis"
	"quad/analysis/navigate"
	"quad/analysis/quiz"
	"quad/analysis/rule"
	"quad/internal/message"
	"quad/internal/parallel"
)

// maxDiagnostics is the most that are published for a file. Tens of thousands freeze an editor.
const maxDiagnostics = 1000

// The codes of the server's own diagnostics.
const (
	codeMore     = "more-findings"
	codeLost     = "out-of-step"
	codeInternal = "internal-error"
)

var (
	analysing      = message.New("progress.check", "Analysing")
	analysisFailed = message.New("lsp.analysis-failed", "this file could not be analysed: {cause}")
	moreFindings   = message.New("lsp.more-findings", "{count} more findings are not shown; `quad check` lists them all")
)

// publisher is the one goroutine that sends diagnostics, so older ones never overwrite newer ones.
type publisher struct {
	*server
	// Both are used again for each version, which saves the collector work.
	list    []protocol.Diagnostic
	encoded []byte
}

func (p *publisher) run() {
	for finished := false; !finished; {
		select {
		case <-p.documents.wake:
		case <-p.documents.finished:
			finished = true
		}
		for doc := p.documents.next(); doc != nil && p.life.Err() == nil; doc = p.documents.next() {
			p.publish(doc)
			p.stream.Flush(p.life) // while the client does not read, versions pass unanalysed
			p.prepare(doc)
		}
	}
}

func (p *publisher) publish(doc *document) {
	params := protocol.PublishDiagnosticsParams{URI: doc.uri}
	clear(p.list)
	p.list = p.list[:0]
	switch {
	case doc.closed:
	case doc.isLost():
		p.addForFile(codeLost, rule.Error, doc.lost)
	default:
		p.analyse(doc)
	}
	if p.documents.superseded(doc) {
		return
	}
	params.Diagnostics = p.list
	if !doc.closed {
		params.Version.Set(doc.version)
	}
	var err error
	p.encoded, err = protocol.AppendMarshal(p.encoded[:0], &params)
	if err == nil {
		err = p.conn.Notify(p.life, protocol.MethodTextDocumentPublishDiagnostics, jsonrpc2.RawMessage(p.encoded))
	}
	p.logFailure("publishing diagnostics", err)
}

// prepare uses the time in which the client takes in the diagnostics, unless more are due.
func (p *publisher) prepare(doc *document) {
	defer p.recoverPanic()
	if doc.closed || !p.documents.idle() {
		return
	}
	navigate.Prepare(doc.Snapshot, doc.lastEdit)
	p.Pace.Idle()
}

func (p *publisher) analyse(doc *document) {
	defer p.showProgress(analysing, nil)()
	defer func() {
		if r := recover(); r != nil {
			p.logPanic(r)
			p.addForFile(codeInternal, rule.Error, analysisFailed.With(r))
		}
	}()
	p.Log.Debug("analysing", "uri", doc.uri, "version", doc.version)
	p.Pace.Checking(doc.UncheckedLarge())
	if !doc.Check(func() bool { return p.documents.superseded(doc) }) {
		return
	}
	chosen := p.settings.Load()
	findings := chosen.regrade(doc.Snapshot)
	if err := doc.Failure(); err != nil {
		p.Log.Error("a rule panicked", "error", err)
	}
	sheet := quiz.Check(doc.Snapshot)
	findings = sheet.Withhold(doc.Snapshot, findings)
	for _, d := range sheet.Diagnostics(doc.File) {
		d.Severity = chosen.severityOf(d.Code, d.Severity)
		if d.Severity != off && len(p.list) < maxDiagnostics/2 {
			p.list = append(p.list, p.convert(doc, p.mapper(doc.File), d))
		}
	}
	room, moreSeverity := maxDiagnostics-len(p.list), chosen.severityOf(codeMore, rule.Information)
	tellsOfMore := len(findings) > room && moreSeverity != off && !doc.File.Silenced(codeMore, 0)
	if tellsOfMore {
		room--
	}
	p.addAll(doc, navigate.Foremost(findings, doc.lastEdit, room))
	if tellsOfMore {
		p.addForFile(codeMore, moreSeverity, moreFindings.With(len(findings)-room))
	}
}

// addAll words findings on all cores, and puts them on the list.
func (p *publisher) addAll(doc *document, findings []analysis.Finding) {
	const share = 64
	first := len(p.list)
	p.list = slices.Grow(p.list, len(findings))[:first+len(findings)]
	parallel.For((len(findings)+share-1)/share, func(n int) {
		m := p.mapper(doc.File)
		for i := n * share; i < min((n+1)*share, len(findings)); i++ {
			p.list[first+i] = p.describe(doc, m, findings[i])
		}
	})
	p.list = slices.DeleteFunc(p.list, func(d protocol.Diagnostic) bool { return d.Code == nil })
}

func (p *publisher) describe(doc *document, m *mapper, f analysis.Finding) protocol.Diagnostic {
	defer p.recoverPanic() // a rule that cannot explain itself costs only that finding
	return p.convert(doc, m, doc.Describe(f))
}

func (p *publisher) convert(doc *document, m *mapper, found analysis.Diagnostic) protocol.Diagnostic {
	d := diagnostic(found.Code, found.Severity, found.Message)
	d.Range = m.rangeOf(found.Range)
	if found.Unnecessary && p.can.diagnosticTags {
		d.Tags = protocol.NewDiagnosticTags(protocol.DiagnosticTagUnnecessary)
	}
	if found.Related != nil && p.can.relatedInformation {
		d.RelatedInformation = []protocol.DiagnosticRelatedInformation{{
			Location: protocol.Location{URI: doc.uri, Range: m.rangeOf(*found.Related)},
			Message:  navigate.Excerpt(doc.File, *found.Related),
		}}
	}
	return d
}

// addForFile adds a diagnostic about the file as a whole.
func (p *publisher) addForFile(code string, severity rule.Severity, text message.Text) {
	p.list = append(p.list, diagnostic(code, severity, text.String()))
}

func diagnostic(code string, severity rule.Severity, text string) protocol.Diagnostic {
	return protocol.Diagnostic{
		Code:     protocol.String(code),
		Severity: protocol.DiagnosticSeverity(severity),
		Source:   protocol.NewOptional("quad"),
		Message:  protocol.String(text),
	}
}

// regrade gives a file's findings with the severities that the user chose, and without those that are off.
func (c *settings) regrade(snapshot *analysis.Snapshot) []analysis.Finding {
	if len(c.severity) == 0 {
		return snapshot.Findings()
	}
	var kept []analysis.Finding
	for _, f := range snapshot.Findings() {
		f.Severity = c.severityOf(snapshot.Code(f), f.Severity)
		if f.Severity != off {
			kept = append(kept, f)
		}
	}
	return kept
}

func (c *settings) severityOf(code string, usual rule.Severity) rule.Severity {
	if chosen, ok := c.severity[code]; ok {
		return chosen
	}
	return usual
}
