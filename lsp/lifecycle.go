package lsp

import (
	"context"

	"quad/analysis"
	"quad/internal/message"
	"quad/ir/syntax"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
)

// The stages of a session.
const (
	stageNew int32 = iota
	stageRunning
	stageShutDown
)

var (
	hasExited          = message.New("lsp.exited", "the server has exited")
	notInitialized     = message.New("lsp.not-initialized", "initialize must come first")
	alreadyInitialized = message.New("lsp.initialized", "the server is already initialized")
	isShutDown         = message.New("lsp.shut-down", "the server is shut down")
)

// admit refuses a message that does not fit the stage of the session.
func (s *server) admit(method string) error {
	stage := s.stage.Load()
	switch {
	case isClosed(s.exit):
		return codedError{jsonrpc2.InvalidRequest, hasExited.With()}
	case method == protocol.MethodExit:
		return nil
	case stage == stageNew && method != protocol.MethodInitialize:
		return codedError{jsonrpc2.ServerNotInitialized, notInitialized.With()}
	case stage != stageNew && method == protocol.MethodInitialize:
		return codedError{jsonrpc2.InvalidRequest, alreadyInitialized.With()}
	case stage == stageShutDown && method != protocol.MethodCancelRequest:
		return codedError{jsonrpc2.InvalidRequest, isShutDown.With()}
	}
	return nil
}

// warmUp loads what every file needs, such as the dialects, while the client is still starting.
func (s *server) warmUp() {
	defer s.recoverPanic()
	analysis.Parse("func f(int n) {\nL:\n  t1 := n * 2\n  if t1 < n goto L\n  write t1\n  return\n}\n", syntax.Options{}).Diagnostics()
}

// Initialize learns what the client can do, and says what the server can.
func (s *server) Initialize(_ context.Context, params *protocol.InitializeParams) (*protocol.InitializeResult, error) {
	options := fields(params.InitializationOptions)
	s.can = abilitiesOf(&params.Capabilities)
	s.can.commands = string(options["commands"]) == "true"
	s.can.debugger = string(options["debugger"]) == "true"
	s.can.reasonsInTitles = string(options["reasonsInTitles"]) == "true"
	if params.Locale != nil && *params.Locale != "" && !s.KeepLanguage {
		language, _ := message.ForLocale(*params.Locale)
		message.Use(language)
	}
	s.initial = s.readSettings(defaultSettings(), options["settings"])
	s.settings.Store(&s.initial)
	s.warm()
	s.stage.Store(stageRunning)
	s.Log.Info("initialized", "client", params.ClientInfo.Name, "encoding", string(s.can.encoding))
	return &protocol.InitializeResult{
		ServerInfo:   protocol.ServerInfo{Name: "quad", Version: protocol.NewOptional(s.Version)},
		Capabilities: s.capabilities(),
	}, nil
}

func (s *server) capabilities() protocol.ServerCapabilities {
	yes := protocol.Boolean(true)
	offered := protocol.ServerCapabilities{
		PositionEncoding: s.can.encoding,
		TextDocumentSync: &protocol.TextDocumentSyncOptions{
			OpenClose: new(true),
			Change:    new(protocol.TextDocumentSyncKindIncremental),
			Save:      &protocol.SaveOptions{IncludeText: new(true)},
		},
		HoverProvider:              yes,
		CodeActionProvider:         yes,
		ExecuteCommandProvider:     protocol.ExecuteCommandOptions{Commands: []string{commandApply, commandReading}},
		DocumentFormattingProvider: yes,
		DefinitionProvider:         yes,
		ReferencesProvider:         yes,
		DocumentHighlightProvider:  yes,
		RenameProvider:             yes,
		DocumentSymbolProvider:     yes,
		FoldingRangeProvider:       yes,
		InlayHintProvider:          yes,
		CompletionProvider:         &protocol.CompletionOptions{TriggerCharacters: []string{"."}},
		SemanticTokensProvider:     &protocol.SemanticTokensOptions{Legend: legend, Range: yes, Full: yes},
	}
	if s.can.actionLiterals { // the protocol allows these options only then
		offered.CodeActionProvider = &protocol.CodeActionOptions{CodeActionKinds: actionKinds, ResolveProvider: new(true)}
	}
	if s.can.prepareRename {
		offered.RenameProvider = &protocol.RenameOptions{PrepareProvider: new(true)}
	}
	if s.can.commands {
		offered.CodeLensProvider = &protocol.CodeLensOptions{}
	}
	return offered
}

// Initialized asks the client for its settings, and to tell of changes to them and to .quadrc files.
func (s *server) Initialized(context.Context, *protocol.InitializedParams) error {
	var wanted []protocol.Registration
	if s.can.registerConfiguration {
		wanted = append(wanted, protocol.Registration{ID: "settings", Method: protocol.MethodWorkspaceDidChangeConfiguration})
	}
	if s.can.watchFiles {
		wanted = append(wanted, rcWatcher())
	}
	if wanted != nil {
		go func() {
			s.logFailure("registering", s.client.RegisterCapability(s.life, &protocol.RegistrationParams{Registrations: wanted}))
		}()
	}
	s.pullSettings()
	return nil
}

// Shutdown leaves exit as the only thing that the client may still ask.
func (s *server) Shutdown(context.Context) error {
	s.stage.Store(stageShutDown)
	return nil
}

// Exit ends the session.
func (s *server) Exit(context.Context) error {
	close(s.exit)
	return nil
}
