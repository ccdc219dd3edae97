//! Command lines, really run by bash with GNU's tools, and what the trace makes of their output.

use std::process::Stdio;

use rayon::prelude::*;

use super::logs::{Claude, exec_command, lines, rollout};
use super::{assert_all, steps};
use crate::support::{Scratch, text};

const GIT: &str = "git init -q && git add . && git -c user.name=test -c user.email=test@localhost commit -qm start";

/// `a.txt` has the 30 lines `a1` to `a30`, and `b.txt` the 10 lines `b1` to `b10`.
fn repository(scratch: &Scratch, folder: &str) -> String {
    let numbered =
        |name: &str, count: u32| (1..=count).map(|line| format!("{name}{line}\n")).collect();
    for (file, content) in [
        ("a.txt", numbered("a", 30)),
        ("b.txt", numbered("b", 10)),
        ("my notes.md", "# Notes\nTODO: pick\n".to_owned()),
        ("src/x.py", "import y\n\ndef run():\n    return y.value  # TODO\n".to_owned()),
        ("src/y.py", "value = 1\n".to_owned()),
        ("docs/苹果.md", "# 苹果\n".to_owned()),
        ("Makefile", "test:\n\t@echo FAILED; false\nbuild:\n\t@true\n".to_owned()),
    ] {
        scratch.write(&format!("{folder}/{file}"), content);
    }
    scratch.path(folder)
}

/// As Claude Code logs it, which trims the output, and as Codex does. Both must agree.
fn traced(command: &str) -> String {
    let scratch = Scratch::new();
    let (before, worked_in) = (repository(&scratch, "before"), repository(&scratch, "repo"));
    let run = |script: &str| {
        let mut bash = scratch.command_of("bash");
        bash.args(["-c", "exec 2>&1; eval \"$1\"", "bash", script]).current_dir(&worked_in);
        bash.env("PATH", std::env::var_os("PATH").unwrap()).stdin(Stdio::null());
        Scratch::finish(bash.env("LC_ALL", "C.UTF-8"))
    };
    if command.contains("git ") {
        assert!(run(GIT).status.success());
    }
    let ran = run(command);
    let (output, code) = (text(&ran.stdout).replace(&worked_in, "/r"), ran.status.code().unwrap());
    let claude = Claude::new("/r").bash(command, &output, code).text();
    let codex = lines(&rollout("t", exec_command("c", command, &output, code)));
    let [by_claude, by_codex] = [claude, codex].map(|log| {
        steps(&scratch.json(&["trace", &scratch.write("log", log), "--repo", &before])).remove(0)
    });
    if by_claude == by_codex {
        by_claude
    } else {
        format!("{by_claude} (Claude Code) or {by_codex} (Codex)")
    }
}

fn check(cases: &[(&str, &str)]) {
    let found: Vec<_> = cases
        .par_iter()
        .map(|(command, expected)| (*command, traced(command), *expected))
        .collect();
    assert_all(found);
}

#[test]
fn readers_give_their_lines() {
    check(&[
        ("cat a.txt 'my notes.md' docs/苹果.md", "read a.txt, read my notes.md, read docs/苹果.md"),
        ("cat my\\ notes.md", "read my notes.md"),
        ("cat < a.txt", "read a.txt"),
        ("cat -n a.txt | sed -n 4,6p", "read a.txt 4-6"),
        ("nl -ba a.txt | sed -n '3,5p;20,99p'", "read a.txt 3-5 20-30"),
        ("sed -n '1,220p' a.txt", "read a.txt"),
        ("sed -n '25,80p' a.txt", "read a.txt 25-30"),
        ("sed -n '25,$p' a.txt", "read a.txt 25-30"),
        ("sed -n -e 2p -e '5,+2p' a.txt", "read a.txt 2 5-7"),
        ("sed '4q' a.txt", "read a.txt 1-4"),
        ("sed '3,28d' a.txt", "read a.txt 1-2 29-30"),
        ("sed -n '90,99p' a.txt", ""),
        ("sed -n '/a3$/,/a5$/p' a.txt", "read a.txt"),
        ("head a.txt", "read a.txt 1-10"),
        ("head -3 a.txt b.txt", "read a.txt 1-3, read b.txt 1-3"),
        ("head -n 20 a.txt b.txt", "read a.txt 1-20, read b.txt"),
        ("sed -n '/nothing/,$p' a.txt; echo done", ""),
        ("cat src/x.py a.txt | head -2", "read src/x.py 1-2"),
        ("head -n 50 b.txt", "read b.txt"),
        ("head -n 12 a.txt | tail -n 3", "read a.txt 10-12"),
        ("tail -n +28 a.txt", "read a.txt 28-30"),
        ("tail -n +5 a.txt | head -n 2", "read a.txt 5-6"),
        ("wc -l a.txt && tail -n 3 a.txt", "read a.txt 28-30"),
        ("head -n 1 src/*.py", "read src/x.py 1, read src/y.py 1"),
        ("awk 'NR>=3 && NR<=5' a.txt", "read a.txt 3-5"),
        ("awk 'NR==2,NR==4 {print NR\": \"$0}' a.txt", "read a.txt 2-4"),
        ("perl -ne 'print if 2..3' a.txt", "read a.txt 2-3"),
        ("sed -n 1,3p a.txt; echo ---; sed -n 8,20p b.txt", "read a.txt 1-3, read b.txt 8-10"),
        ("sed -n 1,3p a.txt && sed -n 8,20p b.txt", "read a.txt 1-3, read b.txt 8-10"),
        ("grep -n '' a.txt | sed -n 2,4p", "read a.txt 2-4"),
        ("grep -rl value src | sort | xargs head -n 1", "read src/x.py 1, read src/y.py 1"),
        ("git show HEAD:a.txt | head -n 2", "read a.txt 1-2"),
        ("git --no-pager blame -L 2,3 a.txt", "read a.txt 2-3"),
        ("python3 -c \"print(open('b.txt').read())\"", "read b.txt"),
    ]);
}

#[test]
fn naming_a_file_is_no_read() {
    check(&[
        ("echo cat a.txt; printf '%s\\n' 'rm b.txt' # cat b.txt", ""),
        ("wc -l a.txt; ls -l src; stat b.txt; md5sum a.txt", ""),
        ("cat a.txt | wc -l", ""),
        ("cat a.txt > /dev/null", ""),
        ("n=$(cat a.txt | wc -l); echo $n", ""),
        ("awk 'END {print NR}' a.txt", ""),
        ("find . -name '*.py'; git ls-files; git diff a.txt; git log --oneline -- a.txt", ""),
        ("cat <<'EOF'\nrm a.txt\ncat b.txt\nEOF", ""),
        (
            "git -c user.name=t -c user.email=t@localhost commit --allow-empty -qm 'rm a.txt > b.txt'",
            "",
        ),
        ("test -f a.txt && echo yes", ""),
    ]);
}

#[test]
fn searches_give_their_hits() {
    check(&[
        ("grep -rn TODO src", "hit src/x.py 4"),
        ("grep -n 'a2[01]' a.txt", "hit a.txt 20-21"),
        ("grep -n -A2 -B1 a15 a.txt", "hit a.txt 15"),
        ("grep -rnC1 def src", "hit src/x.py 3"),
        ("grep -l TODO *.md src/*.py", "hit my notes.md, hit src/x.py"),
        ("grep -c value src/x.py src/y.py b.txt", "hit src/x.py, hit src/y.py"),
        ("grep -r 苹果 docs", "hit docs/苹果.md"),
        ("cat a.txt | grep -n a30", "hit a.txt 30"),
        ("cd src && grep -rn TODO .", "hit src/x.py 4"),
        ("git grep -n TODO -- src", "hit src/x.py 4"),
        ("find src -name '*.py' -exec grep -Hn TODO {} +", "hit src/x.py 4"),
        ("find src -name '*.py' -print0 | xargs -0 grep -l TODO", "hit src/x.py"),
        ("grep -rn TODO src | cut -d: -f1 | sort -u", "hit src/x.py"),
        ("grep -rn nothing .", ""),
        ("grep -q nothing a.txt", ""),
        ("grep -n nothing a.txt && cat b.txt", ""),
        ("find src -name '*.py' | xargs grep nothing", ""),
        ("grep -n x gone.txt", "failed"),
    ]);
}

#[test]
fn only_what_really_ran_counts() {
    check(&[
        ("cat gone.txt", "failed"),
        ("cat gone.txt b.txt", "read b.txt, failed"),
        ("cat gone.txt && rm a.txt", "failed"),
        ("cat b.txt && cat gone.txt && rm a.txt", "read b.txt, failed"),
        ("cat gone.txt; cat b.txt", "read b.txt"),
        ("cat gone.txt | head -3", ""),
        ("cat gone.txt || cat b.txt", "read b.txt"),
        ("cat b.txt || cat a.txt", "read b.txt"),
        ("cat gone.txt 2>/dev/null || cat b.txt", "read b.txt?"),
        ("cat gone.txt 2>/dev/null || echo missing", ""),
        ("true || rm a.txt; false && rm b.txt; echo done", ""),
        ("grep -q nothing a.txt && rm a.txt || echo kept", ""),
        ("grep -q nothing a.txt || echo more | tee -a a.txt", "edit a.txt"),
        ("[ -f gone.txt ] && cat gone.txt; [ -f b.txt ] && cat b.txt", "read b.txt"),
        ("if [ -f gone.txt ]; then cat gone.txt; else echo none; fi", ""),
        ("if grep -q b1 b.txt; then echo found; rm b.txt; fi", "hit b.txt, delete b.txt"),
        ("set -e; cat gone.txt; rm a.txt", "failed"),
        ("no-such-program && rm a.txt", "failed"),
        ("no-such-program; sed -n 1,2p a.txt", "read a.txt 1-2"),
        ("sed -i 's/a/b/' gone.txt", "failed"),
        ("sed -i 's/a/b' a.txt", "failed"),
        ("echo x > gone/new.txt", "failed"),
        ("cd gone && rm a.txt", "failed"),
        ("rm a.txt gone.txt", "delete a.txt, failed"),
        ("git checkout -qb fix && sed -i 1d a.txt && git push", "edit a.txt?, failed"),
        ("git switch -q absent && sed -i 1d a.txt && git push", "failed"),
        ("for f in *.txt; do grep -q a1 $f && cat $f; done; true", ""),
        ("for f in *.txt; do [ -f $f ] && cat $f; done", "read a.txt?, read b.txt?"),
        ("exit 0; rm a.txt", ""),
    ]);
}

#[test]
fn folders_variables_and_loops_are_followed() {
    check(&[
        ("cd src && cat y.py ../b.txt", "read src/y.py, read b.txt"),
        ("(cd src && cat y.py); cat b.txt", "read src/y.py, read b.txt"),
        ("pushd src >/dev/null; cat y.py; popd >/dev/null; cat b.txt", "read src/y.py, read b.txt"),
        ("cd gone; cat b.txt", "read b.txt"),
        ("bash -c 'cd src && cat \"$1\"' _ y.py", "read src/y.py"),
        ("env A=1 timeout 5 sh -c \"head -2 b.txt\"", "read b.txt 1-2"),
        ("d=src; f=\"$d/y.py\"; cat \"${f}\"", "read src/y.py"),
        ("f=a.txt; n=4; sed -n \"${n},$((n+2))p\" $f", "read a.txt 4-6"),
        ("cat src/{x,y}.py", "read src/x.py, read src/y.py"),
        ("for f in a b; do echo \"== $f\"; head -2 $f.txt; done", "read a.txt 1-2, read b.txt 1-2"),
        ("for f in src/*.py; do cat \"$f\"; done", "read src/x.py?, read src/y.py?"),
        (
            "for f in a.txt b.txt; do mv \"$f\" \"${f%.txt}.md\"; done",
            "delete a.txt, rename a.md, delete b.txt, rename b.md",
        ),
        (
            "printf '%s\\n' a.txt b.txt | while read -r f; do head -1 \"$f\"; done",
            "read a.txt 1, read b.txt 1",
        ),
        (
            "for f in *.txt; do echo \"-- $f\"; nl -ba \"$f\" | sed -n 2,3p; done",
            "read a.txt? 2-3, read b.txt? 2-3",
        ),
        ("for f in $(git ls-files src); do cat $f; done", "read src/x.py?, read src/y.py?"),
        ("git ls-files '*.txt' | xargs -I{} sed -n 2p {}", "read a.txt? 2, read b.txt? 2"),
        (
            "find . -name '*.txt' -not -path './.git/*' -exec sed -n 2p {} \\;",
            "read a.txt? 2, read b.txt? 2",
        ),
        ("echo a.txt b.txt | xargs -n1 head -1", "read a.txt 1, read b.txt 1"),
        ("find src -name '*.py' -exec cat {} \\;", "read src/x.py?, read src/y.py?"),
        ("find src -name 'y*' | xargs sed -i 's/1/2/'", "edit src/y.py?"),
        ("grep -rl TODO src | xargs sed -i 's/TODO/done/'", ""),
        ("show() { sed -n \"$2\" \"$1\"; }; show a.txt 2,3p", "read a.txt 2-3"),
        ("{ head -1 a.txt; head -1 b.txt; } | sort", "read a.txt 1, read b.txt 1"),
        ("cat \"$(echo b.txt)\" \"$PWD/src/y.py\"", "read b.txt, read src/y.py"),
    ]);
}

#[test]
fn writers_give_their_kind_of_change() {
    check(&[
        ("echo x >> a.txt; printf y > new.txt", "edit a.txt, edit new.txt"),
        ("cat > new.txt <<'EOF'\ncat a.txt\nEOF", "edit new.txt"),
        ("echo \"<<'E' \"\nrm a.txt\nE\ntrue", "delete a.txt"),
        ("cat a.txt b.txt > all.txt", "edit all.txt"),
        ("echo x | tee -a a.txt new.txt >/dev/null", "edit a.txt, edit new.txt"),
        ("sed -i -e 's/a/b/' -e 2d a.txt b.txt", "edit a.txt, edit b.txt"),
        ("sed -i.bak 's/a/b/' a.txt && rm a.txt.bak", "edit a.txt"),
        ("sed -E -i 's|a|b|' a.txt && sed -n 1,2p a.txt", "edit a.txt, read a.txt 1-2"),
        ("perl -0pi -e 's/a/b/' a.txt", "edit a.txt"),
        ("awk '{print NR}' a.txt > a.tmp && mv a.tmp a.txt", "edit a.txt"),
        ("t=$(mktemp); sed 1d a.txt > \"$t\" && mv \"$t\" a.txt", "edit a.txt"),
        ("sort -o a.txt a.txt", "edit a.txt"),
        (": > a.txt; truncate -s 0 b.txt", "edit a.txt, edit b.txt"),
        ("cp a.txt c.txt; cp b.txt src/", "edit c.txt, edit src/b.txt"),
        ("mkdir out && cp a.txt out", "edit out/a.txt"),
        ("mv a.txt c.txt", "delete a.txt, rename c.txt"),
        ("mv src lib", "delete src/x.py?, delete src/y.py?, rename lib/x.py?, rename lib/y.py?"),
        ("cp *.txt docs/", "edit docs/a.txt?, edit docs/b.txt?"),
        ("mv src/y* docs", "edit docs/y.py?, delete src/y.py?"),
        ("cp -r src lib", "edit lib/x.py?, edit lib/y.py?"),
        ("rm -rf src build", "delete src/x.py?, delete src/y.py?"),
        ("rm -f gone.txt", ""),
        ("find src -name 'y.py' -delete", "delete src/y.py?"),
        ("touch a.txt new.txt", "create new.txt?"),
        ("chmod +x a.txt; mkdir -p out/deep", ""),
        ("git mv a.txt c.txt && git rm -q b.txt", "delete a.txt, rename c.txt, delete b.txt"),
        ("git rm -q --cached a.txt; git restore --staged a.txt; git checkout -qb topic/a.txt", ""),
        (
            "echo x > a.txt; git checkout -- a.txt; git -C src restore y.py",
            "edit a.txt, edit src/y.py",
        ),
        ("git checkout -- gone.txt", "failed"),
        (
            "patch -p1 <<'EOF'\n--- a/b.txt\n+++ b/b.txt\n@@ -1,3 +1,3 @@\n b1\n-b2\n+two\n b3\nEOF",
            "edit b.txt 2",
        ),
        (
            "git apply <<'EOF'\n--- a/b.txt\n+++ b/b.txt\n@@ -1,3 +1,3 @@\n b1\n-other\n+two\n b3\nEOF",
            "failed",
        ),
    ]);
}

#[test]
fn inline_code_that_plainly_writes_a_file_is_an_edit() {
    check(&[
        (
            "python3 - <<'EOF'\nfrom pathlib import Path\np = Path('src') / 'y.py'\np.write_text(p.read_text().replace('1', '2'))\nEOF",
            "edit src/y.py",
        ),
        (
            "python3 - <<'EOF'\nfor name in ['a', 'b']:\n    with open(f'{name}.txt', 'a') as f:\n        f.write('x')\nEOF",
            "edit a.txt, edit b.txt",
        ),
        (
            "python3 - <<'EOF'\ndef swap(path, old):\n    s = open(path).read()\n    open(path, 'w').write(s.replace(old, ''))\nswap('a.txt', 'a')\nEOF",
            "edit a.txt",
        ),
        (
            "python3 -c \"import os; os.remove('a.txt'); os.rename('b.txt', 'c.txt')\"",
            "delete a.txt, delete b.txt, rename c.txt",
        ),
        (
            "python3 - <<'EOF'\n# it's\nt = '''\nopen('b.txt', 'w') \\''' #'''; open(\"a.txt\", 'w').write(t)\nEOF",
            "edit a.txt",
        ),
        ("python3 -c \"open('a.txt', 'a')\" && python3 -c 'import gone'", "edit a.txt, failed"),
        (
            "python3 - <<'EOF'\nopen('a.txt',\n  'a')\nassert 0\nopen('b.txt', 'a')\nEOF",
            "edit a.txt, failed",
        ),
        (
            "python3 - <<'EOF'\nif 1: raise SystemExit('not found')\nopen('a.txt', 'w')\nEOF\ntrue",
            "",
        ),
        ("python3 -c \"import json; json.dump({}, open('c.json', 'w'))\"", "edit c.json"),
        ("python3 -c \"print(len(open('a.txt').read()), \\\"open('b.txt', 'w')\\\")\"", ""),
        (
            "python3 - <<'EOF'\nassert 'x' in open('a.txt').read()\nopen('a.txt', 'w')\nEOF",
            "failed",
        ),
        (
            "node -e \"const fs = require('fs'); fs.writeFileSync('a.txt', fs.readFileSync('a.txt', 'utf8').trim())\"",
            "edit a.txt",
        ),
        (
            "node - <<'EOF'\nconst { appendFileSync } = require('node:fs'), path = require('path');\nappendFileSync(path.join('src', 'y.py'), '');\nEOF",
            "edit src/y.py",
        ),
        (
            "cat > fix.py <<'EOF'\nopen('a.txt', 'w').write('')\nEOF\npython3 fix.py",
            "edit fix.py, edit a.txt",
        ),
    ]);
}

#[test]
fn a_check_keeps_its_own_verdict() {
    check(&[
        ("make build", "check passed"),
        ("make test", "check failed, failed"),
        ("make test 2>&1 | tail -3", "check failed"),
        ("make test || true", "check failed"),
        ("make test >/dev/null 2>&1; echo \"exit $?\"", "check failed"),
        ("make test >/dev/null 2>&1 && echo good || echo bad", "check failed"),
        ("make test >/dev/null 2>&1 || true", "check unknown"),
        ("make test > out.log 2>&1; tail -5 out.log", "edit out.log, read out.log, check failed"),
        ("make build && cat gone.txt", "check passed, failed"),
        ("cat gone.txt && make test", "failed"),
        ("python3 -B -c 'import sys'; echo make test", ""),
        ("timeout 60 python3 -m py_compile src/y.py", "check passed"),
        ("python3 -m py_compile 'my notes.md' Makefile 2>&1 | tail -1", "check failed"),
    ]);
}
