-- Settings for `make run`, for someone who may never have used Neovim.
vim.diagnostic.config({ virtual_text = true, severity_sort = true })
vim.o.laststatus = 3
vim.o.number = true
vim.o.signcolumn = 'yes'
vim.o.winborder = 'rounded'
vim.o.statusline = ' %t%m%=K hover   gra actions   u undo   :Quad <Tab>   :qa! quit '
vim.bo.filetype = 'quad'
