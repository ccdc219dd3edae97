use serde_json::json;

use super::logs::{function, meta};
use super::{assert_all, steps, trace_of};

fn traced(command: &str, output: &str, code: i32) -> String {
    let output = format!("Exit code: {code}\nOutput:\n{output}");
    let [call, answer] = function("c", "shell_command", json!({ "command": command }), &output);
    steps(&trace_of(&[meta("t", json!({ "cwd": r"C:\r" })), call, answer])).remove(0)
}

#[test]
fn the_common_cmdlets_are_understood() {
    let missing = "Get-Content : Cannot find path 'C:\\r\\gone.cs' because it does not exist.";
    let cases = [
        (r"Get-Content -Raw -Path 'src\my a.cs'", "a\r\n", 0, "read src/my a.cs"),
        (r"Get-Content src\a.cs -TotalCount 2", "a\r\nb\r\n", 0, "read src/a.cs 1-2"),
        ("Get-Content a.cs | Select-Object -Skip 4 -First 2", "e\r\nf\r\n", 0, "read a.cs 5-6"),
        ("$lines = Get-Content a.cs; $lines[2..3]", "c\r\nd\r\n", 0, "read a.cs 3-4"),
        ("(Get-Content a.cs).Count", "9\r\n", 0, ""),
        ("Get-Content gone.cs", missing, 1, "failed"),
        (
            r"Select-String -Path src\*.cs -Pattern TODO",
            "\r\nsrc\\a.cs:3:// TODO\r\n",
            0,
            "hit src/a.cs 3",
        ),
        (r"rg -n TODO src\lib.cs .\test", "src\\lib.cs:3:// TODO\r\n", 0, "hit src/lib.cs 3"),
        ("(Get-Content a.cs) -replace 'a', 'b' | Set-Content a.cs", "", 0, "edit a.cs"),
        ("@'\nRemove-Item b.cs\n'@ | Out-File -Encoding utf8 a.cs", "", 0, "edit a.cs"),
        ("Set-Location src; Add-Content a.cs 'b'", "", 0, "edit src/a.cs"),
        (
            r"Move-Item a.cs src\b.cs; Copy-Item c.cs -Destination d.cs",
            "",
            0,
            "delete a.cs, rename src/b.cs, edit d.cs",
        ),
        ("foreach ($f in 'a.cs', 'b.cs') { Remove-Item $f }", "", 0, "delete a.cs, delete b.cs"),
        ("Remove-Item a.cs -WhatIf; New-Item -ItemType Directory out.v2", "", 0, ""),
        (
            "dotnet test 2>&1 | Select-Object -Last 1",
            "Failed!  - Failed: 1, Passed: 2",
            0,
            "check failed",
        ),
    ];
    assert_all(cases.map(|(command, output, code, expected)| {
        (command, traced(command, output, code), expected)
    }));
}
