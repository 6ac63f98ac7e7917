package lsp

import (
	"testing"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
)

func TestNothingIsServedBeforeInitialize(t *testing.T) {
	c := connect(t, setup{})
	b := c.open("x := 1\n")
	c.fails(c.ask("textDocument/hover", b.at("x")), jsonrpc2.ServerNotInitialized)
	call[protocol.InitializeResult](c, "initialize", object{"capabilities": object{}})
	contains(t, c.fails(c.ask("textDocument/hover", b.at("x")), requestFailed), "is not open")
	c.fails(c.ask("initialize", object{"capabilities": object{}}), jsonrpc2.InvalidRequest)
}

func TestOnlyExitFollowsShutdown(t *testing.T) {
	c := start(t, setup{})
	b := c.open("x := 1\n")
	equal(t, string(c.ask("shutdown", nil).Result), "null")
	c.fails(c.ask("textDocument/hover", b.at("x")), jsonrpc2.InvalidRequest)
	c.fails(c.ask("shutdown", nil), jsonrpc2.InvalidRequest)
	c.send(notification("exit", nil) + notification("exit", nil))
	c.endsWith(nil)
}

func TestEndingWithoutShutdownIsAFailure(t *testing.T) {
	for name, end := range map[string]func(*client){
		"exit":                 func(c *client) { c.notify("exit", nil) },
		"end of input":         func(c *client) { c.toServer.Close() },
		"end within a message": func(c *client) { c.send("Content-Length: 90\r\n\r\n{"); c.toServer.Close() },
	} {
		t.Run(name, func(t *testing.T) {
			for _, c := range []*client{connect(t, setup{}), start(t, setup{})} {
				end(c)
				c.endsWith(ErrNoShutdown)
			}
		})
	}
}

func TestASessionSentAllAtOnceGetsEveryAnswer(t *testing.T) {
	c := connect(t, setup{})
	b := &buffer{c, someURI, "t1 := 1\nwrite 2\n", 1}
	_, initialize := c.request("initialize", object{"capabilities": object{}})
	hoverID, hover := c.request("textDocument/hover", b.at("write"))
	shutdownID, shutdown := c.request("shutdown", nil)
	c.send(initialize + b.opening() + hover + shutdown)
	c.toServer.Close()
	c.endsWith(nil)
	contains(t, string(c.await(replyTo(hoverID)).Result), "D(B1) = {B1}")
	c.await(replyTo(shutdownID))
	equal(t, b.findings(), []string{"dead-assignment 1:t1 := 1"})
}

func TestEncodingIsNegotiated(t *testing.T) {
	equal(t, start(t, setup{}).offered.PositionEncoding, "utf-16")
	equal(t, start(t, setup{utf8: true}).offered.PositionEncoding, "utf-8")
	equal(t, start(t, setup{capabilities: `{"general": {"positionEncodings": ["utf-32"]}}`}).offered.PositionEncoding, "utf-16")
}
