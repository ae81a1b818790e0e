local M = {}

local VERSION_TIMEOUT_MS = 20000

local function check_server()
  local mathtypos = require('mathtypos')
  local command = mathtypos.command()
  if not command then
    return vim.health.info('`cmd` is a function of your own')
  end
  if vim.fn.executable(command[1]) == 0 then
    return vim.health.error(command[1] .. ' was not found', {
      'Install it with `pipx install ' .. mathtypos.checkout .. '`, and restart Neovim.',
      "Or say where it is: `vim.lsp.config('mathtypos', { cmd = { '/path/to/mathtypos-ls' } })`.",
    })
  end
  local run = vim.system(vim.list_extend(vim.deepcopy(command), { '--version' })):wait(VERSION_TIMEOUT_MS)
  if run.code ~= 0 then
    return vim.health.error(command[1] .. ' does not run: ' .. vim.trim(run.stderr or ''))
  end
  vim.health.ok(vim.trim(run.stdout) .. ' at ' .. vim.fn.exepath(command[1]))
  if run.stdout:find('python kernel', 1, true) then
    vim.health.info('The Rust kernel gives the same findings faster. It is built if cargo is there at installation.')
  end
end

local function check_buffers()
  local attached = 0
  for _, client in ipairs(vim.lsp.get_clients({ name = 'mathtypos' })) do
    attached = attached + vim.tbl_count(client.attached_buffers)
  end
  vim.health.info('Buffers being checked: ' .. attached)
  vim.health.info('Filetypes: ' .. table.concat(vim.lsp.config.mathtypos.filetypes or { 'all' }, ', '))
end

function M.check()
  vim.health.start('mathtypos')
  if vim.fn.has('nvim-0.11') == 0 then
    return vim.health.error('Neovim 0.11 or later is needed')
  end
  check_server()
  check_buffers()
end

return M
