package lsp

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"go.lsp.dev/protocol"

	"quad/analysis/rule"
	"quad/ir"
)

// section is the name under which editors keep the settings.
const section = "quad"

// off is the severity of a finding that is not shown.
const off rule.Severity = 0

var severities = map[string]rule.Severity{
	"error":       rule.Error,
	"warning":     rule.Warning,
	"information": rule.Information,
	"hint":        rule.Hint,
	"off":         off,
}

// settings is the user's choices. A value never changes once it is in force.
type settings struct {
	severity                          map[string]rule.Severity // by code, where it is not the default
	blockHints, backEdgeHints, lenses bool
	liveOut                           string
	numbers                           ir.Numbers
}

func defaultSettings() settings { return settings{blockHints: true, backEdgeHints: true, lenses: true} }

// fields gives the members of an object, and none of anything else: Lua sends an empty table as [].
func fields(object protocol.LSPAny) (members map[string]protocol.LSPAny) {
	if protocol.Unmarshal(object, &members) != nil {
		return nil
	}
	return members
}

// readSettings lays the given settings, with or without their section around them, over others.
// One that is wrong is reported, and the rest apply.
func (s *server) readSettings(over settings, given protocol.LSPAny) settings {
	named := fields(given)
	if inner, ok := named[section]; ok {
		named = fields(inner)
	}
	hints := fields(named["inlayHints"])
	numbers := over.numbers.String()
	err := errors.Join(
		readSetting("inlayHints.blocks", hints["blocks"], &over.blockHints, "true or false"),
		readSetting("inlayHints.backEdges", hints["backEdges"], &over.backEdgeHints, "true or false"),
		readSetting("codeLens", named["codeLens"], &over.lenses, "true or false"),
		readSetting("liveOut", named["liveOut"], &over.liveOut, `a string such as "R, H"`),
		readSetting("numbers", named["numbers"], &numbers, "a string"),
		over.readSeverities(named["severity"]),
	)
	var known bool
	if over.numbers, known = ir.ParseNumbers(numbers); !known && numbers != "" {
		err = errors.Join(err, fmt.Errorf("the setting numbers must be real, int64 or int32, not %q", numbers))
	}
	if err != nil {
		s.show(protocol.MessageTypeWarning, err.Error())
	}
	return over
}

func readSetting[T any](name string, given protocol.LSPAny, into *T, wanted string) error {
	var value *T
	if given != nil && protocol.Unmarshal(given, &value) != nil {
		return fmt.Errorf("the setting %s must be %s, not %s", name, wanted, given)
	}
	if value != nil {
		*into = *value
	}
	return nil
}

func (c *settings) readSeverities(given protocol.LSPAny) (err error) {
	if given == nil {
		return nil
	}
	chosen := fields(given)
	c.severity = map[string]rule.Severity{}
	for _, code := range slices.Sorted(maps.Keys(chosen)) {
		var name string
		undecodable := protocol.Unmarshal(chosen[code], &name)
		if severity, ok := severities[name]; ok && undecodable == nil {
			c.severity[code] = severity
		} else {
			err = errors.Join(err, fmt.Errorf("the severity of %s must be error, warning, information, hint or off, not %s", code, chosen[code]))
		}
	}
	return err
}

// DidChangeConfiguration takes the settings that come with it, or asks for them if none do.
func (s *server) DidChangeConfiguration(_ context.Context, params *protocol.DidChangeConfigurationParams) error {
	if len(fields(params.Settings)) == 0 && s.can.configuration {
		s.pullSettings()
	} else {
		s.adopt(s.settingsAsked.Add(1), params.Settings)
	}
	return nil
}

func (s *server) pullSettings() {
	if !s.can.configuration {
		return
	}
	turn := s.settingsAsked.Add(1)
	go func() {
		defer s.survive()
		replies, err := s.client.Configuration(s.life, &protocol.ConfigurationParams{Items: []protocol.ConfigurationItem{{Section: new(section)}}})
		if s.note("asking for settings", err); len(replies) == 1 {
			s.adopt(turn, replies[0])
		}
	}()
}

// adopt puts settings in force, unless newer ones have been asked for or given since.
func (s *server) adopt(turn int64, given protocol.LSPAny) {
	s.reading.Lock()
	defer s.reading.Unlock()
	if turn != s.settingsAsked.Load() {
		return
	}
	next := s.readSettings(s.initial, given)
	if !reflect.DeepEqual(&next, s.settings.Swap(&next)) {
		s.reread(true)
	}
}

// refresh has the client ask again for what it shows, after a change that was no edit.
func (s *server) refresh() {
	ask := func(can bool, refresh func(context.Context) error) {
		if can {
			go func() { s.note("asking for a refresh", refresh(s.life)) }()
		}
	}
	ask(s.can.refreshHints, s.client.InlayHintRefresh)
	ask(s.can.refreshLenses && s.can.commands, s.client.CodeLensRefresh)
	ask(s.can.refreshTokens, s.client.SemanticTokensRefresh)
}
