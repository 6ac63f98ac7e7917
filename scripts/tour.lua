-- Drives a headless Neovim through the main job: diagnostics, a hover, and "Hoist invariant". Usage: nvim -l tour.lua FILE
---@param title string
---@param lines string[]
local function section(title, lines)
  io.stdout:write('== ', title, '\n', table.concat(lines, '\n'), '\n\n')
end

---@param what string
---@param condition fun(): boolean
local function await(what, condition)
  assert(vim.wait(20000, condition, 10), 'gave up waiting for ' .. what)
end

---@param buf integer
---@return string[]
local function lines(buf)
  return vim.api.nvim_buf_get_lines(buf, 0, -1, true)
end

local answered = false
vim.api.nvim_create_autocmd('DiagnosticChanged', {
  callback = function()
    answered = true
  end,
})
vim.cmd.edit({ arg[1], magic = { file = false, bar = false } })
vim.bo.filetype = 'quad'
section(vim.fs.basename(arg[1]), lines(0))

await('diagnostics', function()
  return answered
end)
local findings = vim.diagnostic.get(0)
table.sort(findings, function(a, b)
  return a.lnum < b.lnum
end)
section(
  'Diagnostics',
  vim.tbl_map(function(finding)
    return ('line %d: %s [%s]'):format(finding.lnum + 1, finding.message, finding.code)
  end, findings)
)

local invariant = vim.iter(findings):find(function(finding)
  return finding.code == 'loop-invariant'
end)
if not invariant then
  return section('There is no invariant to hoist', {})
end

vim.api.nvim_win_set_cursor(0, { invariant.lnum + 1, invariant.col })
vim.lsp.buf.hover()
await('a hover', function()
  return vim.b.lsp_floating_preview ~= nil
end)
section('Hover on line ' .. invariant.lnum + 1, lines(vim.api.nvim_win_get_buf(vim.b.lsp_floating_preview)))

vim.lsp.buf.code_action({
  apply = true,
  filter = function(action)
    return vim.startswith(action.title, 'Hoist invariant') and action.isPreferred == true
  end,
})
await('the edit', function()
  return vim.bo.modified
end)
section('After "Hoist invariant"', lines(0))
