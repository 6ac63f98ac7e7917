-- :checkhealth quad
local M = {}

function M.check()
  vim.health.start('quad')
  local program, problem = require('quad.server').find()
  if not program then
    return vim.health.error(assert(problem), 'See :help quad-install')
  end
  local result = vim.system({ program, 'version' }, { text = true }):wait(5000)
  if result.code == 0 and vim.startswith(result.stdout, 'quad ') then
    vim.health.ok(('%s, at %s'):format(vim.trim(result.stdout), program))
  else
    vim.health.error(('%s is not quad, or cannot run: %s'):format(program, result.stderr), 'See :help quad-install')
  end

  local client = vim.lsp.get_clients({ name = 'quad' })[1]
  if client then
    vim.health.ok(('the server is running; files open: %d'):format(vim.tbl_count(client.attached_buffers)))
  else
    vim.health.info('the server is not running; it starts with the first .quad file or :Quad attach')
  end
  vim.health.info('its log is ' .. vim.lsp.log.get_filename())
end

return M
