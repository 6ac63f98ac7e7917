// Package english words the parts that many messages share.
package english

import "fmt"

// Count gives a number with its noun: "1 argument", "2 arguments".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}
