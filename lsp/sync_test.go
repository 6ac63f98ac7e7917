package lsp

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf8"

	"go.lsp.dev/protocol"

	"quad/internal/gen"
)

func inBothEncodings(t *testing.T, test func(*testing.T, *client)) {
	t.Run("utf-16", func(t *testing.T) { test(t, start(t, setup{})) })
	t.Run("utf-8", func(t *testing.T) { test(t, start(t, setup{utf8: true})) })
}

func span(line, character, endLine, endCharacter uint32) protocol.Range {
	return protocol.Range{Start: protocol.Position{Line: line, Character: character}, End: protocol.Position{Line: endLine, Character: endCharacter}}
}

func TestColumnsCountTheNegotiatedUnit(t *testing.T) {
	for utf8, want := range map[bool]protocol.Range{false: span(0, 22, 0, 24), true: span(0, 30, 0, 36)} {
		b := start(t, setup{utf8: utf8}).open("if 𝑥𝑦 < 总数 + 0 goto 结束\n")
		b.replace(" + 0", "    ")
		equal(t, b.diagnostics()[0].Range, want)
	}
}

func TestChangesOfOneNotificationApplyInOrder(t *testing.T) {
	inBothEncodings(t, func(t *testing.T, c *client) {
		b := c.open("write \"😀\", 和\n")
		b.send(b.changing(b.splice(0, 0, "t1 := 1\n"), b.splice(b.find("和"), b.find("和‸"), "t2"), b.splice(0, 0, "t2 := 2\n")))
		equal(t, b.findings(), []string{"dead-assignment 2:t1 := 1"})
		b.inStep()
	})
}

func TestEveryLineEndIsOne(t *testing.T) {
	for _, end := range []string{"\n", "\r\n", "\r"} {
		b := start(t, setup{}).open("read x" + end + "t1 := x" + end + "write x")
		equal(t, b.findings(), []string{"dead-assignment 2:t1 := x"})
		b.replace("write x", "write t1"+end+"t2 := 0")
		equal(t, b.findings(), []string{"dead-assignment 4:t2 := 0"})
	}
}

func TestAnEditJoinsACarriageReturnToALineFeed(t *testing.T) {
	b := start(t, setup{}).open("write 1\rnop\nt1 := 2\n")
	b.send(b.changing(b.edit(span(1, 0, 1, 3), ""), b.edit(span(1, 1, 1, 2), "7")))
	equal(t, b.text, "write 1\r\nt7 := 2\n")
	equal(t, b.findings(), []string{"dead-assignment 2:t7 := 2"})
}

func TestPositionsPastTheEndAreClamped(t *testing.T) {
	inBothEncodings(t, func(t *testing.T, c *client) {
		b := c.open("write 甲\r\nwrite 2")
		b.send(b.changing(b.edit(span(0, 900, 0, 1<<31-1), ", 3"), b.edit(span(70, 0, 1<<31-1, 5), "\r\nt1 := 4")))
		equal(t, b.text, "write 甲, 3\r\nwrite 2\r\nt1 := 4")
		equal(t, b.findings(), []string{"dead-assignment 3:t1 := 4"})
		far := b.with(object{"position": protocol.Position{Line: 99, Character: 99}})
		contains(t, hoverText(call[*protocol.Hover](c, "textDocument/hover", far)), "D(B1)")
	})
}

func TestRequestsNeverOvertakeChangesAndVersionsOnlyRise(t *testing.T) {
	c := start(t, setup{})
	b := c.open("x := 0\nwrite x\n")
	var burst strings.Builder
	const pairs = 1000
	first, at := c.lastID+1, b.at("write ‸x")
	for i := 1; i <= pairs; i++ {
		burst.WriteString(b.changing(object{"range": span(0, 5, 0, 99), "text": fmt.Sprint(i)}))
		_, hover := c.request("textDocument/hover", at)
		burst.WriteString(hover)
	}
	c.send(burst.String())
	for i := 1; i <= pairs; i++ {
		contains(t, string(c.await(replyTo(first+i-1)).Result), fmt.Sprintf("`x = %d`", i))
	}
	for last := int32(0); last < int32(b.version); {
		version, _ := decode[protocol.PublishDiagnosticsParams](t, c.await(method("textDocument/publishDiagnostics")).Params).Version.Get()
		if version <= last {
			t.Fatalf("version %d was published after %d", version, last)
		}
		last = version
	}
}

func TestABurstOfEditsIsAnalysedOnce(t *testing.T) {
	c := start(t, setup{})
	b := c.open("write 0\n")
	b.published()
	var burst strings.Builder
	for range 100 {
		burst.WriteString(b.changing(b.splice(0, 0, "nop\n")))
	}
	c.send(burst.String())
	b.published()
	equal(t, len(c.logs.with("msg=analysing")), 2)
}

func TestDiagnosticsAreClearedWithAnEmptyList(t *testing.T) {
	c := start(t, setup{})
	b := c.open("t1 := 1\nwrite 2\n")
	b.published()
	b.replace("2", "t1")
	contains(t, string(b.published().Params), `"diagnostics":[]`)
	b.replace("write t1", "write")
	b.published()
	b.close()
	equal(t, string(c.await(method("textDocument/publishDiagnostics")).Params), `{"uri":"`+someURI+`","diagnostics":[]}`)
}

func TestRepliesSpellTheURIAsTheClientDoes(t *testing.T) {
	c := start(t, setup{})
	for _, uri := range []string{"untitled:Untitled-1", "file:///C:/课程/a%20b/100%25.quad", "file:///d%3a/a+b@c.quad", "file:///tmp/%e4%b8%ad%20.quad", "git:/a.quad?%7B%7D"} {
		b := c.openAs(uri, "t1 := 1\nL: goto L\n")
		b.published()
		contains(t, string(c.ask("textDocument/definition", b.at("goto ‸L")).Result), `"uri":"`+uri+`"`)
		contains(t, string(c.ask("codeAction/resolve", b.action("t1", "Remove dead")).Result), `"uri":"`+uri+`"`)
	}
}

func TestAWholeNewTextReplacesTheOld(t *testing.T) {
	b := start(t, setup{}).open("write 1\n")
	b.text = "100 (=, 1, _, t1)\n101 (write, 2, _, _)\n"
	b.send(b.changing(object{"text": b.text}))
	equal(t, b.findings(), []string{"dead-assignment 1:(=, 1, _, t1)"})
}

// boundary moves an offset back to where an editor could put a cursor.
func boundary(text string, i int) int {
	for i > 0 && i < len(text) && (!utf8.RuneStart(text[i]) || text[i-1:i+1] == "\r\n") {
		i--
	}
	return i
}

func TestRandomEditsGiveTheFindingsOfAFreshOpen(t *testing.T) {
	inBothEncodings(t, func(t *testing.T, c *client) {
		for seed := range uint64(24) {
			random := rand.New(rand.NewPCG(seed, 1))
			b := c.openAs(fmt.Sprint("untitled:", seed), gen.Notations[int(seed)%len(gen.Notations)].Random(seed))
			for range 12 {
				from, source := boundary(b.text, random.IntN(len(b.text)+1)), boundary(b.text, random.IntN(len(b.text)+1))
				pieces := []string{"", "\n", "\r", "\r\n", "😀", "中", b.text[source:boundary(b.text, min(source+40, len(b.text)))]}
				b.send(b.changing(b.splice(from, max(from, boundary(b.text, min(from+random.IntN(20), len(b.text)))), pieces[random.IntN(len(pieces))])))
			}
			equal(t, b.findings(), c.openAs(b.uri+"-fresh", b.text).findings())
			b.inStep()
		}
	})
}

func TestAChangeBetweenACarriageReturnAndItsLineFeedIsRefused(t *testing.T) {
	inBothEncodings(t, func(t *testing.T, c *client) {
		b := c.open("nop\nread 甲\r\nt1 := 2\nwrite 甲\n")
		end := b.position(b.find("\r"))
		b.send(b.changing(object{"range": span(1, end.Character, 1, end.Character+1), "text": ""}))
		b.send(b.changing(object{"range": protocol.Range{Start: end, End: end}, "text": "\r"}))
		equal(t, b.findings(), []string{"out-of-step 1:"})
		contains(t, b.fails(b.ask("textDocument/codeAction", b.askingActions("t1", object{})), protocol.CodeContentModified), "carriage return")
	})
}
