//! A file's language, by its name alone.

pub fn language(path: &str) -> Option<&'static str> {
    let name = path.rsplit('/').next()?;
    // A name without a dot, such as `Makefile`, stands for its extension.
    Some(match name.rsplit('.').next()?.to_ascii_lowercase().as_str() {
        "c" | "h" => "c",
        "cc" | "cpp" | "cxx" | "hh" | "hpp" => "cpp",
        "cs" => "csharp",
        "css" | "less" | "scss" => "css",
        "dart" => "dart",
        "dockerfile" => "dockerfile",
        "ex" | "exs" => "elixir",
        "go" => "go",
        "hs" => "haskell",
        "htm" | "html" => "html",
        "java" => "java",
        "cjs" | "js" | "jsx" | "mjs" => "javascript",
        "json" | "jsonc" | "jsonl" => "json",
        "kt" | "kts" => "kotlin",
        "lua" => "lua",
        "makefile" | "mk" => "makefile",
        "markdown" | "md" | "mdx" => "markdown",
        "php" => "php",
        "ps1" => "powershell",
        "py" | "pyi" => "python",
        "rb" => "ruby",
        "rs" => "rust",
        "scala" => "scala",
        "bash" | "sh" | "zsh" => "shell",
        "sql" => "sql",
        "svelte" => "svelte",
        "swift" => "swift",
        "toml" => "toml",
        "cts" | "mts" | "ts" | "tsx" => "typescript",
        "vue" => "vue",
        "xml" => "xml",
        "yaml" | "yml" => "yaml",
        "zig" => "zig",
        _ => return None,
    })
}
