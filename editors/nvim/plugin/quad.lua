if vim.g.loaded_quad then
  return
end
vim.g.loaded_quad = true

if vim.fn.has('nvim-0.11') == 0 then
  vim.notify('quad needs Neovim 0.11 or later', vim.log.levels.ERROR)
  return
end

vim.filetype.add({ extension = { quad = 'quad' }, filename = { ['.quadrc'] = 'quadrc' } })
vim.lsp.enable('quad')

vim.api.nvim_create_user_command('Quad', function(call)
  require('quad.command').execute(call)
end, {
  desc = 'Draw, analyse, optimise or run quadruples',
  nargs = '+',
  range = '%',
  complete = function(lead, line)
    return require('quad.command').complete(lead, line)
  end,
})
