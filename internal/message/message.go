// Package message holds every sentence that a user reads. Each has an id, is whole, and names its arguments,
// so that it can be translated without reading the code that says it.
package message

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"unicode"
	"unicode/utf8"
)

// Message is one sentence. In its wording {name} stands for an argument, {n|block|blocks} for the form of a word
// that suits the number n, and {{ for a brace.
type Message struct {
	ID      string
	English string

	once       sync.Once
	original   wording
	names      []string
	translated atomic.Pointer[wording] // in the language that it was last said in
}

var all []*Message

// New declares a message. Call it only to initialise a package's variable. An id is the subject, a dot and the
// case, as in "hoist.read-first".
func New(id, english string) *Message {
	m := &Message{ID: id, English: english}
	all = append(all, m)
	return m
}

// Quote makes a message of a text in a data file, which has no arguments. [Also] makes it known.
func Quote(id, english string) *Message {
	return &Message{ID: id, English: strings.ReplaceAll(english, "{", "{{")}
}

var quoted []func() []*Message

// Also adds messages to [All] that are only made when they are needed. Call it only while a package initialises.
func Also(list func() []*Message) { quoted = append(quoted, list) }

// All lists the messages of the packages that are linked in.
func All() []*Message {
	messages := slices.Clip(all)
	for _, list := range quoted {
		messages = append(messages, list()...)
	}
	return messages
}

// Names lists the arguments in the order in which the English first has them.
func (m *Message) Names() []string {
	m.once.Do(func() { m.original.pieces, m.names = parse(m.English, nil) })
	return m.names
}

// With gives the message its arguments, in the order of [Message.Names].
func (m *Message) With(args ...any) Text { return Text{m, args} }

func (m *Message) String() string { return m.With().String() }

// Text is a message with its arguments, which may be texts themselves. It is only worded when it is shown.
// The zero Text says nothing.
type Text struct {
	Message *Message
	Args    []any
}

// Empty reports whether there is nothing to say.
func (t Text) Empty() bool { return t.Message == nil }

func (t Text) String() string { return t.Say(nil) }

// Error makes a text serve as an error.
func (t Text) Error() string { return t.String() }

// Say words the text in the current language. If word is not nil, it words each argument that is no text.
func (t Text) Say(word func(arg any) string) string { return t.say(Current(), word) }

// In words the text in one language, whatever the current one is.
func (t Text) In(l *Language) string { return t.say(l, nil) }

// Sentence words the text with a capital, unless it starts with an argument, which may be a name of the user's.
func (t Text) Sentence() string {
	said := t.String()
	if said == "" || t.Message.in(Current()).pieces[0].words == "" {
		return said
	}
	first, size := utf8.DecodeRuneInString(said)
	return string(unicode.ToUpper(first)) + said[size:]
}

func (t Text) say(l *Language, word func(arg any) string) string {
	if word == nil {
		word = Plain
	}
	var said strings.Builder
	t.write(&said, l, func(arg any) { said.WriteString(word(arg)) })
	return said.String()
}

// Write adds the text to what is said, in the current language. It leaves each argument that is no text to word.
func (t Text) Write(said *strings.Builder, word func(arg any)) { t.write(said, Current(), word) }

func (t Text) write(said *strings.Builder, l *Language, word func(arg any)) {
	if t.Empty() {
		return
	}
	if len(t.Args) != len(t.Message.Names()) {
		panic(fmt.Sprintf("message %s takes %v, and was given %d arguments", t.Message.ID, t.Message.names, len(t.Args)))
	}
	w := t.Message.in(l)
	said.Grow(cmp.Or(w.size, len(t.Message.English)) + 4*len(t.Args))
	for _, p := range w.pieces {
		switch {
		case p.arg < 0:
			said.WriteString(p.words)
		case len(p.forms) > 0:
			said.WriteString(w.form(p.forms, t.Args[p.arg]))
		default:
			writeArg(said, t.Args[p.arg], l, word)
		}
	}
}

func writeArg(said *strings.Builder, arg any, l *Language, word func(any)) {
	switch arg := arg.(type) {
	case string:
		said.WriteString(arg)
	case Text:
		arg.write(said, l, word)
	default:
		word(arg)
	}
}

// Plain words an argument as it stands.
func Plain(arg any) string {
	if n, whole := arg.(int); whole {
		return strconv.Itoa(n)
	}
	return fmt.Sprint(arg)
}
