package lsp

import (
	"context"
	"errors"
	"strings"

	"quad/internal/message"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
)

var internalError = message.New("lsp.internal-error", "internal error: {cause}")

// codedError is a refusal for which the protocol has a code of its own.
type codedError struct {
	code jsonrpc2.Code
	message.Text
}

// guard keeps the connection alive whatever a handler does, and admits only what the lifecycle allows.
func (s *server) guard(next jsonrpc2.Handler) jsonrpc2.Handler {
	return func(ctx context.Context, incoming *jsonrpc2.Request) (result any, err error) {
		// The library recycles ctx while contexts made from it still watch it, so it must be cut loose.
		ctx, end := s.begin(context.WithoutCancel(ctx), ctx.Done(), incoming)
		defer func() {
			if r := recover(); r != nil {
				s.logPanic(r)
				result, err = nil, codedError{jsonrpc2.InternalError, internalError.With(r)}
			}
			end()
			err = s.reply(incoming, err)
		}()
		if err := s.admit(incoming.Method()); err != nil {
			return nil, err
		}
		return next(ctx, incoming)
	}
}

// reply gives an error the code that the protocol has for it.
func (s *server) reply(incoming *jsonrpc2.Request, err error) error {
	s.Log.Debug("handled", "method", incoming.Method(), "error", err)
	coded, isCoded := errors.AsType[codedError](err)
	_, fromLibrary := errors.AsType[*jsonrpc2.Error](err)
	switch {
	case err == nil:
		return nil
	case !incoming.IsCall(): // an error from a notification would end the connection
		if !strings.HasPrefix(incoming.Method(), "$/") {
			s.Log.Warn("dropped a notification", "method", incoming.Method(), "error", err)
		}
		return nil
	case errors.Is(err, context.Canceled):
		return protocol.ErrRequestCancelled
	case errors.Is(err, jsonrpc2.ErrParse): // the message was read, so the library means its parameters
		return jsonrpc2.NewError(jsonrpc2.InvalidParams, err.Error())
	case isCoded:
		return jsonrpc2.NewError(coded.code, coded.String())
	case fromLibrary:
		return err
	}
	return jsonrpc2.NewError(jsonrpc2.Code(protocol.LSPErrorCodesRequestFailed), err.Error())
}

// route takes the methods that the server decodes itself, and leaves the others to the library.
func (s *server) route(standard jsonrpc2.Handler) jsonrpc2.Handler {
	own := map[string]jsonrpc2.Handler{
		protocol.MethodTextDocumentDidOpen:   s.syncing(s.didOpen),
		protocol.MethodTextDocumentDidChange: s.syncing(s.didChange),
		protocol.MethodTextDocumentDidSave:   s.syncing(s.didSave),
		methodGraph:                          decoding(s.graph),
		methodAnalyze:                        decoding(s.analyze),
		methodOptimize:                       decoding(s.optimize),
		methodLiveOut:                        decoding(s.liveOut),
		methodQuiz:                           decoding(s.quiz),
		methodQuizTopics:                     decoding(s.quizTopics),
		methodLiveNow:                        decoding(s.liveNow),
		methodLower:                          decoding(s.lower),
	}
	return func(ctx context.Context, incoming *jsonrpc2.Request) (any, error) {
		if handler, ok := own[incoming.Method()]; ok {
			return handler(ctx, incoming)
		}
		return standard(ctx, incoming)
	}
}

// readable makes parameters fit for the library. The server decodes those with a document's text itself,
// and keeps the client's spelling of their URI for its replies.
func readable(method string, params []byte) []byte {
	if carriesText(method) {
		return params
	}
	return respellAll(params)
}

// decoding makes a handler of a function that takes decoded parameters.
func decoding[P, R any](handle func(context.Context, *P) (R, error)) jsonrpc2.Handler {
	return func(ctx context.Context, incoming *jsonrpc2.Request) (any, error) {
		var params P
		if err := protocol.Unmarshal(incoming.Params(), &params); err != nil {
			return nil, jsonrpc2.NewError(jsonrpc2.InvalidParams, err.Error())
		}
		return handle(ctx, &params)
	}
}
