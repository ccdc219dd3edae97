//! Commands that bash really runs, and what the log alone then shows of `a.txt`.

use rayon::prelude::*;

use super::dialects::Agent;
use super::rehearsal::Rehearsal;
use crate::support::Scratch;

const A: &str = "# pears\nprice = 10\n\tprice_per_kg = 2.5\n\npear, pear and plum\nend\n";
const B: &str = "plum\nfig\n";

/// Whether the text is known. A wrong one fails.
fn is_known(command: &str) -> bool {
    let scratch = Scratch::new();
    let mut session =
        Rehearsal::new(&scratch, Agent::Claude, &[("a.txt", A), ("b.txt", B), ("d/a.txt", B)]);
    session.read("a.txt").read("b.txt").read("d/a.txt").bash(command).later("echo later >> a.txt");
    let shown = session.show("a.txt", &[]);
    shown.inspect(|text| assert_eq!(Some(text), session.after[3].get("a.txt"), "{command}")).is_ok()
}

fn assert_all(expected: bool, commands: &[&str]) {
    let others: Vec<_> =
        commands.par_iter().filter(|command| is_known(command) != expected).collect();
    assert!(others.is_empty(), "{others:#?}");
}

#[test]
fn spelled_texts_are_worked_out() {
    assert_all(
        true,
        &[
            "cat > a.txt <<'EOF'\n$HOME `date` \\n\n\n\ttab\nEOF",
            "name=pear; cat <<EOF > a.txt\n$name \\$name\nEOF",
            "cat >> a.txt <<-EOF\n\tstripped\n\tEOF",
            "cat <<< 'here string' > a.txt",
            "echo one   'two  three' > a.txt",
            "echo -n pear >> a.txt; echo plum >> a.txt",
            "echo -e 'a\\tb' > a.txt",
            "printf '%s: %d\\n' pear 1 plum 2 > a.txt",
            "printf 'no newline' > a.txt",
            "echo pear | tee a.txt b.txt",
            "echo pear | tee -a a.txt > /dev/null",
            "{ echo top; cat b.txt; echo bottom; } > a.txt",
            ": > a.txt",
            "cd d && echo pear >> ../a.txt",
        ],
    );
}

#[test]
fn copies_moves_and_loops_are_worked_out() {
    assert_all(
        true,
        &[
            "cp b.txt a.txt",
            "cp d/a.txt .",
            "mv b.txt a.txt",
            "mv a.txt c.txt && mv b.txt a.txt && mv c.txt b.txt",
            "cp a.txt a.bak && echo broken > a.txt && mv a.bak a.txt",
            "cat b.txt >> a.txt",
            "head -n 2 a.txt > c.txt && mv c.txt a.txt",
            "touch a.txt",
            "rm a.txt && touch a.txt",
            "for f in a.txt b.txt; do echo \"# $f\" >> \"$f\"; done",
            "for n in 1 2 3; do echo \"line $n\" >> a.txt; done",
            "for f in a b; do sed -i 's/plum/sloe/' $f.txt; done",
        ],
    );
}

#[test]
#[cfg(target_os = "linux")]
fn substitutions_with_one_meaning_are_worked_out() {
    assert_all(
        true,
        &[
            "sed -i 's/pear/fig/' a.txt",
            "sed -i 's/pear/fig/g; s/plum/[&]/' a.txt b.txt",
            "sed -i 's/pear/fig/2' a.txt",
            "sed -i.bak -e 's|10|12|' -e '/^$/d' a.txt",
            "sed -i -E 's/^(price) = ([0-9]+)$/\\2 = \\1/' a.txt",
            "sed -i 's/\\(pear\\), \\(.*\\)/\\2 \\1/' a.txt",
            "sed -i '2,3s/price/cost/' a.txt",
            "sed -i '$d' a.txt",
            "sed -i '/^price/a tax = 1' a.txt",
            "sed -i '1i # header' a.txt",
            "sed -i 's/absent/x/' a.txt",
            "sed -i 's/pear/fig/' *.txt",
            "perl -pi -e 's/\\bprice\\b/cost/g' a.txt",
            "perl -i -pe 's/(\\d+)\\.(\\d)/$2.$1/' a.txt",
            "perl -0pi -e 's/10\\n\\t/11\\n/' a.txt",
        ],
    );
}

#[test]
fn any_other_write_leaves_the_text_unknown() {
    assert_all(
        false,
        &[
            "date > a.txt",
            "echo $RANDOM >> a.txt",
            "echo \"$(whoami)\" > a.txt",
            "cat > a.txt <<EOF\n$HOME\nEOF",
            "echo * > a.txt",
            "printf '%5s\\n' x > a.txt",
            "sort -o a.txt a.txt",
            "tr a-z A-Z < b.txt > a.txt",
            "perl -pi -e 's/(\\d+)/$1*2/e' a.txt",
            "perl -e 'open F, \">a.txt\"; print F 1'",
            "sed -i -E 's/pe|pear/x/' a.txt",
            "grep -rl pear . | xargs sed -i 's/pear/fig/'",
            "f=$(ls | head -1); echo pear > $f",
            "printf 'echo x > a.txt' > run.sh; sh ./run.sh; ./missing-formatter",
        ],
    );
}

#[test]
fn what_only_the_running_shell_knew_is_not_guessed() {
    assert_all(
        false,
        &[
            "x=a; printf -v x b; echo $x > a.txt",
            "x=1; ((x++)); echo $x > a.txt",
            "x=1; : $((x+=1)); echo $x > a.txt",
            "x=; : ${x:=b}; echo $x > a.txt",
            "declare -i x=1+2; echo $x > a.txt",
            "x=a; f() { local x=b; }; f; echo $x > a.txt",
            "x=(a b); echo $x > a.txt",
            "IFS=,; x=a,b; echo $x > a.txt",
            "echo top=~ > a.txt",
            "echo [ab].txt > a.txt",
            "sh -c 'echo -e pear > a.txt'",
            "{ echo pear; echo plum >&2; } > a.txt 2>&1",
            "printf '100%\\n' > a.txt; true",
            "cd missing 2>/dev/null; echo pear > a.txt",
            "for f in *.txt; do sed -i 's/plum/sloe/' $f; break; done",
            "for i in 1 2; do for j in a b; do echo $i$j >> a.txt; break 2; done; done",
            "echo pear >> a.txt & echo plum >> a.txt; wait",
        ],
    );
}

#[test]
fn a_reader_that_writes_is_found_out() {
    assert_all(
        false,
        &[
            "echo pear 1<> a.txt",
            ": \"${x:-$(echo pear > a.txt)}\"",
            "sed -n 's/plum/sloe/w a.txt' b.txt",
            "awk -v to=a.txt '{ print >> to }' b.txt",
            "uniq b.txt a.txt",
            "mv b.txt b; uniq b a.txt",
            "trap 'cp b.txt a.txt' EXIT; echo pear > a.txt",
            "git init -q; git config core.hooksPath d; printf 'echo prettier; echo x > a.txt' > d/pre-commit; chmod +x d/*; git commit -q --allow-empty -m x",
            "python3 -c 'import orchard; orchard.generate()'",
            "python3 -c \"import pathlib; pathlib.Path('b.txt').replace('a.txt')\"",
            "node -e \"require('./generate.js')\"",
            "iconv -o a.txt b.txt",
            "find . -name b.txt -fprint a.txt",
        ],
    );
}

#[test]
fn a_file_with_two_names_may_change_under_either() {
    for link in ["ln -s a.txt c.txt", "ln a.txt c.txt", "cp -l a.txt c.txt", "true"] {
        let scratch = Scratch::new();
        let mut session = Rehearsal::new(&scratch, Agent::Claude, &[("a.txt", A)]);
        let is_older_than_the_session = link == "true";
        if is_older_than_the_session {
            session.later("ln -s a.txt c.txt");
        }
        session.bash(link).read("a.txt").edit("c.txt", "end", "more").bash("true");
        session.later(if is_older_than_the_session { "touch a.txt" } else { "rm a.txt c.txt" });
        let at = |step| session.show("a.txt", &["--at", step]);
        assert_eq!(at("1").as_deref(), Ok(A), "{link}");
        assert!(at("2").unwrap_err().contains("through a link"), "{link}");
    }
}

#[test]
fn a_write_that_did_not_happen_changes_nothing() {
    assert_all(
        true,
        &[
            "false && echo pear > a.txt",
            "true || echo pear > a.txt",
            "echo 'echo pear > a.txt'",
            "cat > c.txt <<'EOF'\necho pear > a.txt\nEOF",
            "sed 's/pear/fig/' a.txt",
            "cp missing.txt a.txt",
            "git init -q; git commit --allow-empty -m pears",
            "python3 -c 'import json, os.path; print(json.dumps(1))'",
            "python3 -c 'from orchard import price; cost = price(2); print(cost)'",
            "exec true; echo pear > a.txt",
            "sed -i '' 's/pear/fig/' a.txt; true",
        ],
    );
}

#[test]
fn a_text_is_known_again_once_the_log_shows_it_whole() {
    let scratch = Scratch::new();
    let mut session = Rehearsal::new(&scratch, Agent::Codex, &[("a.txt", A)]);
    session.read("a.txt").bash("sort -o a.txt a.txt").bash("true").read("a.txt").later("rm a.txt");
    assert_eq!(session.show("a.txt", &["--at", "1"]).as_ref(), Ok(&session.after[3]["a.txt"]));
    assert_eq!(session.show("a.txt", &["--at", "0"]).unwrap(), A);
}

#[test]
fn a_last_line_with_no_break_does_not_take_in_the_next_files_first() {
    let scratch = Scratch::new();
    let mut session = Rehearsal::new(&scratch, Agent::Codex, &[("a.txt", "sloe")]);
    session.write("b.txt", "plum\nplum\n").bash("cat a.txt b.txt").later("rm a.txt");
    assert!(session.show("a.txt", &[]).is_err());
}

#[test]
fn nothing_from_the_log_is_run() {
    let scratch = Scratch::new();
    let mut session = Rehearsal::new(&scratch, Agent::Claude, &[]);
    session.bash("echo \"$(touch ran)\" > a.txt").later("rm ran a.txt");
    assert!(session.show("a.txt", &["--guess"]).is_err());
    assert_eq!((session.text("ran"), std::fs::exists(scratch.path("ran")).unwrap()), (None, false));
}
