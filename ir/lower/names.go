package lower

import (
	"regexp"
	"strings"

	"quad/ir/lower/scan"
)

var (
	temporary = regexp.MustCompile(`^(?i)_*(t|tmp|temp)_*[0-9]+_*$`)
	// meaningful are the words that some notation reads as a constant, a prefix operator or a blank field.
	meaningful = scan.Set("true false minus uminus not int real float inttoreal addr alloc call null none _")
	builtIn    = scan.Set("read input write output print _readinteger _printint _printstring _halt incr decr")
)

// misreadAsVariable reports whether a .quad file would take the name for something else than a user's variable.
func misreadAsVariable(name string) bool {
	return meaningful[strings.ToLower(name)] || temporary.MatchString(name)
}

// misreadAsFunction is the same for the name of a function.
func misreadAsFunction(name string) bool {
	return meaningful[strings.ToLower(name)] || builtIn[strings.ToLower(name)]
}
