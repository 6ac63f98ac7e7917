// Package source turns the bytes of a file into text and back, and finds the .quadrc that is in force.
package source

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
)

// MaxBytes is the size of the largest file or message.
const MaxBytes = 64 << 20

// ErrTooLarge is the refusal of a file past [MaxBytes].
var ErrTooLarge = errors.New("it is larger than 64 MB, the limit")

// Encoding is the way from a file's bytes to its text. The zero value is UTF-8, or UTF-16 after a byte order mark.
type Encoding struct{ codec encoding.Encoding }

// EncodingNamed finds an encoding such as gbk or windows-1251. "" gives the zero value.
func EncodingNamed(name string) (Encoding, error) {
	if name == "" {
		return Encoding{}, nil
	}
	codec, err := htmlindex.Get(name)
	if err != nil {
		return Encoding{}, fmt.Errorf("unknown encoding %q: try utf-8, gbk or windows-1251", name)
	}
	if codec == unicode.UTF8 {
		codec = nil
	}
	return Encoding{codec}, nil
}

// Decode gives the text of some bytes, and the encoding that writes it back the same. A byte order mark overrides
// e, and stays in the text. Bytes that are not UTF-8 pass through.
func (e Encoding) Decode(data []byte) (text string, used Encoding, err error) {
	switch {
	case bytes.HasPrefix(data, []byte{0xff, 0xfe}):
		e.codec = unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case bytes.HasPrefix(data, []byte{0xfe, 0xff}):
		e.codec = unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	case e.codec == nil || bytes.HasPrefix(data, []byte("\ufeff")):
		return string(data), Encoding{}, nil
	}
	data, err = e.codec.NewDecoder().Bytes(data)
	return string(data), e, err
}

// Encode gives the bytes of a text.
func (e Encoding) Encode(text string) ([]byte, error) {
	if e.codec == nil {
		return []byte(text), nil
	}
	return e.codec.NewEncoder().Bytes([]byte(text))
}

// Read decodes all of r, and stops as soon as that is past the limit.
func (e Encoding) Read(r io.Reader) (text string, used Encoding, err error) {
	var data bytes.Buffer
	if file, ok := r.(fs.File); ok {
		if info, err := file.Stat(); err == nil {
			if info.Size() > MaxBytes {
				return "", e, ErrTooLarge
			}
			data.Grow(int(info.Size()) + bytes.MinRead)
		}
	}
	if _, err := data.ReadFrom(io.LimitReader(r, MaxBytes+1)); err != nil {
		return "", e, err
	}
	if data.Len() > MaxBytes {
		return "", e, ErrTooLarge
	}
	return e.Decode(data.Bytes())
}

// ReadFile decodes a file. Its errors name the file.
func (e Encoding) ReadFile(path string) (text string, used Encoding, err error) {
	file, err := os.Open(path)
	if err != nil {
		return "", e, err
	}
	defer func() { _ = file.Close() }()
	if text, used, err = e.Read(file); errors.Is(err, ErrTooLarge) {
		err = &fs.PathError{Op: "read", Path: path, Err: err}
	}
	return text, used, err
}

// RCName is the name of the file whose directives hold for its folder and those below.
const RCName = ".quadrc"

// FindRC gives the .quadrc in a folder or in the nearest one above. path is "" where there is none.
func FindRC(dir string) (path, text string, err error) {
	if dir, err = filepath.Abs(dir); err != nil {
		return "", "", err
	}
	for {
		path = filepath.Join(dir, RCName)
		if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
			text, _, err = Encoding{}.ReadFile(path)
			return path, text, err
		}
		parent := filepath.Dir(dir)
		if parent == dir {
			return "", "", nil
		}
		dir = parent
	}
}
