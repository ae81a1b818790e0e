local mathtypos = require('mathtypos')

---@type vim.lsp.Config
return {
  cmd = { mathtypos.find_server() },
  filetypes = {
    'gitcommit',
    'jsonl',
    'markdown',
    'markdown.mdx',
    'mdx',
    'pandoc',
    'plaintex',
    'quarto',
    'rmd',
    'tex',
    'text',
  },
  root_dir = function(bufnr, attach)
    -- Neovim gives every unnamed buffer the same URI, and could not place their underlines.
    if vim.api.nvim_buf_get_name(bufnr) ~= '' then
      attach(vim.fs.root(bufnr, { 'mathtypos.toml', '.git' }))
    end
  end,
  on_attach = function(_, bufnr)
    if vim.g.mathtypos_inlay_hints ~= false and vim.g.mathtypos_inlay_hints ~= 0 then
      vim.lsp.inlay_hint.enable(true, { bufnr = bufnr })
    end
  end,
}
