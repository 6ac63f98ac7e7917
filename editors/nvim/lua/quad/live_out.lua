-- Sets which variables are live at the end of the program.
local server = require('quad.server')

---@param uri string
---@param names string separated by commas, or *
return function(uri, names)
  server.request('quad/liveOut', { uri = uri, names = names }, function(result, client)
    server.apply(vim.uri_to_bufnr(uri), result, client)
  end)
end
