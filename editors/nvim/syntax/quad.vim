" A first colouring, by spelling alone. The server's semantic tokens refine it.
if exists('b:current_syntax')
  finish
endif

syntax case ignore
syntax keyword quadKeyword goto jmp if iffalse ifz jg jl jge jle je jne jz jnz call param arg return throw try catch
syntax keyword quadKeyword read write print halt nop alloc free dec incr decr func function label display
syntax keyword quadOperator addr div mod and or not minus uminus
syntax keyword quadType int real float array global
syntax keyword quadBoolean true false
syntax match quadNumber /#\=\<\d\+\%(\.\d\+\)\=\%(e[-+]\=\d\+\)\=/
syntax match quadLabel /^\s*\zs\%((\d\+['‘’′]*)\|\d\+['‘’′]*[).:]\|\k\+\ze\s*:=\@!\)/
syntax match quadDirective /^\s*\zs\.\a[-a-z]*/
syntax match quadString /"\%([^"\\]\|\\.\)*"/
syntax match quadComment "\%(//\|#\%(-\=\d\)\@!\).*" contains=@Spell

highlight default link quadKeyword Keyword
highlight default link quadOperator Operator
highlight default link quadType Type
highlight default link quadBoolean Boolean
highlight default link quadNumber Number
highlight default link quadLabel Label
highlight default link quadDirective PreProc
highlight default link quadString String
highlight default link quadComment Comment

let b:current_syntax = 'quad'
