-- What the scripts in test_neovim.py share.

function Until(what, condition)
  assert(vim.wait(60000, condition, 10), 'gave up waiting for ' .. what)
end

function Underlined()
  return vim.tbl_map(function(d)
    return vim.api.nvim_buf_get_text(0, d.lnum, d.col, d.end_lnum, d.end_col, {})[1]
  end, vim.diagnostic.get(0))
end

function UntilUnderlined(expected)
  Until(vim.inspect(expected), function()
    return vim.deep_equal(Underlined(), expected)
  end)
end

--- Opens the code actions at the cursor, and picks one from the menu as a user would.
function Choose(title)
  vim.ui.select = function(items, _, choose)
    choose(assert(vim.iter(items):find(function(item)
      return item.action.title == title
    end)))
  end
  vim.lsp.buf.code_action()
end

function Report(value)
  io.stdout:write(vim.json.encode(value))
end
