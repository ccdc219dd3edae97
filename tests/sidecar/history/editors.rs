//! The hover in headless Neovim, set up with the very lines of `docs/editors.md`.

use std::env;
use std::path::{Path, PathBuf};

use super::hover::discounted;
use crate::support::{BINARY, Scratch, fixtures, text};

const ASK_FOR_HOVER: &str = "
vim.cmd.edit('a.rs')
assert(vim.wait(60000, function() return #vim.lsp.get_clients({ bufnr = 0, method = 'textDocument/hover' }) > 0 end))
vim.api.nvim_buf_set_lines(0, 0, 0, true, { '// not saved' })
vim.api.nvim_win_set_cursor(0, { 7, 4 })
vim.lsp.buf.hover()
assert(vim.wait(60000, function() return #vim.api.nvim_list_wins() > 1 end))
local popup = vim.api.nvim_win_get_buf(vim.api.nvim_list_wins()[2])
io.write(table.concat(vim.api.nvim_buf_get_lines(popup, 0, -1, true), '\\n'))
";

#[test]
fn neovim_shows_the_hover() {
    let (scratch, project) = (Scratch::new(), fixtures().join("../.."));
    let session = discounted(&scratch);
    let manual = std::fs::read_to_string(project.join("docs/editors.md")).unwrap();
    let (setup, _) = manual.split_once("```lua\n").unwrap().1.split_once("```").unwrap();
    let script = scratch.write("hover.lua", [setup, ASK_FOR_HOVER].concat());

    let own =
        env::var_os("NIGHTWALK_NVIM").map_or(project.join(".tools/nvim/bin/nvim"), PathBuf::from);
    assert!(own.exists(), "Neovim is not at {}: run `make test-tools`", own.display());
    let mut neovim = scratch.command_of(own.to_str().unwrap());
    neovim.args(["--headless", "--clean", "-l", &script]).current_dir(&session.repo);
    let ran = Scratch::finish(neovim.env("PATH", Path::new(BINARY).parent().unwrap()));
    let popup = text(&ran.stdout);
    assert!(popup.contains("Written by Claude Code"), "{popup}{}", text(&ran.stderr));
    assert!(popup.contains("Add the bulk discount."), "{popup}");
}
