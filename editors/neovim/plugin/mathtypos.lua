if vim.g.loaded_mathtypos then
  return
end
vim.g.loaded_mathtypos = true

if vim.fn.has('nvim-0.11') == 0 then
  vim.notify('mathtypos needs Neovim 0.11 or later', vim.log.levels.WARN)
  return
end

require('mathtypos').start()
