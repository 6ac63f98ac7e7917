-- What a user does and sees, for the tests.
local M = { root = vim.fn.getcwd(), messages = {} }

---@diagnostic disable-next-line: duplicate-set-field
vim.notify = function(message)
  table.insert(M.messages, message)
end

--- Starts again with no buffer, in an empty folder whose name needs care.
function M.reset()
  vim.cmd('stopinsert | silent! only! | silent! %bwipeout!')
  M.messages = {}
  local folder = vim.fn.tempname() .. ' 100% 四元式 $x'
  vim.fn.mkdir(folder)
  vim.api.nvim_set_current_dir(folder)
end

function M.await(what, condition)
  if not vim.wait(20000, condition, 5) then
    error(('gave up waiting for %s; the buffer has:\n%s'):format(what, M.text()), 2)
  end
end

function M.equal(got, want)
  if not vim.deep_equal(got, want) then
    error(('got %s\nwant %s'):format(vim.inspect(got), vim.inspect(want)), 2)
  end
end

function M.text(buf)
  return table.concat(vim.api.nvim_buf_get_lines(buf or 0, 0, -1, true), '\n')
end

--- Waits until the current buffer has some text.
function M.see(text)
  M.await(text, function()
    return M.text():find(text, 1, true) ~= nil
  end)
end

function M.told(text)
  M.await('the message ' .. text, function()
    return table.concat(M.messages, '\n'):find(text, 1, true) ~= nil
  end)
end

function M.type(keys)
  vim.api.nvim_feedkeys(vim.keycode(keys), 'mtx', false)
end

function M.attached()
  M.await('the server', function()
    return #vim.lsp.get_clients({ name = 'quad', bufnr = 0 }) == 1
  end)
end

--- Opens a new file with this text, or else a copy of the example of this name. Gives its text.
function M.open(name, text)
  vim.fn.writefile(text and vim.split(text, '\n') or vim.fn.readfile(M.root .. '/examples/' .. name), name)
  vim.cmd.edit(name)
  if vim.bo.filetype == 'quad' then
    M.attached()
  end
  return M.text()
end

--- Puts the cursor on some text.
function M.go(text)
  assert(vim.fn.search('\\V' .. text, 'cw') > 0, text .. ' is not in\n' .. M.text())
end

--- Waits until the diagnostics with a code are on just these lines, counted from 1.
function M.marked(code, lines)
  M.await(code .. ' on lines ' .. vim.inspect(lines), function()
    local found = {}
    for _, diagnostic in ipairs(vim.diagnostic.get(0)) do
      found[#found + 1] = diagnostic.code == code and diagnostic.lnum + 1 or nil
    end
    table.sort(found)
    return vim.deep_equal(found, lines)
  end)
end

--- Chooses the first item of the next menu that has this text.
function M.choose(text)
  ---@diagnostic disable-next-line: duplicate-set-field
  vim.ui.select = function(items, options, done)
    local titles = vim.tbl_map(options.format_item, items)
    for index, title in ipairs(titles) do
      if title:find(text, 1, true) then
        return done(items[index], index)
      end
    end
    vim.notify(('%s is not among %s'):format(text, vim.inspect(titles)))
  end
end

--- Answers the next question.
function M.answer(text)
  ---@diagnostic disable-next-line: duplicate-set-field
  vim.ui.input = function(_, done)
    done(text)
  end
end

--- Applies a code action at some text, and waits for the change.
function M.act(at, title)
  vim.cmd('let &undolevels = &undolevels') -- what a key press does: it closes the last change
  local tick = vim.b.changedtick
  M.go(at)
  M.choose(title)
  vim.lsp.buf.code_action()
  M.await(title, function()
    return vim.b.changedtick ~= tick
  end)
end

--- Stands in for the browser. Gives the text of the page that an action opens.
function M.page(action)
  local opened
  ---@diagnostic disable-next-line: duplicate-set-field
  vim.ui.open = function(path)
    opened = path
  end
  action()
  M.await('a page', function()
    return opened ~= nil
  end)
  return table.concat(vim.fn.readfile(opened), '\n')
end

return M
