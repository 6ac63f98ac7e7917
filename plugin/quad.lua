-- Plugin managers put the top of the repository on the runtime path. The Neovim plugin is in editors/nvim.
local root = vim.fs.dirname(vim.fs.dirname(debug.getinfo(1, 'S').source:sub(2)))
local plugin = vim.fs.joinpath(root, 'editors/nvim')

vim.opt.runtimepath:prepend(plugin)
vim.cmd.source({ vim.fs.joinpath(plugin, 'plugin/quad.lua'), magic = { file = false, bar = false } })
