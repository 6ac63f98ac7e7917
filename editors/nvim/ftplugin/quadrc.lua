vim.cmd.runtime('ftplugin/quad.lua')
